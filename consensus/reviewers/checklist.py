"""A seat that a small model holds. It answers narrow questions, where a larger one reads with a role."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from consensus.core.checklist import Item, Pick, item_behind, with_its_command
from consensus.core.ledger import LedgerEntry, distinct
from consensus.core.replies import CheckReply, Choice, ObjectionReply, ReviewReply, Ruling
from consensus.core.sentences import sentences
from consensus.llm.ask import Answer, Ask, joined, still_asked
from consensus.llm.backend import Message
from consensus.prompts.messages import sentence_pick, sentence_test
from consensus.reviewers.model import ModelReviewer
from consensus.reviewers.progress import describe_check, describe_review
from consensus.reviewers.protocol import Draft

Call = Callable[[Ask[Any]], Awaitable[Answer[Any]]]


class _NoAnswer(Exception):
    pass


@dataclass
class Pace:
    """Estimates the time left for all of a run's seats, which take turns on one model."""

    questions_left: int = 0
    _answered_at: list[float] = field(default_factory=list)

    def note_answer(self) -> str | None:
        self._answered_at.append(time.monotonic())
        # From the first answer on, so that the download and the first reading do not count.
        first, *later = self._answered_at
        if len(later) < 2 or not self.questions_left:
            return None
        seconds = round((later[-1] - first) / len(later) * self.questions_left, -1)
        return f"Up to about {max(seconds, 10):.0f} s left in this round"


@dataclass
class _Interview:
    """The questions of one seat about one text."""

    call: Call
    ask: Ask[Any]
    pace: Pace
    steps: list[Answer[Any]] = field(default_factory=list)

    async def objections(self, items: Sequence[Item]) -> Answer[ReviewReply]:
        left = sum(item.most_questions for item in items)
        self.pace.questions_left += left
        found: list[ObjectionReply] = []
        for item in items:
            asked = len(self.steps)
            try:
                found += filter(None, [await self._objection(item)])
            except _NoAnswer as failure:
                self.pace.questions_left -= left - (len(self.steps) - asked)
                return replace(joined(self.steps), reply=None, error=str(failure), salvaged=found)
            left -= item.most_questions
            self.pace.questions_left -= item.most_questions - (len(self.steps) - asked)
        return replace(joined(self.steps or [Answer()]), reply=ReviewReply(objections=found))

    async def _objection(self, item: Item) -> ObjectionReply | None:
        """Each question takes seconds, so none is asked once the outcome is known."""
        everything = sentences(self.ask.text)
        if not all(pick.among(everything) for pick in item.picks):
            return None
        picked = [await self._find(pick, pick.among(everything)) for pick in item.picks]
        if (objection := item.objection(picked, everything)) is None:
            return None
        for pick, sentence in zip(item.picks, picked, strict=True):
            if not await self._test(pick, with_its_command(sentence, everything)):
                return None
        return objection

    async def _find(self, pick: Pick, among: tuple[str, ...]) -> str:
        if len(among) == 1:
            return among[0]
        return await self._choose(sentence_pick(self.ask.text, pick.find), among)

    async def _test(self, pick: Pick, sentence: str) -> bool:
        if pick.test is None:
            return True
        choices = (*pick.wanted, *pick.others)
        return await self._choose(sentence_test(sentence, pick.test, choices), choices) in pick.wanted

    async def _choose(self, messages: tuple[Message, ...], choices: tuple[str, ...]) -> str:
        models = still_asked(self.ask.models, joined(self.steps)) if self.steps else self.ask.models
        # A check asks as the review does, so that the two share their calls.
        narrow = {"step": "review", "reply": Choice, "text": "", "ids": (), "round_note": ""}
        step = await self.call(replace(self.ask, models=models, messages=messages, choices=choices, **narrow))  # type: ignore[arg-type]
        self.steps.append(step)
        self.pace.questions_left -= 1
        if step.reply is None or step.reply.answer not in choices:
            raise _NoAnswer(step.error or f"{models[0].id} chose something that was not offered. Run again.")
        if not step.cached and (time_left := self.pace.note_answer()):
            self.ask.notify(time_left)
        return str(step.reply.answer)


@dataclass(frozen=True)
class ChecklistReviewer(ModelReviewer):
    pace: Pace = field(default_factory=Pace)

    async def review(self, draft: Draft) -> Answer[ReviewReply]:
        items = [item for item in self.job.checklist if item.role == self.seat.role.name]

        async def interview(call: Call, ask: Ask[Any]) -> Answer[ReviewReply]:
            return await _Interview(call, ask, self.pace).objections(items)

        return await self.ask(
            ReviewReply,
            self.name,
            self.seat.models,
            (),
            round=self.round,
            text=draft.text,
            may_close=self.unchecked,
            describe=describe_review,
            through=interview,
        )

    async def check(self, draft: Draft, held: Sequence[LedgerEntry]) -> Answer[CheckReply]:
        """Asks again what found each claim. One that came from elsewhere needs the usual check."""
        entries = distinct(held)
        behind = [item for entry in entries if (item := item_behind(entry.claim, self.job.checklist))]
        if len(behind) < len(entries):
            return await super().check(draft, held)

        async def interview(call: Call, ask: Ask[Any]) -> Answer[CheckReply]:
            again: Answer[Any] = await _Interview(call, ask, self.pace).objections(
                list(dict.fromkeys(behind))
            )
            if again.reply is None:
                return replace(again, salvaged=[])
            found = {item_behind(each.claim, behind) for each in again.reply.objections}
            rulings = [
                _ruling(entry, item, draft.text, found_again=item in found)
                for entry, item in zip(entries, behind, strict=True)
            ]
            return replace(again, reply=CheckReply(rulings=rulings))

        return await self.ask(
            CheckReply,
            self.name,
            self.seat.models,
            (),
            round=self.round,
            text=draft.text,
            may_close=held,
            describe=lambda reply: describe_check(reply, len(entries)),
            through=interview,
        )


def _ruling(entry: LedgerEntry, item: Item, text: str, *, found_again: bool) -> Ruling:
    if found_again:
        return Ruling(id=entry.id, holds=True, reason="Asked again, the checklist still finds it.")
    # An edit elsewhere can make the model pick another sentence, and that mends nothing.
    if item.is_still_in(entry.quote, entry.claim, text):
        return Ruling(id=entry.id, holds=True, reason="The sentences that showed it are unchanged.")
    return Ruling(id=entry.id, holds=False, reason="Asked again, the checklist does not find it.")
