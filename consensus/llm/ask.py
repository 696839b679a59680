"""What the loop asks of a model, and what it gets back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from consensus.core.lookups import Consulted
from consensus.core.objection import Severity
from consensus.core.panel import Chain
from consensus.core.replies import Choice, ObjectionReply, Reply, lookups_of, ruled_ids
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
    choices: tuple[str, ...] = ()
    """What a `Choice` may be."""
    after: tuple[str, ...] = ()
    """The blockers that the reply could close. A stored reply will do only if it came after all of them."""
    masked: str = ""
    """A fingerprint of what their markers stand for: never sent, but part of the question's identity."""
    round_note: str = ""
    """Sent after the task, but no part of the question's identity."""
    falling_back: Callable[[str, str], None] = field(default=lambda model, cause: None)
    """Told the id of each fallback as it takes over, and why the last model failed."""
    continued: bool = False
    """These messages will probably be sent again with more after them, under the same reply schema."""

    def is_answered_by(self, reply: Reply) -> bool:
        """Any other reply must not be stored: it would be replayed for ever, and no rerun could mend it."""
        if lookups_of(reply):
            return self.continued
        ruled = ruled_ids(reply)
        if isinstance(reply, Choice):
            return reply.answer in self.choices
        return ruled is None or ruled.issuperset(self.ids)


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
    consulted: list[Consulted] = field(default_factory=list)
    """What the reply rests on in the repository."""
    follow_ups: tuple[Message, ...] = ()
    """The look-ups and their answers, which came between the question and the reply."""

    @property
    def cached(self) -> bool:
        return bool(self.spends) and all(spend.cached_calls for spend in self.spends)


def still_asked(models: Chain, step: Answer[Any]) -> Chain:
    """For the next call of a conversation: the model that gave `step`, and its fallbacks."""
    ids = [model.id for model in models]
    return models[ids.index(step.spends[-1].model) :] if step.spends else models


def joined(steps: Sequence[Answer[R]]) -> Answer[R]:
    """The last answer of a conversation, with what all of them cost and must disclose."""
    return replace(
        steps[-1],
        substitutions=list(dict.fromkeys(pair for step in steps for pair in step.substitutions)),
        notes=list(dict.fromkeys(note for step in steps for note in step.notes)),
        spends=[spend for step in steps for spend in step.spends],
    )
