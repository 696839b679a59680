"""A dry run: the real panel and the real prompts, measured and not sent."""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from consensus.config.options import AnyOptions
from consensus.config.setup import Setup, setup_for
from consensus.core.artifact import PLACEHOLDER
from consensus.core.estimate import Destination, DocumentEstimate, Estimate, Masking, OpenRepository
from consensus.core.job import Job
from consensus.core.objection import Gate, Mode
from consensus.core.panel import Chain, Model, Panel
from consensus.core.replies import (
    WITH_LOOKUPS,
    CheckReply,
    CitingReview,
    Reply,
    ReviewReply,
    RevisionReply,
    TriageReply,
)
from consensus.core.result import Step, StepSpend, Usage
from consensus.core.summary import usage
from consensus.errors import ConfigError, InputError
from consensus.evidence.census import take_census
from consensus.files.discover import Found
from consensus.files.document import Document
from consensus.llm import prices, providers
from consensus.llm.budget import Budget
from consensus.llm.failures import without_keys
from consensus.llm.schema import schema_of
from consensus.prompts.messages import base_check, messages, review_template
from consensus.run import scenarios
from consensus.run.parts import parts_of
from consensus.run.prepare import JobBuilder, Prepared
from consensus.run.scenarios import CallCounts, Scenario
from consensus.run.together import Together, with_seat

_REPLIES: dict[Step, type[Reply]] = {
    "review": ReviewReply,
    "triage": TriageReply,
    "check": CheckReply,
    "revise": RevisionReply,
}
_CLAIM = {"id": "OBJ-00000000", "quote": "q" * 100, "claim": "c" * 200, "consequence": "c" * 100}


def estimate(
    documents: Iterable[Document],
    options: AnyOptions,
    mode: Mode = "review",
    on_refusal: Callable[[str, str], None] | None = None,
    *,
    diff: bool = False,
    reviewed: Sequence[Found] = (),
    siblings: Sequence[Found] = (),
) -> Estimate:
    """Raises what a real run would for bad input. A missing key or price is reported, not raised.

    With `siblings`, it prices the comparison of the `reviewed` documents with them too.
    """
    setup, obstacles = _setup(options, mode, diff=diff)
    builder = JobBuilder(setup, options)
    together = Together(setup, reviewed, siblings, options.get("encoding")) if siblings else None
    prepared, parts = [], []
    for document in documents:
        try:
            prepared.append(builder.prepare(document))
            obstacles += filter(None, [setup.scope_of(document.path).obstacle])
        except InputError as error:
            if on_refusal is None:
                raise
            on_refusal(document.name, str(error))
            continue
        job = prepared[-1].job
        parts.append(_document(job, parts_of(job, setup.calls), mode))
        if together:
            parts[-1] = _with_comparison(
                parts[-1],
                together.question(document, prepared[-1]).job,
                job.panel.max_rounds if job.revise else 1,
            )
    panels = [with_seat(each.job.panel) if together else each.job.panel for each in prepared]
    return _summed(setup, obstacles, prepared, parts, panels, options, mode)


def estimate_prepared(prepared: list[Prepared], options: AnyOptions) -> Estimate:
    """Of exactly these jobs, whatever seats the options would give their documents."""
    setup, obstacles = _setup(options, "review")
    parts = [_document(each.job, [each.job], "review") for each in prepared]
    return _summed(
        setup, obstacles, prepared, parts, [each.job.panel for each in prepared], options, "review"
    )


def _summed(
    setup: Setup,
    obstacles: list[str],
    prepared: list[Prepared],
    parts: list[DocumentEstimate],
    panels: list[Panel],
    options: AnyOptions,
    mode: Mode,
) -> Estimate:
    jobs, panels = [each.job for each in prepared], panels or [setup.panel]
    low = usage([step for part in parts for step in part.low.steps])
    high = usage([step for part in parts for step in part.high.steps])
    warnings = [warning for panel in panels for warning in panel.warnings]
    warnings += [warning for each in prepared for warning in each.warnings]
    if unpriced := sorted({step.model for step in high.steps if step.cost_usd is None}):
        warnings.append(
            f"No price is known for {', '.join(unpriced)}. "
            "Set input_cost_per_token and output_cost_per_token beside the model."
        )
    if (limit := options.get("budget")) is not None:
        try:
            Budget(limit, setup.models)
        except ConfigError as error:
            obstacles.append(str(error))
        if limit < (high.cost_usd or 0):
            end = "low" if limit < (low.cost_usd or 0) else "high"
            warnings.append(f"The budget of ${limit:g} is below the {end} estimate, so it may stop the run.")
    steps = {step.step for step in high.steps}
    return Estimate(
        mode=mode,
        panel=list(dict.fromkeys(each for panel in panels for each in _destinations(panel, steps))),
        documents=parts,
        repositories=_repositories(prepared),
        low=low,
        high=high,
        assumptions=scenarios.assumptions(jobs, mode),
        obstacles=list(dict.fromkeys(obstacles)),
        disclosures=list(dict.fromkeys(text for job in jobs for text in job.panel.disclosures)),
        warnings=list(dict.fromkeys(warnings)),
    )


def _setup(options: AnyOptions, mode: Mode, *, diff: bool = False) -> tuple[Setup, list[str]]:
    try:
        return setup_for(options, mode, diff=diff), []
    except ConfigError as error:
        # A fault that is not about keys is raised again here.
        return setup_for(options, mode, diff=diff, check_keys=False), [str(error)]


def _repositories(prepared: list[Prepared]) -> tuple[OpenRepository, ...]:
    """One document stands for each repository, since counting opens every file."""
    opened = {each.repository.tracked.root: each.repository.tracked for each in prepared if each.repository}
    return tuple(map(take_census, opened.values()))


def _destinations(panel: Panel, steps: set[Step]) -> Iterator[Destination]:
    callers: list[tuple[str, Gate | None, Chain]] = [(s.name, s.gate, s.models) for s in panel.called]
    if "triage" in steps:
        callers.append(("triage", None, panel.triage))
    if "revise" in steps:
        callers.append(("reviser", None, panel.reviser))
    for name, gate, chain in callers:
        for position, model in enumerate(chain):
            yield Destination(
                seat=name,
                gate=gate,
                model=model.id,
                fallback=position > 0,
                endpoint=_shown_endpoint(model),
                missing_key=providers.missing_key(model),
            )


def _shown_endpoint(model: Model) -> str:
    """Without the user, password, query and fragment, where gateways take their keys."""
    if model.provider == "local":
        return "this machine"
    if model.provider == "cli":
        return f"the service that `{model.name.partition('/')[0]}` is logged in to"
    endpoint = providers.endpoint(model)
    if endpoint == model.provider:
        return f"the default address of {endpoint}"
    try:
        url = urlsplit(endpoint)
        # Reading the port raises when a password with a slash has been taken for one.
        if url.hostname and url.port != 0 and "@" not in url.path:
            return without_keys(f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}")
    except ValueError:
        pass
    return "an address that is not a valid URL"


def _document(job: Job, parts: list[Job], mode: Mode) -> DocumentEstimate:
    texts = [(job.name, job.text), *((s.name, s.text) for s in job.context), ("--focus", job.focus or "")]
    if job.base:
        texts.append((f"{job.name} at the base", job.base.text))
    kinds = Counter(
        (name, marker[0].strip("[]").partition(": ")[2])
        for name, text in texts
        for marker in PLACEHOLDER.finditer(text)
    )
    return DocumentEstimate(
        path=job.name,
        masked=[Masking(source=name, kind=kind, count=count) for (name, kind), count in kinds.items()],
        low=_usage(parts, scenarios.fewest_calls(job), scenarios.LOW),
        high=_usage(parts, scenarios.most_calls(job, mode), scenarios.HIGH),
    )


def _with_comparison(alone: DocumentEstimate, job: Job, rounds: int) -> DocumentEstimate:
    """At most, the seat reads the document in each of its `rounds`."""
    if not job.siblings:
        return alone
    added = _document(job, [job], "review")
    low, high = (
        usage([*alone.low.steps, *added.low.steps]),
        usage([*alone.high.steps, *added.high.steps * rounds]),
    )
    return alone.model_copy(update={"low": low, "high": high})


def _usage(parts: list[Job], planned: list[CallCounts], scenario: Scenario) -> Usage:
    return usage([_spend(part, calls, scenario) for part in parts for calls in planned])


def _spend(job: Job, calls: CallCounts, scenario: Scenario) -> StepSpend:
    model = next((model for model in calls.models if not providers.missing_key(model)), calls.models[0])
    read = calls.times * math.ceil(_request_bytes(job, calls) / scenario.bytes_a_token)
    written = calls.times * min(scenario.reply_tokens, model.max_tokens or scenario.reply_tokens)
    price = prices.price(model, read // max(calls.times, 1))
    return StepSpend(
        step=calls.step,
        seat=calls.seat,
        model=model.id,
        calls=calls.times,
        input_tokens=read,
        output_tokens=written,
        cost_usd=None if price is None else read * price.input + written * price.output,
    )


def _request_bytes(job: Job, calls: CallCounts) -> int:
    claims = [_CLAIM] * scenarios.BLOCKERS_A_SEAT
    objections = claims * len(job.panel.required)
    values: dict[str, Any] = {
        "claims": claims,
        "claims_to_weigh": [],
        "objections": objections,
        "earlier": [],
    }
    if calls.step == "review":
        role = next(seat.role for seat in job.panel.called if seat.name == calls.seat)
        template = "consistency" if job.siblings else review_template(job, calls.seat)
        values = {"template": template, "role": role.text, "focus": job.focus}
    prompt = messages(calls.step, job, job.text, **values)
    if calls.at_base:
        prompt = (*base_check(job, job.text, (), {}), {"role": "user", "content": json.dumps(claims)})
    parts = [message["content"] for message in prompt]
    reply = CitingReview if job.siblings and calls.step == "review" else _REPLIES[calls.step]
    parts.append(json.dumps(schema_of(WITH_LOOKUPS[reply] if job.repository else reply)))
    return sum(len(part.encode()) for part in parts) + calls.added_bytes
