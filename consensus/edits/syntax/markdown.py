"""Finds Markdown's fenced blocks, the fences and comments that are not closed, and broken tables."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from consensus.edits.syntax.changes import Block, Outline

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARKER = re.compile(r"```|~~~")
# Outside a fence, nothing earlier bears on an unindented item or subheading, or line after an empty one.
_FRESH_START = re.compile(r"\n\n(?=\S)|\n(?=(?:[-*+]|\d{1,9}[.)]|#{2,6}) )")
# A MkDocs admonition or tab holds indented blocks, as a list item does.
_ADMONITION = re.compile(r"^([ \t>]*+)(?:!!!|\?\?\?\+?|===[+!]?) +(?=[\w\"])", re.MULTILINE)
_LANGUAGE = re.compile(r"[\s{.]*(?:code-block\}|code\})?\s*([\w+-]*)")
_COMMENT_MARK = re.compile(r"^ {0,3}<!--|-->", re.MULTILINE)
_TABLE_TOP = re.compile(r"^(.*+)\n(?=([-:| \t>]++)$)", re.MULTILINE)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_MAX_CACHED = 4000


class _Fence(NamedTuple):
    marker: str
    info: str
    text: str
    line: int
    nested: bool
    closed: bool


@lru_cache(maxsize=4)
def outline(text: str) -> Outline:
    faults, blocks = [], []
    for fence in _fences(_ADMONITION.sub(r"\1-   ", text) + "\n"):
        # A block that has lost its end is closed by the end of the next, and holds that one's start.
        lines = (line.lstrip(" \t>") for line in fence.text.split("\n"))
        if not fence.closed or any(line.startswith(fence.marker) for line in lines):
            start = fence.text.strip().partition("\n")[0][:60]
            faults.append(f"a code fence is left open at or before {start!r}; keep both of its ends")
        tag = _LANGUAGE.match(fence.info)
        blocks.append(Block(tag[1].lower() if tag else "", fence.text))
    marks = "".join(mark[-1] for mark in _COMMENT_MARK.findall(text))
    faults += ["a <!-- comment is left open"] * len(re.findall("-(?!>)", marks))
    in_code = Counter(fault for block in blocks for fault in _table_faults(block.text))
    faults += (Counter(_table_faults(text)) - in_code).elements()
    return Outline(tuple(faults), tuple(blocks))


def _table_faults(text: str) -> Iterator[str]:
    """Unless its first two rows have as many cells, a whole table is shown as one paragraph."""
    for top in _TABLE_TOP.finditer(text):
        header, dashes = (row.strip(" \t>") for row in top.groups())
        if "|" in dashes and "--" in dashes and _cells(header) != _cells(dashes):
            yield f"the table header {header[:60]!r} needs as many cells as the row of dashes under it"


def _cells(row: str) -> int:
    return len(_CELL_BORDER.split(row.removeprefix("|").removesuffix("|")))


def _fences(text: str) -> Iterator[_Fence]:
    """Only passages with a fence in them are parsed, and one that an edit left alone is in the cache."""
    start = reach = 0
    while start < len(text):
        boundary = _FRESH_START.search(text, reach)
        end = boundary.end() if boundary else len(text)
        passage = text[start:end]
        parse = _parse_cached if len(passage) < _MAX_CACHED else _parse
        found = parse(passage) if _MARKER.search(passage) else ()
        if boundary and found and not found[-1].closed and not found[-1].nested:
            # The boundary was inside this fence: read it again, up to where it may end.
            yield from found[:-1]
            start = end - len(passage.split("\n", found[-1].line)[-1])
            closing = re.compile(rf"^[ \t]*+{found[-1].marker}+[ \t]*$", re.MULTILINE).search(text, end)
            reach = closing.end() if closing else len(text)
        else:
            yield from found
            start = reach = end


def _parse(passage: str) -> tuple[_Fence, ...]:
    found = []
    for token in _parser().parse(passage):
        if token.type == "fence" and token.map:
            first, end = token.map
            closed = end - first == token.content.count("\n") + 2
            found.append(_Fence(token.markup, token.info, token.content, first, token.level > 0, closed))
    return tuple(found)


_parse_cached = lru_cache(maxsize=131_072)(_parse)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without indented code and HTML, a fence counts at any indent and inside <details>, as authors intend.
    return (
        MarkdownIt("zero", {"maxNesting": 40})
        .enable(["fence", "list", "blockquote", "heading", "hr"])
        .disable("inline")
    )
