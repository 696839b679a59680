"""Which lines of a file an include takes."""

import re
from collections.abc import Sequence

from consensus.evidence.includes import Include

_SECTION = re.compile(r"-8<-++[ \t]++\[[ \t]*+(start|end)[ \t]*+:[ \t]*+([\w-]++)[ \t]*+\]")
_TAG = re.compile(r"\b(tag|end)::([^\s\[]{1,200}+)\[\]")
_ASCIIDOC_CHOICE = re.compile(r"""\b(lines|tags?)=(?:"([^"]*+)"|([^,]*+))""")
_RST_OPTION = re.compile(r"^:([\w-]++): *+(.*)", re.MULTILINE)


def chosen_lines(include: Include, lines: Sequence[str]) -> Sequence[int]:
    """Indexes into `lines`. All of them, if the choice is not understood."""
    choose = {"snippet": _snippet, "asciidoc": _asciidoc, "rst": _rst}.get(include.syntax)
    try:
        chosen = choose(include.part, lines) if choose and include.part else None
    except ValueError:
        chosen = None
    return range(len(lines)) if chosen is None else chosen


def _snippet(part: str, lines: Sequence[str]) -> list[int]:
    if part[0].isalpha():
        return _between(_SECTION, {part}, lines)
    chosen: list[int] = []
    for span in part.split(","):
        first, _, last = span.partition(":")
        start = int(first or 0)
        chosen += range(len(lines))[start - (start > 0) : int(last) if last else None]
    return chosen


def _asciidoc(part: str, lines: Sequence[str]) -> list[int] | None:
    found = _ASCIIDOC_CHOICE.search(part)
    if not found:
        return None
    items = [item.strip() for item in re.split("[;,]", found[2] or found[3] or "")]
    if found[1] == "lines":
        return _spans([item.removesuffix("-1") for item in items], "..", len(lines))
    return None if {"!", "*"} & set("".join(items)) else _between(_TAG, set(items), lines)


def _rst(part: str, lines: Sequence[str]) -> Sequence[int]:
    options = dict(_RST_OPTION.findall(part))
    start, end = (int(options[key]) if key in options else None for key in ("start-line", "end-line"))
    chosen = range(len(lines))[start:end]
    for key in ("start-after", "start-at", "end-before", "end-at"):
        if mark := options.get(key):
            at = next((place for place, index in enumerate(chosen) if mark in lines[index]), None)
            if at is None:
                return []
            at += key in ("start-after", "end-at")
            chosen = chosen[at:] if key.startswith("start") else chosen[:at]
    if "lines" in options:
        return [chosen[place] for place in _spans(options["lines"].split(","), "-", len(chosen))]
    return chosen


def _spans(spans: Sequence[str], dash: str, count: int) -> list[int]:
    chosen: set[int] = set()
    for span in spans:
        first, ranged, last = span.strip().partition(dash)
        end = int(last or count) if ranged else int(first)
        chosen.update(range(count)[max(int(first or 1) - 1, 0) : end])
    return sorted(chosen)


def _between(marker: re.Pattern[str], names: set[str], lines: Sequence[str]) -> list[int]:
    chosen, inside = [], set[str]()
    for index, line in enumerate(lines):
        found = marker.search(line)
        if not found:
            chosen += [index] * bool(inside)
        elif found[1] == "end":
            inside.discard(found[2])
        elif found[2] in names:
            inside.add(found[2])
    return chosen
