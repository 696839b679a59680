"""The conflicts between the documents of a batch, each once, though it stands against two."""

from collections.abc import Iterable
from typing import NamedTuple

from consensus.core.defects import group_keys
from consensus.core.objection import CONSISTENCY, Severity, rank
from consensus.core.result import Result


class Side(NamedTuple):
    path: str
    """From the project's root, like `Result.project_path`."""
    line: int | None
    quote: str

    @property
    def place(self) -> str:
        return self.path if self.line is None else f"{self.path}:{self.line}"


class Conflict(NamedTuple):
    sides: tuple[Side, Side]
    severity: Severity
    claim: str
    defects: tuple[tuple[str, str], ...]
    """Each `Result.path` that it stands against, with the id of its defect there."""


def conflicts_in(result: Result) -> list[Conflict]:
    """Those that stand. They are small, so a batch can keep them and let the result go."""
    defects = {id: defect.id for defect in result.defects for id in defect.objection_ids}
    path = result.project_path or result.path
    return [
        Conflict(
            (Side(path, found.line, found.quote), Side(cited.path, cited.line, cited.quote)),
            found.severity,
            found.claim,
            ((result.path, defects[found.id]),),
        )
        for found in result.objections
        if CONSISTENCY in found.seats and found.id in result.unresolved
        for cited in [each for each in found.evidence if each.line] or found.evidence[:1]
    ]


def distinct_conflicts(found: Iterable[Conflict]) -> list[Conflict]:
    """Gravest first. Between two documents, the same lines, claim or defect make one conflict."""
    ordered = sorted(found, key=lambda each: (rank(each.severity), [s.place for s in each.sides], each.claim))
    keys = group_keys((str(n), mark) for n, each in enumerate(ordered) for mark in _marks(each))
    groups: dict[str, list[Conflict]] = {}
    for n, each in enumerate(ordered):
        groups.setdefault(keys[str(n)], []).append(each)
    return [
        group[0]._replace(defects=tuple(sorted({defect for each in group for defect in each.defects})))
        for group in groups.values()
    ]


def _marks(conflict: Conflict) -> list[str]:
    pair = sorted(side.path for side in conflict.sides)
    places = sorted(f"{side.path}:{side.line or side.quote}" for side in conflict.sides)
    return [repr((pair, mark)) for mark in (places, conflict.claim, *conflict.defects)]
