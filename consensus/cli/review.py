"""`consensus review`."""

import os
from typing import TYPE_CHECKING, Annotated, ClassVar

import typer

import consensus
from consensus.cli import temporal
from consensus.cli.expanded_glob import WORDS, KeepsWords, check_for_expansion
from consensus.cli.grouped_help import GroupedHelp
from consensus.cli.options import (
    BudgetOption,
    ChangedOption,
    ConfigOption,
    ContextOption,
    DryRunOption,
    EncodingOption,
    ExcludeOption,
    FocusOption,
    Format,
    FormatOption,
    FreshOption,
    IncludeOption,
    LocalOption,
    OutOption,
    ProfileOption,
    RepoOption,
    VerboseReportOption,
)
from consensus.cli.output import print_message
from consensus.cli.running import STDIN, path_or_stdin, print_estimate, print_run, report_failures
from consensus.errors import InputError

if TYPE_CHECKING:
    from consensus.config.options import ReviewOptions
    from consensus.core.events import Listener
    from consensus.core.result import Result


class ReviewCommand(KeepsWords, GroupedHelp):
    groups: ClassVar = {
        "Everyday options": ("--write", "--repo", "--context", "--local", "--dry-run", "--budget", "--help"),
        "The panel and its rounds": (
            "--config",
            "--profile",
            "--max-rounds",
            "--no-revise",
            "--interactive",
            "--fresh",
        ),
        "What is reviewed": ("--since", "--focus", "--encoding"),
        "Several documents": ("--include", "--exclude", "--changed", "--together", "--jobs"),
        "Output": ("--format", "--out", "--verbose"),
        "Temporal": (
            "--temporal",
            "--temporal-namespace",
            "--temporal-queue",
            "--temporal-tls",
            "--temporal-ca",
            "--temporal-cert",
            "--temporal-cert-key",
        ),
    }
    examples: ClassVar = {
        "Review a document, and leave it as it is": "consensus review runbook.md",
        "Check it against the code, and mend the file": "consensus review runbook.md --repo --write",
        "See the cost of reviewing what a branch changed": "consensus review docs/ --changed main --dry-run",
    }


def review(
    invocation: typer.Context,
    # Not a Path, which would not keep the name as it was typed.
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH", help="Files and folders, or - for standard input.")
    ],
    config: ConfigOption = None,
    profile: ProfileOption = None,
    local: LocalOption = False,
    max_rounds: Annotated[
        int | None,
        typer.Option("--max-rounds", min=1, metavar="N", help="At most N reviews, so N-1 revisions."),
    ] = None,
    no_revise: Annotated[
        bool, typer.Option("--no-revise", help="Review, triage and check, but propose no edit.")
    ] = False,
    write: Annotated[
        bool, typer.Option("--write", help="Put the revision in the file, if it passes.")
    ] = False,
    interactive: Annotated[
        bool, typer.Option("--interactive", help="Ask you about each blocker that the models cannot settle.")
    ] = False,
    since: Annotated[
        str | None,
        typer.Option("--since", metavar="REF", help="Block only on defects that are new or worse since REF."),
    ] = None,
    context: ContextOption = None,
    repo: RepoOption = None,
    focus: FocusOption = None,
    encoding: EncodingOption = None,
    budget: BudgetOption = None,
    fresh: FreshOption = False,
    include: IncludeOption = None,
    exclude: ExcludeOption = None,
    changed: ChangedOption = None,
    together: Annotated[
        bool, typer.Option("--together", help="Also find statements in two documents that conflict.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", min=1, metavar="N", help="Documents at a time: 4, or 1 with local models."),
    ] = None,
    address: temporal.TemporalOption = None,
    namespace: temporal.NamespaceOption = None,
    queue: temporal.QueueOption = None,
    tls: temporal.TlsOption = False,
    ca: temporal.CaOption = None,
    cert: temporal.CertOption = None,
    cert_key: temporal.CertKeyOption = None,
    dry_run: DryRunOption = False,
    out: OutOption = None,
    format: FormatOption = Format.text,
    verbose: VerboseReportOption = False,
) -> None:
    """Review documents, revise them, and give each a verdict.

    A file is changed only with --write. Over several, the exit code is the first of 2, 1, 3, 4, 0.

    \b
    Exit codes:
      0  PASS, for the bytes that are now in the file; or a dry run, which gives no verdict
      1  FAIL: a required blocker stands
      2  Bad usage, configuration or input
      3  FAIL, incomplete: a required seat has no result, or the budget ran out
      4  A revision passed but is not in the file
    """
    options: ReviewOptions = {
        "config": config,
        "profile": profile,
        "local": local,
        "max_rounds": max_rounds,
        "revise": not no_revise,
        "write": write,
        "since": since,
        "context": context or [],
        "repo": repo,
        "focus": focus,
        "encoding": encoding,
        "budget": budget,
        "fresh": fresh,
        "out": out,
        "record": True,
    }
    file = paths[0]
    with report_failures(file, format, config, verbose=verbose):
        if note := check_for_expansion(invocation.meta[WORDS], paths):
            print_message(note)
        server = temporal.server_at(address, namespace, queue, tls, ca, cert, cert_key)
        engine = temporal.engine_on(server, options, interactive=interactive)
        if len(paths) > 1 or (file != STDIN and os.path.isdir(file)):  # noqa: PTH112
            if STDIN in paths:
                raise InputError(
                    "- cannot be one of several paths. Save the text to a file, or review it alone."
                )
            if interactive:
                raise InputError("--interactive takes one document at a time. Name one file.")
            from consensus.cli.batch import print_batch, print_batch_estimate
            from consensus.files.discover import discover
            from consensus.run.inputs import all_documents, without_context

            found = discover(paths, include=include or (), exclude=exclude or (), changed=changed, skip=out)
            found, background = without_context(found, paths, options, changed)
            if background:
                names = ", ".join(repr(each.path) for each in background[:5]) + ", ..." * (
                    len(background) > 5
                )
                print_message(f"Read as context or rules, and not reviewed: {names}")
            siblings = all_documents(paths, include or (), exclude or (), options) if together else []
            if dry_run:
                raise typer.Exit(print_batch_estimate(found, options, format, siblings))
            raise typer.Exit(
                print_batch(found, options, format, jobs, engine, verbose=verbose, siblings=siblings)
            )
        if together and (file == STDIN or os.path.lexists(file)):
            raise InputError("--together compares documents. Name their folder, or several files.")
        if interactive and file == STDIN:
            raise InputError(
                "--interactive reads your answers from standard input. Name a file instead of -."
            )
        path, text = path_or_stdin(file)
        if dry_run:
            raise typer.Exit(
                print_estimate(lambda: consensus.estimate(path, text=text, name=file, **options), format)
            )

        def run(on_event: "Listener | None") -> "Result":
            watched: ReviewOptions = {**options, "on_event": on_event}
            if interactive:
                from consensus.cli.interactive import review_with_person

                return review_with_person(file, watched)
            if engine:
                return temporal.review_on(engine, path, text, file, watched)
            return consensus.review(path, text=text, name=file, **watched)

        raise typer.Exit(print_run(run, format, verbose=verbose))
