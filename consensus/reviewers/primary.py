"""The verdict of the agent that asks for an audit. It votes, and no model sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AliasChoices, BeforeValidator, ConfigDict, Field

from consensus.core.objection import Category, Frozen, Severity, at_least
from consensus.core.panel import Seat
from consensus.core.replies import AnyCase
from consensus.reviewers.protocol import Draft, Finding

PRIMARY = Seat.without_model("primary", "required", "the asking agent")


def _upper(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


def _text_as_claim(value: object) -> object:
    return {"claim": value} if isinstance(value, str) else value


class PrimaryFinding(Frozen):
    model_config = ConfigDict(str_strip_whitespace=True)

    claim: str = Field(
        min_length=1,
        validation_alias=AliasChoices("claim", "description", "message", "summary", "title", "issue"),
    )
    quote: str | None = None
    consequence: str | None = None
    severity: Annotated[Severity, AnyCase] | None = None
    category: Annotated[Category, AnyCase] = "code"


class Primary(Frozen):
    # A misspelt `findings` would lose them all.
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    verdict: Annotated[Literal["PASS", "FAIL"], BeforeValidator(_upper)]
    summary: str | None = None
    findings: list[Annotated[PrimaryFinding, BeforeValidator(_text_as_claim)]] | None = None


@dataclass(frozen=True)
class PrimaryReviewer:
    verdict: Primary
    blocking_severity: Severity
    whole_text: str
    """A large change is audited in parts, and each finding goes to the part in which its quote begins."""
    mask: Callable[[str], str]
    """The agent quotes the real text, and `whole_text` is masked."""
    name: str = PRIMARY.name
    gate: str = PRIMARY.gate

    def review(self, draft: Draft) -> list[Finding]:
        start = self.whole_text.index(draft.text)
        part = range(start, start + len(draft.text))
        found = findings_of(self.verdict, self.blocking_severity)
        return [each for each in found if max(self.whole_text.find(self.mask(each.quote)), 0) in part]


def findings_of(primary: Primary, blocking: Severity) -> list[Finding]:
    """A FAIL always yields a blocker. A PASS does not excuse one that it lists."""
    failed = primary.verdict == "FAIL"
    found = [_finding(stated, blocking if failed else "low") for stated in primary.findings or ()]
    if failed and not any(at_least(finding.severity, blocking) for finding in found):
        found.append(Finding(claim=primary.summary or "The primary verdict is FAIL.", severity=blocking))
    return found


def _finding(stated: PrimaryFinding, unrated: Severity) -> Finding:
    return Finding(
        quote=stated.quote or "",
        claim=stated.claim,
        consequence=stated.consequence or "",
        category=stated.category,
        severity=stated.severity or unrated,
    )
