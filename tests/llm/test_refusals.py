"""Each refusal is asked once, gives no review, and names its remedy."""

import pytest

from tests.llm import refusals
from tests.llm.asking import MODELS, ask, every_provider
from tests.support.replies import review
from tests.support.script import Answer, failure
from tests.support.server import KEY, Verbatim

CASES = [
    *((*case, f"Check {case[0].upper()}_API_KEY", True) for case in refusals.WRONG_KEY),
    *((*case, "Check the model id", True) for case in refusals.UNKNOWN_MODEL),
    *((*case, "no credit left. Add some", True) for case in refusals.NO_CREDIT),
    *((*case, "spending limit. Raise it", True) for case in refusals.SPENDING_LIMIT),
    *((*case, "Split the document", False) for case in refusals.TOO_LONG),
    (
        "openrouter",
        refusals.openrouter(402, "This request requires more credits, or fewer max_tokens."),
        "lower max_tokens",
        False,
    ),
    ("openrouter", refusals.openrouter(403, "Your input was flagged."), "its access to the model", False),
]


@pytest.mark.parametrize(("provider", "refusal", "remedy", "fatal"), CASES)
async def test_a_refusal_is_final_and_has_a_remedy(script, provider, refusal, remedy, fatal):
    script.on("review", refusal)
    answer = await ask(provider)
    assert answer.reply is None
    assert remedy in answer.error
    assert len(script.calls) == 1
    assert [(error.fatal, error.rate_limited) for error in answer.errors] == [(fatal, False)]


async def test_a_missing_key_is_fatal_and_sends_nothing(script, monkeypatch):
    monkeypatch.delenv("ZAI_API_KEY")
    answer = await ask("zai")
    assert "set ZAI_API_KEY" in answer.error
    assert answer.errors[0].fatal
    assert not script.calls


@every_provider
@pytest.mark.parametrize("status", [400, 401, 500])
async def test_an_echoed_key_is_masked(script, provider, status):
    script.on("review", failure(status, f"Not with {KEY} or sk-proj-0123456789abcdef, sorry."))
    answer = await ask(provider, max_attempts=1)
    assert "(Not with [key] or " in answer.error
    assert "0123456789abcdef" not in answer.error


@every_provider
@pytest.mark.parametrize(
    "body",
    [
        Verbatim("<html><body>Sign in to the network</body></html>", headers={"Content-Type": "text/html"}),
        Verbatim({"error": {"message": "Provider returned error", "code": 502}}),
        Verbatim({}),
        Verbatim(""),
    ],
    ids=["html", "error", "object", "empty"],
)
async def test_a_200_without_a_completion_is_no_review(script, provider, body):
    script.on("review", body)
    answer = await ask(provider, max_attempts=1)
    assert answer.reply is None
    assert "Run again" in answer.error
    assert "could not be read" in answer.error or "Provider returned error" in answer.error
    assert "Traceback" not in answer.error
    assert [(error.transient, error.fatal) for error in answer.errors] == [(True, False)]


@every_provider
async def test_reasoning_that_used_up_the_reply(script, provider):
    script.on("review", Answer(None, finish_reason="length", output_tokens=4000))
    answer = await ask(provider)
    assert "spent its whole reply on reasoning. Raise max_tokens" in answer.error
    assert len(script.calls) == 1


@pytest.mark.parametrize(("read", "trimmed"), [(2050, True), (4096, True), (6900, False)])
async def test_a_prompt_that_ollama_trimmed(script, read, trimmed):
    script.on("review", Answer(review(), input_tokens=read))
    answer = await ask("ollama", text="Copy the rows to the new table.\n" * 850)
    assert (answer.reply is None, "OLLAMA_CONTEXT_LENGTH" in (answer.error or "")) == (trimmed, trimmed)
    (call,) = script.calls
    assert (call.body["truncate"], call.body["shift"]) == (False, False)


@pytest.mark.parametrize("refusal", [refusals.WRONG_KEY, refusals.UNKNOWN_MODEL, refusals.TOO_LONG])
def test_a_refusal_leaves_the_run_incomplete(run, script, refusal):
    provider, body = refusal[1]
    script.on("review", body, model=MODELS[provider].partition("/")[2])
    result = run({"role": "plan", "model": MODELS[provider]}, {"role": "security", "model": MODELS["gemini"]})
    assert (result.verdict, result.exit_code) == ("FAIL", 3)
    assert [seat.vote for seat in result.seats] == ["NO_RESULT", "PASS"]
    assert MODELS[provider] in result.seats[0].error
