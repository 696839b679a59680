"""The same short exchanges in each provider's format. The prompts are fixed, not the product's own."""

from consensus.core.panel import CallSettings, Model
from consensus.core.replies import ReviewReply
from consensus.llm.ask import Ask
from consensus.llm.backends import router
from consensus.llm.caller import ModelCaller
from tests.support.replies import finding, review
from tests.support.script import Answer, failure, in_turn
from tests.wire.tape import CASSETTES

MODELS = {
    "openai": "gpt-6.2-sol",
    "anthropic": "claude-sonnet-5-5",
    "gemini": "gemini-3.8-flash",
    "zai": "glm-5.3",
}
FINDING = finding("Drop the table.", "There is no backup — «none».")
EXCHANGES = {
    "valid": [Answer(review(FINDING), input_tokens=120, output_tokens=45)],
    "repaired": ["I found nothing.", review()],
    "cut off": [Answer(review(), finish_reason="length")],
    "refused": [Answer(None, finish_reason="content_filter")],
    "rate limited": [failure(429, "Slow down.", headers={"Retry-After": "0"}), review()],
    "down": [failure(500, "Internal error.")],
    "bad key": [failure(401, "Invalid credentials.")],
}


def cassette_of(provider):
    return CASSETTES / f"{provider}.yaml"


def script_exchanges(script):
    answers = {name: in_turn(*turns) for name, turns in EXCHANGES.items()}
    script.on("review", lambda call: next(answers[name] for name in answers if f"Case: {name}." in call.text))


async def ask(provider, *cases, **settings):
    """Each case's answer, by the real backend. The environment gives the key and the address."""
    return await ask_model(Model(id=f"{provider}/{MODELS[provider]}", max_tokens=500), *cases, **settings)


async def ask_model(model, *cases, **settings):
    calls = CallSettings(**{"max_attempts": 2, "base_delay_ms": 0, **settings})
    backend = router.open_backend(calls)
    caller = ModelCaller(backend, calls)
    try:
        return {case: await caller.ask(_question(model, case)) for case in cases}
    finally:
        await backend.aclose()


def _question(model, case):
    messages = (
        {"role": "system", "content": "Review the text."},
        {"role": "user", "content": f"Case: {case}. Drop the table."},
    )
    return Ask("review", "plan", (model,), messages, ReviewReply, notify=lambda note: None)
