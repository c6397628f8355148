"""Assessing a folder of recordings and keeping them, each one once."""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from uuid import UUID, uuid5

from capt_gui.audio.files import read_audio
from capt_gui.classroom.names import name_key
from capt_gui.classroom.records import Attempt, Task, now
from capt_gui.classroom.store import Store
from capt_gui.decoder.assessment import Assessment, Status
from capt_gui.errors import CaptError
from capt_gui.files import explained
from capt_gui.jobs import Progress, no_progress
from capt_gui.phonetics.prompt import Accent
from capt_gui.workflows.batch import Assesses, assess_rows
from capt_gui.workflows.manifest import ManifestRow
from capt_gui.workflows.model_sets.choice import class_set, set_for_learner
from capt_gui.workflows.profiles import prepare_profiles
from capt_gui.workflows.recordings.plan import FolderPlan, Match

_IMPORTS = UUID("6f0c3b0e-51c4-4a53-9d0b-7c1d1f5e2a90")

Setting = tuple[str, Accent, str | None]
"""A model set's name, an accent and a first language."""


@dataclass
class FolderResult:
    saved: list[UUID] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    """Files that were imported before, even if since moved or discarded."""
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """Each file with the cause."""


def import_folder(
    store: Store,
    plan: FolderPlan,
    open_assessor: Callable[[str], Assesses],
    *,
    jobs: int = 1,
    progress: Progress = no_progress,
) -> FolderResult:
    """After a cancel, what is saved stays, and a second run does the rest."""

    def report() -> None:
        progress(len(result.saved) + len(result.known) + len(result.left_out), len(plan.matches))

    result, saver, seen = FolderResult(), _Saver(store, plan), set()
    waiting: dict[Setting, dict[UUID, Match]] = defaultdict(dict)
    for match in plan.matches:
        report()
        try:
            attempt_id = _attempt_id(match.row)
        except CaptError as error:
            result.left_out.append((match.row.audio, str(error)))
            continue
        if attempt_id in seen or _is_known(store, attempt_id):
            result.known.append(match.row.audio)
        else:
            waiting[_setting(store, plan, match)][attempt_id] = match
        seen.add(attempt_id)
    try:
        for (model_set, accent, language), matches in waiting.items():
            assessor, rows = open_assessor(model_set), [match.row for match in matches.values()]
            results = assess_rows(rows, assessor, accent=accent, first_language=language, jobs=jobs)
            with closing(results):
                for (attempt_id, match), done in zip(matches.items(), results, strict=True):
                    if done.assessment.status is Status.OK:
                        saver.save(attempt_id, match, accent, done.assessment, assessor.identity)
                        result.saved.append(attempt_id)
                    else:
                        result.left_out.append((match.row.audio, done.assessment.message or ""))
                    report()
    finally:
        prepare_profiles(store, saver.learner_ids)
    return result


def _attempt_id(row: ManifestRow) -> UUID:
    """The same for the same sound, name and prompt, wherever the folder is copied to."""
    if row.problem:
        raise CaptError(row.problem)
    if not row.path.is_file():
        raise CaptError("There is no such file.")
    with explained(row.path), row.path.open("rb") as file:
        sound = hashlib.file_digest(file, "sha256").hexdigest()
    return uuid5(_IMPORTS, ascii((sound, name_key(row.learner or ""), name_key(row.text))))


def _is_known(store: Store, attempt_id: UUID) -> bool:
    return bool(
        store.attempts.count(id=attempt_id)
        or store.deletions.is_discarded(attempt_id)
        or store.attempts.former_owners(attempt_id)
    )


def _setting(store: Store, plan: FolderPlan, match: Match) -> Setting:
    if learner := match.learner:
        return set_for_learner(store, learner.id), learner.accent, learner.first_language
    return class_set(store, plan.class_id), Accent.EITHER, None


class _Saver:
    def __init__(self, store: Store, plan: FolderPlan) -> None:
        self._store, self._plan = store, plan
        self._added: dict[str, UUID] = {}
        self.learner_ids: set[UUID] = set()

    def save(
        self, attempt_id: UUID, match: Match, accent: Accent, result: Assessment, model_set: str
    ) -> None:
        store, row, at = self._store, match.row, now()
        store.recordings.write(attempt_id, read_audio(row.path))
        with store.transaction():
            learner_id = match.learner.id if match.learner else self._new_learner(row.learner or "")
            attempt = Attempt(
                attempt_id, learner_id, at, Task(row.text, row.phones, row.contrast, accent),
                replace(self._plan.purpose, source_file=row.path.name), result, result, model_set,
                store.recordings.path(attempt_id), at, at,
            )  # fmt: skip
            store.attempts.merge([attempt])
        self.learner_ids.add(learner_id)

    def _new_learner(self, name: str) -> UUID:
        if name_key(name) not in self._added:
            learner = self._store.learners.add(name)
            if self._plan.class_id:
                self._store.classes.join(self._plan.class_id, learner.id)
            self._added[name_key(name)] = learner.id
        return self._added[name_key(name)]
