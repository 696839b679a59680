"""Matches the conflicts that were reported to the known ones, by their two documents and places."""

from collections.abc import Collection, Sequence

from consensus.core.conflicts import Conflict, Side, distinct_conflicts
from consensus.evaluation.labels import FileLines, LabelledPair
from consensus.evaluation.result import KnownConflict, QuotedPlace, ReportedConflict


def known_conflict(
    label: LabelledPair,
    reported: Sequence[Conflict],
    shown: Collection[tuple[str, str]],
    no_result: Collection[str],
) -> KnownConflict:
    """`shown` pairs each document with each sibling that it was read beside."""
    a, b = label.a.path, label.b.path
    matches = [conflict for conflict in reported if _is_at(label, conflict)]
    return KnownConflict(
        id=label.id,
        kind=label.kind,
        places=(f"{a}:{label.a.lines[0]}", f"{b}:{label.b.lines[0]}"),
        found=None if a in no_result or b in no_result else bool(matches),
        compared=(a, b) in shown or (b, a) in shown,
        reported=[_reported(conflict) for conflict in distinct_conflicts(matches)],
    )


def unlabelled(
    reported: Sequence[Conflict], labels: Sequence[LabelledPair], near_misses: Sequence[LabelledPair]
) -> list[ReportedConflict]:
    """Another quote in support of a matched conflict is not a conflict of its own."""
    matched = [conflict for conflict in reported if any(_is_at(label, conflict) for label in labels)]
    known = {(_paths(conflict), defect) for conflict in matched for defect in conflict.defects}
    return [
        _reported(conflict, next((pair.id for pair in near_misses if _is_at(pair, conflict)), None))
        for conflict in distinct_conflicts(reported)
        if known.isdisjoint((_paths(conflict), defect) for defect in conflict.defects)
    ]


def _paths(conflict: Conflict) -> frozenset[str]:
    return frozenset(side.path for side in conflict.sides)


def _is_at(label: LabelledPair, conflict: Conflict) -> bool:
    return all(any(_overlaps(side, place) for side in conflict.sides) for place in (label.a, label.b))


def _overlaps(side: Side, place: FileLines) -> bool:
    if side.path != place.path or side.line is None:
        return False
    first, last = place.lines
    return side.line <= last and first <= side.line + side.quote.strip().count("\n")


def _reported(conflict: Conflict, near_miss: str | None = None) -> ReportedConflict:
    sides = [QuotedPlace(place=side.place, quote=side.quote) for side in conflict.sides]
    return ReportedConflict(
        sides=sides, severity=conflict.severity, claim=conflict.claim, near_miss=near_miss
    )
