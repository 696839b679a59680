"""`consensus verify`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import consensus
from consensus.cli.failures import exit_on_failure
from consensus.cli.options import (
    ChangedOption,
    ConfigOption,
    ExcludeOption,
    IncludeOption,
    ProfileOption,
    VerboseOption,
)
from consensus.cli.output import print_data, print_message
from consensus.core.characters import one_line
from consensus.reports.escaping import escape_ci_commands, printable_line

if TYPE_CHECKING:
    from consensus import Verification

_NAMED = 3

LocalPanelOption = Annotated[bool, typer.Option("--local", help="Expect the panel of `review --local`.")]
AllowInheritedOption = Annotated[
    bool, typer.Option("--allow-inherited", help="Accept a pass of `review --since` that left older defects.")
]


class VerifyFormat(StrEnum):
    text = "text"
    json = "json"
    github = "github"


def verify(
    files: Annotated[list[str], typer.Argument(metavar="PATH", help="Files and folders.")],
    config: ConfigOption = None,
    profile: ProfileOption = None,
    local: LocalPanelOption = False,
    include: IncludeOption = None,
    exclude: ExcludeOption = None,
    changed: ChangedOption = None,
    require_approval: Annotated[
        bool, typer.Option("--require-approval", help="Also demand a person's `consensus approve`.")
    ] = False,
    require_current: Annotated[
        bool, typer.Option("--require-current", help="Also fail if code that the reviewers read has changed.")
    ] = False,
    allow_inherited: AllowInheritedOption = False,
    format: Annotated[
        VerifyFormat, typer.Option("--format", case_sensitive=False, help="How to print the result.")
    ] = VerifyFormat.text,
    verbose: VerboseOption = False,
) -> None:
    """Check that files hold bytes that passed review. Needs no key.

    \b
    Exit codes:
      0  Every file passed the configured panel, and that still holds
      1  A file did not: the reason and the remedy are printed
      2  Bad usage, or the configuration, the waivers or the blocker store cannot be read
    """
    with exit_on_failure(verbose=verbose):
        found = consensus.verify(
            files,
            config=config,
            profile=profile,
            local=local,
            include=include or (),
            exclude=exclude or (),
            changed=changed,
            require_approval=require_approval,
            require_current=require_current,
            allow_inherited=allow_inherited,
        )
        if not found:
            print_message("No document has changed, so nothing was verified.")
            return
        several = len(found) > 1 or any(Path(file).is_dir() for file in files)
        print_data("\n".join(rendered(each, format, remedy=not several) for each in found))
        if several:
            totals = "\n".join(escape_ci_commands(printable_line(line)) for line in _totals(found))
            if format is VerifyFormat.json:
                print_message(totals)
            else:
                print_data(f"\n{totals}")
        raise typer.Exit(0 if all(each.verified for each in found) else 1)


def rendered(found: "Verification", format: VerifyFormat = VerifyFormat.text, *, remedy: bool = True) -> str:
    """An annotation is read alone, so it has its remedy whatever `remedy` says."""
    if format is VerifyFormat.json:
        import json

        return json.dumps(found.model_dump())
    if format is VerifyFormat.github and (found.stale or not found.verified):
        file = _escaped(found.path).replace(":", "%3A").replace(",", "%2C")
        if found.verified:
            return (
                f"::warning file={file},title=Stale::{_escaped(' '.join([f'{found.path}:', *_stale(found)]))}"
            )
        message = _escaped(" ".join([f"{found.path}:", *_problem(found)]))
        return f"::error file={file},title=Not verified::{message}"
    return "\n".join(escape_ci_commands(printable_line(line)) for line in _lines(found, remedy=remedy))


def _totals(found: "list[Verification]") -> list[str]:
    """Each remedy once, the most needed first, and then the counts."""
    from consensus.reports.wording import pluralize

    needing: dict[str, list[str]] = {}
    for each in found:
        if not each.verified or each.stale:
            needing.setdefault(_stale(each)[-1] if each.verified else f"{each.remedy}", []).append(each.path)
    lines = []
    for remedy, paths in sorted(needing.items(), key=lambda pair: -len(pair[1])):
        rest = f" and {len(paths) - _NAMED:,} more" if len(paths) > _NAMED else ""
        lines.append(f"For {', '.join(paths[:_NAMED])}{rest}: {remedy}")
    verified = sum(each.verified for each in found)
    stale = sum(each.verified and each.stale for each in found)
    counts = [f"{verified:,} verified" + (f" ({stale:,} stale)" if stale else "")]
    if failed := len(found) - verified:
        counts.append(f"{failed:,} not verified")
    return [*lines, f"{pluralize(len(found), 'document')}: {', '.join(counts)}"]


def _lines(found: "Verification", *, remedy: bool) -> list[str]:
    receipt, end = found.receipt, None if remedy else -1
    if receipt is None:
        return [f"NOT VERIFIED {found.path}", *(f"  {line}" for line in _problem(found)[:end])]
    waived: dict[str, list[str]] = {}
    for waiver in receipt.waivers:
        waived.setdefault(f"Waived by {waiver.by}: {waiver.reason}", []).append(waiver.id)
    return [
        f"VERIFIED {found.path} (passed {receipt.at}{', now stale' * found.stale})",
        *(f"  {line}" for line in _stale(found)[:end]),
        *(
            [f"  Inherited from {(receipt.base or '')[:12]}: {', '.join(receipt.inherited)}"]
            * bool(receipt.inherited)
        ),
        *(f"  {disclosure}" for disclosure in receipt.disclosures),
        *(f"  {decision} ({', '.join(ids)})" for decision, ids in waived.items()),
        *(f"  Approved by {name}" for name in found.approved_by),
    ]


def _stale(found: "Verification") -> list[str]:
    from consensus.signoff.receipts import staleness

    problem = staleness(found.drifted)
    return [problem.reason, problem.remedy] if found.stale else []


def _problem(found: "Verification") -> list[str]:
    when = "" if found.code in ("revoked", "inherited") else ", on an earlier text"
    claims = [
        one_line(f"{c.id} ({c.severity}, {c.seat}{when}): {c.claim} {c.consequence}")
        + (f' Quote: "{one_line(c.quote)}"' if c.quote else "")
        for c in found.claims
    ]
    return [f"{found.reason}", *claims, f"{found.remedy}"]


def _escaped(text: str) -> str:
    return escape_ci_commands(printable_line(text)).replace("%", "%25")
