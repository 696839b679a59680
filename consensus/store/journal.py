"""Valid model replies on disk, so that none is paid for twice."""

import sqlite3
import time
from dataclasses import dataclass

from consensus.errors import InputError
from consensus.paths import data_home
from consensus.store import database
from consensus.store.database import FAILURES, cause, checksum, failure_kind

VERSION = 1
WAIT_SECONDS = 5.0
_SCHEMA = """CREATE TABLE replies (
    key TEXT PRIMARY KEY, model TEXT NOT NULL, step TEXT NOT NULL, stored REAL NOT NULL,
    checksum TEXT NOT NULL, value TEXT NOT NULL
)"""
_FAILURE_MESSAGES = {
    "damaged": ("is damaged", "Run `consensus cache clear`."),
    "newer": ("is from a newer release", "Upgrade consensus, or run `consensus cache clear`."),
    "locked": ("is locked", "End the process that holds it."),
    "inaccessible": ("cannot be used", "Free some disk space, or set CONSENSUS_HOME to a writable folder."),
}


@dataclass(frozen=True)
class ReplyStats:
    """Those of one model in one step. Times are seconds since the epoch."""

    model: str
    step: str
    count: int
    oldest: float
    newest: float


class SqliteJournal:
    """`get` and `put` never raise. The methods for upkeep raise InputError."""

    def __init__(self) -> None:
        self.path = data_home() / "journal.sqlite"
        self.problem: str | None = None
        """A warning, once the journal has failed."""
        self._connection: sqlite3.Connection | None = None
        self._failed = False
        self._abandoned = False

    def get(self, key: str) -> str | None:
        if self._abandoned:
            return None
        try:
            # As bytes, so that a row which no longer decodes spoils only itself.
            query = "SELECT CAST(value AS BLOB), CAST(checksum AS BLOB) FROM replies WHERE key = ?"
            row = self._db().execute(query, (key,)).fetchone()
        except FAILURES as error:
            self._fail(error)
            return None
        if row is None:
            return None
        value: bytes = row[0] or b""
        if checksum(key, value).encode() == row[1]:
            return value.decode()
        self.problem = self.problem or (
            f"A reply in the journal {self.path} was altered on disk, and was not used. "
            "If this happens again, run `consensus cache clear` and check the disk."
        )
        return None

    def put(self, key: str, value: str, *, model: str, step: str) -> None:
        if self._abandoned:
            return
        try:
            row = (key, model, step, time.time(), checksum(key, value.encode()), value)
            self._db().execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?)", row)
        except FAILURES as error:
            self._fail(error)

    def contents(self) -> list[ReplyStats]:
        query = (
            "SELECT model, step, count(*), min(stored), max(stored) FROM replies GROUP BY 1, 2 ORDER BY 1, 2"
        )
        try:
            rows = self._db().execute(query) if database.exists(self.path) else ()
            return [
                ReplyStats(str(m), str(s), count, float(old), float(new)) for m, s, count, old, new in rows
            ]
        except FAILURES as error:
            raise InputError(self._message(error)) from None

    def prune(self, days: float) -> int:
        """Removes the replies stored more than `days` ago, and tells how many."""
        try:
            return self._delete("WHERE stored < ?", time.time() - days * 86400)
        except FAILURES as error:
            raise InputError(self._message(error)) from None

    def clear(self) -> int | None:
        """How many replies were removed, or None if the file was unusable and was removed whole."""
        try:
            return self._delete("")
        except FAILURES as error:
            if failure_kind(error) == "locked":
                raise InputError(self._message(error)) from None
        self.close()
        try:
            database.remove(self.path)
        except OSError as error:
            raise InputError(f"{self.path} cannot be removed ({cause(error)}). Delete it by hand.") from None
        return None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _db(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = database.connect(self.path, _SCHEMA, VERSION, wait=WAIT_SECONDS)
            # A commit survives a kill. A power cut can lose the last few, which only costs calls.
            self._connection.execute("PRAGMA synchronous = NORMAL")
        return self._connection

    def _delete(self, condition: str, *values: float) -> int:
        if not database.exists(self.path):
            return 0
        db = self._db()
        removed = db.execute(f"DELETE FROM replies {condition}", values).rowcount
        db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        return removed

    def _fail(self, error: Exception) -> None:
        if not self._failed:
            self.problem = self._message(error, " Until then, calls may be paid for again.")
        self._failed = True
        if self._connection is None or failure_kind(error) == "damaged":
            self._abandoned = True
        else:
            # What it holds can still be read, and a write may work again: but none waits any more.
            self._connection.execute("PRAGMA busy_timeout = 0")

    def _message(self, error: Exception, effect: str = "") -> str:
        state, remedy = _FAILURE_MESSAGES[failure_kind(error)]
        return f"The journal {self.path} {state} ({cause(error)}). {remedy}{effect}"
