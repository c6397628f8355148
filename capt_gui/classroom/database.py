"""The SQLite file: opening it, bringing its schema up to date, and transactions."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from capt_gui.classroom.schema import MIGRATIONS
from capt_gui.errors import CaptError

_PRIVATE_FILE = 0o600
_LOCK_WAIT_SECONDS = 30


class Database:
    """Safe to share between threads, and with other processes."""

    def __init__(self, path: Path, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> None:
        self._path = path
        self._lock = threading.Lock()
        with self._explained():
            if not path.exists():
                path.touch(_PRIVATE_FILE)
            self._connection = sqlite3.connect(
                path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._connection.row_factory = sqlite3.Row
                self._migrate(migrations)
                # Only now, so that a migration is free to rebuild a table.
                self._connection.execute("PRAGMA foreign_keys = ON")
            except BaseException:
                self._connection.close()
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def query(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        with self._lock, self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Everything done on the connection is kept, or nothing is."""
        with self._lock, self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def _migrate(self, migrations: Sequence[Sequence[str]]) -> None:
        if self._version(len(migrations)) == len(migrations):
            return
        with self.transaction() as connection:
            # Another process may have got there first.
            version = self._version(len(migrations))
            if 0 < version < len(migrations):
                self._back_up(self._path.with_suffix(f".v{version}.backup"))
            for step in migrations[version:]:
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(migrations)}")

    def _version(self, newest_known: int) -> int:
        version: int = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version > newest_known:
            raise CaptError(
                f"{self._path} was written by a newer release of this program. "
                "Update the program to open it."
            )
        return version

    def _back_up(self, target: Path) -> None:
        target.touch(_PRIVATE_FILE)
        # A connection can't be copied in the middle of its own write transaction.
        with closing(sqlite3.connect(self._path)) as old, closing(sqlite3.connect(target)) as copy:
            old.backup(copy)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise CaptError(f"Can't use the database {self._path}: {error}.") from error
