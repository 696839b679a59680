"""Turns the loop's outcome into the result for the user's own bytes, and puts those where they belong."""

import hashlib
from datetime import datetime
from pathlib import Path

from consensus.core import summary
from consensus.core.artifact import Artifact, dropped_placeholders
from consensus.core.diff import unified_diff
from consensus.core.gate import NOT_IN_FILE, PASSED, exit_code
from consensus.core.job import Outcome
from consensus.core.objection import Mode
from consensus.core.patch import Patch, is_diff
from consensus.core.result import Result, Texts
from consensus.errors import InputError
from consensus.files.document import Document, printable_name
from consensus.files.write import replace_document, unchanged
from consensus.paths import project_path
from consensus.store.record import save_run


def build_result(
    outcome: Outcome, document: Document, submitted: Artifact, run_id: str, started: datetime, mode: Mode
) -> tuple[Result, bytes]:
    final = submitted
    for splices in outcome.revisions:
        final = final.edited(splices)
    text = final.restored() if outcome.revisions else document.text
    data = document.encoded(text) if outcome.revisions else document.data
    warnings = list(outcome.warnings)
    if mode == "review" and not document.editable and not document.converted_from:
        warnings.append(f"Not revised: saving it again as {document.encoding} would change other bytes.")
    if lost := [
        marker for marker in dropped_placeholders(submitted.text, final.text) if marker in submitted.masked
    ]:
        warnings.append(
            f"The revision removes text that no model saw: {', '.join(lost)}. "
            "The diff shows where. Check in the original that it can go."
        )
    objections = outcome.objections
    if mode == "audit" and objections and is_diff(submitted.text):
        objections = list(map(Patch(submitted.text).placed, objections))
    result = Result(
        path=document.name,
        verdict=outcome.judgement.verdict,
        exit_code=exit_code(outcome.judgement, in_file=data == document.data),
        stop_reason=outcome.stop_reason,
        rounds=len(outcome.rounds),
        submitted_sha256=document.sha256,
        final_sha256=hashlib.sha256(data).hexdigest(),
        disagreement_flag=outcome.judgement.disagreement,
        seats=outcome.seats,
        objections=objections,
        unresolved=summary.unresolved(outcome.objections),
        residual_risk=summary.residual_risk(outcome.objections, outcome.seats),
        disclosures=outcome.disclosures,
        warnings=warnings,
        usage=outcome.usage,
        waivers=outcome.waivers,
        mode=mode,
        project_path=document.path and printable_name(project_path(document.path)),
        converted=document.converted_from is not None,
        run_id=run_id,
        started_at=started.isoformat(timespec="seconds"),
        diff=unified_diff(submitted.text, final.text, document.name),
        edits=list(outcome.edits),
        round_log=outcome.rounds,
        final_text=text,
        texts=Texts(
            submitted=submitted.text,
            final=final.text,
            encoding=document.encoding,
            masked_lengths={marker: len(value) for marker, value in submitted.masked.items()},
        ),
    )
    return result, data


def write_outputs(
    result: Result, final: bytes, document: Document, folder: Path | None, *, write: bool
) -> Result:
    if result.passed and result.revised and write:
        try:
            replace_document(document, final)
            result = result.model_copy(update={"exit_code": PASSED, "written": True})
        except InputError as error:
            result = _with_warning(result, f"The revision was not written. {error}")
    elif result.passed and _changed_during_run(document):
        warning = f"{document.name} changed during the run, so the verdict is not for the bytes now in it."
        if document.path is None:
            warning = "The working tree changed during the run, so the verdict is not for what it holds now."
        result = _with_warning(result, warning).model_copy(update={"exit_code": NOT_IN_FILE})
    try:
        return save_run(result, final, folder) if folder else result
    except (OSError, InputError) as error:
        return _with_warning(result, f"The run record could not be saved: {error}")


def _changed_during_run(document: Document) -> bool:
    if document.reread is None:
        return document.path is not None and not unchanged(document)
    try:
        return document.reread() != document.data
    except InputError:
        return True


def _with_warning(result: Result, warning: str) -> Result:
    return result.model_copy(update={"warnings": [*result.warnings, warning]})
