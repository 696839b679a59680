"""Finds AsciiDoc's delimited blocks, and those that are not closed. Python has no well-kept parser for it."""

import re
from functools import lru_cache

from consensus.edits.syntax.changes import Block, Outline

_VERBATIM = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|```(?!`)([\w+-]*).*")
_COMPOUND = re.compile(r"={4,}|\*{4,}|_{4,}|--|[|,:!]={3,}")
_SOURCE = re.compile(r"\[(?:source[^,\]]*)?, *\"?([\w+-]+).*\]")
_BLOCK_STYLE = re.compile(r"\[(?:source\b.*|,.+|listing|literal|NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]")
_NOT_CODE = re.compile(r"^(?:include|ifn?def|ifeval|endif)::.*|(?:<(?:\d+|\.)> ?){1,9}$", re.MULTILINE)


@lru_cache(maxsize=4)
def outline(text: str) -> Outline:
    lines = [line.rstrip() for line in text.split("\n")]
    faults, blocks = [], []
    opened: dict[str, int] = {}
    verbatim = language = ""
    start = 0

    def left_open(at: int) -> str:
        first = "".join(lines[at + 1 : at + 2])[:60]
        return f"a {lines[at][:10]} block is left open at or before {first!r}; keep both of its delimiters"

    for number, line in enumerate(lines):
        # A line under a block's style was meant to open that block, so the earlier one has lost its end.
        if verbatim:
            if line == verbatim:
                if _BLOCK_STYLE.fullmatch(lines[number - 1]):
                    faults.append(left_open(start))
                blocks.append(Block(language, _NOT_CODE.sub("", "\n".join(lines[start + 1 : number]))))
                verbatim = language = ""
        elif line in opened:
            if _BLOCK_STYLE.fullmatch(lines[number - 1]):
                faults.append(left_open(opened[line]))
            while (inner := opened.popitem())[0] != line:
                faults.append(left_open(inner[1]))
        elif _is_underline(lines, number):
            continue
        elif found := _VERBATIM.fullmatch(line):
            verbatim, start = line if found[1] is None else "```", number
            language = (found[1] or language).lower()
        elif _COMPOUND.fullmatch(line):
            opened[line] = number
        elif found := _SOURCE.fullmatch(line):
            language = found[1]
        elif line and not line.startswith((".", "[")):
            language = ""
    faults += map(left_open, [*opened.values(), *([start] if verbatim else [])])
    return Outline(tuple(faults), tuple(blocks))


def _is_underline(lines: list[str], number: int) -> bool:
    """Of a title in the older, two-line style."""
    line, title = lines[number], lines[number - 1] if number else ""
    return (
        line.startswith(("--", "==", "++"))
        and len(set(line)) == 1
        and title[:1].isalnum()
        and abs(len(title) - len(line)) <= 1
        and (number < 2 or lines[number - 2][:1] in ("", "["))
    )
