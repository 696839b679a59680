"""Each change to the document: the defects that it is for, and its lines with the changed words marked."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from consensus.core.artifact import Splice, apply_splices
from consensus.core.diff import unified_diff
from consensus.core.result import Result
from consensus.core.revisions import AppliedEdit
from consensus.reports.escaping import diff_lines

_HUNK = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)")
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[^\W\u3040-\u9fff]+|.", re.DOTALL)
_CHANCE_MATCH = 4
"""So few characters between two changes are marked with them, or a new sentence would be in shreds."""


class Words(NamedTuple):
    text: str
    changed: bool = False


class DiffLine(NamedTuple):
    kind: str
    number: int | None
    """In the earlier text for a removed line, else in the later one."""
    words: list[Words]

    @property
    def text(self) -> str:
        return "".join(words.text for words in self.words)


_GAP = DiffLine("gap", None, [])


class ChangeView(NamedTuple):
    objection_ids: set[str]
    """Empty if the record does not say."""
    lines: list[DiffLine]


class _Block(NamedTuple):
    """Edits that share lines, which count from 0."""

    first: int
    last: int
    edits: list[AppliedEdit]


def changes(result: Result) -> list[ChangeView]:
    """From the submitted text to the final one. Neighbours with the same reason are one change."""
    if result.edits and result.texts.submitted:
        runs = groupby(_by_edit(result.texts.submitted, result.edits), key=lambda each: each.objection_ids)
        return [
            ChangeView(ids, [line for each in run for line in (_GAP, *each.lines)][1:]) for ids, run in runs
        ]
    return [ChangeView(set(), marked_diff(result.diff))] if result.diff else []


def _by_edit(text: str, edits: list[AppliedEdit]) -> Iterator[ChangeView]:
    starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
    blocks: list[_Block] = []
    for edit in edits:
        first, last = (bisect_right(starts, offset) - 1 for offset in (edit.start, edit.end))
        if blocks and first <= blocks[-1].last:
            blocks[-1] = _Block(blocks[-1].first, last, [*blocks[-1].edits, edit])
        else:
            blocks.append(_Block(first, last, [edit]))
    no_context = {-1, len(starts) - 1, *(line for block in blocks for line in (block.first, block.last))}
    growth = 0
    for block in blocks:
        first = block.first - (block.first - 1 not in no_context)
        last = block.last + (block.last + 1 not in no_context)
        start = starts[first]
        before = text[start : starts[last + 1]]
        after = apply_splices(
            before, [Splice(e.start - start, e.end - start, e.replacement) for e in block.edits]
        )
        # A later round can undo an edit.
        if lines := marked_diff(unified_diff(before, after, ""), first, first + growth):
            yield ChangeView({id for edit in block.edits for id in edit.objection_ids}, lines)
        growth += after.count("\n") - before.count("\n")


def marked_diff(diff: str, old_offset: int = 0, new_offset: int = 0) -> list[DiffLine]:
    """The lines of a unified diff of one file, less its headers. The offsets are added to their numbers."""
    found: list[DiffLine] = []
    old = new = None
    for line in diff_lines(diff):
        if hunk := _HUNK.match(line):
            old, new = int(hunk[1]) + old_offset, int(hunk[2]) + new_offset
            found += [_GAP] if found else []
            if note := line.partition(" @@ ")[2]:
                found.append(DiffLine("remark", None, [Words(note)]))
        elif old is None or new is None:
            continue
        elif line.startswith("\\"):
            found.append(DiffLine("remark", None, [Words(line)]))
        else:
            kind = {"+": "added", "-": "removed"}.get(line[:1], "kept")
            found.append(DiffLine(kind, old if kind == "removed" else new, [Words(line[1:])]))
            old += kind != "added"
            new += kind != "removed"
    runs = groupby(found, key=lambda line: line.kind in ("kept", "gap"))
    return [line for same, run in runs for line in (run if same else _marked(list(run)))]


def _marked(run: list[DiffLine]) -> list[DiffLine]:
    """Words are matched across the lines, so that wrapping a paragraph anew marks none."""
    # Imported here: most runs revise nothing.
    from rapidfuzz.distance import Indel

    old, new = (
        _WORD.findall("\n".join(line.text for line in run if line.kind == kind))
        for kind in ("removed", "added")
    )
    steps = Indel.opcodes(*([word.replace("\n", " ") for word in side] for side in (old, new))).as_list()
    removed, added = [], []
    for number, (tag, old_start, old_end, new_start, new_end) in enumerate(steps):
        was, now = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        changed = tag != "equal" or (0 < number < len(steps) - 1 and len(was) < _CHANCE_MATCH)
        removed.append(Words(was, changed))
        added.append(Words(now, changed))
    sides = {"removed": _split(removed), "added": _split(added)}
    return [line._replace(words=next(sides[line.kind])) if line.kind in sides else line for line in run]


def _split(pieces: list[Words]) -> Iterator[list[Words]]:
    """Into lines."""
    line: list[Words] = []
    for changed, alike in groupby(pieces, key=lambda piece: piece.changed):
        for number, text in enumerate("".join(piece.text for piece in alike).split("\n")):
            if number:
                yield line
                line = []
            if text:
                line.append(Words(text, changed))
    yield line
