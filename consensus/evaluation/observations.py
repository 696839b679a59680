"""Reads what a run showed from its outcome and its calls. The labels play no part in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from consensus.core.defects import defects_of
from consensus.core.job import Job, Outcome
from consensus.core.objection import at_least, objection_id
from consensus.core.panel import Panel
from consensus.core.replies import ObjectionReply, lookups_of
from consensus.core.summary import total
from consensus.evaluation.locations import EditedLines
from consensus.evaluation.result import Blocker, Cost, DocumentRun, FirstReview
from consensus.evaluation.scoring import total_cost
from consensus.llm import prices
from consensus.llm.ask import Answer, Ask


@dataclass(frozen=True)
class ObservedCall:
    ask: Ask[Any]
    answer: Answer[Any]

    @property
    def provisional(self) -> bool:
        return bool(lookups_of(self.answer.reply))

    @property
    def is_last(self) -> bool:
        """False if its look-ups were answered and the model was asked again."""
        return not (self.provisional and self.ask.continued)

    @property
    def error(self) -> str | None:
        if self.provisional and self.is_last:
            return "The model went on asking for look-ups and gave no answer. Raise evidence.batches."
        return self.answer.error

    @property
    def cost(self) -> Cost:
        if not self.answer.cached:
            spent = total(self.answer.spends)
            tokens = (spent.input_tokens, spent.output_tokens)
            if self.answer.reply is None:
                return Cost(tokens=sum(tokens), usd=spent.cost_usd)
            # An answer cannot have read nothing: the server did not count.
            return Cost(answers=1, tokens=sum(tokens) if tokens[0] else None, usd=spent.cost_usd)
        price = prices.price(next(m for m in self.ask.models if m.id == self.answer.spends[0].model))
        read, written = self.answer.saved_tokens or (0, 0)
        known = price is not None and (read or not any(price))
        usd = read * price.input + written * price.output if price and known else None
        return Cost(answers=1, tokens=read + written if read else None, usd=usd)


@dataclass(frozen=True)
class _Review:
    """A seat's review in one round: a call for each batch of look-ups, and one for the answer."""

    calls: list[ObservedCall]

    @property
    def answered(self) -> bool:
        return self.calls[-1].answer.reply is not None and not self.calls[-1].provisional

    @property
    def objections(self) -> list[ObjectionReply]:
        """The answer's first. The loop keeps a provisional reply's blockers too."""
        replies = (call.answer.reply for call in reversed(self.calls))
        return [objection for reply in replies if reply for objection in reply.objections]


@dataclass(frozen=True)
class _ChecklistReview:
    """Its calls only pick sentences, and there may be none. Code words the objections."""

    calls: list[ObservedCall]
    answered: bool
    objections: list[ObjectionReply]


def _checklist_review(outcome: Outcome, calls: Sequence[ObservedCall], seat: str) -> _ChecklistReview:
    """With no triage and no edit, there is one round, and the ledger has each blocker as it was raised."""
    said = set(ObjectionReply.model_fields)
    entries = [entry for ledger in outcome.blockers.values() for entry in ledger if entry.seat == seat]
    return _ChecklistReview(
        calls=[call for call in calls if call.ask.seat == seat],
        answered=not any(each.error for each in outcome.seats if each.name == seat),
        objections=[ObjectionReply(**entry.model_dump(include=said)) for entry in entries],
    )


_Reviews = Mapping[str, Sequence[_Review | _ChecklistReview]]


def _reviews(calls: Sequence[ObservedCall], seat: str) -> list[_Review]:
    reviews: list[_Review] = []
    for call in calls:
        if (call.ask.step, call.ask.seat) == ("review", seat):
            if not reviews or reviews[-1].calls[-1].is_last:
                reviews.append(_Review([]))
            reviews[-1].calls.append(call)
    return reviews


def document_run(
    outcome: Outcome, calls: Sequence[ObservedCall], job: Job, edits: EditedLines, diff: str
) -> DocumentRun:
    panel = job.panel
    reviews: _Reviews = {
        name: [_checklist_review(outcome, calls, name)] if job.checklist else _reviews(calls, name)
        for name in (seat.name for seat in panel.called)
    }
    no_result = why_no_result(outcome, calls)
    passed = outcome.judgement.verdict == "PASS" and not outcome.revisions
    return DocumentRun(
        no_result=no_result,
        passed_as_submitted=None if no_result else passed,
        verdict=outcome.judgement.verdict,
        stop_reason=outcome.stop_reason,
        rounds=len(outcome.rounds),
        seats=outcome.seats,
        first_reviews={
            seat: FirstReview(answered=first.answered, cost=total_cost(call.cost for call in first.calls))
            for seat, (first, *_) in reviews.items()
        },
        blockers=_blockers(outcome, reviews, panel),
        defects=[defect for defect in defects_of(outcome.objections) if defect.blocker],
        diff=diff,
        lines_changed=edits.lines,
        lines_changed_elsewhere=edits.elsewhere,
        cost=total_cost(call.cost for call in calls),
    )


def why_no_result(outcome: Outcome, calls: Sequence[ObservedCall]) -> str | None:
    """A failed triage, check or revision counts too: the figures would be the outage's, not the panel's."""
    errors = [
        f"{seat.name}: {seat.error}" for seat in outcome.seats if seat.gate == "required" and seat.error
    ]
    errors += [f"{c.ask.seat}: {c.error}" for c in calls if c.ask.required and c.error]
    return next(iter(errors), None)


def _blockers(outcome: Outcome, reviews: _Reviews, panel: Panel) -> list[Blocker]:
    """The seats' own come from their replies, since the ledger keeps only the latest severity of each."""
    statuses = {(o.id, change.seat): change.status for o in outcome.objections for change in o.history}
    found: dict[tuple[str, str], Blocker] = {}
    ledgers = list(outcome.blockers.values())
    for seat in panel.called:
        for round, (review, ledger) in enumerate(zip(reviews[seat.name], ledgers, strict=False), 1):
            for finding in review.objections:
                key = objection_id(finding.quote, finding.claim), seat.name
                if at_least(finding.severity, panel.policy.blocking_severity) and key not in found:
                    found[key] = Blocker(
                        id=key[0],
                        seat=seat.name,
                        required=seat.required,
                        round=round,
                        status=statuses[key],
                        **finding.model_dump(exclude={"category", "evidence"}),
                    )
            for entry in ledger:
                if entry.seat == seat.name and entry.key not in found:
                    said = entry.model_dump(include=set(Blocker.model_fields) - {"status"})
                    found[entry.key] = Blocker(**said, round=round, raised=True, status=statuses[entry.key])
    return list(found.values())
