"""What an evaluation gives back. As JSON, this is format 1 of `consensus eval --format json`."""

from typing import Literal

from pydantic import Field

from consensus.core.defects import Defect
from consensus.core.gate import Verdict
from consensus.core.objection import Frozen, Gate, Severity, Status
from consensus.core.result import SeatResult, Spend, StopReason


class Rate(Frozen):
    count: int
    total: int
    apart: int
    """Left out of `total`, because a seat or the judge had no result, or the case was not fetched."""
    value: float | None
    interval: tuple[float, float] | None
    """Wilson's, at 95%."""


class Cost(Frozen):
    """What answers cost when they were made, whether now or for the journal. None is unknown."""

    answers: int = 0
    tokens: int | None = 0
    usd: float | None = 0.0


class Blocker(Frozen):
    """One seat's."""

    id: str
    seat: str
    required: bool
    round: int
    """In which it first was a blocker."""
    raised: bool = False
    """The seat rated it lower, and triage made it a blocker."""
    severity: Severity
    quote: str
    claim: str
    consequence: str
    status: Status
    """At the end of the run."""
    defects: list[str] = Field(default_factory=list)
    """Those that it states."""


class FirstReview(Frozen):
    answered: bool
    cost: Cost


class DocumentRun(Frozen):
    no_result: str | None
    """Why the run is counted apart."""
    passed_as_submitted: bool | None
    verdict: Verdict
    stop_reason: StopReason
    rounds: int
    seats: list[SeatResult]
    first_reviews: dict[str, FirstReview]
    blockers: list[Blocker]
    defects: list[Defect]
    """The blockers, grouped as in the result of a review."""
    diff: str
    lines_changed: int
    lines_changed_elsewhere: int
    cost: Cost


class DefectResult(Frozen):
    """None stands for what was not measured."""

    id: str
    difficulty: str | None
    found: bool | None
    objections: list[str]
    """The ids of the blockers that stated it on the submitted text."""
    seats: list[str]
    """Those that themselves rated it a blocker on the submitted text, advisory ones included."""
    unmatched_at_place: list[str]
    """The ids of the required blockers of round 1 that quote its place, and were matched to no defect."""
    found_by_loop: bool | None
    repaired: bool | None


class CaseResult(Frozen):
    name: str
    defects: list[DefectResult]
    other_defects: int
    """Those that required seats blocked in the flawed document as submitted, and that match no label."""
    flawed: DocumentRun
    clean: DocumentRun | None
    """None for a pointer."""

    @property
    def runs(self) -> dict[str, DocumentRun]:
        return {"flawed": self.flawed} | ({"clean": self.clean} if self.clean else {})


class Arm(Frozen):
    """One way to use the same calls."""

    name: str
    kind: Literal["seat", "together", "with_advisory", "loop"]
    gate: Gate | None = None
    model: str | None = None
    recall: Rate
    false_pass: Rate
    false_fail: Rate
    documents: int
    cost: Cost
    """Of those documents."""
    only_found: list[str] = Field(default_factory=list)
    """As `case/defect`: what this seat found and no other did."""


class Revisions(Frozen):
    repaired: Rate
    passed_unrepaired: Rate
    """Of the flawed documents: a revision passed, with a defect not shown to be repaired."""
    lines_changed: int
    lines_changed_elsewhere: int
    clean_revised: Rate
    mean_rounds: float | None


class JudgeResult(Frozen):
    model: str
    cost: Cost
    failures: list[str]


class Evaluation(Frozen):
    format: Literal[1] = 1
    corpus: str
    repository: bool = False
    """Whether the models could look into each case's repository."""
    exit_code: int
    recall: float | None
    recall_counts: Rate
    false_pass_rate: float | None
    false_pass_counts: Rate
    false_fail_rate: float | None
    false_fail_counts: Rate
    no_result: list[str]
    """A line for each run that is counted apart, and for each case that was not fetched."""
    not_fetched: list[str]
    """The names of those cases. They are not in `cases`."""
    credit: str | None
    revision: Revisions | None
    comparison: list[Arm]
    cost: Cost
    """Of all the panel's runs, without the judge."""
    judge: JudgeResult | None
    usage: Spend
    """What this command paid, the judge included: an answer from the journal adds nothing."""
    disclosures: list[str]
    warnings: list[str]
    cases: list[CaseResult]


class QuotedPlace(Frozen):
    place: str
    """`path:line`, or the path alone if the quote was not found."""
    quote: str


class ReportedConflict(Frozen):
    """One that stands, after triage and its check."""

    sides: list[QuotedPlace]
    severity: Severity
    claim: str
    near_miss: str | None
    """The id of a label that says that these two places do not conflict."""


class KnownConflict(Frozen):
    id: str
    kind: str | None
    places: tuple[str, str]
    found: bool | None
    """None if either document's comparison had no result."""
    compared: bool
    """Whether either document was read beside the other, in whole or in part."""
    reported: list[ReportedConflict]


class SetResult(Frozen):
    name: str
    documents: int
    conflicts: list[KnownConflict]
    unlabelled: list[ReportedConflict]


class ConflictEvaluation(Frozen):
    """Of a file of conflicts. The keys that `Evaluation` also has mean the same."""

    format: Literal[1] = 1
    corpus: str
    exit_code: int
    recall: float | None
    recall_counts: Rate
    unlabelled: int
    no_result: list[str]
    not_fetched: list[str]
    credit: str | None
    models: list[str]
    """Those that held the consistency seat."""
    cost: Cost
    usage: Spend
    disclosures: list[str]
    warnings: list[str]
    sets: list[SetResult]
