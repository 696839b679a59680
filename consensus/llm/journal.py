"""What makes two questions the same, and the form in which an answer is kept."""

import hashlib
import json
from typing import Any, Literal, Protocol

from consensus.core.objection import Frozen
from consensus.core.panel import Model
from consensus.llm import providers
from consensus.llm.ask import Ask
from consensus.llm.parsing import R
from consensus.llm.schema import schema_of


class Journal(Protocol):
    """Neither method raises: a journal that cannot be used only costs calls."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, value: str, *, model: str, step: str) -> None: ...


class JournalEntry(Frozen):
    format: Literal[1, 2] = 2
    reply: dict[str, Any]
    served_model: str | None
    notes: list[str]
    tokens: tuple[int, int] | None = None
    """Read and written by the model that answered, its restating included. Older entries have none."""
    after: tuple[str, ...] = ()
    """The blockers that were known to stand when it was asked for. Format 1 has none."""


def key_of(ask: Ask[R], model: Model) -> str:
    """The seat is in it, so that two seats alike are two opinions. The round counter is not."""
    asked_of = [model.id, providers.endpoint(model), model.temperature, model.max_tokens]
    # Only if set, so that earlier entries keep their keys. A gateway may choose the model by a header.
    if more := model.model_dump(include={"reasoning_effort", "api_version", "headers"}):
        asked_of.append(json.dumps(more, sort_keys=True))
    question = [ask.step, ask.seat, ask.messages, schema_of(ask.reply)]
    if ask.masked:
        question.append(ask.masked)
    if ask.choices:
        question.append(ask.choices)
    return hashlib.sha256(json.dumps([asked_of, question], sort_keys=True).encode()).hexdigest()
