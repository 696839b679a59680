"""`consensus roles`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import ConfigOption, ProfileOption, VerboseOption
from consensus.cli.output import print_data, print_message
from consensus.errors import InputError

if TYPE_CHECKING:
    from consensus.role_overlap.pairs import Pair, SeatedRole

roles = typer.Typer(name="roles", help="Check the role prompts.", no_args_is_help=True, rich_markup_mode=None)


class RolesFormat(StrEnum):
    text = "text"
    json = "json"


@roles.command()
def check(
    extra: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ROLE]...", help="Role files, or shipped roles, to compare with the panel's."
        ),
    ] = None,
    config: ConfigOption = None,
    profile: ProfileOption = None,
    audit: Annotated[bool, typer.Option("--audit", help="Check the panel that an audit would seat.")] = False,
    shipped: Annotated[bool, typer.Option("--shipped", help="Add every shipped role.")] = False,
    threshold: Annotated[
        float | None,
        typer.Option("--threshold", metavar="DISTANCE", help="In place of the calibrated least distances."),
    ] = None,
    format: Annotated[
        RolesFormat, typer.Option("--format", case_sensitive=False, help="How to print the pairs.")
    ] = RolesFormat.text,
    verbose: VerboseOption = False,
) -> None:
    """Measure how far apart the panel's role prompts are.

    Needs no key; downloads a small embedding model once. Exits 1 if two roles nearly coincide.
    """
    with exit_on_failure(verbose=verbose):
        from consensus.config.roles import NAMES
        from consensus.role_overlap import embedding
        from consensus.role_overlap.pairs import compare

        if threshold is not None and not 0 < threshold <= 1:
            raise InputError("--threshold takes a distance above 0 and at most 1, such as 0.3.")
        entries = _with_roles(_seated(config, profile, audit), [*NAMES * shipped, *(extra or ())])
        pairs = compare(entries, embedding.load(print_message), threshold) if len(entries) > 1 else []
        for name in [entry.name for entry in entries if _other_script(entry.role.text)]:
            print_message(f"Warning: {name} is not in English, so its distances are unreliable.")
        close = sum(pair.status == "too_close" for pair in pairs)
        if format is RolesFormat.json:
            summary = {
                "format": 1,
                "passed": not close,
                "model": embedding.REPO,
                "revision": embedding.REVISION,
            }
            print_data(json.dumps(summary | {"pairs": [pair._asdict() for pair in pairs]}))
        else:
            print_data(_text(pairs, close))
        if close:
            raise typer.Exit(1)


def _seated(config: Path | None, profile: str | None, audit: bool) -> "list[SeatedRole]":
    from consensus.config.load import load_config
    from consensus.config.setup import resolve
    from consensus.role_overlap.pairs import SeatedRole

    setup = resolve(
        load_config(config), profile=profile, check_keys=False, mode="audit" if audit else "review"
    )
    return [SeatedRole(seat.name, seat.role, seat.models[0].id) for seat in setup.panel.called]


def _with_roles(seated: "list[SeatedRole]", typed: list[str]) -> "list[SeatedRole]":
    """A role that has a seat, or is named twice, is not compared with itself."""
    from consensus.config.roles import load_role, locate
    from consensus.config.source import ConfigSource
    from consensus.files.document import printable_name
    from consensus.role_overlap.pairs import SeatedRole

    named = {locate(name, ConfigSource()): printable_name(name) for name in typed}
    added = (SeatedRole(name, load_role(located)) for located, name in named.items())
    return seated + [entry for entry in added if all(entry.role != seat.role for seat in seated)]


def _other_script(text: str) -> bool:
    letters = list(filter(str.isalpha, text))
    return sum(map(str.isascii, letters)) < len(letters) / 2


def _text(pairs: "list[Pair]", close: int) -> str:
    from consensus.core.characters import one_line, visible
    from consensus.reports.escaping import escape_ci_commands

    if not pairs:
        return "There is only one role, so nothing to compare. Name role files, or add --shipped."
    notes = {"distinct": "", "too_close": "  TOO CLOSE", "same_role": "  (one role on two models)"}
    lines = []
    for pair in pairs:
        names = escape_ci_commands(one_line(visible(f"{pair.first} / {pair.second}")))
        lines.append(f"{pair.distance:<8.3f}  {pair.threshold:<9g}  {names}{notes[pair.status]}")
    verdict = (
        f"{close} of {len(pairs)} pairs too close. Give one role of each another remit, or remove it."
        if close
        else "No two different roles nearly coincide."
    )
    return "\n".join(["Distance  Threshold  Roles", *lines, "", verdict])
