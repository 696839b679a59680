"""Rejected parameters, the forms of a reply, and fallbacks."""

import json

import pytest

from tests.llm import refusals
from tests.llm.asking import MODELS, ask, every_provider, model
from tests.support.replies import finding, review
from tests.support.script import Answer, failure

REPLY = json.dumps(review(finding("Drop the old table.")))


def picky(call):
    """Names one parameter at a time."""
    for name in ("temperature", "max_tokens"):
        if name in call.body:
            return refusals.openai(400, f"Unsupported parameter: '{name}' is not supported with this model.")
    if mode := call.body.get("response_format"):
        return refusals.openai(
            400, f"'response_format' of type '{mode['type']}' is not supported with this model."
        )
    return REPLY


@pytest.mark.parametrize("model_id", ["openai/picky", "openrouter/maker/picky", "zai/glm-5.3"])
async def test_every_rejected_parameter_is_dropped_and_disclosed(script, model_id):
    script.on("review", picky)
    answer = await ask(model(model_id, temperature=0.2, max_tokens=500), max_attempts=1)
    assert answer.reply.objections
    for name in ("temperature", "max_tokens", "JSON schema mode", "JSON mode"):
        assert any(note.startswith("[ADAPTED") and name in note for note in answer.notes)
    assert len(script.calls) <= 6
    assert '"objections"' in script.calls[-1].text


@pytest.mark.parametrize(
    ("provider", "field", "refusal"),
    [
        ("anthropic", "output_format", refusals.anthropic(400, "'claude-x' does not support output format.")),
        ("gemini", "response_mime_type", refusals.gemini(400, "JSON mode is not enabled for models/x")),
        ("ollama", "format", refusals.ollama(500, "invalid JSON schema in format")),
    ],
)
async def test_a_rejected_schema_goes_in_the_prompt(script, provider, field, refusal):
    script.on("review", lambda call: refusal if f'"{field}": ' in json.dumps(call.body) else REPLY)
    answer = await ask(provider, max_attempts=1)
    assert answer.reply.objections
    assert any("schema went in the prompt" in note for note in answer.notes)


@pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini"])
async def test_a_parameter_that_litellm_holds_back_is_disclosed_too(script, provider):
    answer = await ask(model(provider, temperature=0.2))
    assert answer.notes == [f"[ADAPTED: {MODELS[provider]} rejects temperature, so it was left out]"]
    (call,) = script.calls
    assert '"temperature": 0.2' not in json.dumps(call.body)


async def test_adapting_ends_when_the_complaint_stays(script):
    script.on("review", failure(400, "temperature, max_tokens or response_format: who knows."))
    assert (await ask(model("openai/picky", temperature=0.2, max_tokens=500))).reply is None
    assert len(script.calls) == 3


@every_provider
async def test_one_fenced_block_is_a_reply(script, provider):
    script.on("review", f"```json\n{REPLY}\n```")
    assert (await ask(provider)).reply.objections
    assert len(script.calls) == 1


@every_provider
@pytest.mark.parametrize(
    "text", ['Step 3 is fatal. {"objections": []}', '```json\n{"objections": []}\n```\nBut step 3 is fatal.']
)
async def test_json_in_prose_is_not(script, provider, text):
    script.on("review", text)
    assert "invalid reply twice" in (await ask(provider)).error
    assert [call.is_repair for call in script.calls] == [False, True]


def test_fallbacks_are_tried_in_order_and_disclosed(run, script):
    script.on("review", failure(503), model="gpt-6.2-sol")
    script.on("review", failure(401), model="claude-sonnet-5-5")
    rest = [MODELS[provider] for provider in ("anthropic", "gemini", "zai")]
    result = run({"role": "plan", "model": MODELS["openai"], "fallbacks": rest})
    assert [call.model for call in script.calls] == [
        *["gpt-6.2-sol"] * 3,
        "claude-sonnet-5-5",
        "gemini-3.8-flash",
    ]
    assert list(result.disclosures) == [f"[FALLBACK: {MODELS['openai']} → {MODELS['gemini']}]"]
    assert (result.verdict, result.seats[0].served_model) == ("PASS", "gemini-3.8-flash")


@pytest.mark.parametrize("served", ["gpt-6.2-sol-2026-10-01", "anthropic/claude-sonnet-5.5"])
def test_diversity_is_judged_by_the_model_that_served(run, script, served):
    script.on("review", Answer(review(), served_model=served), model="openai/gpt-6.2-sol")
    result = run(
        {"role": "plan", "model": MODELS["openrouter"]}, {"role": "security", "model": MODELS["anthropic"]}
    )
    swapped = "claude" in served
    assert result.seats[0].served_model == served
    assert any("family" in warning for warning in result.warnings) == swapped
    assert bool(result.disclosures) == swapped
