"""Receipts, revocations and approvals: a folder for each text, meant for version control.

A file is named by a hash of what it says and is never changed, so that no merge conflicts.
"""

import json
import os
import secrets
from functools import cached_property
from pathlib import Path
from typing import Any

from consensus.core.objection import digest
from consensus.errors import InputError
from consensus.files.document import Document, printable_name
from consensus.files.write import write_atomically
from consensus.paths import PROJECT_FOLDER, leads_outside, place_of, project_root
from consensus.signoff.drift import WorkTree
from consensus.signoff.receipts import (
    EVIDENCE_FIELDS,
    Approval,
    Receipt,
    Revocation,
    SignoffRecord,
    TextRecords,
    text_key,
)
from consensus.signoff.revocations import CommittedBlocker, blockers_of, is_quoted_in

FOLDER = f"{PROJECT_FOLDER}/receipts"
MAX_BYTES = 8 * 1024 * 1024
_NEWEST = {"pass": 3, "fail": 2, "approval": 1}
_KINDS: dict[str, type[SignoffRecord]] = {"pass": Receipt, "fail": Revocation, "approval": Approval}


class ReceiptStore:
    """Every method raises InputError."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.work_tree = WorkTree(root)

    def read(self, data: bytes) -> TextRecords:
        return self._read(self._folder(text_key(data)))

    def failed_at(self, name: str | None) -> list[TextRecords]:
        """Of the revoked texts that have been at this path."""
        return [records for records in self.revoked if name in records.paths]

    @cached_property
    def revoked(self) -> list[TextRecords]:
        """Of every text that has a revocation. Listed once, so that a batch stays linear."""
        keys = sorted({file.parent.name for file in (self.root / FOLDER).glob("*/fail-*")})
        folders = (self.root / FOLDER / key for key in keys)
        return [self._read(folder) for folder in folders if not leads_outside(folder, self.root)]

    @cached_property
    def orphaned(self) -> list[TextRecords]:
        """Of the revoked texts whose files are gone, perhaps to another name."""
        named = (records for records in self.revoked if records.paths and records.in_force)
        return [each for each in named if not any((self.root / path).exists() for path in each.paths)]

    def _read(self, folder: Path) -> TextRecords:
        records = TextRecords([], {}, [], {})
        try:
            # Hidden files are the system's, or a write under way.
            files = sorted(file for file in folder.iterdir() if not file.name.startswith("."))
        except (FileNotFoundError, NotADirectoryError):
            return records
        except OSError as error:
            raise InputError(f"{self._display_path(folder)} cannot be read: {error.strerror}.") from None
        for file in files:
            match _load(file):
                case Receipt() as receipt:
                    records.receipts.append(receipt)
                case Revocation() as revocation:
                    records.revocations[file.stem] = revocation
                case Approval() as approval:
                    records.approvals.append(approval)
                case fault:
                    records.damage[file.name] = f"{self._display_path(file)} {fault}."
        return records

    def add(self, data: bytes, record: SignoffRecord) -> None:
        later = EVIDENCE_FIELDS if isinstance(record, Receipt) and record.format == 1 else None
        folder, fields = self._folder(text_key(data)), record.model_dump(exclude=later)
        file, content = folder / _name(fields), json.dumps(fields, indent=2).encode() + b"\n"
        if len(content) > MAX_BYTES:
            raise InputError(f"{self._display_path(file)} would be over the limit of 8 MB.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if isinstance(record, Receipt):
                _write_unflushed(file, content)
            else:
                write_atomically(file, content)
        except OSError as error:
            raise InputError(f"{self._display_path(folder)} cannot be written: {error.strerror}.") from None

    def _folder(self, key: str) -> Path:
        folder = self.root / FOLDER / key
        if leads_outside(folder, self.root):
            raise InputError(f"{FOLDER} leads outside the project, through a symlink. Remove the link.")
        return folder

    def _display_path(self, path: Path) -> str:
        return printable_name(path.relative_to(self.root).as_posix())


def _name(fields: dict[str, Any]) -> str:
    """From the values, not the bytes: Git and formatters may change line ends and spacing."""
    return f"{fields['kind']}-{digest(json.dumps(fields, sort_keys=True))[:12]}.json"


def _load(file: Path) -> SignoffRecord | str:
    """The record, or what is wrong with the file."""
    try:
        if file.is_symlink() or not file.is_file():
            return "is not a regular file"
        if file.stat().st_size > MAX_BYTES:
            return "is over the limit of 8 MB"
        fields = json.loads(file.read_bytes())
        if fields["format"] > _NEWEST.get(fields["kind"], 1):
            return "is from a newer release"
        if _name(fields) != file.name:
            return "was altered"
        # As JSON, which refuses half of a surrogate pair: that could be neither printed nor sent.
        return _KINDS[fields["kind"]].model_validate_json(json.dumps(fields))
    except OSError as error:
        return f"cannot be read: {error.strerror}"
    except (ValueError, TypeError, KeyError, RecursionError):
        return "is damaged"


def _write_unflushed(file: Path, content: bytes) -> None:
    """A flush would take most of the time, and a receipt that a power cut spoils passes nothing."""
    draft = file.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


class ReceiptStores:
    """Keeps one store for each project."""

    def __init__(self) -> None:
        self._current = project_root()
        self._stores: dict[Path, ReceiptStore] = {}

    def of(self, path: Path | None) -> list[ReceiptStore]:
        """The document's own store, and then the current project's, which may have passed the same bytes."""
        roots = dict.fromkeys([place_of(path).root if path else self._current, self._current])
        return [self._stores.setdefault(root, ReceiptStore(root)) for root in roots]

    def committed_blockers(self, document: Document) -> list[CommittedBlocker]:
        """The blockers of the revocations of these bytes, and of earlier texts of this document."""
        found: list[CommittedBlocker] = []
        for store in self.of(document.path):
            # Nothing is read through such a link, and no receipt is written.
            if leads_outside(store.root / FOLDER, store.root):
                continue
            own = store.read(document.data)
            renamed = (records for records in store.orphaned if is_quoted_in(records, document.text))
            for records in (own, *store.failed_at(path_in_project(store.root, document.path)), *renamed):
                if faults := [fault for name, fault in records.damage.items() if name.startswith("fail-")]:
                    raise InputError(
                        f"{faults[0]} It records a FAIL of this document. Restore it from version control, "
                        "or upgrade consensus if a newer release wrote it."
                    )
                found += blockers_of(records, same_bytes=records is own)
        return found


def path_in_project(root: Path, path: Path | None) -> str | None:
    """From the project's root. None for what is not a file of the project."""
    real = path and Path(os.path.realpath(path))
    return printable_name(real.relative_to(root).as_posix()) if real and real.is_relative_to(root) else None
