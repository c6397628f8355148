"""One person under several ids: made at home and on a roster, or added twice."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from capt_gui.classroom.records import Learner
from capt_gui.classroom.store import Store
from capt_gui.errors import CaptError


def other_ids(store: Store, learner_id: UUID) -> tuple[UUID, ...]:
    sql = "SELECT id FROM other_ids WHERE learner_id = ? ORDER BY id"
    return tuple(map(UUID, store.database.column(sql, learner_id)))


def known_as(store: Store, any_id: UUID) -> Learner | None:
    where = "id = ?1 OR id = (SELECT learner_id FROM other_ids WHERE id = ?1)"
    return next(iter(store.learners.table.select(where, any_id)), None)


def link_ids(store: Store, learner_id: UUID, ids: Iterable[UUID]) -> None:
    """An id that already stands for someone stays theirs."""
    for other in ids:
        if known_as(store, other) is None:
            store.database.insert("other_ids", {"id": other, "learner_id": learner_id})


def unlink_ids(store: Store, learner_id: UUID) -> None:
    """After a wrong choice: the next file from another computer asks again whose it is."""
    store.database.query("DELETE FROM other_ids WHERE learner_id = ?", learner_id)


def merge_learners(store: Store, kept_id: UUID, other_id: UUID) -> Learner:
    """All that was the other's becomes the kept learner's, and so do the other's later files."""
    with store.transaction():
        kept, other = store.learners.get(kept_id), store.learners.get(other_id)
        if kept.id == other.id:
            raise CaptError("Choose two different learners to merge.")
        # Before the moves, which are no change of person.
        sql = "UPDATE OR IGNORE former_owners SET learner_id = ? WHERE learner_id = ?"
        store.database.query(sql, kept.id, other.id)
        for attempt_id in store.attempts.ids(other.id):
            store.attempts.move(attempt_id, kept.id)
        for name in ("listening_answers", "discarded_attempts", "other_ids"):
            sql = f"UPDATE {name} SET learner_id = ? WHERE learner_id = ?"
            store.database.query(sql, kept.id, other.id)
        marks, mutings = store.assignments.marks, store.learners.mutings
        theirs = "learner_id = ?"
        marks.merge(replace(m, learner_id=kept.id) for m in marks.select(theirs, other.id))
        mutings.merge(replace(m, learner_id=kept.id) for m in mutings.select(theirs, other.id))
        for school_class in store.classes.of_learner(other.id):
            store.classes.join(school_class.id, kept.id)
        for assignment in store.assignments.all():
            if other.id in assignment.learner_ids:
                named = {*assignment.learner_ids, kept.id} - {other.id}
                store.assignments.update(assignment.id, learner_ids=tuple(sorted(named)))
        store.database.query("DELETE FROM learners WHERE id = ?", other.id)
        link_ids(store, kept.id, [other.id])
        language = kept.first_language or other.first_language
        return store.learners.update(kept.id, first_language=language)
