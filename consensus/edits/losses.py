"""Refuses the loss of a heading, most of a section, a label or a masked value that no objection is about."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from consensus.core.artifact import PLACEHOLDER, Splice, apply_splices
from consensus.core.locate import Locator
from consensus.edits.errors import EditError, excerpt
from consensus.edits.sections import Markup, Section, changed_sections

SHORT_PASSAGE = 200
_MOST_PLACES = 20
_ITEM_REACH = 2000

_ORDINAL = re.compile(r"^(\S+ (?:[^\W\d]+ )?)\d+(?:\.\d+)*(?=[.:)]? \S)")
_BULLET = r"[ \t]*+(?:[-*+.]++|#\.|\d++[.)])[ \t]"
_ITEM_EDGE = re.compile(rf"^(?={_BULLET}|[ \t]*+(?:$|[|#=]|```|~~~|---|\.\.\.\.))", re.MULTILINE)
_LEADING_BULLET = re.compile(rf"^{_BULLET}")
_TASK = re.compile(rf"(?:{_BULLET})?\W*(?:\[[ xX]\]|TODO|FIXME|TBD)")
_WORD = re.compile(r"\w+")
_ID = r"[A-Z]{1,10}+(?:[-_][A-Z]{1,10}+){0,2}[-_]?\d++(?:[.-]\d++)*+[a-z]?(?!\w)"
_IDS = re.compile(rf"(?<![\w-]){_ID}")
_DEFINED_ID = re.compile(rf"^(?:[^\w\n]|\d++[.)]|[xX]\]|_){{0,16}}+({_ID})", re.MULTILINE)
# Names of standards and products have the form of an id.
_NOT_AN_ID = re.compile(
    r"(?:SHA|MD|UTF|AES|RSA|TLS|SSL|HTTP|ISO|RFC|UTC|GMT|SECRET|HIDDEN)[-_]?\d|(?:S3|EC2)$"
)
_ANCHOR = re.compile(
    r"^\.\. _([^:\n]{1,100}):$|^\[\[([\w.:-]{1,100})(?:,[^\]\n]{0,200})?\]\]|[\[{]#([\w:-]{1,100})[\]}]"
    r"|<a (?:id|name)=\"([^\"\n]{1,100})\"|^\[(\^[\w-]{1,100})\]:",
    re.MULTILINE,
)


class ObjectionText(NamedTuple):
    """What an accepted objection says."""

    quote: str
    claim: str = ""


class Losses:
    """What `splices` take out of `text`, beside what the objections are about."""

    def __init__(
        self, text: str, splices: Sequence[Splice], complaints: Sequence[ObjectionText], markup: Markup
    ) -> None:
        self._text, self._splices, self._complaints = text, splices, complaints
        self._revised = apply_splices(text, splices)
        self._old, self._new = changed_sections(text, self._revised, markup)

    def check_masked_values(self) -> None:
        before, after = (Counter(PLACEHOLDER.findall(text)) for text in (self._text, self._revised))
        for placeholder in before - after:
            if not self._is_objected_to(placeholder[2:].partition(":")[0]):
                raise EditError(f"the edits drop {placeholder}, which no objection is about; keep it")

    def check_labels(self) -> None:
        before, after = _joined(self._text, self._old), _joined(self._revised, self._new)
        fewer = Counter(_IDS.findall(before)) - Counter(_IDS.findall(after))
        # A reference that stays does not make up for the line that defines an id.
        undefined = set(_DEFINED_ID.findall(before)) - set(_DEFINED_ID.findall(after))
        remaining = set(_IDS.findall(self._revised)) if fewer else set()
        ids = [id for id in fewer if id in undefined or (id not in remaining and not id.isalnum())]
        anchors = Counter(_anchors(before)) - Counter(_anchors(after))
        for label in [*(id for id in ids if not _NOT_AN_ID.match(id)), *anchors]:
            if not self._is_objected_to(label):
                raise EditError(f"the edits lose the label {label}, which no objection is about; keep it")

    def check_headings(self) -> None:
        for was, now in self._pairs:
            if now is not None or not was.heading or 1 in self._quoted[was.start : was.body]:
                continue
            # A heading may go with the last of its text.
            body = self._text[was.body : was.end]
            emptied = body.strip() and not self._unobjected(was).strip() and self._is_deleted(was)
            if not emptied:
                raise EditError(f"the edits lose the heading {excerpt(was.heading)}; keep it as it is")

    def check_sections(self) -> None:
        arrived = _lines(_joined(self._revised, self._new)) - _lines(_joined(self._text, self._old))
        for was, paired in self._pairs:
            body = self._text[was.body : was.end]
            if paired == body or self._is_named(was):
                continue
            now = paired if paired is not None else self._under_other_heading(was)
            old, new = _lines(body), _lines(now)
            # Text is not lost if an objection is about it, or if it has moved to another section.
            unasked = (_lines(self._unobjected(was)) - new) - ((old - new) & arrived)
            size, lost = _line_size(old), _line_size(unasked)
            shrunk = min(lost, size - _line_size(new)) * 2 > size
            words = Counter(_WORD.findall("\n".join(unasked.elements()))) - Counter(_WORD.findall(now))
            overwritten = lost > SHORT_PASSAGE and words.total() * 3 > len(_WORD.findall(body)) * 2
            if shrunk or overwritten:
                name = excerpt(was.heading) if was.heading else "at the top"
                raise EditError(
                    f"the edits remove over half of the section {name}, which no objection is about; keep it"
                )

    @cached_property
    def _pairs(self) -> list[tuple[Section, str | None]]:
        """Each changed section with its new text. Text under a new heading counts for the section above."""
        known = {_title(section) for section in self._old}
        bodies: dict[str, list[list[str]]] = {}
        current: list[str] = []
        for section in self._new:
            if _title(section) in known:
                current = []
                bodies.setdefault(_title(section), []).append(current)
            current.append(self._revised[section.body : section.end])
        spare = Counter(map(_title, self._new)) - Counter(map(_title, self._old))
        missing = Counter(map(_title, self._old)) - Counter(map(_title, self._new))
        pairs: list[tuple[Section, str | None]] = []
        for section in self._old:
            title = _title(section)
            namesakes = bodies.get(title, [])
            if missing[title] and (not namesakes or self._is_deleted(section)):
                missing[title] -= 1
                pairs.append((section, None))
            elif spare[title]:
                # Nothing tells which namesake is new, so the largest is compared.
                pairs.append((section, max(map("".join, namesakes), key=len)))
            else:
                pairs.append((section, "".join(namesakes.pop(0)) if namesakes else None))
        return pairs

    @cached_property
    def _quotes(self) -> list[range]:
        """A quote of another version is looked up line by line."""
        locator = Locator(self._text)
        spans = []
        for quote in {complaint.quote.strip() for complaint in self._complaints}:
            lines = (line.strip() for line in quote.split("\n") if len(line.split()) > 1)
            spans += locator.spans(quote, _MOST_PLACES) or [
                s for line in lines for s in locator.spans(line, 1)
            ]
        return spans

    @cached_property
    def _quoted(self) -> bytearray:
        return _marked(len(self._text), self._quotes)

    @cached_property
    def _objected(self) -> bytearray:
        return _marked(len(self._text), self._items)

    @cached_property
    def _items(self) -> list[range]:
        """A quote stands for its list item or paragraph, unless it is a small part of a long one."""
        items = []
        for quote in self._quotes:
            reach = max(quote.start - _ITEM_REACH, 0)
            line_end = self._text.find("\n", quote.start) % (len(self._text) + 1)
            above = (edge.start() for edge in _ITEM_EDGE.finditer(self._text, reach, line_end))
            start = max((at for at in above if at <= quote.start), default=reach)
            below = _ITEM_EDGE.search(self._text, quote.stop)
            item = range(start, below.start() if below else len(self._text))
            is_task = _TASK.match(self._text[item.start : item.start + 80])
            items.append(item if is_task or len(item) <= max(SHORT_PASSAGE, 4 * len(quote)) else quote)
        return items

    def _under_other_heading(self, section: Section) -> str:
        """What the edits leave of the text of a section whose heading is gone."""
        inside = [
            Splice(max(start - section.body, 0), end - section.body, new)
            for start, end, new in self._splices
            if start < section.end and section.body < end
        ]
        return apply_splices(self._text[section.body : section.end], inside)

    def _unobjected(self, section: Section) -> str:
        span = slice(section.body, section.end)
        if 1 not in self._objected[span]:
            return self._text[span]
        marked = zip(self._text[span], self._objected[span], strict=True)
        return "".join(character for character, mark in marked if not mark or character == "\n")

    def _is_named(self, section: Section) -> bool:
        """An objection that quotes only a heading is about its section."""
        title = section.heading.partition(" ")[2]
        return bool(title) and any(
            section.start <= quote.start
            and quote.stop <= section.body
            and title in " ".join(self._text[quote.start : quote.stop].split())
            for quote in self._quotes
        )

    def _is_deleted(self, section: Section) -> bool:
        size = _size(self._text[section.start : section.end])
        touching = (s for s in self._splices if s.start < section.end and section.start < s.end)
        return sum(_size(self._text[s.start : s.end]) for s in touching if not s.text.strip()) >= size

    def _is_objected_to(self, name: str) -> bool:
        return bool(re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_]|\.\d)", self._said))

    @cached_property
    def _said(self) -> str:
        """The objections' own words, and the passages that they are about which go as a whole."""
        said = [text for complaint in self._complaints for text in complaint]
        # The anchor of a section stands above its heading.
        gone = [s for s, now in self._pairs if now is None and self._is_deleted(s)]
        for splice in self._splices:
            if not splice.text.strip():
                items = (i for i in self._items if i.start < splice.end and splice.start < i.stop)
                said += [self._text[item.start : item.stop] for item in items if self._covers(splice, item)]
                said += [
                    self._text[max(splice.start - 8, 0) : section.end]
                    for section in gone
                    if splice.start < section.body and section.start < splice.end and self._is_named(section)
                ]
        return "\n".join(said)

    def _covers(self, splice: Splice, item: range) -> bool:
        return _size(self._text[splice.start : splice.end]) >= _size(self._text[item.start : item.stop])


def _marked(length: int, spans: Sequence[range]) -> bytearray:
    marks = bytearray(length)
    for span in spans:
        marks[span.start : span.stop] = b"\1" * len(span)
    return marks


def _joined(text: str, sections: Sequence[Section]) -> str:
    return "\n".join(text[section.start : section.end] for section in sections)


def _anchors(text: str) -> Iterator[str]:
    return map("".join, _ANCHOR.findall(text))


def _lines(text: str) -> Counter[str]:
    """Without their bullets and numbers, which change when a step moves."""
    return Counter(_LEADING_BULLET.sub("", line).strip() for line in text.split("\n"))


def _size(text: str) -> int:
    return len("".join(text.split()))


def _line_size(lines: Counter[str]) -> int:
    return _size("".join(lines.elements()))


def _title(section: Section) -> str:
    """Without its number: putting in a step renumbers the later ones, and loses none."""
    return _ORDINAL.sub(r"\g<1>0", section.heading)
