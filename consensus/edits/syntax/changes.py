"""Matches the parts of a text before an edit with those after it."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

_COMPARED = 1000


class Block(NamedTuple):
    language: str
    text: str


class Outline(NamedTuple):
    """What a markup parser found."""

    faults: tuple[str, ...]
    blocks: tuple[Block, ...]


def added(old: Sequence[str], new: Sequence[str]) -> str | None:
    """A new fault, if there are more than before. A fault's wording can change with the text near it."""
    return next(iter(Counter(new) - Counter(old))) if len(new) > len(old) else None


def changed(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[slice, slice]]:
    """Each run of parts that differs, as its place in `old` and in `new`."""
    numbers: dict[Hashable, int] = {}
    first, second = ([numbers.setdefault(part, len(numbers)) for part in parts] for parts in (old, new))
    i = j = 0
    # The hint says that few parts differ, which keeps the comparison near linear.
    for same in Levenshtein.editops(first, second, score_hint=1).as_matching_blocks():
        if (i, j) != (same.a, same.b):
            yield slice(i, same.a), slice(j, same.b)
        i, j = same.a + same.size, same.b + same.size


def revised_blocks(old: Sequence[Block], new: Sequence[Block]) -> Iterator[tuple[Block, Block]]:
    """Each changed block with what it became. One that was only added or removed has no partner."""
    for old_run, new_run in changed(old, new):
        gone, come = old[old_run], new[new_run]
        if len(gone) == len(come):
            yield from zip(gone, come, strict=True)
        elif len(gone) < len(come):
            yield from ((block, _likest(block, come)) for block in gone)
        else:
            yield from ((_likest(block, gone), block) for block in come)


def _likest(block: Block, others: Sequence[Block]) -> Block:
    texts = [other.text[:_COMPARED] for other in others]
    return others[process.extract(block.text[:_COMPARED], texts, scorer=fuzz.ratio, limit=1)[0][2]]
