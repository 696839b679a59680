"""Runs the panel over a corpus, with the prompts and the journal of `review` and none of its memory."""

import asyncio
import math
from collections.abc import Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

from consensus.api.batch import JOBS
from consensus.config.options import AnyOptions, as_list
from consensus.config.setup import config_for, setup_for
from consensus.core.diff import unified_diff
from consensus.core.gate import INCOMPLETE
from consensus.core.job import Outcome
from consensus.core.panel import Panel
from consensus.core.summary import total
from consensus.errors import InputError
from consensus.evaluation import scoring
from consensus.evaluation.corpus import Case, Corpus
from consensus.evaluation.judge import Judge, judge_model
from consensus.evaluation.labels import KnownDefect
from consensus.evaluation.locations import Locations
from consensus.evaluation.matcher import Matcher
from consensus.evaluation.observations import ObservedCall, document_run
from consensus.evaluation.result import CaseResult, DocumentRun, Evaluation, JudgeResult
from consensus.evaluation.scoring import rate, total_cost, with_excluded
from consensus.evidence.context import context_paths
from consensus.llm.ask import Answer, Ask
from consensus.paths import project_root
from consensus.run.engine import LocalEngine, open_engine
from consensus.run.prepare import JobBuilder, Prepared

_OWN_JUDGE = "The judge is one of the panel's models, so it grades its own words and may favour them."
_UNCOUNTED = (
    "Some answers have no token count: their server gave none, or an older release journalled them. "
    "Tokens that include one are unknown. --fresh asks again."
)
_calls: ContextVar[list[ObservedCall] | None] = ContextVar("calls", default=None)
"""Those of the document that this task is running."""


class _FinishedRun(NamedTuple):
    run: DocumentRun
    outcome: Outcome
    final_text: str
    edited: set[str]


async def evaluate(
    name: str, corpus: Corpus, options: AnyOptions, judge: str | None = None, jobs: int | None = None
) -> Evaluation:
    """Raises `ConfigError` or `InputError` before any call."""
    cases, setup = corpus.cases, setup_for(options, waivers=[])
    model = None if judge is None else judge_model(judge, setup.panel)
    builder = JobBuilder(setup, options)
    refuse_context_from([case.source for case in cases], options)
    prepared = [list(map(builder.prepare, case.documents)) for case in cases]
    local = any(each.provider == "local" for each in setup.panel.models)
    slots = asyncio.Semaphore(jobs or (1 if local else JOBS))
    engine = open_engine(setup, options, extra_models=[model] if model else [])
    engine.caller.on_answer = record_call

    async def run(each: Prepared, defects: Sequence[KnownDefect] = ()) -> _FinishedRun:
        async with slots:
            return await _run(engine, each, defects, options)

    try:
        work = (
            asyncio.gather(run(flawed, case.defects), *map(run, clean))
            for case, (flawed, *clean) in zip(cases, prepared, strict=True)
        )
        pairs = await asyncio.gather(*work)
        # Only now, so that a budget goes to the panel first, and a local judge is loaded once.
        grader = Judge(model, engine.caller, options.get("on_event"), setup.masking) if model else None
        results = []
        for case, (flawed, *clean) in zip(cases, pairs, strict=True):
            grades = await _grade(case, flawed, grader, revise=_revises(setup.panel, options))
            twin = clean[0].run if clean else None
            results.append(scoring.case_result(case, flawed.run, twin, grades))
    finally:
        await engine.aclose()
    outcomes = [finished.outcome for pair in pairs for finished in pair]
    warnings = [warning for pair in prepared for each in pair for warning in each.warnings]
    return _evaluation(name, corpus, results, outcomes, setup.panel, grader, warnings, options)


def refuse_context_from(labelled: Sequence[Path], options: AnyOptions) -> None:
    sources = {path.resolve() for path in labelled}
    configured = config_for(options).consensus_engine.context
    for path in context_paths(as_list(options.get("context")), configured, project_root()):
        if sources & {path.resolve(), *path.resolve().parents}:
            raise InputError(
                f"--context {path} is part of a case, so it could show the panel the answers. "
                "Keep background files outside the cases."
            )


def _revises(panel: Panel, options: AnyOptions) -> bool:
    return options.get("revise", True) and panel.max_rounds > 1


def observe_calls() -> list[ObservedCall]:
    """The list to which `record_call` adds this task's calls from now on."""
    calls: list[ObservedCall] = []
    _calls.set(calls)
    return calls


def record_call(ask: Ask[Any], answer: Answer[Any]) -> None:
    if (calls := _calls.get()) is not None:
        calls.append(ObservedCall(ask, answer))


async def _run(
    engine: LocalEngine, prepared: Prepared, defects: Sequence[KnownDefect], options: AnyOptions
) -> _FinishedRun:
    job, final = prepared.job, prepared.artifact
    calls = observe_calls()
    # Every seat is scored, so none is cut short.
    panel = job.panel.model_copy(update={"advisory_grace_seconds": math.inf})
    patient = job.model_copy(update={"panel": panel})
    outcome = await engine.run(patient, lambda _: (), options.get("on_event"), repository=prepared.repository)
    for splices in outcome.revisions:
        final = final.edited(splices)
    edits = Locations(prepared.artifact.restored()).edits(final.restored(), defects)
    run = document_run(outcome, calls, job, edits, unified_diff(job.text, final.text, job.name))
    return _FinishedRun(run, outcome, final.text, edits.touched)


async def _grade(case: Case, finished: _FinishedRun, judge: Judge | None, *, revise: bool) -> scoring.Grades:
    if finished.run.no_result:
        return scoring.Grades({}, {})
    blockers, ids = finished.run.blockers, [defect.id for defect in case.defects]
    if judge:
        stated_by = await judge.stated_by(case, blockers)
        revised = finished.outcome.revisions
        repaired = await judge.repaired(case, finished.final_text) if revised else dict.fromkeys(ids, False)
    else:
        matcher = Matcher(case.flawed.text, case.defects)
        matches = [(blocker, matcher.stated(blocker)) for blocker in blockers]
        stating = {id: [blocker for blocker, stated in matches if id in stated] for id in ids}
        stated_by = {id: {(blocker.id, blocker.seat) for blocker in stating[id]} for id in ids}
        repaired = {
            id: scoring.repaired(stating[id], finished.run, edited=id in finished.edited) for id in ids
        }
    return scoring.Grades(stated_by, repaired if revise else {})


def _evaluation(
    name: str,
    corpus: Corpus,
    cases: list[CaseResult],
    outcomes: Sequence[Outcome],
    panel: Panel,
    judge: Judge | None,
    warnings: list[str],
    options: AnyOptions,
) -> Evaluation:
    runs = {f"{case.name}/{kind}": run for case in cases for kind, run in case.runs.items()}
    no_result = [f"{document}: {run.no_result}" for document, run in runs.items() if run.no_result]
    no_result += corpus.failures
    missing = len(corpus.not_fetched)
    arms = scoring.comparison(cases, panel, missing)
    recall = with_excluded(rate(defect.found for case in cases for defect in case.defects), missing)
    cost = total_cost(run.cost for run in runs.values())
    spends = [step for outcome in outcomes for step in outcome.usage.steps]
    disclosures = [text for outcome in outcomes for text in outcome.disclosures]
    warnings = [*warnings, *(text for outcome in outcomes for text in outcome.warnings)]
    warnings += [_UNCOUNTED] * (cost.tokens is None)
    judged = None
    if judge:
        judge_cost = total_cost(call.cost for call in judge.calls)
        judged = JudgeResult(model=judge.model.id, cost=judge_cost, failures=sorted(judge.failures))
        spends += [spend for call in judge.calls for spend in call.answer.spends]
        disclosures += judge.disclosures(panel.disclosure_format)
        warnings += [_OWN_JUDGE] * (judge.model in panel.models)
    return Evaluation(
        corpus=name,
        repository=corpus.checked_out,
        exit_code=INCOMPLETE if no_result or (judged and judged.failures) else 0,
        recall=recall.value,
        recall_counts=recall,
        false_pass_rate=arms[-1].false_pass.value,
        false_pass_counts=arms[-1].false_pass,
        false_fail_rate=arms[-1].false_fail.value,
        false_fail_counts=arms[-1].false_fail,
        no_result=no_result,
        not_fetched=list(corpus.not_fetched),
        credit=corpus.credit,
        revision=scoring.revisions(cases, missing) if _revises(panel, options) else None,
        comparison=arms,
        cost=cost,
        judge=judged,
        usage=total(spends),
        disclosures=list(dict.fromkeys(disclosures)),
        warnings=list(dict.fromkeys(warnings)),
        cases=cases,
    )
