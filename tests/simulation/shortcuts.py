"""Spares a scenario the work that would give the same answer each time. No rule is left out."""

import json
import logging
import os
from contextlib import ExitStack, closing, contextmanager
from functools import cache

from consensus import paths
from consensus.config import load, roles, setup
from consensus.signoff import waiver_yaml
from consensus.store import database


@contextmanager
def shortcuts(patch):
    # pytest would keep every warning of a long run in memory.
    patch.setattr(logging.getLogger("consensus"), "disabled", True)
    patch.setattr("consensus.core.masking._ROUNDS", 1)
    patch.setattr(waiver_yaml, "_parse", cache(waiver_yaml._parse))
    # A scenario has no links, and its projects and roles stay as they are.
    patch.setattr(os.path, "realpath", lambda path, strict=False: os.path.abspath(path))  # noqa: PTH100
    patch.setattr(paths, "_enclosing_project", cache(paths._enclosing_project))
    patch.setattr(roles, "shipped", cache(roles.shipped))
    patch.setattr(roles, "read_text", cache(roles.read_text))
    _seat_each_panel_once(patch)
    with ExitStack() as stack:
        _open_each_database_once(patch, stack)
        yield


def _seat_each_panel_once(patch):
    # The panel is written as JSON, which is much quicker to parse than YAML.
    patch.setattr(load, "_parse", lambda path: json.loads(path.read_text()))
    patch.setattr(load, "load_file", _remembered(load.load_file, lambda path, _: path.read_bytes()))
    # Each configuration is kept above, so no other can get its id.
    patch.setattr(setup, "resolve", _remembered(setup.resolve, lambda config, **how: (id(config), str(how))))


def _open_each_database_once(patch, stack):
    connect = database.connect

    def opened(*args, **options):
        db = stack.enter_context(closing(connect(*args, **options)))
        db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA locking_mode = EXCLUSIVE")
        return db

    patch.setattr(database, "connect", cache(opened))
    patch.setattr("consensus.store.blockers.BlockerStore.close", lambda _: None)
    patch.setattr("consensus.store.journal.SqliteJournal.close", lambda _: None)


def _remembered(function, key_of):
    known = {}

    def remembering(*args, **options):
        if (key := key_of(*args, **options)) not in known:
            known[key] = function(*args, **options)
        return known[key]

    return remembering
