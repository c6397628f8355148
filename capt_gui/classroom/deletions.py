"""Deleting for good: a take, a learner, and recordings that nothing refers to."""

import json
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from uuid import UUID

from capt_gui.classroom.attempts import Attempts
from capt_gui.classroom.backups import KEPT_FOR, Backup, Backups
from capt_gui.classroom.database import DAMAGED_PREFIX, Database
from capt_gui.classroom.failures import DamagedStoreError
from capt_gui.classroom.recordings import Recordings
from capt_gui.classroom.records import now
from capt_gui.classroom.sounds import Sounds
from capt_gui.files import explained

LABELLING_CACHE = "labelling"
"""A folder beside the store. It is built from the attempts, and can be built again."""

# A younger file may belong to a save that another process has not finished.
_LEFTOVER_AGE = timedelta(days=1)
# A backup from before a move has a take under another learner.
_ANY_OF_THE_TAKES = "SELECT id FROM attempts WHERE id IN (SELECT value FROM json_each(?)) LIMIT 1"


@dataclass(frozen=True)
class Remains:
    """What deleting a learner did, and what is left: their name and results, but no sound."""

    attempts_deleted: int
    backups: tuple[Backup, ...]
    damaged: tuple[Path, ...]
    """Stores that a restore set aside. Nothing deletes them, or recordings that only they list."""

    @property
    def until(self) -> datetime | None:
        """The last of those backups goes after this time; later, if few backups follow it."""
        return max((backup.made_at + KEPT_FOR for backup in self.backups), default=None)


class Deletions:
    def __init__(
        self,
        database: Database,
        attempts: Attempts,
        sounds: Sounds,
        recordings: Recordings,
        backups: Backups,
    ) -> None:
        self._database, self._attempts, self._sounds = database, attempts, sounds
        self._recordings, self._backups = recordings, backups

    def discard_attempt(self, attempt_id: UUID) -> None:
        with self._database.transaction():
            self.merge_discarded(self._attempts.get(attempt_id).learner_id, [attempt_id])
        self.finish()

    def discarded(self, learner_id: UUID) -> list[UUID]:
        sql = "SELECT id FROM discarded_attempts WHERE learner_id = ? ORDER BY id"
        return [*map(UUID, self._database.column(sql, learner_id))]

    def is_discarded(self, attempt_id: UUID) -> bool:
        sql = "SELECT 1 FROM discarded_attempts WHERE id = ?"
        return bool(self._database.query(sql, attempt_id))

    def merge_discarded(self, learner_id: UUID, attempt_ids: Iterable[UUID]) -> None:
        """Discards these takes, and keeps any later merge from bringing them back."""
        with self._database.transaction():
            for attempt_id in attempt_ids:
                self.forget_attempt(attempt_id)
                row = {"id": attempt_id, "learner_id": learner_id}
                self._database.insert("discarded_attempts", row, "ON CONFLICT DO NOTHING")
        self.finish()

    def forget_attempt(self, attempt_id: UUID) -> None:
        """Deletes it if it is here, but lets a merge bring it back."""
        with self._database.transaction():
            if attempt := self._attempts.find(attempt_id):
                self._sounds.remove(attempt.learner_id, attempt_id, attempt.made_at)
                self._database.query("DELETE FROM attempts WHERE id = ?", attempt_id)
                self._database.insert("recordings_to_delete", {"id": attempt_id})
        self.finish()

    def delete_learner(self, learner_id: UUID) -> Remains:
        holding, once_theirs = [], set()
        # A backup from before a merge knows them by another id.
        sql = "SELECT id FROM other_ids WHERE learner_id = ?1 UNION SELECT ?1"
        ids = set(self._database.column(sql, learner_id))
        takes = json.dumps([*map(str, self._attempts.ids(learner_id))])
        for backup in self._backups.all():
            with suppress(DamagedStoreError):
                held = ids.intersection(backup.column("SELECT id FROM learners"))
                if not (held or backup.column(_ANY_OF_THE_TAKES, takes)):
                    continue
                for each in held:
                    sql = "SELECT id FROM attempts WHERE learner_id = ?"
                    once_theirs.update(backup.column(sql, each))
            holding.append(backup)
        with self._database.transaction():
            theirs = [*map(str, self._attempts.ids(learner_id))]
            self._sounds.remove_learner(learner_id)
            self._database.query("DELETE FROM learners WHERE id = ?", learner_id)
            # After a restore, some of their recordings are known only to a backup.
            doomed = ((attempt_id,) for attempt_id in {*theirs, *once_theirs})
            self._database.run_many("INSERT INTO recordings_to_delete VALUES (?)", doomed)
        self.finish()
        shutil.rmtree(self._recordings.folder.parent / LABELLING_CACHE, ignore_errors=True)
        return Remains(len(theirs), tuple(holding), self._damaged_stores())

    def finish(self) -> None:
        """Deletes the files of deleted attempts, once no rollback can bring those back."""
        waiting = "SELECT id FROM recordings_to_delete"
        if self._database.in_transaction or not self._database.query(f"{waiting} LIMIT 1"):
            return
        with self._database.transaction():
            sql = f"{waiting} WHERE id NOT IN (SELECT id FROM attempts)"
            for attempt_id in self._database.column(sql):
                self._recordings.delete(attempt_id)
            self._database.query("DELETE FROM recordings_to_delete")

    def sweep(self) -> None:
        """Deletes what crashes left: drafts, and recordings that no store or backup has."""
        folder = self._recordings.folder
        with explained(folder):
            unknown = {path.stem for path in folder.glob("*.flac")}
            if self._damaged_stores():  # one may yet be mended
                unknown.clear()
            unknown -= {*self._database.column("SELECT id FROM attempts")}
            for backup in self._backups.all():
                if unknown:
                    unknown -= {*backup.column("SELECT id FROM attempts")}
            drafts = (*folder.glob("*.draft"), *self._backups.folder.glob("*.draft*"))
            for path in (*drafts, *map(self._recordings.path, unknown)):
                if path.stat().st_mtime < (now() - _LEFTOVER_AGE).timestamp():
                    shutil.rmtree(path) if path.is_dir() else path.unlink()

    def _damaged_stores(self) -> tuple[Path, ...]:
        return tuple(sorted(self._recordings.folder.parent.glob(DAMAGED_PREFIX + "*")))
