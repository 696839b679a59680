"""Passes the reviser's questions to the caller's `on_question`."""

import inspect
from collections.abc import Awaitable, Callable

from consensus.config.load import load_config
from consensus.config.options import ReviewOptions
from consensus.config.setup import mask_rules
from consensus.core.person import Acceptance, Dilemma, Person
from consensus.core.result import Objection
from consensus.files.document import Document
from consensus.run.inputs import files_read_for
from consensus.signoff.waive import redact

QuestionCallback = Callable[[Objection], str | Awaitable[str | None] | None]


def person_for(on_question: QuestionCallback, document: Document, options: ReviewOptions) -> Person:
    """The callback as the loop's `Person`. It can only answer, so it cannot close a blocker."""
    if not callable(on_question):
        raise TypeError(f"on_question takes a function, not {type(on_question).__name__}")
    rules = mask_rules(load_config(options.get("config")))
    sources = files_read_for(document, options)

    async def ask(dilemma: Dilemma) -> Acceptance | None:
        if not dilemma.objection.question:
            return None
        reply = on_question(dilemma.objection)
        answer = await reply if inspect.isawaitable(reply) else reply
        if not isinstance(answer, str | None):
            raise TypeError(f"on_question must return a string or None, not {type(answer).__name__}")
        if answer is None or not answer.strip():
            return None
        return Acceptance("on_question", redact(answer, sources, options.get("encoding"), rules))

    return ask
