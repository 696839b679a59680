"""Gets one valid reply: the journal, a model, its one repair, then its fallbacks. A failure is a value."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from consensus.core.characters import one_line
from consensus.core.panel import CallSettings, Chain, Model
from consensus.core.replies import Reply, ReviewReply, ruled_ids
from consensus.core.result import StepSpend
from consensus.llm.ask import Answer, Ask
from consensus.llm.backend import Backend, CallError, Completion, Request
from consensus.llm.backends.vendor.names import stands_for
from consensus.llm.budget import Budget, OverBudget
from consensus.llm.in_flight import Duplicates
from consensus.llm.journal import Journal, JournalEntry, key_of
from consensus.llm.parsing import InvalidReply, R, parse, unusable, without_thoughts
from consensus.llm.salvage import blockers_in, loses_blocker
from consensus.llm.sender import Sender
from consensus.llm.turnstile import Turnstile

_RESTATE = (
    "That reply cannot be used: {problem}. Restate it as one JSON object in the required form, with "
    "nothing around it. Keep every point that you made, and its severity or ruling."
)
_VERSION = re.compile(r"([-_@:](\d{3,}|\d\d-\d\d|latest|preview))+$")


class _BlockerLost(CallError):
    """No fallback follows: its silence would clear a blocker that was seen."""


class Caller:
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
        self._renewed: set[str] = set()
        """With `fresh`, the journal's keys that this command has answered anew."""
        self._turnstile = Turnstile()
        self._duplicates = Duplicates()
        self.witness: Callable[[Ask[Any], Answer[Any]], None] = lambda ask, answer: None
        """Told of every question and its answer."""

    async def ask(self, ask: Ask[R]) -> Answer[R]:
        answer = self._recalled(ask) or await self._duplicates.once(
            ask, lambda: self._turnstile.after(self._asked(ask))
        )
        self.witness(ask, answer)
        return answer

    def hopeless(self, models: Chain) -> str | None:
        """Why none of these models can be called again, if none can."""
        reasons = [self._sender.given_up.get(model, "") for model in models]
        return " Then: ".join(reasons) if reasons and all(reasons) else None

    def _recalled(self, ask: Ask[R]) -> Answer[R] | None:
        """A fallback's answer counts too: it was paid for, and is disclosed again."""
        if self._journal is None:
            return None
        for model in ask.models:
            key = key_of(ask, model)
            filed = self._filed(key) if not self._fresh or key in self._renewed else None
            if filed and set(ask.after) <= set(filed.after):
                with suppress(ValidationError):
                    spend = StepSpend(step=ask.step, seat=ask.seat, model=model.id, cached_calls=1)
                    answer = Answer(ask.reply.model_validate(filed.reply), notes=filed.notes, spends=[spend])
                    answer.saved_tokens = filed.tokens
                    _credit(answer, ask.models[0], model, filed.served_model)
                    return answer
        return None

    def _filed(self, key: str) -> JournalEntry | None:
        if self._journal is not None and (stored := self._journal.get(key)):
            with suppress(ValidationError):
                return JournalEntry.model_validate_json(stored)
        return None

    def _file(self, ask: Ask[R], model: Model, reply: Reply, served: str | None, answer: Answer[R]) -> None:
        ruled = ruled_ids(reply)
        # One that skips a claim would be replayed for ever, and running again could never mend it.
        if self._journal is not None and (ruled is None or ruled.issuperset(ask.ids)):
            own = [spend for spend in answer.spends if spend.model == model.id]
            tokens = sum(s.input_tokens for s in own), sum(s.output_tokens for s in own)
            key = key_of(ask, model)
            # It also comes after whatever the reply that it replaces came after.
            replaced = self._filed(key)
            after = tuple(sorted({*ask.after, *(replaced.after if replaced else ())}))
            filed = JournalEntry(
                reply=reply.model_dump(),
                served_model=served,
                notes=answer.notes,
                tokens=tokens,
                after=after,
            )
            self._journal.put(key, filed.model_dump_json(), model=model.id, step=ask.step)
            if self._fresh:
                self._renewed.add(key)

    async def _asked(self, ask: Ask[R]) -> Answer[R]:
        answer: Answer[R] = Answer()
        errors = []
        for model in ask.models:
            if model is not ask.models[0]:
                ask.falling_back(model.id)
            said: list[str] = []
            try:
                answer.reply, served = await self._valid_reply(ask, model, answer, said)
            except CallError as error:
                if ask.reply is ReviewReply:
                    answer.salvaged = [b for text in said for b in blockers_in(text, ask.blocking_severity)]
                errors.append(str(error))
                answer.over_budget = ask.required and isinstance(error, OverBudget)
                if isinstance(error, _BlockerLost | OverBudget):
                    break
            else:
                self._file(ask, model, answer.reply, served, answer)
                _credit(answer, ask.models[0], model, served)
                return answer
        answer.error = " Then: ".join(errors)
        return answer

    async def _valid_reply(
        self, ask: Ask[R], model: Model, answer: Answer[R], said: list[str]
    ) -> tuple[R, str | None]:
        """Adds to `said` all that the model writes, usable or not."""
        *earlier, last = ask.messages
        request = self._sender.request(
            ask, model, (*earlier, {**last, "content": last["content"] + ask.round_note})
        )
        first = await self._whole(request, ask, answer, said)
        text = first.text or ""
        try:
            return parse(text, ask.reply), first.served_model
        except InvalidReply as problem:
            ask.notify("Asking for the reply to be restated")
            shown = {"role": "assistant", "content": text.encode(errors="replace").decode()}
            asked = {"role": "user", "content": _RESTATE.format(problem=problem)}
        try:
            second = await self._whole(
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

    async def _whole(self, request: Request, ask: Ask[R], answer: Answer[R], said: list[str]) -> Completion:
        try:
            completion = await self._sender.send(request, ask, answer)
        except CallError as error:
            said.append(error.said)
            if not isinstance(error, OverBudget) and loses_blocker(error.said, None, ask.blocking_severity):
                raise _failure(str(error), ask, error.said) from None
            raise
        text = without_thoughts(completion.text or "", request, ask.blocking_severity)
        said.append(text)
        completion = replace(completion, text=text)
        if reason := unusable(completion, request):
            raise _failure(reason, ask, text)
        return completion


def _failure(message: str, ask: Ask[R], said: str, *, final: bool = False) -> CallError:
    if final or loses_blocker(said, None, ask.blocking_severity):
        return _BlockerLost(message if final else f"{message} It had begun to state a blocker.")
    return CallError(message)


def _credit(answer: Answer[R], first: Model, model: Model, served: str | None) -> None:
    answer.served_model = one_line(served or "")[:200] or model.id
    if model != first:
        answer.substitutions.append((first.id, model.id))
    same = _unversioned(answer.served_model) == _unversioned(model.id)
    # On Azure the id names a deployment, and the reply the model behind it.
    if not same and model.provider != "azure" and not stands_for(model, answer.served_model):
        answer.substitutions.append((model.id, answer.served_model))


def _unversioned(model_id: str) -> str:
    return _VERSION.sub("", model_id.rpartition("/")[2].lower())
