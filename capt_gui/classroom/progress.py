"""A learner's practice over time: daily tallies, and runs of the check-up."""

from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID, uuid4

from capt_gui.classroom.database import Database
from capt_gui.classroom.records import now
from capt_gui.coaching.tallies import Skill, Tally

_MUTED = "SELECT phone FROM mutings WHERE learner_id = ?1 AND NOT removed"
# A take whose only wrong sounds are muted counts neither way.
_SPEAKING = f"""SELECT lesson_id, made_at, said_right AS is_right FROM attempts
    WHERE learner_id = ?1 AND (
        said_right OR NOT EXISTS ({_MUTED}) OR replace(upper(id), '-', '') IN (
            SELECT hex(attempt) FROM sounds WHERE learner = ?2 AND verdict = 'wrong'
            AND coalesce(nullif(expected, ''), heard) NOT IN ({_MUTED})
        )
    )"""
_LISTENING = """SELECT lesson_id, made_at, played = picked AS is_right FROM listening_answers
    WHERE learner_id = ?1"""
# A UUID of version 7 begins with a time in milliseconds.
_TIMED, _TIME_BYTES = 7, 6


@dataclass(frozen=True)
class CheckUpRun:
    id: UUID
    started_at: datetime
    attempts: int
    model_sets: frozenset[str]
    """The identities of the sets that scored it."""

    @property
    def place(self) -> int:
        """Orders a learner's runs. One from an earlier release has a random id, and only a date."""
        if self.id.version == _TIMED:
            return int.from_bytes(self.id.bytes[:_TIME_BYTES])
        return _milliseconds(self.started_at)


class Progress:
    def __init__(self, database: Database) -> None:
        self._database = database

    def tallies(self, learner_id: UUID) -> list[Tally]:
        """For each lesson, skill and local day, in order of day."""
        sql = f"""
            SELECT lesson_id, skill, date(made_at, 'localtime') AS day, sum(is_right), count(*)
            FROM (
                SELECT ?3 AS skill, * FROM ({_SPEAKING}) UNION ALL SELECT ?4, * FROM ({_LISTENING})
            )
            WHERE lesson_id NOTNULL AND is_right NOTNULL GROUP BY day, lesson_id, skill
            ORDER BY day, lesson_id, skill"""
        rows = self._database.query(
            sql, learner_id, learner_id.bytes, Skill.SPEAKING, Skill.LISTENING
        )
        return [
            Tally(lesson_id, Skill(skill), date.fromisoformat(day), right, total)
            for lesson_id, skill, day, right, total in rows
        ]

    def check_ups(self, learner_id: UUID) -> list[CheckUpRun]:
        """In the order in which they were done."""
        sql = """SELECT check_up_id, made_at, model_set FROM attempts
            WHERE learner_id = ? AND check_up_id NOTNULL ORDER BY made_at"""
        runs: dict[str, list] = {}
        for row in self._database.query(sql, learner_id):
            runs.setdefault(row["check_up_id"], []).append(row)
        found = (
            CheckUpRun(
                UUID(run_id),
                datetime.fromisoformat(rows[0]["made_at"]),
                len(rows),
                frozenset(row["model_set"] for row in rows),
            )
            for run_id, rows in runs.items()
        )
        return sorted(found, key=lambda run: run.place)

    def next_check_up_id(self, learner_id: UUID) -> UUID:
        """It puts the run after their others even if the clock is behind, and travels with it."""
        after = (run.place + 1 for run in self.check_ups(learner_id))
        place = min(max(0, _milliseconds(now()), *after), 256**_TIME_BYTES - 1)
        random = uuid4().bytes
        version = bytes([_TIMED << 4])
        return UUID(bytes=place.to_bytes(_TIME_BYTES) + version + random[_TIME_BYTES + 1 :])


def _milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
