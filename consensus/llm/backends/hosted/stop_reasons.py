"""Why a reply ended, in the provider's own word: LiteLLM turns one that it does not know into "stop"."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

_COMPLETE = {
    *("stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed"),
    *("tool_use", "tool_calls"),  # Some formats give a structured reply as a tool call.
}
_NONE_GIVEN = "no reason given"


class Recorder:
    """The stop reasons of one call."""

    def __init__(self) -> None:
        self.reasons: list[object] = []

    def read(self, details: dict[str, Any]) -> None:
        """LiteLLM's `logger_fn`, which is shown a reply's body unless it is streamed."""
        with suppress(KeyError, TypeError, ValueError):
            if isinstance(body := json.loads(details["original_response"]), dict):
                self.reasons += _reasons_in(body)


def early(reasons: Iterable[object]) -> str | None:
    """The first that does not mean a whole reply."""
    return next((str(reason) for reason in reasons if reason and str(reason).lower() not in _COMPLETE), None)


def _reasons_in(body: dict[str, Any]) -> list[object]:
    if choices := body.get("choices"):  # OpenAI, whose imitators may give none. OpenRouter adds the maker's.
        return [choices[0].get("finish_reason"), choices[0].get("native_finish_reason")]
    if candidates := body.get("candidates"):  # Gemini and Vertex
        return [candidates[0].get("finishReason") or _NONE_GIVEN]
    if "done" in body:  # Ollama
        return [body.get("done_reason") if body["done"] else _NONE_GIVEN]
    # Anthropic, Bedrock, and OpenAI's Responses API
    return [body[key] or _NONE_GIVEN for key in ("stop_reason", "stopReason", "status") if key in body]
