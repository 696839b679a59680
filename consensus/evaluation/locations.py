"""Where a defect is in its document, and whether a revision went there."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from consensus.core.characters import unix_lines
from consensus.core.locate import Locator
from consensus.evaluation.labels import DefectAtLines, KnownDefect

_HEADING = re.compile(r"#{1,6} ")


class EditedLines(NamedTuple):
    touched: set[str]
    """The ids of the defects whose place was edited."""
    lines: int
    elsewhere: int


class Locations:
    def __init__(self, text: str) -> None:
        self._saved = text
        self._text = _canonical(text)
        self._locator = Locator(self._text)

    def spans(self, passage: str) -> list[range]:
        """At most two, whatever the passage's whitespace."""
        wanted = _canonical(passage).strip()
        return self._locator.spans(wanted)

    def of(self, defect: KnownDefect) -> list[range]:
        if isinstance(defect, DefectAtLines):
            lines, (first, last) = self._saved.split("\n"), defect.lines
            start = len(_canonical("\n".join([*lines[: first - 1], ""])))
            return [range(start, len(_canonical("\n".join(lines[:last]).rstrip())))]
        return [span for passage in defect.passages for span in self.spans(passage)]

    def edits(self, revised: str, defects: Sequence[KnownDefect]) -> EditedLines:
        """In lines replaced, removed or added. A line added beside a place is at that place."""
        old, new = self._text.split("\n"), _canonical(revised).split("\n")
        headings = [number for number, line in enumerate(old) if _HEADING.match(line)]
        places = {defect.id: self._lines(defect, [0, *headings, len(old)]) for defect in defects}
        hit = []
        for edit in Levenshtein.editops(old, new, score_hint=64):
            near = {edit.src_pos - 1, edit.src_pos} if edit.tag == "insert" else {edit.src_pos}
            hit.append({id for id, lines in places.items() if near & lines})
        return EditedLines(set().union(*hit), len(hit), hit.count(set()))

    def _lines(self, defect: KnownDefect, sections: list[int]) -> set[int]:
        """What is missing can be added anywhere in the section."""
        lines: set[int] = set()
        for span in self.of(defect):
            first, last = (self._text.count("\n", 0, offset) for offset in (span[0], span[-1]))
            if defect.omission:
                first = sections[bisect_right(sections, first) - 1]
                last = sections[bisect_right(sections, last)] - 1
            lines.update(range(first, last + 1))
        return lines


def overlap(some: Sequence[range], others: Sequence[range]) -> bool:
    return any(one.start < other.stop and other.start < one.stop for one in some for other in others)


def _canonical(text: str) -> str:
    return unicodedata.normalize("NFC", unix_lines(text))
