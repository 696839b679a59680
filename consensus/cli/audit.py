"""`consensus audit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar

import typer

import consensus
from consensus.cli.grouped_help import GroupedHelp
from consensus.cli.options import (
    BudgetOption,
    ConfigOption,
    ContextOption,
    DryRunOption,
    EncodingOption,
    FocusOption,
    Format,
    FormatOption,
    FreshOption,
    LocalOption,
    OutOption,
    ProfileOption,
    RepoOption,
    VerboseReportOption,
)
from consensus.cli.running import path_or_stdin, print_estimate, print_run, report_failures
from consensus.errors import InputError

if TYPE_CHECKING:
    from consensus.config.options import AuditOptions
    from consensus.core.events import Listener
    from consensus.core.result import Result


class AuditCommand(GroupedHelp):
    groups: ClassVar = {
        "Everyday options": ("--diff", "--repo", "--context", "--local", "--dry-run", "--budget", "--help"),
        "The panel": ("--config", "--profile", "--primary", "--fresh"),
        "What is audited": ("--include", "--exclude", "--focus", "--encoding"),
        "Output": ("--format", "--out", "--verbose"),
    }
    examples: ClassVar = {
        "Audit a plan": "consensus audit plan.md",
        "Audit what you have not committed yet": "consensus audit --diff HEAD",
        "Audit a branch, with look-ups in the repository": "consensus audit --diff main --repo",
    }


def audit(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A document or a diff, or - for standard input.")
    ] = None,
    diff: Annotated[
        str | None,
        typer.Option(
            "--diff",
            metavar="REF",
            help="Audit the Git working tree's changes since REF, such as HEAD, untracked files included. "
            "For a branch, since its merge base with HEAD.",
        ),
    ] = None,
    include: Annotated[
        list[str] | None,
        typer.Option(
            "--include",
            metavar="GLOB",
            help="In a diff, also read the lock files and generated files that match. May be repeated.",
        ),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(
            "--exclude",
            metavar="GLOB",
            help="With --diff, leave out what matches, such as 'vendor/'. May be repeated.",
        ),
    ] = None,
    primary: Annotated[
        Path | None,
        typer.Option(
            "--primary",
            metavar="FILE",
            readable=False,
            help="The asking agent's own verdict, as JSON. It votes as a required seat; no model sees it.",
        ),
    ] = None,
    config: ConfigOption = None,
    profile: ProfileOption = None,
    local: LocalOption = False,
    context: ContextOption = None,
    repo: RepoOption = None,
    focus: FocusOption = None,
    encoding: EncodingOption = None,
    budget: BudgetOption = None,
    fresh: FreshOption = False,
    dry_run: DryRunOption = False,
    out: OutOption = None,
    format: FormatOption = Format.text,
    verbose: VerboseReportOption = False,
) -> None:
    """Audit a document or a change in one round, and give a verdict.

    Give FILE or --diff. Nothing is edited, and a required seat's blocker is final.

    \b
    Exit codes:
      0  PASS; or a dry run, which gives no verdict
      1  FAIL: a required blocker stands
      2  Bad usage, configuration or input, or no changes to audit
      3  FAIL, incomplete: a required seat has no result, or the budget ran out
      4  PASS, but for text that changed during the run
    """
    options: AuditOptions = {
        "primary": primary,
        "include": include or [],
        "exclude": exclude or [],
        "config": config,
        "profile": profile,
        "local": local,
        "context": context or [],
        "repo": repo,
        "focus": focus,
        "encoding": encoding,
        "budget": budget,
        "fresh": fresh,
        "out": out,
        "record": True,
    }
    with report_failures(file or (f"changes since {diff}" if diff else ""), format, config, verbose=verbose):
        if file is not None and diff is None:
            raise typer.Exit(_of_file(file, options, format, dry_run=dry_run, verbose=verbose))
        if diff is not None and file is None:
            raise typer.Exit(_of_changes(diff, options, format, dry_run=dry_run, verbose=verbose))
        raise InputError("Name one thing to audit: a FILE, - for standard input, or `--diff HEAD`.")


def _of_file(file: str, options: "AuditOptions", format: Format, *, dry_run: bool, verbose: bool) -> int:
    path, text = path_or_stdin(file)
    if dry_run:
        return print_estimate(
            lambda: consensus.estimate(path, text=text, name=file, mode="audit", **options), format
        )

    def run(on_event: "Listener | None") -> "Result":
        watched: AuditOptions = {**options, "on_event": on_event}
        return consensus.audit(path, text=text, name=file, **watched)

    return print_run(run, format, verbose=verbose)


def _of_changes(ref: str, options: "AuditOptions", format: Format, *, dry_run: bool, verbose: bool) -> int:
    if dry_run:
        return print_estimate(lambda: consensus.estimate(diff=ref, mode="audit", **options), format)

    def run(on_event: "Listener | None") -> "Result":
        watched: AuditOptions = {**options, "on_event": on_event}
        return consensus.audit(diff=ref, **watched)

    return print_run(run, format, verbose=verbose)
