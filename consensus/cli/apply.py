"""`consensus apply`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import consensus
from consensus.cli.failures import exit_on_failure
from consensus.cli.options import VerboseOption
from consensus.cli.output import print_data
from consensus.errors import InputError
from consensus.reports.escaping import escape_ci_commands, printable_line

if TYPE_CHECKING:
    from consensus import ApplyResult

_ID = re.compile(r"(?:OBJ-)?[0-9a-f]{8}(?:,.*)?", re.IGNORECASE)


def apply(
    run: Annotated[
        str, typer.Argument(metavar="RUN", help="A run's id or its start, `last`, or a record's folder.")
    ],
    rest: Annotated[
        list[str] | None, typer.Argument(metavar="FILE", help="The file to write, if not the run's own.")
    ] = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="Of a failed run, write the edits that were checked as fixed.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option("--only", metavar="ID...", help="Write only the fixes of these defects."),
    ] = None,
    verbose: VerboseOption = False,
) -> None:
    """Put the revision that a run passed in its file, or the good edits of a run that failed.

    The file must still hold the bytes that the run read. No model is called.
    """
    with exit_on_failure(verbose=verbose):
        # An option takes one value, so the further ids of `--only A B` arrive as arguments.
        more = [word for word in rest or () if only and _ID.fullmatch(word)]
        files = [Path(word) for word in rest or () if word not in more]
        if len(files) > 1:
            raise InputError("A run has one document. Name at most one FILE, and each ID as OBJ-1a2b3c4d.")
        ids = [id for word in (*(only or ()), *more) for id in word.strip(",").split(",")]
        applied = consensus.apply(run, files[0] if files else None, partial=partial, only=ids)
        for line in _said(applied):
            print_data(escape_ci_commands(printable_line(line)))


def _said(applied: "ApplyResult") -> Iterator[str]:
    from consensus.core.characters import one_line
    from consensus.reports.wording import pluralize

    result, name, written = applied.result, applied.path, applied.written
    if applied.passed:
        if written:
            yield f"Wrote the revision that run {result.run_id} passed to {name}."
        else:
            yield f"Nothing to do: {name} already holds the text that run {result.run_id} passed."
        return
    edits = f"{applied.edit_count} of the {pluralize(len(result.edits), 'edit')} of run {result.run_id}"
    yield f"Wrote {edits} to {name}." if written else f"Nothing to do: {name} already holds {edits}."
    objections = {objection.id: objection for objection in result.objections}
    for id in applied.fixed:
        yield f"  Fixed {id}: {one_line(objections[id].claim)}"
    for id, why in applied.left_out.items():
        yield f"  Left out the edits for {id}: {why}"
    for defect in (defect for defect in result.defects if defect.stands):
        lead = objections[defect.id]
        where = ", in text that the run wrote" if lead.line_in_revision else ""
        yield f"  Still stands {defect.id}{where}: {one_line(lead.claim)}"
    yield "This text has not passed, and earns no receipt until `consensus review` passes it."
