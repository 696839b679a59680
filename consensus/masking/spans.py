"""Places in a text, and the search for values that are already known."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

_WORD = re.compile(r"[^\W_]+")
_SEARCHED_ONE_BY_ONE = 100
_UNMISTAKABLE = 8


class Span(NamedTuple):
    start: int
    end: int
    kind: str


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order. Spans that overlap become one, so that no part of either is left out."""
    result: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not result or span.start >= result[-1].end:
            result.append(span)
        elif span.end > result[-1].end:
            result[-1] = result[-1]._replace(end=span.end)
    return result


def occurrences(text: str, kinds: Mapping[str, str]) -> Iterator[Span]:
    """Of each value in `kinds`. A short or alphabetic one counts only where it is not part of a word."""
    search = _one_by_one if len(kinds) <= _SEARCHED_ONE_BY_ONE else _by_word
    for start, value in search(text, kinds):
        end = start + len(value)
        in_word = text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
        if not in_word or (len(value) >= _UNMISTAKABLE and not value.isalpha()):
            yield Span(start, end, kinds[value])


def _one_by_one(text: str, values: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    for value in values:
        start = text.find(value)
        while start >= 0:
            yield start, value
            start = text.find(value, start + len(value))


def _by_word(text: str, values: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    """One pass for any number of values: each is looked up by its longest word."""
    shapes: dict[str, set[tuple[int, int]]] = {}
    for value in values:
        word = value if value.isalnum() else max(_WORD.findall(value), key=len, default="")
        shapes.setdefault(word, set()).add((value.find(word), len(value)))
    for found in _WORD.finditer(text):
        for offset, length in shapes.get(found[0], ()):
            start = found.start() - offset
            if start >= 0 and (value := text[start : start + length]) in values:
                yield start, value
