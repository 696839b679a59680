"""The lists in the body of a report, for any format to lay out. Nothing here is escaped."""

from collections.abc import Iterator
from typing import NamedTuple

from consensus.core.characters import one_line
from consensus.core.defects import raised_after_fix
from consensus.core.ledger import Change
from consensus.core.objection import STANDING, Severity
from consensus.core.result import Objection, Result
from consensus.core.shorten import shortened
from consensus.reports.evidence import citation_notes
from consensus.reports.wording import (
    DefectDetail,
    defect_details,
    dollars,
    place,
    pluralize,
    triage_note,
    waiver_byline,
)

UNRESOLVED, WAIVERS, RISKS, MINOR = "Unresolved defects", "Waivers", "Residual risk", "Minor points"
INHERITED = "Inherited defects"
_MINOR_POINTS_SHOWN, _LONGEST_MINOR_POINT = 10, 160


class Line(NamedTuple):
    label: str
    text: str
    quoted: bool = False
    """True for the document's or another file's own words."""


class Item(NamedTuple):
    name: str
    facts: str
    lines: list[Line]
    severity: Severity | None = None


class Table(NamedTuple):
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    names: int
    """How many columns, from the left, hold names that a user chose."""
    figures: int = 0
    """How many columns, from the right, hold numbers."""


def spending(result: Result, *, compact: bool = False) -> Table:
    """A row for each seat, step and model. The compact form names only a fallback's model."""
    order = {seat.name: number for number, seat in enumerate(result.seats)}
    usual = {step.seat: step.model for step in reversed(result.usage.steps)}
    usual |= {seat.name: seat.model for seat in result.seats}
    rows = []
    for step in sorted(result.usage.steps, key=lambda step: order.get(step.seat, len(order))):
        seat = step.seat if step.model == usual[step.seat] else f"{step.seat} ({step.model})"
        who = (seat,) if compact else (step.seat, step.model)
        counts = (step.calls, step.cached_calls, step.input_tokens, step.output_tokens)
        rows.append((*who, step.step, *(f"{count:,}" for count in counts), dollars(step.cost_usd)))
    names = ("Seat",) if compact else ("Seat", "Model")
    return Table((*names, "Step", "Calls", "Cached", "Tokens in", "Out", "Cost"), rows, len(names), figures=5)


def sections(result: Result, *, verbose: bool = False) -> dict[str, list[Item]]:
    """By title, in reading order, with one item for a defect. Empty ones are left out."""
    defects = defect_details(result)
    blockers = [each for each in defects if each.defect.blocker]
    minor = [each for each in defects if not each.defect.blocker]
    fixed = [each for each in blockers if each.defect.status == "fixed"]
    found = {
        UNRESOLVED: [_unresolved(each, result) for each in blockers if each.defect.stands],
        INHERITED: [_unresolved(each, result) for each in blockers if each.defect.status == "inherited"],
        "Fixed": [_fixed(each, result) for each in fixed if _progress(each) != _CLOSED_BEFORE],
        WAIVERS: list(_waivers(blockers, result)),
        RISKS: list(_risks(blockers, result)),
        MINOR: list(_minor_points(minor, result, verbose=verbose)),
        "Since the last run": list(_since(blockers)),
        "History": [_history(each, result) for each in defects if verbose],
    }
    return {title: items for title, items in found.items() if items}


def _unresolved(each: DefectDetail, result: Result) -> Item:
    defect, lead = each.defect, each.lead
    lines = [
        Line("", lead.claim),
        Line("Quote", lead.quote, quoted=True),
        *_evidence(each),
        Line("Consequence", lead.consequence),
        *(Line(*note) for note in triage_note(each)),
        Line("Question", defect.question or ""),
    ]
    return Item(defect.id, _facts(each, result), [x for x in lines if x.text.strip()], defect.severity)


def _evidence(each: DefectDetail) -> list[Line]:
    return [Line(*note, quoted=True) for note in citation_notes(each.objections)]


def _fixed(each: DefectDetail, result: Result) -> Item:
    lines = [Line("", each.lead.claim), *_evidence(each)]
    # Grouped with a fixed defect, a point about the mended text would otherwise pass for fixed too.
    if later := [o for o in each.objections if o.status in STANDING and raised_after_fix(o, each.lead)]:
        lines.append(Line(f"Still noted by {', '.join(later[-1].seats)}", later[-1].claim))
    where = "in the revision only; " if fixed_by_revision(each) and not result.written else ""
    return Item(each.defect.id, where + _facts(each, result), lines, each.defect.severity)


def _waivers(blockers: list[DefectDetail], result: Result) -> Iterator[Item]:
    for waiver in result.waivers:
        lines = [Line("", waiver.claim)] if waiver.claim else []
        lines.append(Line("Reason", waiver.reason))
        if waiver.passage:
            lines.append(Line("Covers every objection to", waiver.quote, quoted=True))
        yield Item(waiver.id, f"waived {waiver_byline(waiver)}", lines)
    named = {waiver.id for waiver in result.waivers}
    for each in blockers:
        if each.defect.status == "waived" and named.isdisjoint(each.defect.objection_ids):
            facts = f"covered by a waiver; {_facts(each, result)}"
            yield Item(each.defect.id, facts, [Line("", each.lead.claim)], each.defect.severity)


def _risks(blockers: list[DefectDetail], result: Result) -> Iterator[Item]:
    kinds = {risk.id: risk.kind for risk in result.residual_risk}
    for each in blockers:
        defect = each.defect
        kind = next((kinds[id] for id in defect.objection_ids if id in kinds), None)
        if kind and not defect.stands and defect.status not in ("fixed", "waived", "inherited"):
            facts = f"{kind}; {_facts(each, result)}"
            yield Item(defect.id, facts, [Line("", each.lead.claim), *_evidence(each)], defect.severity)
    for risk in result.residual_risk:
        if risk.kind == "absent_seat":
            yield Item("Advisory seat", ", ".join(risk.seats), [Line("", risk.text)])


def _minor_points(minor: list[DefectDetail], result: Result, *, verbose: bool) -> Iterator[Item]:
    """Of the final text. Each cold review words its minor points anew, so the latest come first."""
    current = [each for each in minor if not _refuted(each) and not _edited_away(each)]
    current.sort(key=lambda each: (each.defect.status not in STANDING, -_last_round(each)))
    shown = current if verbose else current[:_MINOR_POINTS_SHOWN]
    for each in shown:
        claim = one_line(each.lead.claim)
        if not verbose:
            claim = shortened(claim, _LONGEST_MINOR_POINT, "...")
        where = place(each.lead, revised=result.revised)
        yield Item(f"{where}:", f"{claim} ({each.defect.severity}; {', '.join(each.defect.seats)})", [])
    if (rest := len(minor) - len(shown)) and not verbose:
        gone = len(minor) - len(current)
        why = f" ({gone:,} refuted or edited away)" if gone else ""
        yield Item("Not shown:", f"{pluralize(rest, 'point')}{why}. `--verbose` lists all.", [])


def _refuted(each: DefectDetail) -> bool:
    reasons = (change.reason for o in each.objections for change in o.history if change.status == "dismissed")
    return each.defect.status == "dismissed" and any(reason.startswith("Refuted:") for reason in reasons)


def _edited_away(each: DefectDetail) -> bool:
    return all(o.line is not None and o.final_line is None for o in each.objections)


def _last_round(each: DefectDetail) -> int:
    return max((change.round for o in each.objections for change in o.history), default=0)


_FIXED, _BY_REVISION, _CLOSED = "Fixed", "Fixed by this run's revision", "Withdrawn or waived"
_STANDS, _REOPENED, _NEW, _CLOSED_BEFORE = "Still standing", "Standing again", "New", "Closed earlier"


def _since(blockers: list[DefectDetail]) -> Iterator[Item]:
    """By id alone: the other sections say what each defect is."""
    known = [each for each in blockers if any(o.previously for o in each.objections)]
    if not known:
        return
    groups: dict[str, list[str]] = {
        name: [] for name in (_FIXED, _BY_REVISION, _CLOSED, _STANDS, _REOPENED, _NEW, _CLOSED_BEFORE)
    }
    for each in blockers:
        if each.defect.required and each.defect.status != "inherited":
            groups[_progress(each)].append(each.defect.id)
    for name, ids in groups.items():
        if ids:
            which = "" if name == _CLOSED_BEFORE else f" ({', '.join(ids)})"
            yield Item(f"{name}:", f"{len(ids):,}{which}", [])


def _progress(each: DefectDetail) -> str:
    before = [objection.previously for objection in each.objections if objection.previously]
    if not before:
        return _NEW
    stood = any(status in STANDING for status in before)
    if each.defect.status in STANDING:
        return _STANDS if stood else _REOPENED
    if fixed_by_revision(each):
        return _BY_REVISION
    if not stood:
        return _CLOSED_BEFORE
    return _FIXED if each.defect.status == "fixed" else _CLOSED


def fixed_by_revision(each: DefectDetail) -> bool:
    """Round 1 reads the author's text. A later fix is only in the revision, which may not be in the file."""
    changes = (change for objection in each.objections for change in objection.history)
    return each.defect.status == "fixed" and any(c.round > 1 and c.status == "fixed" for c in changes)


def _history(each: DefectDetail, result: Result) -> Item:
    lines = []
    for objection in each.objections:
        said = f"{objection.id} ({objection.severity}, {objection.status}; {', '.join(objection.seats)})"
        lines += [Line(said, objection.claim), *history(objection)]
    lines += _evidence(each)
    return Item(each.defect.id, f"{each.defect.status}; {_facts(each, result)}", lines, each.defect.severity)


def history(objection: Objection) -> list[Line]:
    """Seats that share an objection get the same ruling from triage: it is said once."""
    return list(dict.fromkeys(_ruling(change, objection) for change in _rulings(objection)))


def _rulings(objection: Objection) -> list[Change]:
    """Its history, less each seat's first raising of it."""
    seen: set[str] = set()
    rulings = []
    for change in objection.history:
        if change.by != "review" or change.seat in seen:
            rulings.append(change)
        seen.add(change.seat)
    return rulings


def _ruling(change: Change, objection: Objection) -> Line:
    when = f"Round {change.round}" if change.round else "Earlier run"
    whose = f" by {change.seat}" if change.by in ("check", "review") and len(objection.seats) > 1 else ""
    # A check that upholds a claim leaves triage's status, which would read as its own ruling.
    upheld = change.by == "check" and change.status in ("accepted", "deferred")
    outcome = "" if change.status == "open" or upheld else f" ({change.status})"
    return Line(f"{when}, {change.by}{whose}{outcome}", change.reason)


def _facts(each: DefectDetail, result: Result) -> str:
    return f"{place(each.lead, revised=result.revised)}; from {', '.join(each.defect.seats)}"
