"""Deadlines, and what is tried again."""

import socket
import time
from email.utils import formatdate

import pytest

from tests.llm import refusals
from tests.llm.asking import ask, every_provider, model
from tests.support.replies import review
from tests.support.script import Answer, failure, in_turn
from tests.support.server import Reset, Verbatim


@every_provider
@pytest.mark.parametrize("slow", [{"delay": 20}, {"trickle": 5}], ids=["silent", "trickle"])
async def test_the_deadline_runs_to_the_last_byte(script, provider, slow):
    assert (await ask(provider)).reply  # So that no import is timed.
    script.on("review", Answer(review(), **slow))
    start = time.monotonic()
    answer = await ask(provider, timeout_seconds=0.15, max_attempts=1)
    assert time.monotonic() - start < 3
    assert answer.error == "No complete reply within 0.15 s. Raise timeout_seconds."
    assert answer.errors[0].transient


@every_provider
@pytest.mark.parametrize(
    "fault",
    [*map(failure, (408, 429, 500, 502, 503, 529)), Reset(), Reset(review())],
    ids=[408, 429, 500, 502, 503, 529, "reset", "reset in the body"],
)
async def test_a_transient_fault_gets_exactly_max_attempts(script, provider, fault):
    script.on("review", fault)
    answer = await ask(provider, max_attempts=2)
    assert (answer.reply, len(script.calls)) == (None, 2)
    assert [(error.fatal, error.rate_limited) for error in answer.errors] == [
        (False, fault.status == 429)
    ] * 2


@every_provider
@pytest.mark.parametrize("status", [400, 403, 422])
async def test_any_other_error_gets_one(script, provider, status):
    script.on("review", failure(status))
    assert (await ask(provider)).reply is None
    assert len(script.calls) == 1


@every_provider
async def test_a_refused_connection(provider):
    with socket.socket() as bound_but_deaf:
        bound_but_deaf.bind(("127.0.0.1", 0))
        answer = await ask(model(provider, api_base=f"http://127.0.0.1:{bound_but_deaf.getsockname()[1]}"))
    assert "could not be reached" in answer.error
    assert len(answer.errors) == 3


@every_provider
async def test_retry_after_is_waited_for(script, provider):
    times = []
    answers = in_turn(failure(429, headers={"Retry-After": "0.2"}), review())
    script.on("review", lambda call: times.append(time.monotonic()) or answers)
    assert (await ask(provider)).reply
    first, second = times
    assert second - first >= 0.2


@pytest.mark.parametrize(
    ("provider", "refusal"),
    [
        ("zai", failure(429, headers={"Retry-After": "3600"})),
        (
            "anthropic",
            lambda call: failure(429, headers={"Retry-After": formatdate(time.time() + 3600, usegmt=True)}),
        ),
        ("gemini", refusals.gemini(429, refusals.QUOTA, "RESOURCE_EXHAUSTED", {"retryDelay": "3600s"})),
    ],
)
async def test_a_long_wait_is_reported_not_sat_out(script, provider, refusal):
    script.on("review", refusal)
    answer = await ask(provider)
    (error,) = answer.errors
    assert (error.rate_limited, error.fatal) == (True, False)
    assert error.retry_after == pytest.approx(3600, abs=30)
    assert "rate limited. Run again in 3" in answer.error


async def test_a_daily_quota_is_not_retried(script):
    spent = {"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}]}
    script.on(
        "review", refusals.gemini(429, refusals.QUOTA, "RESOURCE_EXHAUSTED", spent, {"retryDelay": "0s"})
    )
    assert "daily quota" in (await ask("gemini")).error
    assert len(script.calls) == 1


@pytest.mark.parametrize("code", [429, 502])
async def test_openrouters_error_inside_a_200_is_retried(script, code):
    script.on(
        "review", in_turn(Verbatim({"error": {"message": "Provider returned error", "code": code}}), review())
    )
    answer = await ask("openrouter")
    assert answer.reply
    assert [error.rate_limited for error in answer.errors] == [code == 429]
