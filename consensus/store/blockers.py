"""The blockers that runs have left, by the text that they were judged on and by path."""

import json
import sqlite3
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from consensus.core.ledger import LedgerEntry, by_id
from consensus.core.memory import Blockers, merge_stored, supersedes
from consensus.errors import InputError
from consensus.paths import data_home
from consensus.store import database
from consensus.store.database import FAILURES, cause, checksum, failure_kind

VERSION = 2
"""Format 2 adds evidence to an entry. A release that would drop it must refuse the file."""
WAIT_SECONDS = 30.0
RECENT_VERSIONS = 20
_SCHEMA = """
CREATE TABLE blockers (
    digest TEXT NOT NULL, id TEXT NOT NULL, seat TEXT NOT NULL, entry TEXT NOT NULL, checksum TEXT NOT NULL,
    UNIQUE (digest, id, seat)
);
CREATE TABLE paths (path TEXT PRIMARY KEY, versions TEXT NOT NULL, checksum TEXT NOT NULL)
"""
_UPSERT = """INSERT INTO blockers VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (digest, id, seat) DO UPDATE SET entry = excluded.entry, checksum = excluded.checksum"""
_FAILURE_MESSAGES = {
    "damaged": ("is damaged", "Restore it from a backup, or delete it to forget every earlier blocker."),
    "newer": ("is from a newer release", "Upgrade consensus."),
    "locked": ("is locked", "End the process that holds it."),
    "inaccessible": (
        "cannot be used",
        "Free some disk space, check your rights to it and its folder, or set CONSENSUS_HOME.",
    ),
}


@dataclass(frozen=True)
class Counts:
    """A blocker counts once for each text that it is stored against."""

    standing: int = 0
    closed: int = 0
    texts: int = 0
    paths: int = 0


class BlockerStore:
    """A store that exists and cannot be trusted is an InputError: without it a FAIL could become a PASS."""

    def __init__(self) -> None:
        self.path = data_home() / "blockers.sqlite"
        self._connection: sqlite3.Connection | None = None

    def recall(self, digest: str) -> list[LedgerEntry]:
        with self._as_input_error():
            return self._entries(digest) if self._exists() else []

    def versions(self, path: str) -> list[str]:
        """The digests of the texts that the latest runs at `path` reviewed."""
        with self._as_input_error():
            return self._versions(_storable(path)) if self._exists() else []

    def paths(self) -> list[str]:
        with self._as_input_error():
            return (
                [path for (path,) in self._db().execute("SELECT path FROM paths")] if self._exists() else []
            )

    def remember(self, path: str | None, blockers: Blockers, seen: Container[LedgerEntry] = ()) -> str | None:
        """`seen` has the stored entries that the run has read. Gives a warning if none was stored."""
        if not blockers:
            return None
        try:
            with self._db() as db:
                db.execute("BEGIN IMMEDIATE")
                db.execute(f"PRAGMA user_version = {VERSION}")
                for digest, entries in blockers.items():
                    self._merge(digest, entries, seen)
                if path:
                    self._update_path(_storable(path), blockers)
        except FAILURES as error:
            if failure_kind(error) in ("damaged", "newer"):
                raise InputError(self._message(error)) from None
            return f"{self._message(error)} The next run will not know this run's blockers."
        return None

    def counts(self) -> Counts:
        with self._as_input_error():
            if not self._exists():
                return Counts()
            digests = [digest for (digest,) in self._db().execute("SELECT DISTINCT digest FROM blockers")]
            stands = [
                any(entry.stands for entry in group)
                for digest in digests
                for group in by_id(self._entries(digest)).values()
            ]
            (paths,) = self._db().execute("SELECT count(*) FROM paths").fetchone()
            return Counts(sum(stands), len(stands) - sum(stands), len(digests), paths)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _exists(self) -> bool:
        return self._connection is not None or database.exists(self.path)

    def _db(self) -> sqlite3.Connection:
        if self._connection is None:
            db = database.connect(self.path, _SCHEMA, VERSION, wait=WAIT_SECONDS)
            try:
                db.execute("PRAGMA synchronous = FULL")
                # A checksum cannot speak for a row that a damaged index no longer finds.
                if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                    raise sqlite3.DatabaseError("it fails SQLite's integrity check")
            except BaseException:
                db.close()
                raise
            self._connection = db
        return self._connection

    def _entries(self, digest: str) -> list[LedgerEntry]:
        query = "SELECT CAST(entry AS BLOB), checksum FROM blockers WHERE digest = ? ORDER BY rowid"
        rows = self._db().execute(query, (digest,)).fetchall()
        return [LedgerEntry.model_validate_json(_verified(digest, *row)) for row in rows]

    def _versions(self, path: str) -> list[str]:
        query = "SELECT CAST(versions AS BLOB), checksum FROM paths WHERE path = ?"
        row = self._db().execute(query, (path,)).fetchone()
        return json.loads(_verified(path, *row)) if row else []

    def _merge(self, digest: str, entries: Sequence[LedgerEntry], seen: Container[LedgerEntry]) -> None:
        stored = {entry.key: entry for entry in self._entries(digest)}
        for entry in entries:
            old = stored.get(entry.key)
            kept = merge_stored(old, entry, digest, seen) if old else entry
            if kept != old:
                text = kept.model_dump_json()
                row = (digest, entry.id, entry.seat, text, checksum(digest, text.encode()))
                self._db().execute(_UPSERT, row)

    def _update_path(self, path: str, blockers: Blockers) -> None:
        """An earlier version leaves the path only if this run carries on every blocker of it."""
        known = self._versions(path)
        earlier = [version for version in known if version not in blockers]
        # A run that started from a known version has not checked its relatives' blockers.
        recent = earlier[-RECENT_VERSIONS:] if next(iter(blockers)) in known else []
        carried: dict[tuple[str, str], list[LedgerEntry]] = {}
        for entries in blockers.values():
            for entry in entries:
                carried.setdefault(entry.key, []).append(entry)

        def is_carried(old: LedgerEntry) -> bool:
            return any(supersedes(entry, old) for entry in carried.get(old.key, ()))

        kept = [v for v in earlier if v in recent or not all(map(is_carried, self._entries(v)))]
        if (versions := [*kept, *blockers]) != known:
            text = json.dumps(versions)
            row = (path, text, checksum(path, text.encode()))
            self._db().execute("INSERT OR REPLACE INTO paths VALUES (?, ?, ?)", row)

    @contextmanager
    def _as_input_error(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            raise InputError(self._message(error)) from None

    def _message(self, error: Exception) -> str:
        state, remedy = _FAILURE_MESSAGES[failure_kind(error)]
        return f"The blocker store {self.path} {state} ({cause(error)}). {remedy}"


def _verified(key: str, value: bytes, expected: str) -> bytes:
    if checksum(key, value) != expected:
        raise sqlite3.DatabaseError("a row does not match its checksum")
    return value


def _storable(path: str) -> str:
    """A file's name need not be valid Unicode."""
    return path.encode(errors="backslashreplace").decode()
