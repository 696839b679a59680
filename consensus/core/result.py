"""What a run gives back. As JSON, this is format 1 of `result.json` and of `--format json`."""

from typing import Literal

from pydantic import Field, computed_field

from consensus.core.defects import Defect, defects_of
from consensus.core.gate import Verdict
from consensus.core.ledger import Change
from consensus.core.lookups import Citation
from consensus.core.objection import Category, Frozen, Gate, Mode, Severity, Status, Vote
from consensus.core.revisions import AppliedEdit
from consensus.core.waivers import Waiver

StopReason = Literal[
    "converged", "round_cap", "stalled", "needs_human", "review_only", "incomplete", "budget"
]
Step = Literal["review", "triage", "check", "revise"]


class SeatResult(Frozen):
    name: str
    role: str
    model: str
    served_model: str | None
    gate: Gate
    vote: Vote
    error: str | None


class Objection(Frozen):
    id: str
    seats: list[str]
    severity: Severity
    category: Category
    quote: str
    line: int | None
    """Where the quote is in the submitted text, else in the latest revision that has it."""
    line_in_revision: bool
    """True when `line` counts in a revision, because the submitted text does not have the quote."""
    final_line: int | None
    claim: str
    consequence: str
    status: Status
    blocker: bool
    required: bool
    """False when only advisory seats raised it at this severity."""
    duplicate_of: str | None
    question: str | None
    """What the reviser would need to know from the author to fix it."""
    history: list[Change]
    previously: Status | None = None
    """The status with which an earlier run left it. None if this run is the first to know it."""
    quote_repeated: bool = False
    """True when there is no `line` because several lines have the quote."""
    file: str | None = None
    """In an audited diff, the file that the quote is in."""
    file_line: int | None = None
    """Its line after the change, or for a removed line the nearest one."""
    evidence: list[Citation] = Field(default_factory=list)
    """The passages of other files that it cites."""


class EvidenceFile(Frozen):
    """A file that was given, included, read or cited."""

    path: str
    sha256: str


class Since(Frozen):
    """The base of a review with `since`."""

    ref: str
    commit: str
    """The merge base of `ref` and HEAD."""
    path: str | None = None
    """The document there, from the top of the repository. None if it is new."""


class Risk(Frozen):
    """A point that does not decide the verdict, and that a reader should still know."""

    kind: Literal["deferred", "advisory", "withdrawn", "waived", "absent_seat"]
    id: str | None
    seats: list[str]
    text: str


class Spend(Frozen):
    calls: int = 0
    cached_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0
    """None when a call's price is unknown."""
    cache_read_tokens: int = 0
    """The part of `input_tokens` that the provider read from its prompt cache."""
    cache_write_tokens: int = 0
    """The part of `input_tokens` that it wrote there."""
    cache_saving_usd: float = 0.0
    """What the reads saved, less the surcharge on the writes, in the calls that have a price."""


class StepSpend(Spend):
    step: Step
    seat: str
    """A seat's name, `triage` or `reviser`."""
    model: str


class Usage(Spend):
    steps: list[StepSpend] = Field(default_factory=list)


class Round(Frozen):
    number: int
    standing: int
    """Required blockers that stood at its end."""
    standing_defects: int | None = None
    """The defects that those state. None in older records."""
    diff: str
    """The revision that this round reviewed; empty for the first."""


class Texts(Frozen):
    """The document as the models saw it: secrets masked, line feeds for line ends."""

    submitted: str = ""
    final: str = ""
    encoding: str = "utf-8"
    masked_lengths: dict[str, int] = Field(default_factory=dict)
    """How many characters of the file each placeholder stands for."""


class Result(Frozen):
    format: Literal[1] = 1
    path: str
    verdict: Verdict
    exit_code: int
    stop_reason: StopReason
    rounds: int
    submitted_sha256: str
    final_sha256: str
    final_path: str | None = None
    disagreement_flag: bool
    seats: list[SeatResult]
    objections: list[Objection]
    unresolved: list[str]
    residual_risk: list[Risk]
    disclosures: list[str]
    warnings: list[str]
    usage: Usage
    waivers: list[Waiver] = Field(default_factory=list)
    """Those that closed a blocker."""
    evidence: list[EvidenceFile] = Field(default_factory=list)
    """The other files that the verdict rests on, by path. Older records have none."""
    base: Since | None = None
    """What the document was compared with, if `since` was given."""
    mode: Mode = "review"
    run_id: str
    started_at: str
    project_path: str | None = None
    """The file from the project's root, or absolute if it is outside. None for text from no file."""
    written: bool = False
    converted: bool = False
    """A Word or PDF file: the hashes are of its bytes, and the lines of its converted text."""
    diff: str
    edits: list[AppliedEdit] = Field(default_factory=list)
    """What turns the submitted text into the final one, in order. Older records have none."""
    round_log: list[Round]
    final_text: str = Field(default="", exclude=True, repr=False)
    """The final document, with its own line ends and nothing masked. Not in the JSON."""
    texts: Texts = Field(default=Texts(), exclude=True, repr=False)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def defects(self) -> list[Defect]:
        """The objections, grouped by the problem that they state. Those that stand come first."""
        return defects_of(self.objections)

    @property
    def inherited(self) -> list[Defect]:
        """The defects that the document already had at the base. They do not decide the verdict."""
        return [defect for defect in self.defects if defect.status == "inherited"]

    @property
    def passed(self) -> bool:
        return self.verdict == "PASS"

    @property
    def revised(self) -> bool:
        return self.final_sha256 != self.submitted_sha256


class Refusal(Frozen):
    """Stands in for the result of a document that could not be read."""

    format: Literal[1] = 1
    path: str
    verdict: None = None
    exit_code: Literal[2] = 2
    error: str
