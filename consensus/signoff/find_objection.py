"""Finds an objection by its id, in the run records, the blocker store and the committed revocations."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

from consensus.core.defects import defect_keys
from consensus.core.ledger import LedgerEntry
from consensus.core.result import Objection
from consensus.errors import InputError
from consensus.paths import blocker_keys, leads_outside, main_worktree, project_path, project_root
from consensus.signoff.receipt_store import ReceiptStores
from consensus.signoff.revocations import waivable_blockers
from consensus.store.blockers import BlockerStore
from consensus.store.record import RESULT, find_run, load_result, recent_runs


class FoundObjection(NamedTuple):
    path: str | None
    objection: Objection | LedgerEntry
    defect: list[Objection | LedgerEntry]
    """The required blockers that state the same problem."""


def find_objections(id: str, run: str | None, path: str | None) -> Iterator[FoundObjection]:
    """Newest first."""
    if run is not None:
        yield from _in_record(id, find_run(run))
        return
    for folder in recent_runs():
        # One damaged record must not hide the others.
        with suppress(OSError, InputError):
            if id.encode() in (folder / RESULT).read_bytes():
                yield from _in_record(id, folder)
    named = dict.fromkeys(blocker_keys(Path(path)), project_path(Path(path))) if path else {}
    roots = (project_root(), main_worktree(project_root()))
    with closing(BlockerStore()) as store:
        for file in store.paths():
            inside = (Path(file).relative_to(r).as_posix() for r in roots if Path(file).is_relative_to(r))
            if name := named.get(file) or next(inside, None):
                for version in reversed(store.versions(file)):
                    yield from _among(id, name, store.recall(version))
    for receipts in ReceiptStores().of(Path(path) if path else None):
        for records in receipts.revoked:
            # A committed path must not lead anyone to a file outside the project.
            files = [receipts.root / name for name in sorted(records.paths) if "\0" not in name]
            files = [file for file in files if not leads_outside(file, receipts.root)]
            for document, entries in product(
                [f for f in files if os.path.lexists(f)], waivable_blockers(records)
            ):
                yield from _among(id, project_path(document), entries)


def _in_record(id: str, folder: Path) -> Iterator[FoundObjection]:
    result = load_result(folder)
    return _among(id, result.project_path, result.objections)


def _among(
    id: str, path: str | None, objections: Sequence[Objection | LedgerEntry]
) -> Iterator[FoundObjection]:
    keys = defect_keys(objections)
    defect = [o for o in objections if keys[o.id] == keys.get(id) and o.required and o.blocker]
    return (FoundObjection(path, objection, defect) for objection in objections if objection.id == id)
