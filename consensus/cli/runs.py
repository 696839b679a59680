"""`consensus runs`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import Format, FormatOption, VerboseReportOption
from consensus.cli.output import print_data, print_message, print_result
from consensus.errors import InputError
from consensus.reports.escaping import escape_ci_commands, printable_line

_HEADER = ("RUN", "STARTED (UTC)", "VERDICT", "DEFECTS", "COST", "PATH")


def runs(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RUN]", help="A run's id or its start, `last`, or a record's folder."),
    ] = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=0, metavar="N", help="List the newest N runs; 0 for all.")
    ] = 20,
    format: FormatOption = Format.text,
    verbose: VerboseReportOption = False,
) -> None:
    """List the project's past runs, or show one again in any format.

    No model is called. The exit code is 0 whatever the run's verdict was.
    """
    with exit_on_failure(verbose=verbose):
        match words or []:
            case [] | ["list"]:
                _list(limit, format)
            case ["show"]:
                _show("last", format, verbose=verbose)
            case [run] | ["show", run]:
                _show(run, format, verbose=verbose)
            case _:
                raise InputError("Name one run, as in `consensus runs last`, or none to list them.")


def _show(run: str, format: Format, *, verbose: bool) -> None:
    from consensus.store.record import find_run, load_run

    print_result(load_run(find_run(run)), format, verbose=verbose)


def _list(limit: int, format: Format) -> None:
    from consensus.store.record import recent_runs

    if format not in (Format.text, Format.json):
        raise InputError(
            f"The list is text or json. For {format}, name a run: `consensus runs last --format {format}`."
        )
    folders = list(recent_runs())
    listed = folders[: limit or None]
    if not folders:
        print_message("This project has no recorded run. Start one with `consensus review FILE`.")
    elif format is Format.json:
        for folder in listed:
            print_data(json.dumps(_entry(folder)).replace("##[", r"#\u0023["))
    else:
        _print_table([_HEADER, *map(_row, map(_entry, listed))])
    if len(listed) < len(folders):
        print_message(f"These are the newest {len(listed):,} of {len(folders):,} runs. --limit 0 lists all.")


def _entry(folder: Path) -> dict[str, Any]:
    from consensus.reports.wording import headline
    from consensus.store.record import load_result

    try:
        result = load_result(folder)
    except InputError as error:
        return {"format": 1, "run_id": folder.name, "verdict": None, "error": str(error)}
    return {
        "format": 1,
        "run_id": folder.name,
        "started_at": result.started_at,
        "mode": result.mode,
        "path": result.project_path or result.path,
        "verdict": result.verdict,
        "outcome": headline(result).verdict,
        "exit_code": result.exit_code,
        "standing_defects": sum(defect.stands for defect in result.defects),
        "cost_usd": result.usage.cost_usd,
    }


def _row(entry: dict[str, Any]) -> tuple[str, ...]:
    from consensus.reports.wording import dollars

    if "error" in entry:
        return (entry["run_id"], "", "damaged", "", "", entry["error"])
    started = entry["started_at"][:16].replace("T", " ")
    return (
        entry["run_id"],
        started,
        entry["outcome"],
        f"{entry['standing_defects']:,}",
        dollars(entry["cost_usd"]),
        entry["path"],
    )


def _print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    print_data("\n".join(escape_ci_commands(printable_line(line)) for line in lines))
