"""Finds a reviewer's quote in the text, whatever its whitespace, and follows it through revisions."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby, islice, takewhile

from consensus.core.artifact import Splice

_BLOCK = 512


class QuoteIndex:
    """Built once for a text, so that a loose quote costs a search and a walk through one block."""

    def __init__(self, text: str) -> None:
        self._text = text

    def holds(self, quote: str) -> bool:
        return any(self.lines_of(quote))

    def line_of(self, quote: str) -> int | None:
        """None if several lines have it. A claim is no guide: it often names the place that is right."""
        return _only(self.lines_of(quote))

    def lines_of(self, quote: str) -> Iterator[int]:
        """Exact matches, if there are any: whitespace can be all that tells two commands apart."""
        exact = quote.strip()
        if not exact:
            return iter(())
        if exact in self._text:
            lines = map(self._line_at, _starts(exact, self._text))
        else:
            lines = map(self._line_at_squeezed, _starts(_squeezed(quote), self._squeezed_text))
        return (line for line, _ in groupby(lines))

    def _line_at(self, found: int) -> int:
        block, offset = divmod(found, _BLOCK)
        return self._lines_before[block] + self._blocks[block].count("\n", 0, offset) + 1

    def _line_at_squeezed(self, found: int) -> int:
        block = bisect_right(self._characters_before, found) - 1
        remaining, line = found - self._characters_before[block], self._lines_before[block]
        for part in self._blocks[block].split("\n"):
            line += 1
            remaining -= len(_squeezed(part))
            if remaining < 0:
                break
        return line

    @cached_property
    def _blocks(self) -> list[str]:
        return [self._text[start : start + _BLOCK] for start in range(0, len(self._text), _BLOCK)]

    @cached_property
    def _squeezed_text(self) -> str:
        return "".join(map(_squeezed, self._blocks))

    @cached_property
    def _characters_before(self) -> list[int]:
        return [0, *accumulate(len(_squeezed(block)) for block in self._blocks)]

    @cached_property
    def _lines_before(self) -> list[int]:
        return [0, *accumulate(block.count("\n") for block in self._blocks)]


class QuoteTracker:
    """The versions of a text in order, with the edits that made each from the one before."""

    def __init__(self, texts: Sequence[str], revisions: Sequence[Sequence[Splice]]) -> None:
        self.indexes = [QuoteIndex(text) for text in texts]
        self._hunks = [list(_hunks(text, splices)) for text, splices in zip(texts, revisions, strict=False)]

    def lines(self, quote: str, read: int) -> list[int | None]:
        """The line in each version of the words that a reviewer quoted from version `read`."""
        lines: list[int | None] = [None] * len(self.indexes)
        lines[read] = self.indexes[read].line_of(quote)
        for new in range(read + 1, len(lines)):
            lines[new] = self._carried(quote, lines[new - 1], new - 1, new)
        for new in reversed(range(read)):
            lines[new] = self._carried(quote, lines[new + 1], new + 1, new)
        return lines

    def _carried(self, quote: str, line: int | None, old: int, new: int) -> int | None:
        before, after = self.indexes[old], self.indexes[new]
        if line is None:
            return None if before.holds(quote) else after.line_of(quote)
        hunks = self._hunks[old] if old < new else [(b, a) for a, b in self._hunks[new]]
        span = _moved(line, hunks)
        near = takewhile(lambda found: found < span.stop, after.lines_of(quote))
        in_place = _only(found for found in near if found in span)
        # Words that had no second copy are the same words, wherever an edit has moved them.
        return in_place or (before.line_of(quote) and after.line_of(quote))


def _hunks(text: str, splices: Sequence[Splice]) -> Iterator[tuple[range, range]]:
    """The lines that each edit touches, before and after."""
    last, position, growth = 1, 0, 0
    for start, end, replacement in splices:
        first = last + text.count("\n", position, start)
        last, position = first + text.count("\n", start, end), end
        new = range(first + growth, first + growth + replacement.count("\n") + 1)
        growth = new[-1] - last
        yield range(first, last + 1), new


def _moved(line: int, hunks: Sequence[tuple[range, range]]) -> range:
    """The lines that `line` may have become."""
    if touched := [new for old, new in hunks if line in old]:
        return range(touched[0].start, touched[-1].stop)
    growth = next((new.stop - old.stop for old, new in reversed(hunks) if old.stop <= line), 0)
    return range(line + growth, line + growth + 1)


def _starts(part: str, text: str) -> Iterator[int]:
    found = -1
    while (found := text.find(part, found + 1)) >= 0:
        yield found


def _only(lines: Iterator[int]) -> int | None:
    found = list(islice(lines, 2))
    return found[0] if len(found) == 1 else None


def _squeezed(text: str) -> str:
    return "".join(text.split())
