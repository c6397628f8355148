"""Attempts: saving, listing, moving, re-scoring and merging."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from uuid import UUID, uuid4

from capt_gui.audio import Samples
from capt_gui.classroom.attempt_rows import assessment_text, attempt_row, read_attempt, read_summary
from capt_gui.classroom.database import Database, conditions
from capt_gui.classroom.learners import Learners
from capt_gui.classroom.overruled import overruled
from capt_gui.classroom.recordings import Recordings
from capt_gui.classroom.records import (
    FREE_PRACTICE,
    Attempt,
    AttemptSummary,
    Overruling,
    Purpose,
    Task,
    now,
)
from capt_gui.classroom.sounds import Sounds
from capt_gui.classroom.table import TICK, Table
from capt_gui.decoder.assessment import Assessment
from capt_gui.errors import CaptError


class Attempts:
    def __init__(
        self,
        database: Database,
        learners: Learners,
        recordings: Recordings,
        sounds: Sounds,
        overrulings: Table[Overruling],
    ) -> None:
        self._database, self._learners, self._recordings = database, learners, recordings
        self._sounds, self._overrulings = sounds, overrulings

    def save(
        self,
        learner: UUID | str,
        samples: Samples,
        task: Task,
        assessment: Assessment,
        model_set: str,
        purpose: Purpose = FREE_PRACTICE,
    ) -> Attempt:
        """On the disk when this returns; a failure leaves nothing. A new name adds a learner."""
        attempt_id, at = uuid4(), now()
        recording = self._recordings.path(attempt_id)
        try:
            # The sound goes first, so that no row ever names a missing file.
            self._recordings.write(attempt_id, samples)
            with self._database.transaction():
                owner = (
                    self._learners.get(learner)
                    if isinstance(learner, UUID)
                    else self._learners.find_or_add(learner)
                )
                attempt = Attempt(
                    attempt_id, owner.id, at, task, purpose,
                    assessment, assessment, model_set, recording, at, at,
                )  # fmt: skip
                return self._write(attempt, None)
        except Exception:
            with suppress(CaptError):
                self._recordings.delete(attempt_id)
            raise

    def find(self, attempt_id: UUID) -> Attempt | None:
        sql = "SELECT * FROM attempts JOIN assessments ON attempt_id = id WHERE id = ?"
        rows = self._database.query(sql, attempt_id)
        if not rows:
            return None
        return self._with_overrulings(read_attempt(rows[0], self._recordings.path(attempt_id)))

    def get(self, attempt_id: UUID) -> Attempt:
        if attempt := self.find(attempt_id):
            return attempt
        raise CaptError("That attempt has been deleted.")

    def summaries(
        self, learner_id: UUID | None = None, *, limit: int = -1, offset: int = 0, **wanted: object
    ) -> list[AttemptSummary]:
        """Newest first. `wanted` gives values for fields of `Purpose` or `Task`, or `model_set`."""
        where, values = conditions(learner_id=learner_id, **wanted)
        sql = f"""SELECT * FROM attempts WHERE {where}
            ORDER BY made_at DESC, id DESC LIMIT ? OFFSET ?"""
        rows = self._database.query(sql, *values, limit, offset)
        return [read_summary(row, self._recordings.path(row["id"])) for row in rows]

    def ids(self, learner_id: UUID | None = None, **wanted: object) -> list[UUID]:
        """Oldest first."""
        where, values = conditions(learner_id=learner_id, **wanted)
        sql = f"SELECT id FROM attempts WHERE {where} ORDER BY made_at, id"
        return [*map(UUID, self._database.column(sql, *values))]

    def count(self, learner_id: UUID | None = None, **wanted: object) -> int:
        where, values = conditions(learner_id=learner_id, **wanted)
        return self._database.column(f"SELECT count(*) FROM attempts WHERE {where}", *values)[0]

    def move(self, attempt_id: UUID, learner_id: UUID) -> Attempt:
        with self._database.transaction():
            old, learner = self.get(attempt_id), self._learners.get(learner_id)
            moved_at = max(now(), old.moved_at + TICK)
            former = {"attempt_id": old.id, "learner_id": old.learner_id}
            self._database.insert("former_owners", former, "ON CONFLICT DO NOTHING")
            return self._write(replace(old, learner_id=learner.id, moved_at=moved_at), old)

    def former_owners(self, attempt_id: UUID) -> set[UUID]:
        """Those here whom it was moved from, even if it has since been deleted."""
        sql = "SELECT learner_id FROM former_owners WHERE attempt_id = ?"
        return {*map(UUID, self._database.column(sql, attempt_id))}

    def rescore(self, attempt_id: UUID, assessment: Assessment, model_set: str) -> Attempt:
        """Replaces what the decoder said. Overrulings stay."""
        with self._database.transaction():
            old = self.get(attempt_id)
            at = max(now(), old.assessed_at + TICK)
            new = replace(old, decoded=assessment, model_set=model_set, assessed_at=at)
            return self._write(new, old)

    def merge(self, attempts: Iterable[Attempt]) -> int:
        """How many were new or changed. A new one's recording must be in the folder already."""
        changed = 0
        with self._database.transaction():
            for theirs in attempts:
                if self._database.query("SELECT 1 FROM discarded_attempts WHERE id = ?", theirs.id):
                    self._database.insert("recordings_to_delete", {"id": theirs.id})
                    continue
                ours = self.find(theirs.id)
                if not (ours or self._recordings.path(theirs.id).is_file()):
                    raise CaptError(f'The attempt at "{theirs.task.text}" has no recording.')
                merged = _latest_of_both(ours, theirs) if ours else theirs
                if merged != ours:
                    self._write(merged, ours)
                    changed += 1
        return changed

    def refresh(self, attempt_id: UUID) -> Attempt:
        """Brings its summary and sounds into line with its overrulings."""
        with self._database.transaction():
            attempt = self.get(attempt_id)
            return self._write(attempt, attempt)

    def index_upgraded(self) -> None:
        """Fills in what a migration can't work out in SQL."""
        if self._database.query("SELECT 1 FROM attempts_to_index LIMIT 1"):
            with self._database.transaction():
                for attempt_id in self._database.column("SELECT id FROM attempts_to_index"):
                    self.refresh(UUID(attempt_id))
                self._database.query("DELETE FROM attempts_to_index")

    def _with_overrulings(self, attempt: Attempt) -> Attempt:
        rulings = self._overrulings.select("attempt_id = ? AND NOT removed", attempt.id)
        return replace(attempt, assessment=overruled(attempt.decoded, rulings))

    def _write(self, attempt: Attempt, old: Attempt | None) -> Attempt:
        attempt = self._with_overrulings(attempt)
        self._database.upsert("attempts", attempt_row(attempt))
        if old is None or old.decoded != attempt.decoded:
            row = {"attempt_id": attempt.id, "decoded": assessment_text(attempt.decoded)}
            self._database.upsert("assessments", row, ("attempt_id",))
        if old:
            self._sounds.remove(old.learner_id, old.id, old.made_at)
        self._sounds.add(attempt.learner_id, attempt.id, attempt.made_at, attempt.assessment)
        return attempt


def _latest_of_both(ours: Attempt, theirs: Attempt) -> Attempt:
    """A move on one machine and a re-scoring on another both hold."""
    owner = max(ours, theirs, key=lambda a: (a.moved_at, a.learner_id))
    scored = max(ours, theirs, key=lambda a: (a.assessed_at, a.model_set))
    return replace(
        ours,
        learner_id=owner.learner_id,
        moved_at=owner.moved_at,
        decoded=scored.decoded,
        model_set=scored.model_set,
        assessed_at=scored.assessed_at,
    )
