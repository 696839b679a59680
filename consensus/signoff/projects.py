"""Finds a document's waivers and receipts in its own project, which need not be the current one."""

import os
from collections.abc import Sequence
from pathlib import Path

from consensus.core.waivers import Waiver
from consensus.errors import InputError
from consensus.files.document import Document, printable_name
from consensus.paths import leads_outside, place_of, project_path, project_root
from consensus.signoff.receipt_store import FOLDER, ReceiptStore
from consensus.signoff.revocations import Committed, committed, quoted_in
from consensus.signoff.waiver_store import load_waivers


class Waivers:
    """Reads each project's file once. With `fixed` it reads none."""

    def __init__(self, current: Sequence[Waiver], *, fixed: bool = False) -> None:
        self._current, self._fixed = current, fixed
        self._others: dict[Path, Sequence[Waiver]] = {project_root(): ()}

    def of(self, path: Path | None) -> list[Waiver]:
        """Expired ones too. Those that the current project has for the document also count."""
        here = path and project_path(path)
        found = [waiver for waiver in self._current if waiver.path == here]
        if path is None or self._fixed:
            return found
        root, name = place_of(path)
        if root not in self._others:
            self._others[root] = load_waivers(root)
        return [*found, *(waiver for waiver in self._others[root] if waiver.path == name)]


class Receipts:
    """Keeps one store for each project."""

    def __init__(self) -> None:
        self._current = project_root()
        self._stores: dict[Path, ReceiptStore] = {}

    def of(self, path: Path | None) -> list[ReceiptStore]:
        """The document's own store, and then the current project's, which may have passed the same bytes."""
        roots = dict.fromkeys([place_of(path).root if path else self._current, self._current])
        return [self._stores.setdefault(root, ReceiptStore(root)) for root in roots]

    def pulled(self, document: Document) -> list[Committed]:
        """The blockers of the revocations of these bytes, and of earlier texts of this document."""
        found: list[Committed] = []
        for store in self.of(document.path):
            # Nothing is read through such a link, and no receipt is written.
            if leads_outside(store.root / FOLDER, store.root):
                continue
            own = store.read(document.data)
            renamed = (dossier for dossier in store.orphaned if quoted_in(dossier, document.text))
            for dossier in (own, *store.failed_at(name_in(store.root, document.path)), *renamed):
                if faults := [fault for name, fault in dossier.damage.items() if name.startswith("fail-")]:
                    raise InputError(
                        f"{faults[0]} It records a FAIL of this document. Restore it from version control, "
                        "or upgrade consensus if a newer release wrote it."
                    )
                found += committed(dossier, same_bytes=dossier is own)
        return found


def name_in(root: Path, path: Path | None) -> str | None:
    """From the project's root. None for what is not a file of the project."""
    real = path and Path(os.path.realpath(path))
    return printable_name(real.relative_to(root).as_posix()) if real and real.is_relative_to(root) else None
