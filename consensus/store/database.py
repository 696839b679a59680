"""Opens one of the user's SQLite files: private, versioned, and shared between processes."""

import hashlib
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

# ValueError: damage can surface as text that does not decode or validate.
FAILURES = (sqlite3.Error, OSError, ValueError)

FailureKind = Literal["damaged", "newer", "locked", "inaccessible"]

_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_INACCESSIBLE = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_PERM,
)


class NewerFormat(sqlite3.DatabaseError):
    pass


def connect(path: Path, schema: str, version: int, *, wait: float) -> sqlite3.Connection:
    """In autocommit mode. `wait` is how many seconds a statement waits for another process."""
    if not exists(path):
        _create(path, schema, version, wait)
    # Checked before SQLite takes an empty file for a new database, and discards its log.
    if not path.stat().st_size:
        raise sqlite3.DatabaseError("it is empty")
    for file in _files(path):
        with suppress(OSError):
            if (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)
    connection = sqlite3.connect(path, timeout=wait, isolation_level=None)
    try:
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if found > version:
            raise NewerFormat(f"it has format {found}, and this release reads {version}")
        if found < 1:
            raise sqlite3.DatabaseError("it has no format number")
    except BaseException:
        connection.close()
        raise
    return connection


def exists(path: Path) -> bool:
    """Raises if that cannot be told, as in a folder that may not be entered."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def size(path: Path) -> int:
    total = 0
    for file in _files(path):
        with suppress(OSError):
            total += file.stat().st_size
    return total


def remove(path: Path) -> None:
    for file in reversed(_files(path)):
        file.unlink(missing_ok=True)


def checksum(key: str, value: bytes) -> str:
    return hashlib.sha256(key.encode() + b"\0" + value).hexdigest()


def failure_kind(error: Exception) -> FailureKind:
    if isinstance(error, NewerFormat):
        return "newer"
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _LOCKED:
        return "locked"
    return "inaccessible" if isinstance(error, OSError) or code in _INACCESSIBLE else "damaged"


def cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return error.strerror or type(error).__name__
    # These errors quote the row, and so the document.
    if isinstance(error, ValueError) or "decode" in str(error):
        return "a row cannot be read"
    return str(error)


def _files(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in ("", "-wal", "-shm", "-journal")]


def _create(path: Path, schema: str, version: int, wait: float) -> None:
    """Built aside and moved into place, so that a file which lacks its tables is always a damaged one.

    It also keeps the switch to WAL, which does not wait for locks, away from other processes.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock, draft = path.with_suffix(".lock"), path.with_suffix(".new")
    with suppress(FileExistsError):
        _make_private(lock)
    # SQLite's own lock works on every system, and ends with its process.
    with closing(sqlite3.connect(lock, timeout=wait, isolation_level=None)) as mutex:
        mutex.execute("BEGIN EXCLUSIVE")
        if exists(path):
            return
        remove(draft)
        # The log of a file that was deleted would be replayed into the new one.
        remove(path)
        try:
            _make_private(draft)
            with closing(sqlite3.connect(draft, isolation_level=None)) as db:
                db.executescript(f"BEGIN; {schema}; PRAGMA user_version = {version}; COMMIT")
                db.execute("PRAGMA journal_mode = WAL")
            draft.replace(path)
        finally:
            remove(draft)


def _make_private(path: Path) -> None:
    # SQLite gives its -wal and -shm files the mode of this one.
    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
