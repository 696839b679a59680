"""The one seam to a model: a request goes in, and a completion or a `CallError` comes out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from consensus.core.panel import Model
from consensus.core.result import Step

Message = dict[str, str]
Place = tuple[int, int]
"""The index of a message, and an offset in its text."""


def _ignore(_: str) -> None:
    return None


@dataclass(frozen=True)
class Request:
    model: Model
    step: Step
    messages: tuple[Message, ...]
    schema: dict[str, Any]
    timeout: float
    """From the start of the request to its last byte. Imports and model loading are not in it."""
    notify: Callable[[str], None] = _ignore
    without: frozenset[str] = frozenset()
    """Optional features that the provider has rejected."""
    ids: tuple[str, ...] = ()
    """The objections that the reply is about."""
    text: str = ""
    """The document that the messages hold."""
    choices: tuple[str, ...] = ()
    """What the reply may choose from."""
    on_send: Callable[[], None] = lambda: None
    """Called as the request goes out. If it never is, a rate limit counts the request from its end."""
    continued: bool = False
    """A follow-up is expected, so the whole prompt is worth caching."""
    marks: frozenset[Place] = frozenset()
    """The ends of the prefixes that the provider is to cache, or has cached."""
    stream: bool = False


@dataclass(frozen=True)
class Completion:
    text: str | None
    finish_reason: str = "stop"
    served_model: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    notes: tuple[str, ...] = ()
    """To be disclosed."""
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    """Both are parts of `input_tokens`."""


class CallError(Exception):
    """The message names the cause and the remedy, and holds no key.

    `fatal`: no later call to this model can succeed in this process, whatever it asks.
    `rate_limited`: the provider wants fewer calls.
    `cut`: something on the way gave up waiting, which a stream may prevent.
    `sent`: whether a request went out, and so counts as a call.
    `partial_reply`: what the model had written before the call failed.
    """

    def __init__(
        self,
        message: str,
        *,
        transient: bool = False,
        retry_after: float | None = None,
        rejected: frozenset[str] = frozenset(),
        maybe_billed: bool = False,
        fatal: bool = False,
        rate_limited: bool = False,
        cut: bool = False,
        sent: bool = True,
        partial_reply: str = "",
    ) -> None:
        super().__init__(message)
        self.transient = transient
        self.retry_after = retry_after
        self.rejected = rejected
        self.maybe_billed = maybe_billed
        self.fatal = fatal
        self.rate_limited = rate_limited
        self.cut = cut
        self.sent = sent
        self.partial_reply = partial_reply


class Backend(Protocol):
    async def complete(self, request: Request) -> Completion: ...

    async def aclose(self) -> None: ...
