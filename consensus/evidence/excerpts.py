"""Fits a document's siblings into a prompt: each whole, or else its most related sections."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from consensus.core.quotes import QuoteIndex
from consensus.core.siblings import Excerpt, Sibling
from consensus.evidence.related import terms_of

_SECTION = 1500
_HEADING = re.compile(r"[#=]{1,6} \S")


def fitted(
    text: str, others: Mapping[str, str], room: int, quotes: Sequence[str] = ()
) -> tuple[Sibling, ...]:
    """`room` is in characters, and what a short sibling leaves goes to the longer ones.

    A section that has one of the `quotes` is taken first.
    """
    terms, siblings = terms_of(text), {}
    for done, (path, other) in enumerate(sorted(others.items(), key=lambda each: len(each[1]))):
        share = room // (len(others) - done)
        if len(other) <= share:
            siblings[path] = Sibling.of(path, other)
        else:
            siblings[path] = Sibling(path=path, excerpts=_closest(terms, other, share, quotes), whole=False)
        room -= sum(len(each.text) for each in siblings[path].excerpts)
    return tuple(siblings[path] for path in others)


def _closest(terms: Counter[str], text: str, room: int, quotes: Sequence[str]) -> tuple[Excerpt, ...]:
    sections = list(_sections(text, max(min(_SECTION, room // 2), 1)))
    theirs = [terms_of(section.text) for section in sections]
    spread = Counter(term for each in theirs for term in each)

    def closeness(n: int) -> tuple[bool, float]:
        shared = (term for term in theirs[n] if term in terms)
        weight = sum((1 + math.log(terms[t])) * math.log(1 + len(sections) / spread[t]) for t in shared)
        return any(map(QuoteIndex(sections[n].text).holds, quotes)), weight / math.sqrt(len(theirs[n]) + 10)

    taken = set()
    for n in sorted(range(len(sections)), key=closeness, reverse=True):
        if len(sections[n].text) <= room:
            taken.add(n)
            room -= len(sections[n].text)
    joined: list[Excerpt] = []
    for n in sorted(taken):
        before = joined.pop() if n - 1 in taken else Excerpt(line=sections[n].line, text="")
        joined.append(Excerpt(line=before.line, text=before.text + sections[n].text))
    return tuple(joined)


def _sections(text: str, size: int) -> Iterator[Excerpt]:
    """At most `size` characters each. They end before a heading or at a blank line where they can."""
    start, held = 1, ""
    for number, line in enumerate(text.split("\n"), 1):
        whole = line + "\n"
        for piece in (whole[at : at + size] for at in range(0, len(whole), size)):
            at_heading = len(held) > size // 8 and _HEADING.match(piece)
            at_gap = len(held) > size // 2 and held.endswith("\n\n")
            if at_heading or at_gap or len(held) + len(piece) > size:
                yield Excerpt(line=start, text=held)
                start, held = number, ""
            held += piece
    yield Excerpt(line=start, text=held)
