"""Where open models and their servers put a reply, and the room that they need."""

import json

import pytest

from tests.llm.asking import ask, model
from tests.loop.helpers import BLOCKER
from tests.support.replies import review
from tests.support.server import Verbatim

CLEAN, OBJECTS = json.dumps(review()), json.dumps(review(BLOCKER))


def message(**fields):
    return Verbatim({"choices": [{"message": {"role": "assistant", **fields}, "finish_reason": "stop"}]})


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
@pytest.mark.parametrize(
    ("content", "reasoning", "objections"),
    [("", OBJECTS, 1), (None, CLEAN, 0), (OBJECTS, CLEAN, 1), ("", f"Perhaps {CLEAN}", None)],
)
async def test_a_reply_in_the_reasoning_field(script, field, content, reasoning, objections):
    script.on("review", message(content=content, **{field: reasoning}))
    reply = (await ask("openai/own")).reply
    assert (reply and len(reply.objections)) == objections


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("opening", ["", "<think>"])
async def test_a_reply_after_a_closing_think_tag(script, opening, stream):
    script.on("review", f"{opening}Severity: high? No, it is fine.</think>\n\n{CLEAN}")
    assert (await ask(model("openai/own", stream=stream))).reply.objections == []
    assert len(script.calls) == 1


async def test_a_reply_may_quote_the_tag(script):
    script.on("review", review(BLOCKER | {"quote": "</think>"}))
    assert (await ask("openai/own")).reply.objections[0].quote == "</think>"


@pytest.mark.parametrize(
    ("before", "text"), [(f"Found: {OBJECTS}", "Plan"), ("Critical: it says", "</think>")]
)
async def test_the_tag_hides_no_blocker(script, before, text):
    script.on("review", f"{before} </think>{CLEAN}")
    assert (await ask("openai/own", text=text)).reply is None


@pytest.mark.parametrize(
    ("lines", "limit", "tokens"), [(1, None, 16384), (4000, None, 65536), (1, 20000, 32768)]
)
async def test_ollama_is_asked_for_the_context_that_the_call_needs(script, lines, limit, tokens):
    await ask(model("ollama", max_tokens=limit), text="Copy the rows to the new table.\n" * lines)
    assert script.calls[0].body["options"]["num_ctx"] == tokens
