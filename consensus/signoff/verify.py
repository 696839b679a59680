"""Whether files hold bytes that passed, from their receipts alone. No model is called."""

import hashlib
import stat
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from consensus.config.options import AnyOptions
from consensus.config.setup import config_for
from consensus.core.objection import Frozen
from consensus.errors import InputError
from consensus.files.convert import MAX_FILE_BYTES
from consensus.files.document import printable_name
from consensus.paths import project_root
from consensus.signoff.drift import WorkTree
from consensus.signoff.panel_binding import Bindings
from consensus.signoff.receipt_store import ReceiptStores, path_in_project
from consensus.signoff.receipts import (
    NOT_APPROVED,
    Approval,
    Claim,
    Problem,
    Receipt,
    TextRecords,
    claims_of,
    evidence_changed,
    least_drifted,
    staleness,
    valid_receipts,
    with_evidence_asked_for,
    without_inherited,
)
from consensus.signoff.waiver_store import ProjectWaivers
from consensus.store.blockers import BlockerStore


class Verification(Frozen):
    format: Literal[1] = 1
    path: str
    verified: bool
    code: str | None = None
    reason: str | None = None
    remedy: str | None = None
    receipt: Receipt | None = None
    approved_by: tuple[str, ...] = ()
    claims: tuple[Claim, ...] = ()
    """Of the committed FAIL of these bytes or, if they never passed, of earlier texts at this path."""
    stale: bool = False
    """True when a passage of the repository that the reviewers read has changed."""
    drifted: tuple[str, ...] = ()
    """The files that have changed, are gone, or hold such a passage."""


def verify(
    paths: Sequence[str],
    options: AnyOptions,
    *,
    require_approval: bool = False,
    require_current: bool = False,
    allow_inherited: bool = False,
) -> list[Verification]:
    """Raises if the configuration, the waivers or the blocker store cannot be read."""
    if not paths:
        raise InputError("There is no file to verify. Name at least one.")
    with closing(_Verifier(options, allow_inherited)) as verifier:
        found = [verifier.check(path) for path in paths]
    if require_current:
        found = [_refused(v, staleness(v.drifted)) if v.verified and v.stale else v for v in found]
    if require_approval:
        found = [_refused(v, NOT_APPROVED) if v.verified and not v.approved_by else v for v in found]
    return found


def approve(path: str, by: str, options: AnyOptions, *, allow_inherited: bool = False) -> Verification:
    """Records the approval only if the file verifies."""
    with closing(_Verifier(options, allow_inherited)) as verifier:
        return verifier.check(path, approver=by)


class _Verifier:
    def __init__(self, options: AnyOptions, allow_inherited: bool) -> None:
        self._allow_inherited = allow_inherited
        config = config_for(options)
        self._bindings = Bindings(options, config)
        engine, root = config.consensus_engine, project_root()
        self._repository = engine.evidence.repository
        self._engine, self._root = engine, root
        scopes = (engine.under(each) for each in (None, *engine.overrides))
        self._context = {each.context: WorkTree(root).context_of(each) for each in scopes if each.context}
        self._waivers = ProjectWaivers()
        self._now = datetime.now(UTC)
        self._receipts = ReceiptStores()
        self._blockers = BlockerStore()

    def close(self) -> None:
        self._blockers.close()

    def check(self, path: str, approver: str | None = None) -> Verification:
        name, file = printable_name(path), Path(path)
        data = _read(file)
        if isinstance(data, Problem):
            return _failed(name, data)
        candidates = [(store, store.read(data)) for store in self._receipts.of(file)]
        store, records = next((pair for pair in candidates if any(pair[1])), candidates[0])
        sha256, waivers = hashlib.sha256(data).hexdigest(), self._waivers.of(file)
        today = self._now.date().isoformat()
        place = path_in_project(store.root, file)
        valid = valid_receipts(
            records, sha256, self._bindings.of(file), waivers, today, self._standing(records)
        )
        if not (isinstance(valid, Problem) or self._allow_inherited):
            valid = without_inherited(valid, records)
        if not isinstance(valid, Problem):
            asked = self._engine.under(self._engine.override_for(file)).context
            context = self._context[asked] - {place} if asked and store.root == self._root else set()
            valid = with_evidence_asked_for(valid, repository=self._repository, context=context)
        if isinstance(valid, Problem):
            if not records.receipts:
                earlier = store.failed_at(place)
                valid = valid._replace(claims=claims_of(r for d in earlier for r in d.in_force.values()))
            return _failed(name, valid)
        receipt, drift = least_drifted(valid, lambda each: store.work_tree.drift(each, place))
        found = Verification(
            path=name,
            verified=True,
            receipt=receipt,
            stale=bool(drift.stale),
            drifted=tuple(sorted(drift.paths)),
        )
        if problem := evidence_changed(drift):
            return _refused(found, problem)
        approvers = records.approvers(sha256)
        if approver and approver not in approvers:
            approval = Approval(
                path=place or printable_name(file.name),
                sha256=sha256,
                by=approver,
                after=sorted(records.revocations),
                at=self._now.isoformat(timespec="seconds"),
            )
            store.add(data, approval)
            approvers.append(approver)
        return found.model_copy(update={"approved_by": tuple(approvers)})

    def _standing(self, records: TextRecords) -> dict[str, list[str]]:
        return {
            text: [e.id for e in self._blockers.recall(text) if e.stands and e.judged_on == text]
            for text in {receipt.text_sha256 for receipt in records.receipts}
        }


def _read(file: Path) -> bytes | Problem:
    try:
        # Asked first, because opening a named pipe blocks.
        if not stat.S_ISREG((status := file.stat()).st_mode):
            return Problem("unreadable", "It is a folder, or no regular file.", "Name each file.")
        if status.st_size > MAX_FILE_BYTES:
            reason = f"It is over {MAX_FILE_BYTES >> 20} MB, which is too large to have been reviewed."
            return Problem("unreadable", reason, "Check the path, or split the document.")
        return file.read_bytes()
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "the name is not valid"
        return Problem("unreadable", f"It cannot be read: {cause}.", "Check the path.")


def _failed(name: str, problem: Problem) -> Verification:
    return Verification(path=name, verified=False, **problem._asdict())


def _refused(found: Verification, problem: Problem) -> Verification:
    return _failed(found.path, problem).model_copy(update={"stale": found.stale, "drifted": found.drifted})
