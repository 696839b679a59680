"""Chooses the edits of a run that can be written without the others."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from consensus.core.artifact import apply_splices
from consensus.core.defects import Defect, group_keys
from consensus.core.quotes import QuoteIndex
from consensus.core.result import Result
from consensus.core.revisions import AppliedEdit


class Selection(NamedTuple):
    edits: list[AppliedEdit]
    defects: list[Defect]
    """Those that the edits fix."""
    left_out: dict[str, str]
    """For each defect that was wanted and cannot be had, by its id: why not."""


def select(result: Result, only: Collection[str] = ()) -> Selection:
    """`only` holds ids of defects. Without it, every defect that has an edit is wanted.

    A fix was checked with all of its edits in place, so defects whose edits are tied go in together or not.
    """
    defects = {id: defect for defect in result.defects for id in defect.objection_ids}
    served = [[defects[id].id for id in edit.objection_ids] for edit in result.edits]
    fixed = {defects[o.id].id for o in result.objections if o.status == "fixed" and not defects[o.id].stands}
    edited = {id for ids in served for id in ids}
    ties = [(id, ids[0]) for ids in served for id in ids]
    ties += [(id, served[cause][0]) for id, cause in _caused(result, fixed & edited)]
    keys = group_keys(ties)
    wanted = set(only) or edited

    def obstacle(defect: Defect) -> str | None:
        if defect.id not in fixed:
            return "It still stands." if defect.stands else f"It was {defect.status}, not checked as fixed."
        if defect.id not in edited:
            return "This run made no edit for it."
        tied = {id for id in keys if keys[id] == keys[defect.id]}
        if unfixed := sorted(tied - fixed):
            return f"Its edits go with those for {', '.join(unfixed)}, which no check found fixed."
        if unwanted := sorted(tied - wanted):
            return f"Its edits go with those for {', '.join(unwanted)}. Name them all in --only."
        return None

    left_out = {d.id: why for d in result.defects if d.id in wanted and (why := obstacle(d))}
    chosen = wanted - left_out.keys()
    return Selection(
        [edit for edit, ids in zip(result.edits, served, strict=True) if chosen.issuperset(ids)],
        [defect for defect in result.defects if defect.id in chosen],
        left_out,
    )


def has_writable_edits(result: Result) -> bool:
    """Whether any of the run's edits can be written."""
    return _serves_known_objections(result) and bool(select(result).edits)


def edited_text(result: Result, edits: Sequence[AppliedEdit]) -> str:
    return apply_splices(result.texts.submitted, [edit.splice for edit in edits])


def edits_are_consistent(result: Result) -> bool:
    """Whether the edits of a record are those that made its final text, each for objections that it has."""
    edges = [0, *(edge for edit in result.edits for edge in (edit.start, edit.end))]
    return (
        edges == sorted(edges)
        and _serves_known_objections(result)
        and edited_text(result, result.edits) == result.texts.final
    )


def _serves_known_objections(result: Result) -> bool:
    known = {objection.id for objection in result.objections}
    return all(edit.objection_ids and known.issuperset(edit.objection_ids) for edit in result.edits)


def _caused(result: Result, ids: Collection[str]) -> Iterator[tuple[str, int]]:
    """Each of these defects that quotes what an edit for another one wrote, with that edit's index."""
    quotes = {o.id: o.quote for o in result.objections if o.line_in_revision}

    def holds(quote: str, without: Collection[int]) -> bool:
        edits = [edit for index, edit in enumerate(result.edits) if index not in without]
        return QuoteIndex(edited_text(result, edits)).holds(quote)

    for defect in (defect for defect in result.defects if defect.id in ids):
        own = {n for n, edit in enumerate(result.edits) if set(edit.objection_ids) & {*defect.objection_ids}}
        for quote in (quotes[id] for id in defect.objection_ids if id in quotes):
            if holds(quote, own):
                yield from ((defect.id, n) for n in range(len(result.edits)) if not holds(quote, {*own, n}))
