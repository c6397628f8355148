"""Learners and their attempts: one SQLite file and a folder of FLAC recordings."""

import json
import sqlite3
import unicodedata
from datetime import UTC, datetime
from pathlib import Path
from typing import Self
from uuid import UUID, uuid4

from capt_gui.audio import Samples
from capt_gui.audio.files import write_flac
from capt_gui.classroom.database import Database
from capt_gui.classroom.records import Attempt, Learner, Task
from capt_gui.decoder.assessment import Assessment
from capt_gui.decoder.assessment_json import assessment_from_json, assessment_to_json
from capt_gui.errors import CaptError
from capt_gui.paths import data_directory
from capt_gui.phonetics.prompt import Accent

_PRIVATE_FOLDER = 0o700


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        """Open the store in this folder or the user's data directory, creating it if new."""
        folder = folder or data_directory()
        self._recordings = folder / "recordings"
        try:
            folder.mkdir(_PRIVATE_FOLDER, parents=True, exist_ok=True)
            self._recordings.mkdir(_PRIVATE_FOLDER, exist_ok=True)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise CaptError(f"Can't keep data in {folder}: {cause}.") from error
        self._database = Database(folder / "classroom.sqlite")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def learners(self) -> list[Learner]:
        rows = self._database.query("SELECT id, name FROM learners ORDER BY name_key")
        return [Learner(UUID(row["id"]), row["name"]) for row in rows]

    def find_learner(self, name: str) -> Learner | None:
        """Case and spacing don't matter."""
        rows = self._database.query(_LEARNER_BY_NAME, _name_key(name))
        return Learner(UUID(rows[0]["id"]), rows[0]["name"]) if rows else None

    def attempts(self, learner: Learner) -> list[Attempt]:
        """Oldest first."""
        sql = "SELECT * FROM attempts WHERE learner_id = ? ORDER BY made_at, rowid"
        return [self._attempt(row) for row in self._database.query(sql, str(learner.id))]

    def save_attempt(
        self,
        learner_name: str,
        samples: Samples,
        task: Task,
        assessment: Assessment,
        model_set: str,
    ) -> Attempt:
        """Keep the attempt, and its learner if new. A failure leaves nothing behind."""
        if not _name_key(learner_name):
            raise CaptError("An attempt can't be saved without a learner's name.")
        attempt_id, now = uuid4(), datetime.now(UTC)
        recording = self._recording(attempt_id)
        try:
            # The sound goes first, so that no row ever names a missing file.
            write_flac(recording, samples)
            with self._database.transaction() as connection:
                learner_id = _existing_or_new_learner(connection, learner_name, now)
                row = {
                    "id": str(attempt_id),
                    "learner_id": str(learner_id),
                    "made_at": _timestamp(now),
                    "text": task.text,
                    "phones": task.phones,
                    "contrast": task.contrast,
                    "accent": task.accent.value,
                    "model_set": model_set,
                    "status": assessment.status.value,
                    "score": None if assessment.score is None else float(assessment.score),
                    "assessment": json.dumps(assessment_to_json(assessment), separators=(",", ":")),
                }
                columns, values = ", ".join(row), ", ".join(f":{column}" for column in row)
                connection.execute(f"INSERT INTO attempts ({columns}) VALUES ({values})", row)
        except Exception:
            recording.unlink(missing_ok=True)
            raise
        return Attempt(attempt_id, learner_id, now, task, assessment, model_set, recording)

    def _recording(self, attempt_id: UUID) -> Path:
        return self._recordings / f"{attempt_id}.flac"

    def _attempt(self, row: sqlite3.Row) -> Attempt:
        return Attempt(
            id=UUID(row["id"]),
            learner_id=UUID(row["learner_id"]),
            made_at=datetime.fromisoformat(row["made_at"]),
            task=Task(row["text"], row["phones"], row["contrast"], Accent(row["accent"])),
            assessment=assessment_from_json(json.loads(row["assessment"])),
            model_set=row["model_set"],
            recording=self._recording(UUID(row["id"])),
        )


_LEARNER_BY_NAME = "SELECT id, name FROM learners WHERE name_key = ? ORDER BY created_at"


def _existing_or_new_learner(connection: sqlite3.Connection, name: str, now: datetime) -> UUID:
    if row := connection.execute(_LEARNER_BY_NAME, (_name_key(name),)).fetchone():
        return UUID(row["id"])
    learner_id = uuid4()
    connection.execute(
        "INSERT INTO learners (id, name, name_key, created_at) VALUES (?, ?, ?, ?)",
        (str(learner_id), " ".join(name.split()), _name_key(name), _timestamp(now)),
    )
    return learner_id


def _name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _timestamp(moment: datetime) -> str:
    """Of fixed width, so that text order is time order."""
    return moment.isoformat(timespec="microseconds")
