"""Where a prompt can be cut for a provider's cache, and how each provider wants the cut marked."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from consensus.core.panel import Model, family
from consensus.llm import prices
from consensus.llm.backend import Message, Place, Request

FEATURE = "cache marks"
"""Their name among the features that a server has rejected."""

_MARKS = {
    "anthropic": {"cache_control": {"type": "ephemeral"}},
    "openai": {"prompt_cache_breakpoint": {"mode": "explicit"}},
}
_FENCE = re.compile(r"^<((context|artifact)-[0-9a-f]{12})>$", re.MULTILINE)


def style(model: Model) -> Literal["anthropic", "openai"] | None:
    """None where the cache needs no marks, or none are known to be taken."""
    if not prices.charges_for_cache_writes(model):
        return None
    kind = family(model.id)
    if kind == "claude" and model.provider in ("anthropic", "bedrock", "vertex_ai", "openrouter"):
        return "anthropic"
    return "openai" if kind == "gpt" and model.provider in ("openai", "azure", "openrouter") else None


def cuts(messages: Sequence[Message]) -> list[Place]:
    """The end of what every round shares, and the end of the document. Empty if there is no document."""
    if len(messages) < 2:
        return []
    text, position = messages[1]["content"], 0
    steady = (0, len(messages[0]["content"]))
    while fence := _FENCE.search(text, position):
        closing = f"\n</{fence[1]}>\n"
        if (found := text.find(closing, fence.end())) < 0:
            break
        position = found + len(closing)
        if fence[2] == "artifact":
            return [steady, (1, position)]
        steady = (1, position)
    return []


def blocks(messages: Sequence[Message]) -> list[list[tuple[int, str]]]:
    """For each message, the end and the text of its blocks. Joined, they are the message."""
    places, split = cuts(messages), []
    for number, message in enumerate(messages):
        text = message["content"]
        ends = sorted({len(text), *(end for at, end in places if at == number)})
        split.append([(end, text[start:end]) for start, end in pairwise([0, *ends])])
    return split


def with_marks(arguments: dict[str, Any], request: Request) -> dict[str, Any]:
    """LiteLLM's arguments, with the request's marks in the provider's form."""
    kind = style(request.model)
    if kind is None or FEATURE in request.without:
        return arguments
    if kind == "openai":
        # Else it writes every whole prompt to the cache, and charges for that.
        options = {"prompt_cache_options": {"mode": "explicit"}}
        arguments = {**arguments, "extra_body": {**arguments.get("extra_body", {}), **options}}
    if not request.marks:
        return arguments
    messages = []
    for number, (message, own) in enumerate(
        zip(arguments["messages"], blocks(request.messages), strict=True)
    ):
        parts = [
            {"type": "text", "text": text, **(_MARKS[kind] if (number, end) in request.marks else {})}
            for end, text in own
        ]
        if added := message["content"][own[-1][0] :]:
            parts.append({"type": "text", "text": added})
        messages.append(message if message["role"] == "assistant" else {**message, "content": parts})
    return {**arguments, "messages": messages}
