"""`consensus eval`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from consensus.cli.options import (
    BudgetOption,
    ConfigOption,
    ContextOption,
    DryRunOption,
    EncodingOption,
    FocusOption,
    Format,
    LocalOption,
    ProfileOption,
    VerboseOption,
)
from consensus.cli.output import print_data, print_message, print_result, print_text
from consensus.cli.running import report_failures, require_estimate_format
from consensus.errors import InputError

if TYPE_CHECKING:
    from consensus.config.options import AnyOptions
    from consensus.evaluation.corpus import Corpus
    from consensus.evaluation.document_sets import ConflictCorpus
    from consensus.evaluation.result import ConflictEvaluation, Evaluation

_SHIPPED = "the shipped corpus"


class EvalFormat(StrEnum):
    text = "text"
    json = "json"
    markdown = "markdown"
    html = "html"


def evaluate(
    corpus: Annotated[
        Path | None,
        typer.Argument(
            metavar="[CORPUS]",
            readable=False,
            help="A folder of cases, a YAML file of pointers or conflicts, the set `planted`, or the "
            "real cases `defects`, `errata`, `repository` or `conflicts`, which Git fetches. "
            "By default, the nine that are shipped.",
        ),
    ] = None,
    case: Annotated[
        list[str] | None, Option("--case", metavar="NAME", help="Run only this case. May be repeated.")
    ] = None,
    judge: Annotated[
        str | None,
        Option("--judge", metavar="MODEL", help="Let this model decide which blockers state a defect."),
    ] = None,
    config: ConfigOption = None,
    profile: ProfileOption = None,
    local: LocalOption = False,
    max_rounds: Annotated[
        int | None, Option("--max-rounds", min=1, metavar="N", help="At most N reviews, so N-1 revisions.")
    ] = None,
    no_revise: Annotated[
        bool, Option("--no-revise", help="Review, triage and check, but propose no edit.")
    ] = False,
    context: ContextOption = None,
    repo: Annotated[
        bool,
        Option("--repo", help="Let the models look into each pointer's repository, at its commit."),
    ] = False,
    focus: FocusOption = None,
    encoding: EncodingOption = None,
    budget: BudgetOption = None,
    fresh: Annotated[bool, Option("--fresh", help="Ask again what the journal could answer.")] = False,
    jobs: Annotated[
        int | None,
        Option("--jobs", min=1, metavar="N", help="Documents at a time: 4, or 1 with local models."),
    ] = None,
    dry_run: DryRunOption = False,
    out: Annotated[
        Path | None,
        Option("--out", metavar="DIR", readable=False, help="Also save evaluation.json and .html here."),
    ] = None,
    format: Annotated[
        EvalFormat, Option("--format", case_sensitive=False, help="How to print the scores.")
    ] = EvalFormat.text,
    verbose: VerboseOption = False,
) -> None:
    """Measure the panel on documents with known defects, and on their clean twins.

    No document is changed, and no blocker or receipt is stored.

    \b
    Exit codes:
      0  Everything was measured, whatever the scores
      2  Bad usage, configuration or corpus
      3  A run or the judge had no result, or a case was not fetched
    """
    options: AnyOptions = {
        "config": config,
        "profile": profile,
        "local": local,
        "max_rounds": max_rounds,
        "revise": not no_revise,
        "context": context or [],
        # Never None: `evidence.repository` would open the project that holds the labels.
        "repo": repo,
        "focus": focus,
        "encoding": encoding,
        "budget": budget,
        "fresh": fresh,
    }
    name = _SHIPPED if corpus is None else str(corpus)
    with report_failures(name, Format(format), config, verbose=verbose):
        import asyncio

        from consensus.cli.progress import show_progress
        from consensus.evaluation import conflict_runner, report, runner
        from consensus.evaluation.corpus import Corpus, load_corpus
        from consensus.evaluation.document_sets import load_conflicts
        from consensus.files.document import printable_name

        conflicts = load_conflicts(corpus, case or (), encoding, print_message)
        if conflicts and (repo or judge is not None):
            raise InputError("Conflicts need no look-ups and no judge. Leave out --repo and --judge.")
        if conflicts and dry_run:
            raise typer.Exit(_print_conflict_estimate(conflicts, options, Format(format)))
        loaded = conflicts or load_corpus(corpus, case or (), encoding, print_message, repo=repo)
        if dry_run and isinstance(loaded, Corpus):
            raise typer.Exit(_print_estimate(loaded, options, judge, Format(format)))
        if out:
            if corpus and corpus.is_dir() and corpus.resolve() in out.resolve().parents:
                raise InputError(f"{out} is in the corpus, and would be read as a case. Name another --out.")
            report.prepare(out)
        with show_progress() as on_event:
            options["on_event"] = on_event
            title = printable_name(name)
            evaluation = (
                asyncio.run(runner.evaluate(title, loaded, options, judge, jobs))
                if isinstance(loaded, Corpus)
                else asyncio.run(conflict_runner.evaluate_conflicts(title, loaded, options, jobs))
            )
        _deliver(evaluation, format, out)
        raise typer.Exit(evaluation.exit_code)


def _print_estimate(corpus: "Corpus", options: "AnyOptions", judge: str | None, format: Format) -> int:
    from consensus.config.setup import setup_for
    from consensus.core.gate import INCOMPLETE
    from consensus.evaluation.judge import judge_model
    from consensus.evaluation.runner import refuse_context_from
    from consensus.run.estimate import estimate

    require_estimate_format(format)
    cases = corpus.cases
    if not cases:
        raise InputError("\n  ".join(["There is nothing to estimate.", *corpus.failures]))
    found = estimate([document for case in cases for document in case.documents], options)
    found = found.model_copy(update={"warnings": [*corpus.failures, *found.warnings]})
    refuse_context_from([case.source for case in cases], options)
    if judge is not None:
        model = judge_model(judge, setup_for(options, check_keys=False, waivers=[]).panel, check_keys=False)
        calls = sum(len(case.defects) + options["revise"] for case in cases)
        warning = (
            f"The estimate leaves out the judge: up to {calls:,} calls to {model.id}, "
            "which would be sent the labels, the blockers and the revisions."
        )
        found = found.model_copy(update={"warnings": [*found.warnings, warning]})
    print_result(found, format)
    return INCOMPLETE if corpus.not_fetched else 0


def _print_conflict_estimate(corpus: "ConflictCorpus", options: "AnyOptions", format: Format) -> int:
    from consensus.core.gate import INCOMPLETE
    from consensus.evaluation.conflict_runner import estimate_conflicts

    require_estimate_format(format)
    if not corpus.sets:
        raise InputError("\n  ".join(["There is nothing to estimate.", *corpus.failures]))
    found = estimate_conflicts(corpus, options)
    print_result(found.model_copy(update={"warnings": [*corpus.failures, *found.warnings]}), format)
    return INCOMPLETE if corpus.not_fetched else 0


def _deliver(evaluation: "Evaluation | ConflictEvaluation", format: EvalFormat, out: Path | None) -> None:
    from consensus.evaluation import report

    show = print_text if format is EvalFormat.text else print_data
    show(report.render(evaluation, format).removesuffix("\n"))
    if out:
        try:
            report.save(evaluation, out)
        except OSError as error:
            print_message(f"Warning: the reports were not saved in {out}: {error.strerror}.")
