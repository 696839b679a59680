"""Which pairs of roles nearly coincide."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from consensus.core.panel import Role
from consensus.role_overlap.distance import Embed, directions, distance

# Both come from benchmarks/role_overlap.py.
THRESHOLD = 0.39
# The auditor's remit includes every other, so it is near them all by design.
AUDITOR_THRESHOLD = 0.26

Status = Literal["distinct", "too_close", "same_role"]


class SeatedRole(NamedTuple):
    name: str
    role: Role
    model: str | None = None
    """None for a role that has no seat."""


class Pair(NamedTuple):
    first: str
    second: str
    distance: float
    threshold: float
    status: Status


def compare(entries: Sequence[SeatedRole], embed: Embed, threshold: float | None = None) -> list[Pair]:
    """Every pair, nearest first."""
    found = directions((entry.role.text for entry in entries), embed)
    pairs = []
    for first, second in combinations(entries, 2):
        apart = distance(found[first.role.text], found[second.role.text])
        least = _threshold(first.role, second.role) if threshold is None else threshold
        status: Status = "too_close" if apart < least else "distinct"
        if first.role == second.role and first.model != second.model:
            status = "same_role"
        pairs.append(Pair(first.name, second.name, apart, least, status))
    return sorted(pairs, key=lambda pair: pair.distance)


def _threshold(first: Role, second: Role) -> float:
    return AUDITOR_THRESHOLD if "auditor" in (first.name, second.name) else THRESHOLD
