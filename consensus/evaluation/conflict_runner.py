"""Runs the comparisons of `review --together` over sets of documents, with no other seat and no memory."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from consensus.api.batch import JOBS
from consensus.config.options import AnyOptions
from consensus.config.setup import Setup, setup_for
from consensus.core.conflicts import Conflict, conflicts_in
from consensus.core.estimate import Estimate
from consensus.core.gate import INCOMPLETE
from consensus.core.result import Result
from consensus.core.summary import total
from consensus.errors import ConfigError
from consensus.evaluation.conflict_scoring import known_conflict, unlabelled
from consensus.evaluation.document_sets import ConflictCorpus, DocumentSet
from consensus.evaluation.observations import ObservedCall, why_no_result
from consensus.evaluation.result import ConflictEvaluation, SetResult
from consensus.evaluation.runner import observe_calls, record_call, refuse_context_from
from consensus.evaluation.scoring import rate, total_cost, with_excluded
from consensus.files.discover import Found
from consensus.files.document import Document
from consensus.run.engine import open_engine
from consensus.run.estimate import estimate_prepared
from consensus.run.finish import build_result
from consensus.run.prepare import JobBuilder, Prepared
from consensus.run.together import Together


class _Compared(NamedTuple):
    result: Result
    siblings: list[str]
    calls: list[ObservedCall]
    no_result: str | None


def estimate_conflicts(corpus: ConflictCorpus, options: AnyOptions) -> Estimate:
    questions = _questions(corpus, setup_for(options, check_keys=False, waivers=[]), options)
    return estimate_prepared([prepared for asked in questions for _, prepared in asked], options)


async def evaluate_conflicts(
    name: str, corpus: ConflictCorpus, options: AnyOptions, jobs: int | None = None
) -> ConflictEvaluation:
    """Raises `ConfigError` or `InputError` before any call."""
    setup = setup_for(options, waivers=[])
    questions = _questions(corpus, setup, options)
    local = any(each.provider == "local" for each in setup.panel.models)
    slots = asyncio.Semaphore(jobs or (1 if local else JOBS))
    engine = open_engine(setup, options)
    engine.caller.on_answer = record_call

    async def compare(document: Document, prepared: Prepared) -> _Compared:
        calls = observe_calls()
        async with slots:
            outcome = await engine.run(prepared.job, lambda _: (), options.get("on_event"))
        result, _ = build_result(outcome, document, prepared.artifact, "", datetime.now(UTC), "review")
        siblings = [sibling.path for sibling in prepared.job.siblings or ()]
        return _Compared(result, siblings, calls, why_no_result(outcome, calls))

    try:
        by_set = [await asyncio.gather(*(compare(*each) for each in asked)) for asked in questions]
    finally:
        await engine.aclose()
    sets = [_scored(*each) for each in zip(corpus.sets, by_set, strict=True)]
    runs = [run for compared in by_set for run in compared]
    no_result = [f"{run.result.path}: {run.no_result}" for run in runs if run.no_result] + corpus.failures
    found = rate(conflict.found for each in sets for conflict in each.conflicts)
    warnings = [warning for asked in questions for _, prepared in asked for warning in prepared.warnings]
    return ConflictEvaluation(
        corpus=name,
        exit_code=INCOMPLETE if no_result else 0,
        recall=found.value,
        recall_counts=with_excluded(found, len(corpus.not_fetched)),
        unlabelled=sum(len(each.unlabelled) for each in sets),
        no_result=no_result,
        not_fetched=list(corpus.not_fetched),
        credit=corpus.credit,
        models=sorted({seat.model for run in runs for seat in run.result.seats}),
        cost=total_cost(call.cost for run in runs for call in run.calls),
        usage=total([step for run in runs for step in run.result.usage.steps]),
        disclosures=list(dict.fromkeys(text for run in runs for text in run.result.disclosures)),
        warnings=list(dict.fromkeys([*warnings, *(text for run in runs for text in run.result.warnings)])),
        sets=sets,
    )


def _questions(
    corpus: ConflictCorpus, setup: Setup, options: AnyOptions
) -> list[list[tuple[Document, Prepared]]]:
    """For each set, the comparison of each document that has a relative."""
    refuse_context_from([corpus.source], options)
    builder, questions = JobBuilder(setup, options), []
    for each in corpus.sets:
        found = [Found(str(document.path)) for document in each.documents.values()]
        together, asked = Together(setup, found, found, options.get("encoding")), []
        for document in each.documents.values():
            if obstacle := setup.scope_of(document.path).obstacle:
                raise ConfigError(obstacle)
            prepared = builder.prepare(document)
            if (job := together.question(document, prepared).job).siblings:
                asked.append((document, replace(prepared, job=job)))
        questions.append(asked)
    return questions


def _scored(labelled: DocumentSet, runs: list[_Compared]) -> SetResult:
    paths = {document.name: path for path, document in labelled.documents.items()}

    def as_labelled(conflict: Conflict) -> Conflict:
        own, other = (side._replace(path=paths.get(side.path, side.path)) for side in conflict.sides)
        return conflict._replace(sides=(own, other))

    reported = [as_labelled(conflict) for run in runs for conflict in conflicts_in(run.result)]
    shown = {(paths[run.result.path], paths[sibling]) for run in runs for sibling in run.siblings}
    no_result = {paths[run.result.path] for run in runs if run.no_result}
    return SetResult(
        name=labelled.name,
        documents=len(labelled.documents),
        conflicts=[known_conflict(label, reported, shown, no_result) for label in labelled.conflicts],
        unlabelled=unlabelled(reported, labelled.conflicts, labelled.near_misses),
    )
