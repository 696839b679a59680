"""What a run found in the bytes that are in the file, for the formats that CI reads. Nothing is escaped."""

from typing import Literal, NamedTuple

from consensus.core.characters import one_line
from consensus.core.defects import Defect, raised_after_fix
from consensus.core.gate import NOT_IN_FILE
from consensus.core.lookups import Citation
from consensus.core.objection import STANDING
from consensus.core.result import Objection, Result
from consensus.reports import wording
from consensus.reports.evidence import citation_notes, citations_of

Level = Literal["error", "warning", "note"]
_LEVELS: tuple[Level, ...] = ("error", "warning", "note")


class Annotation(NamedTuple):
    defect: Defect
    objection: Objection
    """The one whose words and place are shown."""
    level: Level
    """`error` for a required blocker, and for nothing else."""
    file: str | None
    """From the project's root. None for text that came from no file."""
    line: int | None
    message: str
    evidence: list[Citation]

    @property
    def is_inherited(self) -> bool:
        return self.objection.status == "inherited" and self.level != "error"


def annotations_of(result: Result) -> list[Annotation]:
    """One for a defect, gravest first. What is fixed in the file, withdrawn or dismissed is left out."""
    found = [
        annotation for each in wording.defect_details(result) if (annotation := _of_defect(each, result))
    ]
    return sorted(found, key=lambda annotation: _LEVELS.index(annotation.level))


def _of_defect(each: wording.DefectDetail, result: Result) -> Annotation | None:
    # Minor and advisory points go with the fix, unless they were raised on the mended text.
    mended = each.defect.status == "fixed"
    objections = [
        o
        for o in each.objections
        if not mended or (o.blocker and o.required) or raised_after_fix(o, each.lead)
    ]
    found = [annotation for objection in objections if (annotation := _annotation(objection, each, result))]
    # An advisory seat's word on an inherited defect does not make it a new warning.
    best = min(
        found, key=lambda a: (a.level != "error", not a.is_inherited, _LEVELS.index(a.level)), default=None
    )
    # The defect may have been restated on a revision, whose lines are not the file's.
    placed = next((annotation for annotation in found if annotation.line), None)
    return best._replace(file=placed.file, line=placed.line) if best and placed and not best.line else best


def verdict_line(result: Result) -> str:
    head = wording.headline(result)
    return one_line(" ".join([f"{head.verdict} {head.path}: {head.summary}", *head.disclosures]))


def verdict_text(result: Result) -> str:
    step = wording.next_step(result)
    return "\n".join([verdict_line(result), *map(one_line, [step.advice, *step.details])])


def is_incomplete(result: Result) -> bool:
    """Whether the file's own bytes lack a whole review, so that its findings may not be all there is."""
    absent = any(
        seat.gate == "required" and (seat.error or seat.vote == "NO_RESULT") for seat in result.seats
    )
    stale = result.exit_code == NOT_IN_FILE and not result.revised
    cut_short = result.stop_reason in ("incomplete", "budget") or absent or not result.unresolved
    return stale or (not result.passed and cut_short)


def _annotation(objection: Objection, each: wording.DefectDetail, result: Result) -> Annotation | None:
    defect = each.defect
    level: Level
    if objection.id in result.unresolved:
        level, state = "error", f"Unresolved ({objection.status})."
    elif objection.status in STANDING:
        level = "warning" if objection.blocker else "note"
        state = "It does not block." if objection.required else "Advisory: it does not block."
    elif objection.status == "waived":
        level, state = "note", waiver_text(objection)
    elif objection.status == "inherited" and not _closed_in_revision_only(objection, result):
        level, state = "note", "Inherited: it was there before the change, and does not block."
    elif _closed_in_revision_only(objection, result):
        level, state = "error", f"Still in the file: it is {objection.status} only in the revision."
    elif objection.status == "fixed" and _inherited_in_file(objection, result):
        level, state = "note", "Inherited, and fixed only in the revision."
    else:
        return None
    lines = [
        objection.claim,
        objection.consequence.strip() and f"Consequence: {objection.consequence}",
        objection.quote.strip() and f"Quote: {objection.quote}",
        "The quote is from a revision, and is not in the file." * _quotes_revision(objection, result),
        *(f"{label}: {quote}" for label, quote in citation_notes(each.objections)),
        *(f"{label}: {words}" for label, words in wording.triage_note(each) if defect.stands),
        defect.question and f"Question: {defect.question}",
        f"{defect.id}, {defect.severity}, from {', '.join(defect.seats)}. {state}",
    ]
    message = "\n".join(one_line(line) for line in lines if line)
    file = objection.file or result.project_path
    line = _line(objection, result)
    return Annotation(defect, objection, level, file, line, message, citations_of(each.objections))


def waiver_text(objection: Objection) -> str:
    last = next((change for change in reversed(objection.history) if change.status == "waived"), None)
    return one_line(f"Waived by {last.by}: {last.reason}") if last else "Waived."


def _closed_in_revision_only(objection: Objection, result: Result) -> bool:
    if result.written or not result.revised or not (objection.blocker and objection.required):
        return False
    # Round 1 reads the submitted text, and round 0 is an earlier run.
    on_submitted = {change.seat: change.status for change in objection.history if change.round <= 1}
    if on_submitted:
        return any(status in STANDING for status in on_submitted.values())
    return objection.status == "fixed" and not objection.line_in_revision


def _inherited_in_file(objection: Objection, result: Result) -> bool:
    return not result.written and any(c.round == 1 and c.status == "inherited" for c in objection.history)


def _quotes_revision(objection: Objection, result: Result) -> bool:
    return objection.line_in_revision and not result.written


def _line(objection: Objection, result: Result) -> int | None:
    if result.converted or _quotes_revision(objection, result):
        return None
    if objection.file:
        return objection.file_line or None
    return objection.final_line if result.written else objection.line
