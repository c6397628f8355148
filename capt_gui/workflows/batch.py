"""Assess recordings in parallel and in order, saving them if asked."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import starmap
from typing import TYPE_CHECKING, NamedTuple, Protocol
from uuid import UUID

from capt_gui.audio import Samples
from capt_gui.audio.files import AudioFileError, read_audio
from capt_gui.decoder.assessment import Assessment, Status
from capt_gui.errors import CaptError
from capt_gui.jobs import in_order
from capt_gui.modelset.library import active_name
from capt_gui.phonetics.prompt import Accent
from capt_gui.workflows.manifest import ManifestRow

if TYPE_CHECKING:
    from capt_gui.classroom.store import Store


class Assesses(Protocol):
    @property
    def identity(self) -> str: ...

    def assess(
        self,
        samples: Samples,
        text: str,
        *,
        phones: str | None = None,
        contrast: str | None = None,
        accent: Accent = Accent.EITHER,
        first_language: str | None = None,
    ) -> Assessment: ...


@dataclass(frozen=True)
class RowResult:
    row: ManifestRow
    assessment: Assessment
    attempt_id: UUID | None = None
    """Set if it was saved."""
    own_set: str | None = None
    """The learner's own or class's set, if that scored it."""
    accent: Accent = Accent.EITHER
    """To write it in: the one asked for, or else that of the learner it was saved for."""

    @property
    def failed(self) -> bool:
        """A refusal is an answer about the speech, and so no failure."""
        return self.assessment.status in (Status.BAD_AUDIO, Status.ERROR)


class _Job(NamedTuple):
    row: ManifestRow
    assessor: Assesses
    first_language: str | None = None
    own_set: str | None = None


def assess_rows(
    rows: Iterable[ManifestRow],
    assessor: Assesses,
    *,
    accent: Accent = Accent.EITHER,
    first_language: str | None = None,
    jobs: int = 1,
    store: "Store | None" = None,
    open_own_set: Callable[[str], Assesses] | None = None,
) -> Generator[RowResult, None, None]:
    """One result for each row. With a store, scored attempts are saved in the rows' order.

    A stored learner's own first language is used, unless one is given. With `open_own_set`,
    `assessor` is the active set's, and a learner's own or class's set takes its place.
    """
    if store:  # only then worth the time that they take to load
        from capt_gui.classroom.records import Purpose, Task
        from capt_gui.workflows.model_sets.choice import set_for_learner
        from capt_gui.workflows.profiles import prepare_profiles

    saved_for: set[UUID] = set()
    own_sets: dict[str, Assesses] = {}

    def prepare(row: ManifestRow) -> _Job:
        try:
            known = store.learners.lookup(row.learner) if store and row.learner else None
            language = first_language or (known.first_language if known else None)
            if store and known and open_own_set:
                name = set_for_learner(store, known.id)
                if name != active_name():
                    if name not in own_sets:
                        own_sets[name] = open_own_set(name)
                    return _Job(row, own_sets[name], language, name)
        except CaptError as error:
            return _Job(replace(row, problem=str(error)), assessor)
        return _Job(row, assessor, language)

    def assess(job: _Job) -> tuple[_Job, Assessment, Samples | None]:
        assessment, samples = assess_row(job.row, job.assessor, accent, job.first_language)
        return job, assessment, samples if store else None

    def finish(job: _Job, assessment: Assessment, samples: Samples | None) -> RowResult:
        row = job.row
        if store is None or samples is None or assessment.status is not Status.OK:
            return RowResult(row, assessment, accent=accent)
        task = Task(row.text, row.phones, row.contrast, accent)
        purpose = Purpose(source_file=row.path.name)
        try:
            saved = store.attempts.save(
                row.learner or "", samples, task, assessment, job.assessor.identity, purpose
            )
            theirs = store.learners.get(saved.learner_id).accent
        except CaptError as error:
            return RowResult(row, Assessment(row.text, Status.ERROR, str(error)))
        saved_for.add(saved.learner_id)
        shown = theirs if accent is Accent.EITHER else accent
        return RowResult(row, assessment, saved.id, job.own_set, shown)

    try:
        with closing(in_order(assess, map(prepare, rows), jobs)) as assessed:
            yield from starmap(finish, assessed)
    finally:
        if store:
            prepare_profiles(store, saved_for)


def assess_row(
    row: ManifestRow, assessor: Assesses, accent: Accent, first_language: str | None
) -> tuple[Assessment, Samples | None]:
    if row.problem:
        return Assessment(row.text, Status.ERROR, row.problem), None
    try:
        samples = read_audio(row.path)
        return assessor.assess(
            samples,
            row.text,
            phones=row.phones,
            contrast=row.contrast,
            accent=accent,
            first_language=first_language,
        ), samples
    except AudioFileError as error:
        return Assessment(row.text, Status.BAD_AUDIO, str(error)), None
    except CaptError as error:
        return Assessment(row.text, Status.ERROR, str(error)), None
    except Exception as error:
        # Even a fault of ours on one recording must not cost a class the rest of its results.
        return Assessment(row.text, Status.ERROR, f"The assessment failed: {error!r}"), None
