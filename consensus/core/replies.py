"""What models answer. The order of the fields puts the reasoning before the ruling."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from consensus.core.characters import visible
from consensus.core.lookups import LOOKUP_KINDS, Citation
from consensus.core.objection import Category, Severity


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _stated(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be empty")
    return text


def _objection_id(text: str) -> str:
    """Models change an id's case or put it in brackets, and a ruling must not be lost for that."""
    found = re.fullmatch(r"\W*(?:OBJ\W?)?([0-9a-f]{8})\W*", text, re.IGNORECASE)
    return f"OBJ-{found[1].lower()}" if found else text


Id = Annotated[str, AfterValidator(_objection_id)]
AnyCase = BeforeValidator(_lower)
Prose = Annotated[str, AfterValidator(visible)]


class Reply(BaseModel):
    # An extra key could hold an objection that nothing would read.
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class ObjectionReply(Reply):
    quote: Annotated[Prose, BeforeValidator(lambda quote: "" if quote is None else quote)]
    claim: Annotated[Prose, AfterValidator(_stated)]
    consequence: Prose
    category: Annotated[Category, AnyCase]
    severity: Annotated[Severity, AnyCase]


class ReviewReply(Reply):
    objections: list[ObjectionReply]


class Decision(Reply):
    id: Id
    rationale: Prose
    severity: Annotated[Severity, AnyCase]
    action: Annotated[Literal["accept", "dismiss", "defer"], AnyCase]
    duplicate_of: Id | None


class TriageReply(Reply):
    decisions: list[Decision]


class Ruling(Reply):
    id: Id
    reason: Prose
    holds: bool


class CheckReply(Reply):
    rulings: list[Ruling]


class Edit(Reply):
    objection_ids: list[Id]
    find: str
    replace: str


class Question(Reply):
    id: Id
    question: Prose


class RevisionReply(Reply):
    edits: list[Edit]
    needs_author: list[Question]


class Choice(Reply):
    answer: str


# The forms below are for a model that can see other files. A docstring would be sent in the schema.

_NullAsEmpty = BeforeValidator(lambda items: [] if items is None else items)
# A slip in a look-up or a citation must not cost the seat its result.
_TOLERANT = ConfigDict(extra="ignore", json_schema_extra={"additionalProperties": False})


def _line_number(value: object) -> int:
    return int(str(value)) if re.fullmatch(r"\d{1,9}", str(value)) else 1


class Lookup(Reply):
    model_config = _TOLERANT

    kind: Annotated[str, AnyCase, Field(json_schema_extra={"enum": list(LOOKUP_KINDS)})]
    target: str = ""
    line: Annotated[int, BeforeValidator(_line_number)] = 1


class CitationReply(Reply):
    model_config = _TOLERANT

    path: Prose = ""
    quote: Annotated[Prose, BeforeValidator(lambda quote: "" if quote is None else quote)] = ""


class CitingObjection(ObjectionReply):
    evidence: Annotated[list[CitationReply], _NullAsEmpty] = Field(default_factory=list)


class CitingReview(ReviewReply):
    objections: list[CitingObjection]  # type: ignore[assignment]


class WithLookups(Reply):
    lookups: Annotated[list[Lookup], _NullAsEmpty] = Field(default_factory=list)


class ReviewWithLookups(CitingReview, WithLookups):
    pass


class TriageWithLookups(TriageReply, WithLookups):
    pass


class CheckWithLookups(CheckReply, WithLookups):
    pass


class RevisionWithLookups(RevisionReply, WithLookups):
    pass


WITH_LOOKUPS: dict[type[Reply], type[Reply]] = {
    ReviewReply: ReviewWithLookups,
    TriageReply: TriageWithLookups,
    CheckReply: CheckWithLookups,
    RevisionReply: RevisionWithLookups,
}


class VerifiedObjection(ObjectionReply):
    """No model gives this form: code makes it, when it has looked for what an objection cites."""

    citations: tuple[Citation, ...]


def lookups_of(reply: Reply | None) -> list[Lookup]:
    """A reply that has any is provisional."""
    return reply.lookups if isinstance(reply, WithLookups) else []


def ruled_ids(reply: Reply) -> set[str] | None:
    """None for a reply that need not answer every objection."""
    if isinstance(reply, CheckReply):
        return {ruling.id for ruling in reply.rulings}
    return {decision.id for decision in reply.decisions} if isinstance(reply, TriageReply) else None
