"""Finds the one place that an edit means. Its replacement is never repaired: a guess can change a command."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from consensus.core.artifact import Splice
from consensus.core.locate import Locator, shared_length, splits_word
from consensus.edits.errors import EditError, excerpt
from consensus.edits.sections import Markup, scan

_MOST_MATCHES = 200
_GAP = re.compile(r"(\s+)")
_STARTS_BLOCK = re.compile(r"[-*+.]+$|[\w-]+:$|\w[.)]$|\d+[.)]$|[#|>=:$]|```|~~~|---|\^\^\^")


class Placer:
    def __init__(self, text: str, markup: Markup) -> None:
        self._text, self._markup, self._locator = text, markup, Locator(text)

    def splice(self, find: str, replacement: str) -> Splice:
        if not find.strip():
            raise EditError(
                "an edit has an empty `find`; to add text, find a line and repeat it in `replace`"
            )
        if place := self._only(self._locator.exact(find), find):
            splice = Splice(place.start, place.stop, replacement)
        elif place := self._only(self._locator.loose(find), find):
            self._check_whitespace(place, find, replacement)
            splice = self._with_margins(place, find, replacement)
        elif self._locator.spans(find, 1):
            raise EditError(f"{excerpt(find)} starts or ends inside a word or number; take in all of it")
        else:
            raise EditError(f"{excerpt(find)} is not in the document; copy `find` exactly")
        self._check_line_breaks(splice)
        return splice

    def _only(self, matches: Iterator[range], find: str) -> range | None:
        found = list(islice(matches, _MOST_MATCHES))
        whole = [
            m for m in found if not (splits_word(self._text, m.start) or splits_word(self._text, m.stop))
        ]
        if len(whole) > 1 or len(found) == _MOST_MATCHES:
            raise EditError(f"{excerpt(find)} occurs more than once; include more of the text around it")
        return whole[0] if whole else None

    def _with_margins(self, place: range, find: str, replacement: str) -> Splice:
        """Whitespace around both `find` and the replacement is only context, which the text need not have."""
        start, end = place.start, place.stop
        leading, trailing = _margins(find)
        if self._text.endswith(leading, 0, start):
            start -= len(leading)
        else:
            replacement = replacement[shared_length(leading, replacement) :]
        if self._text.startswith(trailing, end):
            end += len(trailing)
        else:
            replacement = replacement[: len(replacement) - shared_length(trailing[::-1], replacement[::-1])]
        return Splice(start, end, replacement)

    def _check_whitespace(self, place: range, find: str, replacement: str) -> None:
        """A reviser that joined lines or lost indentation in `find` did the same in its replacement."""
        actual = self._text[place.start : place.stop]
        sent, real, new = (_GAP.split(text.strip()) for text in (find, actual, replacement))
        gaps = range(1, len(new), 2)
        copied = {(new[at - 1], _shape(new[at]), "") for at in gaps}
        copied |= {("", _shape(new[at]), new[at + 1]) for at in gaps}
        slips = [
            at
            for at in range(1, len(sent), 2)
            if (shape := _shape(sent[at])) != _shape(real[at])
            and not copied.isdisjoint({(sent[at - 1], shape, ""), ("", shape, sent[at + 1])})
        ]
        misindented = "\n" in replacement.strip() and not self._text.endswith(
            _margins(find)[0].rpartition("\n")[2], 0, place.start
        )
        if not slips and not misindented:
            return
        line = self._text[self._text.rfind("\n", 0, place.start) + 1 : place.stop]
        rewraps_prose = (
            not self._is_code(place)
            and not line.startswith(("#", "=", "|"))
            and all(_is_wrap(*real[at - 1 : at + 2]) for at in slips)
        )
        if not rewraps_prose:
            raise EditError(
                f"{excerpt(find)} has other line breaks or indentation than the document, which has "
                f"{excerpt(actual)}; keep the document's in `find` and `replace`"
            )

    def _check_line_breaks(self, splice: Splice) -> None:
        old, new = self._text[splice.start : splice.end], splice.text
        (leading, trailing), (before, after) = _margins(old), _margins(new)
        joins_previous = "\n" in leading and not before and splice.start > 0
        joins_next = "\n" in trailing and not after and splice.end < len(self._text)
        if not joins_previous and not joins_next:
            return
        if not new:
            left = self._text[self._text.rfind("\n", 0, splice.start) + 1 : splice.start].split()
            right = self._text[splice.end :].partition("\n")[0].split()
            if not left or not right:
                return
            is_code = self._is_code(range(splice.start, splice.end))
            if not is_code and _is_wrap(left[-1], leading + trailing, right[0]):
                return
        raise EditError(
            f"the edit of {excerpt(old)} drops the line break at its edge; keep that in `replace`"
        )

    def _is_code(self, place: range) -> bool:
        return any(code.start < place.stop and place.start + 1 < code.stop for code in self._code)

    @cached_property
    def _code(self) -> list[range]:
        return scan(self._text, self._markup).code


def _is_wrap(before: str, gap: str, after: str) -> bool:
    """Whether a gap between two words of prose means the same as one space."""
    return gap.count("\n") < 2 and not before.endswith("\\") and not _STARTS_BLOCK.match(after)


def _margins(text: str) -> tuple[str, str]:
    return text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]


def _shape(gap: str) -> tuple[int, str]:
    """Its line breaks, and the indentation after them."""
    return gap.count("\n"), gap.rpartition("\n")[2] if "\n" in gap else ""
