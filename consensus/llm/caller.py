"""Gets one valid reply: the journal, a model, its one repair, then its fallbacks. A failure is a value."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from pydantic import ValidationError

from consensus.core.characters import one_line
from consensus.core.panel import CallSettings, Chain, Model
from consensus.core.replies import Reply, ReviewReply
from consensus.core.result import StepSpend
from consensus.llm.ask import Answer, Ask
from consensus.llm.backend import Backend, CallError, Completion, Request
from consensus.llm.backends.vendor.names import is_alias_for
from consensus.llm.budget import Budget, OverBudget
from consensus.llm.in_flight import InFlight
from consensus.llm.journal import Journal, JournalEntry, key_of
from consensus.llm.parsing import InvalidReply, R, parse, why_unusable, without_thoughts
from consensus.llm.salvage import blockers_in, loses_blocker
from consensus.llm.sender import Sender
from consensus.llm.spacing import Spacing

_REPAIR_PROMPT = (
    "That reply cannot be used: {problem}. Restate it as one JSON object in the required form, with "
    "nothing around it. Keep every point that you made, and its severity or ruling."
)
_VERSION = re.compile(r"([-_@:](\d{3,}|\d\d-\d\d|latest|preview))+$")


class _BlockerLost(CallError):
    """No fallback follows: its silence would clear a blocker that was seen."""


class Caller(Protocol):
    """Answers the loop's questions, in this process or through another."""

    async def ask(self, ask: Ask[R]) -> Answer[R]: ...


class ModelCaller:
    def __init__(
        self,
        backend: Backend,
        settings: CallSettings,
        journal: Journal | None = None,
        budget: Budget | None = None,
        *,
        fresh: bool = False,
    ) -> None:
        self._sender = Sender(backend, settings, budget)
        self._journal = journal
        self._fresh = fresh
        self._refreshed: set[str] = set()
        """With `fresh`, the journal's keys that this command has answered anew."""
        self._spacing = Spacing()
        self._in_flight = InFlight()
        self.on_answer: Callable[[Ask[Any], Answer[Any]], None] = lambda ask, answer: None
        """Told of every question and its answer."""

    async def ask(self, ask: Ask[R]) -> Answer[R]:
        answer = self._read_journal(ask) or await self._in_flight.share(
            ask, lambda: self._spacing.after(self._try_models(ask))
        )
        self.on_answer(ask, answer)
        return answer

    def fatal_error(self, models: Chain) -> str | None:
        """Why none of these models can be called again, if none can."""
        reasons = [self._sender.fatal_errors.get(model, "") for model in models]
        return " Then: ".join(reasons) if reasons and all(reasons) else None

    def _read_journal(self, ask: Ask[R]) -> Answer[R] | None:
        """A fallback's answer counts too: it was paid for, and is disclosed again."""
        if self._journal is None:
            return None
        for model in ask.models:
            key = key_of(ask, model)
            entry = self._journal_entry(key) if not self._fresh or key in self._refreshed else None
            if entry and set(ask.after) <= set(entry.after):
                with suppress(ValidationError):
                    spend = StepSpend(step=ask.step, seat=ask.seat, model=model.id, cached_calls=1)
                    answer = Answer(ask.reply.model_validate(entry.reply), notes=entry.notes, spends=[spend])
                    answer.saved_tokens = entry.tokens
                    _record_served_model(answer, ask.models[0], model, entry.served_model)
                    return answer
        return None

    def _journal_entry(self, key: str) -> JournalEntry | None:
        if self._journal is not None and (stored := self._journal.get(key)):
            with suppress(ValidationError):
                return JournalEntry.model_validate_json(stored)
        return None

    def _write_journal(
        self, ask: Ask[R], model: Model, reply: Reply, served: str | None, answer: Answer[R]
    ) -> None:
        if self._journal is not None and ask.is_answered_by(reply):
            own = [spend for spend in answer.spends if spend.model == model.id]
            tokens = sum(s.input_tokens for s in own), sum(s.output_tokens for s in own)
            key = key_of(ask, model)
            # It also comes after whatever the reply that it replaces came after.
            replaced = self._journal_entry(key)
            after = tuple(sorted({*ask.after, *(replaced.after if replaced else ())}))
            entry = JournalEntry(
                reply=reply.model_dump(),
                served_model=served,
                notes=answer.notes,
                tokens=tokens,
                after=after,
            )
            self._journal.put(key, entry.model_dump_json(), model=model.id, step=ask.step)
            if self._fresh:
                self._refreshed.add(key)

    async def _try_models(self, ask: Ask[R]) -> Answer[R]:
        answer: Answer[R] = Answer()
        errors: list[str] = []
        for model in ask.models:
            if model is not ask.models[0]:
                ask.falling_back(model.id, errors[-1])
            said: list[str] = []
            try:
                answer.reply, served = await self._call_with_repair(ask, model, answer, said)
            except CallError as error:
                if issubclass(ask.reply, ReviewReply):
                    answer.salvaged = [b for text in said for b in blockers_in(text, ask.blocking_severity)]
                errors.append(str(error))
                answer.over_budget = ask.required and isinstance(error, OverBudget)
                if isinstance(error, _BlockerLost | OverBudget):
                    break
            else:
                self._write_journal(ask, model, answer.reply, served, answer)
                _record_served_model(answer, ask.models[0], model, served)
                return answer
        answer.error = " Then: ".join(errors)
        return answer

    async def _call_with_repair(
        self, ask: Ask[R], model: Model, answer: Answer[R], said: list[str]
    ) -> tuple[R, str | None]:
        """Adds to `said` all that the model writes, usable or not."""
        *opening, task = ask.messages[:2]
        noted = {**task, "content": task["content"] + ask.round_note}
        request = self._sender.request(ask, model, (*opening, noted, *ask.messages[2:]))
        first = await self._call(request, ask, answer, said)
        text = first.text or ""
        try:
            return parse(text, ask.reply), first.served_model
        except InvalidReply as problem:
            ask.notify("Asking for the reply to be restated")
            shown = {"role": "assistant", "content": text.encode(errors="replace").decode()}
            asked = {"role": "user", "content": _REPAIR_PROMPT.format(problem=problem)}
        try:
            second = await self._call(
                replace(request, messages=(*request.messages, shown, asked)), ask, answer, said
            )
            reply = parse(second.text or "", ask.reply)
        except OverBudget:
            raise
        except CallError as error:
            raise _failure(str(error), ask, text, final=isinstance(error, _BlockerLost)) from None
        except InvalidReply as problem:
            message = f"{model.id} gave an invalid reply twice ({problem}). Choose a stronger model."
            raise _failure(message, ask, f"{text}\n{second.text}") from None
        if loses_blocker(text, reply, ask.blocking_severity):
            raise _BlockerLost(f"{model.id} dropped a blocker when it restated an invalid reply. Run again.")
        return reply, second.served_model

    async def _call(self, request: Request, ask: Ask[R], answer: Answer[R], said: list[str]) -> Completion:
        try:
            completion = await self._sender.send(request, ask, answer)
        except CallError as error:
            said.append(error.partial_reply)
            if not isinstance(error, OverBudget) and loses_blocker(
                error.partial_reply, None, ask.blocking_severity
            ):
                raise _failure(str(error), ask, error.partial_reply) from None
            raise
        text = without_thoughts(completion.text or "", request, ask.blocking_severity)
        said.append(text)
        completion = replace(completion, text=text)
        if reason := why_unusable(completion, request):
            raise _failure(reason, ask, text)
        return completion


def _failure(message: str, ask: Ask[R], said: str, *, final: bool = False) -> CallError:
    if final or loses_blocker(said, None, ask.blocking_severity):
        return _BlockerLost(message if final else f"{message} It had begun to state a blocker.")
    return CallError(message)


def _record_served_model(answer: Answer[R], first: Model, model: Model, served: str | None) -> None:
    answer.served_model = one_line(served or "")[:200] or model.id
    if model != first:
        answer.substitutions.append((first.id, model.id))
    same = _unversioned(answer.served_model) == _unversioned(model.id)
    # On Azure the id names a deployment, and the reply the model behind it.
    if not same and model.provider != "azure" and not is_alias_for(model, answer.served_model):
        answer.substitutions.append((model.id, answer.served_model))


def _unversioned(model_id: str) -> str:
    return _VERSION.sub("", model_id.rpartition("/")[2].lower())
