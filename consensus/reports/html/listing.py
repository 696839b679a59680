"""The document as numbered lines, with each defect at the words that it quotes."""

from itertools import pairwise
from typing import NamedTuple

from consensus.core.locate import Locator
from consensus.core.result import Result
from consensus.reports.html.defects import DefectView

_CONTEXT = 2
_LINES_OF_A_QUOTE = 40


class Piece(NamedTuple):
    """Part of a line."""

    text: str
    quoted: bool
    starts: list[DefectView]
    """The defects whose quote starts here."""


class LineGroup(NamedTuple):
    """Consecutive lines. The defects are on the first, which `pieces` spells out."""

    start: int
    lines: list[str]
    entries: list[DefectView]
    pieces: list[Piece]


class Listing(NamedTuple):
    submitted: list[LineGroup]
    revision: list[LineGroup]
    """Excerpts of the final text, for quotes that the submitted text does not have."""

    @property
    def ids(self) -> set[str]:
        """Of the defects that have a line to link to."""
        return {entry.id for passage in (*self.submitted, *self.revision) for entry in passage.entries}


def listing(result: Result, entries: list[DefectView]) -> Listing:
    submitted, final = _lines(result.texts.submitted), _lines(result.texts.final)
    in_submitted: dict[int, list[DefectView]] = {}
    in_final: dict[int, list[DefectView]] = {}
    for entry in entries:
        if entry.located.line_in_revision:
            line, marks = entry.located.final_line, in_final
        else:
            line, marks = entry.located.line, in_submitted
        if line:
            marks.setdefault(line, []).append(entry)
    near = {line + step for line in in_final for step in range(-_CONTEXT, _CONTEXT + 1)}
    return Listing(_passages(submitted, in_submitted), _passages(final, in_final, only=near))


def _lines(text: str) -> list[str]:
    # Not splitlines: line numbers count line feeds only.
    return text.removesuffix("\n").split("\n") if text else []


def _passages(
    lines: list[str], marks: dict[int, list[DefectView]], only: set[int] | None = None
) -> list[LineGroup]:
    passages: list[LineGroup] = []
    following = 0
    for number, text in enumerate(lines, 1):
        if only is None or number in only:
            if here := marks.get(number):
                pieces = _pieces(lines[number - 1 : number + _LINES_OF_A_QUOTE], here)
                passages.append(LineGroup(number, [], here, pieces))
            elif number != following:
                passages.append(LineGroup(number, [], [], []))
            passages[-1].lines.append(text)
            following = number + 1
    return passages


def _pieces(lines: list[str], entries: list[DefectView]) -> list[Piece]:
    """The first line, cut where a quote starts or ends. A line can be a paragraph, taller than a screen."""
    line, locator = lines[0], Locator("\n".join(lines))
    spans = []
    for entry in entries:
        quote = entry.located.quote.strip()
        places = locator.spans(quote)
        on_line = ((place.start, min(place.stop, len(line))) for place in places if place.start < len(line))
        spans.append(next(on_line, (0, 0)))
    cuts = sorted({0, *(cut for span in spans for cut in span if cut < len(line))})
    return [
        Piece(
            line[start:end],
            quoted=any(first <= start < last for first, last in spans),
            starts=[entry for entry, (first, _) in zip(entries, spans, strict=True) if first == start],
        )
        for start, end in pairwise([*cuts, len(line)])
    ]
