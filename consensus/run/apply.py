"""Puts an earlier run's revision in its file: the one that passed, or the edits that were checked."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from consensus.core.artifact import Artifact
from consensus.core.ledger import by_id, standing, updated
from consensus.core.objection import digest
from consensus.core.result import Result
from consensus.core.waivers import apply_waivers
from consensus.edits.errors import EditError
from consensus.edits.losses import ObjectionText
from consensus.edits.partial import Selection, edited_text, edits_are_consistent, has_writable_edits, select
from consensus.edits.plan import check_edits
from consensus.errors import InputError
from consensus.files.convert import MAX_FILE_BYTES
from consensus.files.document import MAX_BYTES, Document, document_from, printable_name
from consensus.files.write import replace_document
from consensus.paths import project_root
from consensus.run.memory import store_for_partial_revision
from consensus.signoff.receipt_store import ReceiptStores
from consensus.signoff.waiver_store import ProjectWaivers, load_waivers, today
from consensus.store.blockers import BlockerStore
from consensus.store.record import display_path, final_bytes, find_run, load_run

_NAME_IT = "Name the file to write: `consensus apply RUN FILE`."


class Applied(NamedTuple):
    result: Result
    name: str
    written: bool
    """False when the file already current_sha256 the text."""
    selection: Selection | None = None
    """None for a whole revision that passed."""


def apply(run: str, file: Path | None = None, *, partial: bool = False, only: Sequence[str] = ()) -> Applied:
    """`file` stands in for the one that the record names. InputError leaves the file as it was."""
    folder = find_run(run)
    result = load_run(folder)
    if not (result.passed or partial or only):
        hint = " --partial writes the edits that were checked as fixed." if has_writable_edits(result) else ""
        raise InputError(
            f"Run {result.run_id} did not pass, so nothing was written. "
            f"`consensus runs {run}` shows what is left to do.{hint}"
        )
    if result.mode == "audit":
        raise InputError(f"Run {result.run_id} is an audit, which makes no revision. Use `consensus review`.")
    selection = _selection(result, only) if only or not result.passed else None
    path = file.absolute() if file else _recorded_file(result)
    name = printable_name(str(file)) if file else display_path(path)
    data = _read_file(path, name, result)
    if selection and not (result.passed and selection.edits == result.edits):
        return Applied(result, name, _write_selection(result, selection, path, name, data), selection)
    current_sha256 = hashlib.sha256(data).hexdigest()
    final = data if current_sha256 == result.final_sha256 else final_bytes(result, folder)
    _require_still_passing(result, path, final)
    if current_sha256 == result.final_sha256:
        return Applied(result, name, written=False)
    if current_sha256 != result.submitted_sha256:
        raise _changed_error(name, result)
    # Only the bytes matter here, so the file's encoding need not be known.
    document = Document(name, path, data, text="", encoding="utf-8", editable=True)
    replace_document(document, final)
    return Applied(result, name, written=True)


def _selection(result: Result, only: Sequence[str]) -> Selection:
    run = f"Run {result.run_id}"
    if not result.revised:
        raise InputError(f"{run} made no edit, so there is nothing to write.")
    if not result.edits:
        raise InputError(
            f"{run} was recorded by a release that did not keep its edits one by one, so none can be "
            "chosen. Review the file again, or copy what you want from the record's changes.diff."
        )
    if not edits_are_consistent(result):
        raise InputError(
            f"{run} has a damaged record: its edits do not give its text. Review the file again."
        )
    selection = select(result, [_defect_id(result, typed) for typed in only])
    if not selection.edits or (only and selection.left_out):
        reasons = [f"{id}: {why}" for id, why in selection.left_out.items()]
        raise InputError("\n  ".join(["Nothing was written.", *reasons]))
    return selection


def _defect_id(result: Result, typed: str) -> str:
    wanted = "obj-" + typed.strip().casefold().removeprefix("obj-")
    for defect in result.defects:
        if wanted in map(str.casefold, defect.objection_ids):
            return defect.id
    fixed = ", ".join(defect.id for defect in select(result).defects) or "none"
    raise InputError(
        f"--only: run {result.run_id} has no objection {typed!r}. Fixes to choose from: {fixed}."
    )


def _write_selection(result: Result, selection: Selection, path: Path, name: str, data: bytes) -> bool:
    """False if the file already holds it."""
    texts, text = result.texts, edited_text(result, selection.edits)
    accepted = (o for o in result.objections if any(step.status == "accepted" for step in o.history))
    complaints = [ObjectionText(objection.quote, objection.claim) for objection in accepted]
    try:
        check_edits(texts.submitted, [edit.splice for edit in selection.edits], complaints, name=result.path)
    except EditError as error:
        raise InputError(
            f"Nothing was written: without those left out, {str(error).partition('; ')[0]}. "
            "Choose others with --only, or copy what you want from the record's changes.diff."
        ) from None
    document = replace(document_from(data, name, texts.encoding), path=path)
    if Artifact.recovered(text, document.text, texts.masked_lengths):
        return False
    submitted = Artifact.recovered(texts.submitted, document.text, texts.masked_lengths)
    if submitted is None or document.sha256 != result.submitted_sha256:
        raise _changed_error(name, result)
    revised = document.encoded(submitted.edited([edit.splice for edit in selection.edits]).restored())
    # First, so that the new text never exists without its blockers.
    with closing(BlockerStore()) as store:
        store_for_partial_revision(result, text, path, store)
    replace_document(document, revised)
    return True


def _changed_error(name: str, result: Result) -> InputError:
    return InputError(
        f"{name} is not as run {result.run_id} read it, so it was not written. Review it again."
    )


def _recorded_file(result: Result) -> Path:
    """A record can come from anywhere, so it may only lead to one of the project's own documents."""
    if not result.project_path or "\0" in result.project_path:
        raise InputError(f"The record of run {result.run_id} names no file. {_NAME_IT}")
    root = project_root()
    path = Path(os.path.realpath(root / result.project_path))
    if not path.is_relative_to(root) or ".git" in map(str.casefold, path.relative_to(root).parts):
        raise InputError(
            f"The record leads to {display_path(path)}, which is outside the project's documents. {_NAME_IT}"
        )
    return path


def _read_file(path: Path, name: str, result: Result) -> bytes:
    try:
        if not path.is_file():
            raise InputError(f"There is no file at {name}. If it has moved, use `consensus apply RUN FILE`.")
        with path.open("rb") as stream:
            # A revision can have grown past the limit for a submitted text.
            limit = MAX_FILE_BYTES if result.converted else MAX_BYTES + 4 * len(result.texts.final)
            return stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}. Check its owner and mode.") from None


def _require_still_passing(result: Result, path: Path, final: bytes) -> None:
    text = result.texts.final
    with closing(BlockerStore()) as store:
        stored = updated({}, store.recall(digest(text)))
    known = load_waivers()
    named = [*(waiver for waiver in known if waiver.path == result.project_path), *ProjectWaivers().of(path)]
    waivers = [waiver for waiver in named if not waiver.expired(today())]
    # The store knows nothing of an audit, nor of a run on another machine.
    waived = {id for waiver in waivers for id in waiver.ids}
    elsewhere = _revoked_by(final, path) - waived
    if not all(waived.issuperset(waiver.ids) for waiver in result.waivers):
        elsewhere |= {objection.id for objection in result.objections if objection.status == "waived"}
    here = by_id(standing(apply_waivers(stored, waivers, text, 1)))
    inherited = {objection.id for objection in result.objections if objection.status == "inherited"}
    stands = [*here, *sorted(elsewhere - by_id(stored.values()).keys())]
    if blockers := [id for id in stands if id not in inherited]:
        raise InputError(
            f"The text that run {result.run_id} passed no longer passes, so nothing was written. "
            f"A later run raised, or a waiver no longer covers: {', '.join(blockers)}. Review the file again."
        )


def _revoked_by(final: bytes, path: Path) -> set[str]:
    """The blockers of the revocations that no later pass has lifted."""
    records = ReceiptStores().of(path)[0].read(final)
    return {id for revocation in records.in_force.values() for id in revocation.blockers}
