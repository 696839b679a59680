"""Reads a streamed reply to its end, and tells a whole one from one that broke off."""

from contextlib import aclosing
from contextvars import ContextVar
from typing import Any

from consensus.llm.parsing import reply_text

_SEEN: ContextVar[list[str]] = ContextVar("stop_reasons")


class BrokenStream(Exception):
    """The stream ended with no stop reason."""


class _StopReasons(dict[str, str]):
    """LiteLLM's table of stop reasons, which notes each one that a stream looks up.

    In every format LiteLLM turns an error or an unknown reason into "stop", and its chunks keep no trace.
    """

    def get(self, reason: str, default: Any = None) -> Any:
        _SEEN.get([]).append(str(reason))
        return super().get(reason, default)


class Stream:
    """One call. What has arrived can still be read after an error or a deadline."""

    def __init__(self) -> None:
        self._chunks: list[Any] = []
        self.stop_reasons: list[str] = []
        """In the provider's own words, among LiteLLM's."""

    @property
    def partial_reply(self) -> str:
        deltas = [chunk.choices[0].delta for chunk in self._chunks if chunk.choices]
        content, reasoning = (
            "".join(getattr(delta, name, None) or "" for delta in deltas)
            for name in ("content", "reasoning_content")
        )
        return reply_text(content, reasoning)

    async def read(self, litellm: Any, arguments: dict[str, Any]) -> Any:
        """The response, in the form of one that was not streamed."""
        helpers = litellm.litellm_core_utils.core_helpers
        if not isinstance(helpers._FINISH_REASON_MAP, _StopReasons):
            helpers._FINISH_REASON_MAP = _StopReasons(helpers._FINISH_REASON_MAP)
        listening = _SEEN.set(self.stop_reasons)
        try:
            chunks = await litellm.acompletion(
                **arguments, stream=True, stream_options={"include_usage": True}
            )
            async with aclosing(chunks):
                async for chunk in chunks:
                    self._chunks.append(chunk)
        finally:
            _SEEN.reset(listening)
        # The last chunk proves nothing: LiteLLM makes one up when the connection closes.
        if not (self.stop_reasons and (chunks.received_finish_reason or chunks.received_finish_reasons)):
            raise BrokenStream("Stream ended before a finish_reason was received")
        # OpenRouter adds the maker's own reason.
        choices = (choice for chunk in self._chunks for choice in chunk.choices)
        self.stop_reasons += filter(
            None, (getattr(choice, "native_finish_reason", None) for choice in choices)
        )
        response = litellm.stream_chunk_builder(self._chunks)
        # The chunks name the model that was asked for, not the one that served.
        response.model = chunks._provider_response_model or response.model
        return response
