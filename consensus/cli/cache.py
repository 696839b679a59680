"""`consensus cache`."""

import json
import math
import time
from contextlib import closing
from dataclasses import asdict
from datetime import UTC, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import VerboseOption
from consensus.cli.output import print_data
from consensus.errors import InputError

if TYPE_CHECKING:
    from consensus.store.journal import ReplyStats

cache = typer.Typer(name="cache", rich_markup_mode=None)


class CacheFormat(StrEnum):
    text = "text"
    json = "json"


@cache.callback(invoke_without_command=True)
def show(
    context: typer.Context,
    format: Annotated[
        CacheFormat, typer.Option("--format", case_sensitive=False, help="How to print the summary.")
    ] = CacheFormat.text,
    verbose: VerboseOption = False,
) -> None:
    """Show the stored replies and blockers, or remove replies."""
    if context.invoked_subcommand:
        return
    with exit_on_failure(verbose=verbose):
        from consensus.store.blockers import BlockerStore
        from consensus.store.database import size
        from consensus.store.journal import SqliteJournal

        with closing(SqliteJournal()) as journal, closing(BlockerStore()) as blockers:
            groups, counts = journal.contents(), blockers.counts()
        replies = {"replies": sum(group.count for group in groups), "groups": list(map(_group, groups))}
        summary: dict[str, Any] = {
            "format": 1,
            "journal": {"path": str(journal.path), "bytes": size(journal.path), **replies},
            "blockers": {"path": str(blockers.path), "bytes": size(blockers.path), **asdict(counts)},
        }
        print_data(json.dumps(summary) if format is CacheFormat.json else _text(summary, groups))


@cache.command()
def prune(
    older_than: Annotated[
        float, typer.Option("--older-than", min=0, metavar="DAYS", help="The age above which a reply goes.")
    ],
    verbose: VerboseOption = False,
) -> None:
    """Remove old replies. Blockers stay."""
    with exit_on_failure(verbose=verbose):
        if not math.isfinite(older_than):
            raise InputError("--older-than takes a number of days, such as 30.")
        _remove(older_than)


@cache.command()
def clear(verbose: VerboseOption = False) -> None:
    """Remove every reply, and mend a damaged journal. Blockers stay."""
    with exit_on_failure(verbose=verbose):
        _remove(None)


def _remove(older_than: float | None) -> None:
    from rich.filesize import decimal

    from consensus.store.database import size
    from consensus.store.journal import SqliteJournal

    with closing(SqliteJournal()) as journal:
        before = size(journal.path)
        count = journal.clear() if older_than is None else journal.prune(older_than)
    removed = "the unusable journal" if count is None else _replies(count)
    print_data(f"Removed {removed}, and freed {decimal(max(0, before - size(journal.path)))}.")


def _group(group: "ReplyStats") -> dict[str, object]:
    oldest, newest = (
        datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
        for moment in (group.oldest, group.newest)
    )
    return {
        "model": group.model,
        "step": group.step,
        "replies": group.count,
        "oldest": oldest,
        "newest": newest,
    }


def _text(summary: dict[str, Any], groups: "list[ReplyStats]") -> str:
    from rich.filesize import decimal

    from consensus.core.characters import one_line, visible
    from consensus.files.document import printable_name
    from consensus.reports.escaping import escape_ci_commands

    journal, blockers = summary["journal"], summary["blockers"]
    rows = [("Model", "Step", "ReplyStats", "Oldest", "Newest")] * bool(groups)
    rows += [(one_line(g.model), g.step, str(g.count), _age(g.oldest), _age(g.newest)) for g in groups]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        f"Journal: {printable_name(journal['path'])}",
        f"  {_replies(journal['replies'])}, {decimal(journal['bytes'])}",
        *("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows),
        f"Blockers: {printable_name(blockers['path'])}",
        "  standing: {standing}, closed: {closed}, texts: {texts}, paths: {paths}, ".format_map(blockers)
        + decimal(blockers["bytes"]),
    ]
    return "\n".join(escape_ci_commands(visible(line)) for line in lines)


def _replies(count: int) -> str:
    return f"{count} {'reply' if count == 1 else 'replies'}"


def _age(moment: float) -> str:
    seconds = max(0, time.time() - moment)
    unit, length = ("d", 86400) if seconds >= 86400 else ("h", 3600) if seconds >= 3600 else ("min", 60)
    return f"{seconds // length:.0f} {unit}"
