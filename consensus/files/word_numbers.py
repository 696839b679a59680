"""The numbers that Word shows before list items and headings. The file stores only the rules for them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_LEVELS = range(9)
_LARGEST = 32767
_LONGEST_LABEL = 255
_ROMAN = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40,
    "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1,
}  # fmt: skip


class Label(NamedTuple):
    depth: int
    text: str


@dataclass
class Styles:
    by_id: dict[str | None, "Element"]

    @classmethod
    def of(cls, root: "Element") -> "Styles":
        return cls({attribute(style, "styleId"): style for style in root.iterfind("{*}style")})

    def lineage(self, id: str | None) -> Iterator["Element"]:
        """The style, then those it is based on."""
        seen = set()
        while id is not None and id in self.by_id and id not in seen:
            seen.add(id)
            yield self.by_id[id]
            id = value(self.by_id[id], "basedOn")

    def inherited(self, id: str | None, path: str) -> str | None:
        return next((found for style in self.lineage(id) if (found := value(style, path))), None)


@dataclass
class _List:
    """A `w:num`. Those with one definition share their `counts`, which is how a list is continued."""

    levels: dict[int, "Element"]
    counts: dict[int, int]
    restarts: dict[int, int] = field(default_factory=dict)
    """By level, the number that this list's first item there is set to."""

    def start(self, depth: int) -> int:
        return _integer(value(self.levels.get(depth), "start"))

    def advance(self, depth: int) -> None:
        for above in range(depth):
            self.counts.setdefault(above, self.restarts.pop(above, self.start(above)))
        following = self.counts[depth] + 1 if depth in self.counts else self.start(depth)
        self.counts[depth] = self.restarts.pop(depth, following)
        for below in _LEVELS[depth + 1 :]:
            if depth < _integer(value(self.levels.get(below), "lvlRestart"), below):
                self.counts.pop(below, None)


class Numbering:
    """Give it each paragraph once, in the document's order."""

    def __init__(self, root: "Element", styles: Styles) -> None:
        self.approximate = False
        """Whether a number was given in digits, because its own format is not known here."""
        self._styles = styles
        definitions = {attribute(each, "abstractNumId"): each for each in root.iterfind("{*}abstractNum")}
        nums = {attribute(each, "numId"): each for each in root.iterfind("{*}num")}
        counts: dict[str | None, dict[int, int]] = {}
        self._lists: dict[str | None, _List] = {}
        for id, num in nums.items():
            key = value(num, "abstractNumId")
            if list_style := value(definitions.get(key), "numStyleLink"):
                key = value(nums.get(styles.inherited(list_style, "pPr/numPr/numId")), "abstractNumId")
            if key in definitions:
                self._lists[id] = _list(num, definitions[key], counts.setdefault(key, {}))

    def label(self, paragraph: "Element") -> Label | None:
        style = value(paragraph, "pPr/pStyle")
        id = value(paragraph, "pPr/numPr/numId") or self._styles.inherited(style, "pPr/numPr/numId")
        if id == "0" or not (items := self._lists.get(id)):
            return None
        depth = _integer(value(paragraph, "pPr/numPr/ilvl"), -1)
        if depth < 0:
            depth = self._depth_of(style, items)
        if (level := items.levels.get(depth)) is None:
            return None
        items.advance(depth)
        if value(level, "numFmt") == "bullet":
            return Label(depth, "-")
        pattern = (value(level, "lvlText") or "")[:_LONGEST_LABEL]
        legal = level.find("{*}isLgl") is not None and value(level, "isLgl") not in ("0", "false", "off")
        text = re.sub(r"%([1-9])", lambda found: self._number(items, int(found[1]) - 1, legal), pattern)
        return Label(depth, text[:_LONGEST_LABEL].strip())

    def _depth_of(self, style: str | None, items: _List) -> int:
        linked = {value(level, "pStyle"): depth for depth, level in items.levels.items()}
        for each in self._styles.lineage(style):
            if (id := attribute(each, "styleId")) in linked:
                return linked[id]
            if own := value(each, "pPr/numPr/ilvl"):
                return _integer(own)
        return 0

    def _number(self, items: _List, depth: int, legal: bool) -> str:
        number = items.counts.get(depth, items.start(depth))
        level = items.levels.get(depth)
        format = value(level, "numFmt") or value(level, "AlternateContent/Choice/numFmt") or "decimal"
        text = formatted(number, "decimal" if legal and format != "decimalZero" else format)
        self.approximate |= text is None
        return str(number) if text is None else text


def formatted(number: int, format: str) -> str | None:
    if format in ("upperLetter", "upperRoman"):
        return (formatted(number, format.replace("upper", "lower")) or "").upper() or None
    if format == "lowerLetter" and 0 < number <= _LARGEST:
        # After z come aa and bb, not aa and ab.
        rounds, letter = divmod(number - 1, 26)
        return chr(ord("a") + letter) * (rounds + 1)
    if format == "lowerRoman" and 0 < number <= _LARGEST:
        text = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
        return text
    return {"decimal": str(number), "decimalZero": f"{number:02}", "none": "", "bullet": ""}.get(format)


def attribute(element: "Element", name: str) -> str | None:
    """In the element's own namespace, since Word's strict format has another than its usual one."""
    found: str | None = element.get(str(element.tag).partition("}")[0] + "}" + name)
    return found


def value(element: "Element | None", path: str) -> str | None:
    found = None if element is None else element.find("{*}" + path.replace("/", "/{*}"))
    return None if found is None else attribute(found, "val")


def _list(num: "Element", definition: "Element", counts: dict[int, int]) -> _List:
    levels = [*definition.iterfind("{*}lvl"), *num.iterfind("{*}lvlOverride/{*}lvl")]
    by_depth = {depth: each for each in levels if (depth := _integer(attribute(each, "ilvl"))) in _LEVELS}
    restarts = {
        _integer(attribute(override, "ilvl")): _integer(start)
        for override in num.iterfind("{*}lvlOverride")
        if (start := value(override, "startOverride"))
    }
    return _List(by_depth, counts, restarts)


def _integer(text: str | None, default: int = 0) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,9}", text) else default
