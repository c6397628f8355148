"""Copies of the database, thinned with age.

Recordings never change, so they are not copied: a backup shares the store's. A recording that
someone deletes is gone for good, and a restored store leaves out the attempt that it belonged to.
"""

import re
import sqlite3
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from capt_gui.classroom.database import FILE_NAME, LOCK_WAIT_SECONDS
from capt_gui.classroom.failures import database_explained
from capt_gui.classroom.records import now
from capt_gui.errors import CaptError
from capt_gui.files import explained, make_private_folder, written_whole

KEPT_FOR = timedelta(days=180)

_DAY = timedelta(days=1)
# The first automatic backup of each day, week or month stays until it has reached the age, and
# that many later periods have a backup too. So a leap of the clock counts as one period at most.
_PERIODS = (("%Y-%j", 7 * _DAY, 7), ("%G-%V", 35 * _DAY, 5), ("%Y-%m", KEPT_FOR, 6))
_TIME_IN_NAME = "%Y%m%d-%H%M%S-%f"


class Reason(StrEnum):
    AUTOMATIC = "automatic"
    MANUAL = "manual"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"


_NAME = re.compile(rf"(\d{{8}}-\d{{6}}-\d{{6}})-({'|'.join(Reason)})\.sqlite")


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime
    reason: Reason

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def size(self) -> int:
        return self.path.stat().st_size

    def column(self, sql: str, *parameters: str) -> list[str]:
        with database_explained(self.path), closing(open_existing(self.path)) as connection:
            return [row[0] for row in connection.execute(sql, parameters)]


class Backups:
    """Needs no open store, so that it still works when the store is damaged."""

    def __init__(self, data_folder: Path) -> None:
        self._database_file = data_folder / FILE_NAME
        self.folder = data_folder / "backups"

    def all(self) -> list[Backup]:
        """Newest first."""
        return [
            Backup(path, _time_in_name(match[1]), Reason(match[2]))
            for path in sorted(self.folder.glob("*.sqlite"), reverse=True)
            if (match := _NAME.fullmatch(path.name))
        ]

    def find(self, name: str) -> Backup:
        for backup in self.all():
            if name in (backup.name, backup.path.name):
                return backup
        raise CaptError(f'There is no backup "{name}". `capt backup list` shows those there are.')

    def create(
        self, reason: Reason = Reason.MANUAL, holder: sqlite3.Connection | None = None
    ) -> Backup:
        """While a connection has the store locked, only that `holder` can copy it."""
        made_at = now()
        path = self.folder / f"{made_at.strftime(_TIME_IN_NAME)}-{reason}.sqlite"
        if not self._database_file.exists():
            raise CaptError(f"There is nothing to back up yet in {self.folder.parent}.")
        make_private_folder(self.folder)
        with written_whole(path) as draft, database_explained(self._database_file):
            copy_database(holder or self._database_file, draft)
        return Backup(path, made_at, reason)

    def is_due(self) -> bool:
        """A day has passed since the last backup, and the store has changed."""
        # A backup dated in the future, by a clock that was wrong, must not put off the next.
        last = next((backup.made_at for backup in self.all() if backup.made_at <= now()), None)
        with explained(self._database_file):
            changed_at = datetime.fromtimestamp(self._database_file.stat().st_mtime, UTC)
        return last is None or (now() - last >= _DAY and changed_at > last)

    def thin(self) -> None:
        """The newest always stays."""
        backups, periods_kept = self.all(), set()
        for backup in reversed(backups[1:]):
            form = _period_form(backup, backups)
            if form and backup.reason is not Reason.AUTOMATIC:
                continue
            if form and (period := (form, backup.made_at.strftime(form))) not in periods_kept:
                periods_kept.add(period)
                continue
            with explained(self.folder):
                backup.path.unlink(missing_ok=True)


def _period_form(backup: Backup, backups: list[Backup]) -> str | None:
    """Names the period that it may still stand for. None once it has expired."""
    for form, age, count in _PERIODS:
        periods = {each.made_at.strftime(form) for each in backups}
        later = sum(period > backup.made_at.strftime(form) for period in periods)
        if now() - backup.made_at < age or later < count:
            return form
    return None


def open_existing(path: Path, mode: str = "ro") -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, timeout=LOCK_WAIT_SECONDS, uri=True)


def copy_database(source: Path | sqlite3.Connection, target: Path | sqlite3.Connection) -> None:
    """A consistent copy, made in one transaction, even while others use either file."""

    def give_up_if_busy(status: int, *_: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would try for ever
            raise CaptError(f"Another copy of this program is busy with {FILE_NAME}. Try again.")

    with _opened(source) as old, _opened(target) as new:
        old.backup(new, progress=give_up_if_busy)


def _opened(database: Path | sqlite3.Connection) -> AbstractContextManager[sqlite3.Connection]:
    if isinstance(database, Path):
        # Writable, so that it can roll back what a crash left half done.
        return closing(open_existing(database, "rw"))
    return nullcontext(database)


def _time_in_name(text: str) -> datetime:
    return datetime.strptime(text, _TIME_IN_NAME).replace(tzinfo=UTC)
