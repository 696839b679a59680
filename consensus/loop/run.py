"""What stays the same during a run: the job, and the way to each reviewer and model."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from consensus.core.artifact import PLACEHOLDER
from consensus.core.characters import one_line
from consensus.core.events import TAKING_OVER, Event, Listener
from consensus.core.job import Job
from consensus.core.ledger import Ledger, LedgerEntry
from consensus.core.lookups import Repository
from consensus.core.memory import Keep, Recall, blockers_by_text
from consensus.core.objection import CONSISTENCY
from consensus.core.panel import Chain, Seat
from consensus.core.person import Person
from consensus.core.replies import CheckReply, CitingReview, Reply, ReviewReply, RevisionReply, TriageReply
from consensus.core.result import Step
from consensus.llm.ask import Answer, Ask
from consensus.llm.backend import Message
from consensus.llm.caller import Caller
from consensus.llm.parsing import R
from consensus.loop.lookups import Inquiry
from consensus.loop.state import State
from consensus.reviewers.checklist import Call, ChecklistReviewer, Pace
from consensus.reviewers.consistency import ConsistencyReviewer
from consensus.reviewers.guarded import Guarded, GuardedReviewer
from consensus.reviewers.model import ModelReviewer
from consensus.reviewers.protocol import Draft

_STEPS: dict[type[Reply], Step] = {
    ReviewReply: "review",
    CitingReview: "review",
    TriageReply: "triage",
    CheckReply: "check",
    RevisionReply: "revise",
}


@dataclass(frozen=True)
class Run:
    job: Job
    caller: Caller
    listener: Listener | None = None
    recall: Recall = field(default=lambda _: ())
    person: Person | None = None
    keep: Keep | None = None
    reviewers: Guarded = field(default_factory=dict)
    repository: Repository | None = None
    pace: Pace = field(default_factory=Pace)

    def reviewer(self, seat: Seat, state: State) -> ModelReviewer | GuardedReviewer:
        """Whoever holds the seat. Both kinds review a draft and check claims, and neither raises."""
        if not seat.models:
            return self.reviewers[seat.name]
        if self.job.comparison and seat.name == CONSISTENCY:
            run = replace(self, job=self.job.beside_siblings, repository=None)
            return ConsistencyReviewer(seat, run.job, run.ask, state.round, state.unchecked(seat))
        if self.job.checklist:
            return ChecklistReviewer(seat, self.job, self.ask, state.round, state.unchecked(seat), self.pace)
        return ModelReviewer(seat, self.job, self.ask, state.round, state.unchecked(seat))

    def draft(self, state: State) -> Draft:
        context = {source.path or source.name: source.text for source in self.job.context}
        return Draft(self.job.name, state.text, context)

    async def with_progress(
        self, step: Step, seat: Seat, round: int, pending: Awaitable[Answer[R]], describe: Callable[[R], str]
    ) -> Answer[R]:
        """Reports a seat's step to the listener. `ask` does so for a model, since it knows of fallbacks."""
        if seat.models or not self.listener:
            return await pending
        event = partial(Event, self.job.name, round, step, seat.name, seat.held_by)
        self.listener(event("started"))
        answer = await pending
        done = answer.reply
        self.listener(event("done", describe(done)) if done else event("failed", answer.error or ""))
        return answer

    def save(self, state: State, ledger: Ledger) -> None:
        """Stores the blockers before a wait, during which the run may be killed."""
        if self.keep:
            self.keep(blockers_by_text(state.texts, [*state.earlier_ledgers, ledger]))

    async def ask(
        self,
        reply: type[R],
        seat: str,
        models: Chain,
        messages: tuple[Message, ...],
        *,
        round: int,
        describe: Callable[[R], str],
        ids: Sequence[str] = (),
        text: str = "",
        may_close: Iterable[LedgerEntry] = (),
        through: Callable[[Call, Ask[R]], Awaitable[Answer[R]]] | None = None,
    ) -> Answer[R]:
        """The one way from the loop to a model.

        `may_close` has the blockers that the reply could help to close. A reply from the journal is used
        only if it is newer than they are. `through` makes the calls itself, if one question takes several.
        """
        step, panel = _STEPS[reply], self.job.panel

        running = [models[0].id]

        def tell(state: Any, detail: str = "", served: str | None = None) -> None:
            if self.listener:
                model = served or running[-1]
                self.listener(Event(self.job.name, round, step, seat, model, state, one_line(detail)))

        def falling_back(model: str, cause: str) -> None:
            running.append(model)
            tell("note", f"{TAKING_OVER} {running[-2]}. {cause}")

        numbered = panel.show_round and step == "review"
        tell("started")
        call = Inquiry(self.job, self.repository, self.caller.ask).ask if self.repository else self.caller.ask
        masked = any(map(PLACEHOLDER.search, [text, *(message["content"] for message in messages)]))
        answer = await (partial(through, call) if through else call)(
            Ask(
                step=step,
                seat=seat,
                models=models,
                messages=messages,
                reply=reply,
                notify=lambda note: tell("note", note),
                falling_back=falling_back,
                blocking_severity=panel.policy.blocking_severity,
                ids=tuple(ids),
                text=text,
                after=tuple(sorted({entry.occurrence for entry in may_close if entry.stands})),
                masked=self.job.masked if masked else "",
                required=all(s.required for s in panel.called if s.name == seat),
                round_note=f"\n\nThis is round {round} of at most {panel.max_rounds}." if numbered else "",
            )
        )
        if answer.reply is None:
            tell("failed", answer.error or "")
        elif through and not answer.spends:
            tell("done", "nothing to ask")
        else:
            tell(
                "done",
                describe(answer.reply) + (", from the journal" if answer.cached else ""),
                answer.substitutions[-1][1] if answer.substitutions else models[0].id,
            )
        return answer
