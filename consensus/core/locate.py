"""Finds a passage in a text, whatever a model did to its whitespace."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice

_GAP = re.compile(r"(\s+)")
# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese.
_WITHOUT_SPACES = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_JOINS_WORDS = "-_'\u2019"
_JOINS_DIGITS = ".,"


class Locator:
    """Built once for a text. It uses plain searches: a pattern is quadratic on repetitive text."""

    def __init__(self, text: str) -> None:
        self.text = text

    def spans(self, passage: str, most: int = 2) -> list[range]:
        """Exact matches hide loose ones."""
        return list(islice(self.exact(passage), most)) or list(islice(self.loose(passage), most))

    def exact(self, passage: str) -> Iterator[range]:
        return (range(at, at + len(passage)) for at in _occurrences(self.text, passage))

    def loose(self, passage: str) -> Iterator[range]:
        """From the passage's first word to its last, with any whitespace between them."""
        wanted = " ".join(passage.split())
        for at in _occurrences(self._collapsed, wanted):
            yield range(self._offset(at), self._offset(at + len(wanted) - 1) + 1)

    def _offset(self, collapsed: int) -> int:
        in_collapsed, in_text = self._starts
        token = bisect_right(in_collapsed, collapsed) - 1
        return in_text[token] + collapsed - in_collapsed[token]

    @cached_property
    def _tokens(self) -> list[str]:
        """Words at the even places, whitespace at the odd ones."""
        return _GAP.split(self.text)

    @cached_property
    def _collapsed(self) -> str:
        return " ".join(self._tokens[::2])

    @cached_property
    def _starts(self) -> tuple[list[int], list[int]]:
        in_collapsed = accumulate((len(word) + 1 for word in self._tokens[::2]), initial=0)
        return list(in_collapsed), list(accumulate(map(len, self._tokens), initial=0))[::2]


def splits_word(text: str, at: int) -> bool:
    """Whether `at` is inside a word or a number, such as `db-old`, `can't` or `0.5`."""
    far_left, left, right, far_right = (text[n : n + 1] if n >= 0 else "" for n in range(at - 2, at + 2))
    return (
        (_in_word(left) and _in_word(right))
        or _joined(far_left, left, right)
        or _joined(left, right, far_right)
    )


def shared_length(one: str, other: str) -> int:
    """Of the start that both have."""
    differences = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def shared_ends(one: str, other: str) -> tuple[int, int]:
    head = shared_length(one, other)
    return head, shared_length(one[head:][::-1], other[head:][::-1])


def _occurrences(text: str, wanted: str) -> Iterator[int]:
    at = -1
    while wanted and (at := text.find(wanted, at + 1)) >= 0:
        yield at


def _in_word(character: str) -> bool:
    if not character or _WITHOUT_SPACES.match(character):
        return character.isdigit()
    return unicodedata.category(character)[0] in "LMN"


def _joined(left: str, middle: str, right: str) -> bool:
    if left.isdigit() and right.isdigit() and middle in _JOINS_DIGITS:
        return True
    return _in_word(left) and _in_word(right) and middle in _JOINS_WORDS
