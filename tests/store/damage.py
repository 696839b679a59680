"""What can happen to a file between two runs."""

import os
import sqlite3
from contextlib import closing


def execute(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def fill_disk(opened):
    """SQLite then gives the error that it gives on a full disk."""
    opened._db().execute("PRAGMA max_page_count = 1")


DAMAGE = {
    "overwritten": lambda path: path.write_bytes(b"not a database" * 500),
    "emptied": lambda path: os.truncate(path, 0),
    "cut to a byte": lambda path: os.truncate(path, 1),
    "cut to a page": lambda path: os.truncate(path, 4096),
    "without tables": lambda path: execute(
        path, "DROP TABLE IF EXISTS replies; DROP TABLE IF EXISTS blockers"
    ),
    "newer": lambda path: execute(path, "PRAGMA user_version = 99"),
}
