"""The verdict of the agent that asks for an audit. It votes, and no model sees it."""

from typing import Annotated, Literal

from pydantic import AliasChoices, BeforeValidator, ConfigDict, Field

from consensus.core.objection import Category, Frozen, Severity, at_least
from consensus.core.panel import Role, Seat
from consensus.core.replies import AnyCase, ObjectionReply

PRIMARY = Seat(name="primary", role=Role(name="primary", text=""), gate="required", models=())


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


def findings_of(primary: Primary, blocking: Severity) -> list[ObjectionReply]:
    """A FAIL always yields a blocker. A PASS does not excuse one that it lists."""
    failed = primary.verdict == "FAIL"
    found = [_finding(stated, blocking if failed else "low") for stated in primary.findings or ()]
    if failed and not any(at_least(finding.severity, blocking) for finding in found):
        found.append(
            _finding(PrimaryFinding(claim=primary.summary or "The primary verdict is FAIL."), blocking)
        )
    return found


def _finding(stated: PrimaryFinding, unrated: Severity) -> ObjectionReply:
    return ObjectionReply(
        quote=stated.quote or "",
        claim=stated.claim,
        consequence=stated.consequence or "",
        category=stated.category,
        severity=stated.severity or unrated,
    )
