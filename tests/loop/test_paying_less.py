import asyncio
from dataclasses import replace

import pytest

from consensus.core.panel import CallSettings, Model
from consensus.core.replies import ReviewReply
from consensus.core.summary import total
from consensus.llm.ask import Ask
from consensus.llm.backend import Completion, Request
from consensus.llm.budget import Budget, spend_of
from consensus.llm.caller import ModelCaller
from consensus.llm.prices import price
from consensus.reports.wording import cost_line
from tests.support.project import RUNBOOK, SEATS, seat
from tests.support.replies import review
from tests.support.script import Answer

MODEL = Model(id="openai/plan")
ASK = Ask("review", "plan", (MODEL,), ({"role": "user", "content": "Text"},), ReviewReply, lambda _: None)


@pytest.fixture
def tiered(monkeypatch):
    names = ("input_cost_per_token", "output_cost_per_token")
    names += ("cache_read_input_token_cost", "cache_creation_input_token_cost")
    entry = dict(zip(names, (4, 10, 1, 5), strict=True))
    entry |= {f"{name}_above_1k_tokens": 2 * rate for name, rate in entry.items()}
    monkeypatch.setattr("consensus.llm.prices._table", lambda: {MODEL.id: entry})


def spent(tokens, read, written, model=MODEL):
    counts = {"input_tokens": tokens, "cache_read_tokens": read, "cache_write_tokens": written}
    return spend_of(ASK, model, Completion("", output_tokens=1, **counts))


@pytest.mark.parametrize(
    ("counts", "cost", "saving"),
    [
        ((1000, 0, 0), 4010, 0),
        ((1000, 600, 300), 2510, 1500),
        ((1000, 0, 1000), 5010, -1000),
        ((1001, 1000, 0), 2028, 6000),
        ((10, 99, 99), 20, 30),
    ],
)
def test_each_kind_of_token_has_its_price(tiered, counts, cost, saving):
    assert (spent(*counts).cost_usd, spent(*counts).cache_saving_usd) == (cost, saving)


def test_a_price_of_ones_own_keeps_the_caches_ratio(tiered):
    assert spent(100, 100, 0, Model(id=MODEL.id, input_cost_per_token=8)).cost_usd == 210


def test_the_report_tells_a_saving_from_a_surcharge(tiered):
    assert "10 read, 10 written, saved $20.00" in cost_line(total([spent(10, 10, 0), spent(10, 0, 10)]))
    assert "added $10.00" in cost_line(spent(10, 0, 10))


async def test_a_budget_sets_aside_a_long_prompt_written_to_the_cache(tiered):
    model = Model(id=MODEL.id, max_tokens=1)
    request = Request(model, "review", ({"role": "user", "content": "x" * 3000},), {}, 9)
    async with Budget(1e6, [model]).allow(request, required=True) as allowance:
        assert allowance.cost == 2000 * 10 + 20


@pytest.mark.parametrize(
    ("id", "same"),
    [
        ("bedrock/global.anthropic.claude-sonnet-5-5", "anthropic/claude-sonnet-5-5"),
        ("bedrock/converse/global.anthropic.claude-sonnet-5-5", "anthropic/claude-sonnet-5-5"),
        ("openrouter/anthropic/claude-sonnet-5.5", "anthropic/claude-sonnet-5-5"),
        ("openrouter/google/gemini-3.8-flash", "gemini/gemini-3.8-flash"),
    ],
)
def test_resold_models_have_a_price(id, same):
    assert price(Model(id=id)) == price(Model(id=same)) is not None


@pytest.mark.parametrize("flags", [("--jobs", 3), ("--jobs", 1, "--fresh")])
def test_copies_in_a_batch_are_sent_once(project, script, flags):
    script.on("review", Answer(review(), delay=0.05))
    copies = [project.write(f"{name}.md", RUNBOOK) for name in "abc"]
    assert project.run("review", *copies, *flags).exit_code == 0
    assert len(script.calls) == len(SEATS)


@pytest.mark.parametrize(("change", "calls"), [({}, 1), ({"seat": "other"}, 2), ({"after": ("blocker",)}, 2)])
async def test_only_the_same_question_shares_an_answer(backend, script, change, calls):
    caller = ModelCaller(backend, CallSettings())
    answers = await asyncio.gather(caller.ask(ASK), caller.ask(replace(ASK, **change)))
    assert len(script.calls) == sum(spend.calls for answer in answers for spend in answer.spends) == calls


async def test_a_duplicate_goes_on_when_the_first_is_cancelled(backend, script):
    script.on("review", Answer(review(), delay=0.05))
    caller = ModelCaller(backend, CallSettings())
    first, second = (asyncio.create_task(caller.ask(ASK)) for _ in range(2))
    await asyncio.sleep(0.01)
    first.cancel()
    assert (await second).reply is not None


@pytest.mark.parametrize(("delay", "grace", "answers"), [(60, 0.01, False), (0.2, 30, True)])
def test_an_advisory_seat_has_its_grace_and_no_more(project, script, delay, grace, answers):
    project.configure(reviewers=[seat("plan"), seat("scope", gate="advisory")], advisory_grace_seconds=grace)
    script.on("review", Answer(review(), delay=0.05), model="plan")
    script.on("review", Answer(review(), delay=delay), model="scope")
    result = project.review()
    errors = {each.name: each.error for each in result.seats}
    assert (result.exit_code, errors["plan"]) == (0, None)
    assert errors["scope"] is None if answers else "advisory_grace_seconds" in errors["scope"]
