"""What the loop asks of a model, and what it gets back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic

from consensus.core.objection import Severity
from consensus.core.panel import Chain
from consensus.core.replies import ObjectionReply
from consensus.core.result import Step, StepSpend
from consensus.llm.backend import Message
from consensus.llm.parsing import R


@dataclass(frozen=True)
class Ask(Generic[R]):
    step: Step
    seat: str
    models: Chain
    messages: tuple[Message, ...]
    reply: type[R]
    notify: Callable[[str], None]
    blocking_severity: Severity = "high"
    ids: tuple[str, ...] = ()
    required: bool = True
    text: str = ""
    """The document that the messages hold."""
    after: tuple[str, ...] = ()
    """The blockers that the reply could close. A stored reply will do only if it came after all of them."""
    masked: str = ""
    """A fingerprint of what their markers stand for: never sent, but part of the question's identity."""
    round_note: str = ""
    """Sent after the messages, but no part of the question's identity."""
    falling_back: Callable[[str], None] = field(default=lambda _: None)
    """Told the id of each fallback as it takes over."""
    continued: bool = False
    """These messages will probably be sent again with more after them, under the same reply schema."""


@dataclass
class Answer(Generic[R]):
    """Filled in as the calls are made. It ends with a `reply` or an `error`."""

    reply: R | None = None
    error: str | None = None
    salvaged: list[ObjectionReply] = field(default_factory=list)
    """With an `error`: the blockers that could be read in an unusable review."""
    served_model: str | None = None
    substitutions: list[tuple[str, str]] = field(default_factory=list)
    """Each model that was meant, and the one that answered for it."""
    notes: list[str] = field(default_factory=list)
    """Other changes that must be disclosed."""
    spends: list[StepSpend] = field(default_factory=list)
    over_budget: bool = False
    """The budget had no room for a call that the verdict needs."""
    saved_tokens: tuple[int, int] | None = None
    """What an answer from the journal read and wrote when it was made, if that was kept."""

    @property
    def cached(self) -> bool:
        return any(spend.cached_calls for spend in self.spends)
