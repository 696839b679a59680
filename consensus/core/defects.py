"""Groups the objections that state one problem, and picks the one that speaks for each group."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from consensus.core.objection import STANDING, Frozen, Severity, Status, normalised, rank

if TYPE_CHECKING:
    from consensus.core.result import Objection

SHOWN_FIRST: tuple[Status, ...] = (*STANDING, "inherited", "waived", "withdrawn", "fixed", "dismissed")
_SHARED_WORDS = 0.4


class Defect(Frozen):
    """The objections, of any seat or round, that state one problem."""

    id: str
    """Of the objection that speaks for the defect: one that stands, if any does."""
    objection_ids: list[str]
    """Starting with `id`."""
    seats: list[str]
    severity: Severity
    status: Status
    blocker: bool
    required: bool
    question: str | None

    @property
    def stands(self) -> bool:
        return self.required and self.blocker and self.status in STANDING


class _Linked(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def duplicate_of(self) -> str | None: ...


_T = TypeVar("_T", bound=_Linked)


def group_keys(links: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """For each id in `links`, a key that the ids of one group share. Links can form chains and cycles."""
    parents: dict[str, str] = {}

    def root(id: str) -> str:
        while (parent := parents.setdefault(id, id)) != id:
            parents[id] = parents[parent]
            id = parents[id]
        return id

    for id, original in links:
        parents[root(id)] = root(original or id)
    return {id: root(id) for id in list(parents)}


def defect_keys(objections: Iterable[_Linked]) -> dict[str, str]:
    """By triage's marks alone."""
    return group_keys((objection.id, objection.duplicate_of) for objection in objections)


def by_defect(objections: Sequence[_T], keys: dict[str, str]) -> list[list[_T]]:
    groups: dict[str, list[_T]] = {}
    for objection in objections:
        groups.setdefault(keys[objection.id], []).append(objection)
    return list(groups.values())


def defects_of(objections: Sequence["Objection"]) -> list[Defect]:
    """Those that stand first, then the gravest."""
    keys = group_keys([*((o.id, o.duplicate_of) for o in objections), *_lookalikes(objections)])
    found = map(_defect, by_defect(objections, keys))
    return sorted(found, key=lambda defect: (not defect.stands, rank(defect.severity)))


def _defect(group: list["Objection"]) -> Defect:
    deciding = [o for o in group if o.blocker and o.required] or [o for o in group if o.blocker] or group
    lead = min(
        deciding,
        key=lambda o: (SHOWN_FIRST.index(o.status), rank(o.severity), o.line is None, bool(o.duplicate_of)),
    )
    alike = [o for o in deciding if (o.status in STANDING) == (lead.status in STANDING)]
    return Defect(
        id=lead.id,
        objection_ids=[lead.id, *(o.id for o in group if o is not lead)],
        seats=list(dict.fromkeys(seat for o in (lead, *group) for seat in o.seats)),
        severity=min((o.severity for o in alike), key=rank),
        status=lead.status,
        blocker=lead.blocker,
        required=lead.required,
        question=next(filter(None, (o.question for o in (lead, *group))), None),
    )


def _lookalikes(objections: Sequence["Objection"]) -> Iterable[tuple[str, str]]:
    """Triage sees neither advisory nor trivial points, so each joins one that is like it, on its line.

    Only a point that has no other link is given one, so two required blockers are never joined here.
    """
    linked = {id for o in objections if o.duplicate_of for id in (o.id, o.duplicate_of)}
    loose = {o.id for o in objections if o.id not in linked and _is_unexamined(o)}
    on_line: dict[tuple[int, bool], list[tuple[Objection, set[str]]]] = {}
    for objection in sorted(objections, key=lambda o: o.id in loose):
        if objection.line is None:
            continue
        words = set(re.findall(r"\w{4,}", normalised(objection.claim)))
        earlier = on_line.setdefault((objection.line, objection.line_in_revision), [])
        like = (
            other.id
            for other, theirs in earlier
            if len(words & theirs) > _SHARED_WORDS * len(words | theirs)
            and not raised_after_fix(objection, other)
        )
        if objection.id in loose and (original := next(like, None)):
            yield objection.id, original
        else:
            earlier.append((objection, words))


def raised_after_fix(point: "Objection", other: "Objection") -> bool:
    """Whether `point` was raised on a text in which `other` was already fixed."""
    if other.status != "fixed":
        return False
    fixed = max((change.round for change in other.history if change.status == "fixed"), default=0)
    return any(change.by == "review" and change.round >= fixed for change in point.history)


def _is_unexamined(objection: "Objection") -> bool:
    binding = objection.blocker and objection.required
    return not binding and all(change.by != "triage" for change in objection.history)
