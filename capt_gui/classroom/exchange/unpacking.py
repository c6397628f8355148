"""Taking a file's records into the store, for one learner and in one transaction."""

from contextlib import suppress
from dataclasses import dataclass, replace
from uuid import UUID

from capt_gui.classroom.exchange.archive import Archive
from capt_gui.classroom.exchange.contents import Kind
from capt_gui.classroom.exchange.identities import link_ids
from capt_gui.classroom.records import Assignment, Attempt, Learner, ModelRecording
from capt_gui.classroom.store import Store
from capt_gui.classroom.table import TICK
from capt_gui.errors import CaptError
from capt_gui.files import write_whole
from capt_gui.jobs import Progress


@dataclass
class Changes:
    """Counts of what was new here."""

    attempts: int = 0
    answers: int = 0
    discarded: int = 0
    assignments: int = 0
    lessons: int = 0
    """Lessons and their model recordings."""
    marks: int = 0
    comments: int = 0
    overrulings: int = 0
    mutings: int = 0

    def __bool__(self) -> bool:
        return any(vars(self).values())


def unpack(
    store: Store, archive: Archive, kind: Kind, learner: Learner, progress: Progress
) -> Changes:
    """Takes only what a file of `kind` may say. A learner who is not in the store is added."""
    unpacking = _Unpacking(store, archive, learner.id, trusted=kind is not Kind.WORK)
    try:
        # The sound goes first, so that no row ever names a missing file.
        if kind is not Kind.ASSIGNMENT:
            unpacking.copy_recordings(progress)
        with store.transaction():
            is_new = store.learners.table.get(learner.id) is None
            if is_new or kind is Kind.LEARNER:
                store.learners.table.merge([learner])
            unpacking.take(kind)
            if is_new and kind is Kind.WORK:
                _assign_what_they_did(store, learner.id)
    except BaseException:
        with suppress(CaptError):
            unpacking.delete_copies()
        raise
    return unpacking.changes


def _assign_what_they_did(store: Store, learner_id: UUID) -> None:
    """A new learner is in no class, so their work would otherwise miss the review queue."""
    for each in store.assignments.all():
        if store.attempts.count(learner_id, assignment_id=each.id):
            store.assignments.update(
                each.id, learner_ids=tuple(sorted({*each.learner_ids, learner_id}))
            )


class _Unpacking:
    def __init__(self, store: Store, archive: Archive, learner_id: UUID, *, trusted: bool) -> None:
        self._store, self._archive, self._contents = store, archive, archive.contents
        self._learner_id, self._trusted = learner_id, trusted
        self._copied: list[UUID] = []
        self.changes = Changes()

    def copy_recordings(self, progress: Progress) -> None:
        for done, attempt_id in enumerate(self._contents.attempts):
            progress(done, len(self._contents.attempts))
            path = self._store.recordings.path(attempt_id)
            if not path.exists() and self._may_change(attempt_id):
                flac = self._archive.recording(attempt_id)
                self._copied.append(attempt_id)
                write_whole(path, flac)

    def delete_copies(self) -> None:
        for attempt_id in self._copied:
            if self._owner(attempt_id) is None:
                self._store.recordings.delete(attempt_id)

    def take(self, kind: Kind) -> None:
        if named := self._contents.learner:
            link_ids(self._store, self._learner_id, (named.id, *self._contents.other_ids))
        if kind is Kind.LEARNER:
            self._store.classes.table.merge(self._contents.classes)
            self._store.classes.memberships.merge(self._own(self._contents.memberships))
        if kind in (Kind.ASSIGNMENT, Kind.LEARNER):
            self._take_assignments()
        if kind is not Kind.ASSIGNMENT:
            self._take_work()
        if kind in (Kind.FEEDBACK, Kind.LEARNER):
            self._take_feedback()

    def _take_assignments(self) -> None:
        lessons, contents = self._store.lessons, self._contents
        models = (
            ModelRecording(
                model.lesson_id,
                model.text,
                b"" if model.removed else self._archive.model(number),
                changed_at=model.changed_at,
            )
            for number, model in enumerate(contents.models)
        )
        self.changes.lessons += len(lessons.table.merge(contents.lessons))
        self.changes.lessons += len(lessons.recordings.merge(models))
        for theirs in contents.assignments:
            kept = self._store.assignments.table.merge([self._as_set_here(theirs)])
            self.changes.assignments += len(kept)

    def _as_set_here(self, theirs: Assignment) -> Assignment:
        """Who has an assignment is this computer's own affair. The file adds just its learner."""
        ours = self._store.assignments.table.get(theirs.id)
        if ours is None:
            return replace(theirs, class_id=None, learner_ids=(self._learner_id,))
        latest = max(ours, theirs, key=lambda assignment: assignment.changed_at)
        latest = replace(latest, class_id=ours.class_id, learner_ids=ours.learner_ids)
        classes = {each.id for each in self._store.classes.of_learner(self._learner_id)}
        if ours.class_id in classes or self._learner_id in ours.learner_ids:
            return latest
        named = tuple(sorted((*ours.learner_ids, self._learner_id)))
        return replace(latest, learner_ids=named, changed_at=latest.changed_at + TICK)

    def _take_work(self) -> None:
        store, contents = self._store, self._contents
        wanted = filter(self._may_change, contents.attempts)
        self.changes.attempts = store.attempts.merge(map(self._attempt, wanted))
        self.changes.answers = store.listening.merge(self._own(contents.answers))
        discarded = [*filter(self._may_change, contents.discarded)]
        self.changes.discarded = sum(self._owner(each) is not None for each in discarded)
        store.deletions.merge_discarded(self._learner_id, discarded)

    def _take_feedback(self) -> None:
        store, contents, changes = self._store, self._contents, self.changes
        comments = [c for c in contents.comments if self._owner(c.attempt_id) == self._learner_id]
        rulings = [o for o in contents.overrulings if self._owner(o.attempt_id) == self._learner_id]
        changes.marks = len(store.assignments.marks.merge(self._own(contents.marks)))
        changes.mutings = len(store.learners.mutings.merge(self._own(contents.mutings)))
        changes.comments = len(store.assignments.comments.merge(comments))
        changes.overrulings = len(store.overrulings.merge(rulings))

    def _may_change(self, attempt_id: UUID) -> bool:
        """Not a take that was discarded or became another's, nor for a learner a judged one."""
        store = self._store
        if store.deletions.is_discarded(attempt_id):
            return False
        owner = self._owner(attempt_id)
        if owner not in (None, self._learner_id):
            return False
        if owner is None and self._learner_id in store.attempts.former_owners(attempt_id):
            return False
        return self._trusted or not (
            store.overrulings.of_attempt(attempt_id) or store.assignments.comment(attempt_id)
        )

    def _owner(self, attempt_id: UUID) -> UUID | None:
        found = self._store.attempts.summaries(id=attempt_id)
        return found[0].learner_id if found else None

    def _own(self, records: tuple) -> list:
        return [replace(record, learner_id=self._learner_id) for record in records]

    def _attempt(self, attempt_id: UUID) -> Attempt:
        packed = self._archive.attempt(attempt_id)
        return Attempt(
            id=attempt_id,
            learner_id=self._learner_id,
            assessment=packed.decoded,
            recording=self._store.recordings.path(attempt_id),
            **vars(packed),
        )
