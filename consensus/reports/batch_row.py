"""What a batch keeps of a document once its result is gone."""

import sys
from typing import Literal, NamedTuple

from consensus.core.characters import one_line
from consensus.core.gate import NOT_IN_FILE
from consensus.core.objection import SEVERITIES, Severity, rank
from consensus.core.result import Refusal, Result
from consensus.core.shorten import shortened
from consensus.reports import wording
from consensus.reports.escaping import printable_line
from consensus.reports.outline import fixed_by_revision

OUTCOMES = {2: "not reviewed", 1: "failed", 3: "incomplete", 4: "passed but not in the file", 0: "passed"}
"""By exit code, worst first."""
_ORDER = list(OUTCOMES)
_LONGEST_CLAIM = 300

Standing = Literal["unresolved", "fixed in the revision only", "inherited"]


class WorstDefect(NamedTuple):
    id: str
    severity: Severity
    standing: Standing
    place: str
    claim: str

    @property
    def line(self) -> str:
        note = "" if self.standing == "unresolved" else f", {self.standing}"
        return one_line(f"{self.id} {self.severity}{note}, {self.place}: {self.claim}")


class Row(NamedTuple):
    exit_code: int
    verdict: str
    path: str
    summary: str
    link: str | None = None
    defects: int = 0
    inherited: int = 0
    worst: WorstDefect | None = None
    warnings: tuple[str, ...] = ()
    disclosures: tuple[str, ...] = ()

    @property
    def line(self) -> str:
        return f"{self.verdict}  {printable_line(self.path)}: {one_line(self.summary)}"

    @property
    def order(self) -> tuple[int | str, ...]:
        """Worst first: one critical defect comes before any number of high ones."""
        gravity = rank(self.worst.severity) if self.worst else len(SEVERITIES)
        counts = (-self.defects, -self.inherited, -len(self.warnings))
        return _ORDER.index(self.exit_code), gravity, *counts, self.path


def row_of(result: Result | Refusal, link: str | None = None) -> Row:
    if isinstance(result, Refusal):
        return Row(result.exit_code, "NOT REVIEWED", result.path, result.error)
    head, details = wording.headline(result, brief=True), wording.defect_details(result)
    blocked = [each for each in details if each.defect.blocker and each.defect.required]
    in_file: dict[Standing, list[wording.DefectDetail]] = {
        "unresolved": [each for each in blocked if each.defect.stands],
        "fixed in the revision only": [
            each for each in blocked if result.exit_code == NOT_IN_FILE and fixed_by_revision(each)
        ],
        "inherited": [each for each in details if each.defect.status == "inherited"],
    }
    return Row(
        result.exit_code,
        head.verdict,
        head.path,
        head.summary + (", out of budget" if result.stop_reason == "budget" else ""),
        link,
        defects=len(in_file["unresolved"]),
        inherited=len(in_file["inherited"]),
        worst=next((_worst(found[0], kind, result) for kind, found in in_file.items() if found), None),
        # Most documents have the same ones.
        warnings=tuple(map(sys.intern, dict.fromkeys(result.warnings))),
        disclosures=tuple(map(sys.intern, result.disclosures)),
    )


def _worst(each: wording.DefectDetail, standing: Standing, result: Result) -> WorstDefect:
    claim = shortened(one_line(each.lead.claim), _LONGEST_CLAIM, "...")
    place = wording.place(each.lead, revised=result.revised)
    return WorstDefect(each.defect.id, each.defect.severity, standing, place, claim)
