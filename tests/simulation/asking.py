"""Lets the backend see which blockers a question could close: with a new one, it is a new question."""

from contextvars import ContextVar

from consensus.llm.caller import ModelCaller

AFTER = ContextVar("after", default=())
_ask = ModelCaller.ask


async def ask(caller, question):
    AFTER.set(question.after)
    return await _ask(caller, question)
