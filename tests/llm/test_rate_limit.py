"""Rate limits, pauses and fatal errors, on a clock that jumps to the next timer."""

import asyncio
import itertools
import random
import selectors
from contextlib import aclosing
from itertools import pairwise

import pytest

from consensus.core.job import Job
from consensus.core.panel import CallSettings, Model, Panel, Role, Seat
from consensus.core.replies import ReviewReply
from consensus.llm.ask import Ask
from consensus.llm.backend import CallError, Completion
from consensus.llm.budget import Budget
from consensus.llm.caller import ModelCaller
from consensus.run.engine import LocalEngine

PRICES = {"input_cost_per_token": 0, "output_cost_per_token": 0.001, "max_tokens": 1000}
A, A2, B = (Model(id=id, **PRICES) for id in ("openai/a", "openai/a2", "anthropic/b"))


class _Jumping(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "Every task waits, and nothing will wake one."
        self.now += timeout
        return super().select(0)


def simulated(coroutine):
    clock = _Jumping()
    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        return runner.run(coroutine)


SEATS = itertools.count()


class Provider:
    def __init__(self, fault=lambda now, model: None, latency=lambda: 1, ready_at=0):
        self.fault, self.latency, self.ready_at, self.seen = fault, latency, ready_at, []

    async def complete(self, request):
        clock = asyncio.get_running_loop().time
        await asyncio.sleep(max(self.ready_at - clock(), 0))
        request.on_send()
        tokens = len(request.messages[0]["content"]) // 4
        self.seen.append((clock(), request.model.id, tokens + 10))
        error = self.fault(clock(), request.model.id)
        await asyncio.sleep(self.latency())
        if error:
            raise error
        return Completion('{"objections": []}', input_tokens=tokens, output_tokens=10)

    async def aclose(self):
        pass

    def times(self, model):
        return [time for time, id, _ in self.seen if id == model.id]

    def minutes(self):
        return [[n for time, _, n in self.seen if start <= time <= start + 60] for start, _, _ in self.seen]


def calling(provider, budget=None, **limit):
    return ModelCaller(provider, CallSettings(limits={"openai": limit}), budget=budget)


async def ask(caller, *models, size=400, after=0):
    await asyncio.sleep(after)
    messages = ({"role": "user", "content": "x" * size},)
    seat = f"seat-{next(SEATS)}"  # Identical questions would be sent once.
    return await caller.ask(Ask("review", seat, models, messages, ReviewReply, lambda _: None))


def together(*asks):
    async def gathered():
        return await asyncio.gather(*asks)

    return simulated(gathered())


@pytest.mark.parametrize("seed", range(10))
def test_no_minute_holds_more_than_the_limits(seed):
    chance = random.Random(seed)
    provider = Provider(
        lambda *_: CallError("503", transient=True) if chance.random() < 0.05 else None,
        latency=lambda: chance.uniform(0, 90),
        ready_at=chance.uniform(0, 30),
    )
    caller = calling(provider, Budget(6, [A, A2]), requests_per_minute=4 + seed, tokens_per_minute=20_000)
    sizes = [chance.choice([400, 4000, 40_000]) for _ in range(60)]
    answers = together(
        *(ask(caller, chance.choice([A, A2]), size=size, after=chance.uniform(0, 200)) for size in sizes)
    )
    assert all(answer.reply for answer in answers)
    assert max(map(len, provider.minutes())) <= 4 + seed
    assert max(map(sum, provider.minutes())) <= 20_000


def test_the_limit_is_used_in_full_and_counts_from_the_sending():
    provider = Provider(latency=lambda: 30, ready_at=5)
    caller = calling(provider, requests_per_minute=2)
    together(*(ask(caller, A) for _ in range(5)), ask(caller, B))
    assert (provider.times(A), provider.times(B)) == ([5, 5, 66, 66, 127], [5])


def test_the_providers_count_replaces_the_estimate():
    provider = Provider()
    caller = calling(provider, tokens_per_minute=2000)
    together(*(ask(caller, A) for _ in range(3)))
    assert provider.times(A) == [0, 1, 2]


def test_a_prompt_near_the_limit_goes_alone_and_one_over_it_goes_to_the_fallback():
    provider = Provider()
    caller = calling(provider, tokens_per_minute=2000)
    _, near, over, moved = together(
        ask(caller, A), ask(caller, A, size=7800), ask(caller, A, size=9000), ask(caller, A, B, size=9000)
    )
    assert near.reply and moved.reply
    assert "raise limits.openai.tokens_per_minute" in over.error
    assert (provider.times(A), provider.times(B)) == ([0, 61], [0])


def test_a_waiting_call_holds_no_budget():
    provider = Provider()
    caller = calling(provider, Budget(1.5, [A, B]), requests_per_minute=1)
    together(ask(caller, A), ask(caller, A), ask(caller, B, after=5))
    assert (provider.times(A), provider.times(B)) == ([0, 61], [5])


def test_a_cancelled_wait_leaves_the_queue_working():
    provider = Provider()
    caller = calling(provider, requests_per_minute=1)

    async def impatient():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(ask(caller, A, after=1), 10)

    together(ask(caller, A), impatient(), ask(caller, A, after=2))
    assert provider.times(A) == [0, 61]


@pytest.mark.parametrize(("retry_after", "resumes"), [(20, 21), (None, 2)])
def test_a_429_pauses_the_provider_and_its_callers_return_one_by_one(retry_after, resumes):
    refusal = CallError("429", transient=True, rate_limited=True, retry_after=retry_after)
    provider = Provider(lambda now, _: refusal if now == 0 else None)
    caller = calling(provider)
    answers = together(
        ask(caller, A), *(ask(caller, A2, after=1.5) for _ in range(80)), ask(caller, B, after=1.5)
    )
    assert all(answer.reply for answer in answers)
    times = provider.times(A2)
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert (times[0], provider.times(B)) == (resumes, [1.5])
    assert min(gaps[:5]) > 0.09 and gaps[-1] < gaps[0] / 10


def test_a_fatal_error_is_remembered_and_fallbacks_still_answer():
    provider = Provider(lambda _, id: CallError("Wrong key.", fatal=True) if id == A.id else None)
    caller = calling(provider, requests_per_minute=1)
    *failed, moved = together(*(ask(caller, A) for _ in range(50)), ask(caller, A, B, after=2))
    assert {answer.error for answer in failed} == {"Wrong key."}
    assert (provider.times(A), provider.times(B)) == ([0], [2])
    assert moved.substitutions == [(A.id, B.id)]
    assert (caller.fatal_error((A,)), caller.fatal_error((A, B))) == ("Wrong key.", None)


@pytest.mark.parametrize(("gate", "halted"), [("required", "Wrong key."), ("advisory", None)])
async def test_the_engine_halts_when_a_required_seat_has_no_model_left(monkeypatch, gate, halted):
    provider = Provider(lambda _, id: CallError("Wrong key.", fatal=True) if id == A.id else None, lambda: 0)
    monkeypatch.setattr("consensus.llm.backends.router.open_backend", lambda _: provider)
    role = Role(name="plan", text="Read the plan.")
    seats = (
        Seat(name="a", role=role, gate=gate, models=(A,)),
        Seat(name="b", role=role, gate="required", models=(A, B)),
    )
    job = Job(name="a.md", text="Stop.", panel=Panel(seats=seats, triage=(B,), reviser=(B,), rubric=""))
    async with aclosing(LocalEngine(CallSettings(), None, fresh=False)) as engine:
        assert engine.halted is None
        await engine.run(job, lambda _: (), None)
        assert engine.halted == halted
