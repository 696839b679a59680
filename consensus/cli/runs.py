"""`consensus runs`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import Format, FormatOption, VerboseReportOption
from consensus.cli.output import print_data, print_message, print_result
from consensus.errors import InputError
from consensus.reports.escaping import escape_ci_commands, printable_line

if TYPE_CHECKING:
    from consensus.store.batches import Manifest

_HEADER = ("RUN", "STARTED (UTC)", "VERDICT", "DEFECTS", "COST", "PATH")


def runs(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RUN]", help="The id of a run or batch, its start, its folder, or `last`."),
    ] = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=0, metavar="N", help="List the newest N runs; 0 for all.")
    ] = 20,
    format: FormatOption = Format.text,
    verbose: VerboseReportOption = False,
) -> None:
    """List the project's past runs and batches, or show one again in any format.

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
    from consensus.store.batches import find_batch
    from consensus.store.record import find_run, load_run

    try:
        folder = find_run(run)
    except InputError:
        if not (batch := find_batch(run)):
            raise
        from consensus.cli.batch import print_past_batch

        print_past_batch(batch, format, verbose=verbose)
    else:
        print_result(load_run(folder), format, verbose=verbose)


def _list(limit: int, format: Format) -> None:
    from consensus.store.batches import recent_batches
    from consensus.store.record import recent_runs

    if format not in (Format.text, Format.json):
        raise InputError(
            f"The list is text or json. For {format}, name a run: `consensus runs last --format {format}`."
        )
    batches = {each.path: manifest for each in recent_batches() if (manifest := each.manifest())}
    batch_of = {run: folder.name for folder, manifest in batches.items() for run in manifest.run_ids}
    folders = list(recent_runs())
    # In JSON every line is a run, which programs rely on.
    if format is Format.text:
        alone = (folder for folder in folders if folder.name not in batch_of)
        folders = sorted([*alone, *batches], key=lambda folder: folder.name, reverse=True)
    listed = folders[: limit or None]
    if not folders:
        print_message("This project has no recorded run. Start one with `consensus review FILE`.")
    elif format is Format.json:
        for folder in listed:
            entry = _entry(folder) | {"batch_id": batch_of.get(folder.name)}
            print_data(json.dumps(entry).replace("##[", r"#\u0023["))
    else:
        rows = (_batch_row(f.name, batches[f]) if f in batches else _row(_entry(f)) for f in listed)
        _print_table([_HEADER, *rows])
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


def _batch_row(id: str, manifest: "Manifest") -> tuple[str, ...]:
    from consensus.reports.wording import dollars

    paths = [Path(path) for path in (*manifest.records, *manifest.refused, *manifest.unreached)]
    above = (folder for first in paths[:1] for folder in first.parents)
    shared = next((folder for folder in above if all(path.is_relative_to(folder) for path in paths)), Path())
    return (
        id,
        manifest.started_at[:16].replace("T", " "),
        "NOT PASSED" if manifest.exit_code else "PASS",
        f"{manifest.standing_defects:,}",
        dollars(manifest.cost_usd),
        f"{shared.as_posix().removesuffix('/')}/ (batch of {manifest.headline})",
    )


def _print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    print_data("\n".join(escape_ci_commands(printable_line(line)) for line in lines))
