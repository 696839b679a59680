"""The sections of a Markdown, reST or AsciiDoc document.

Parsers take seconds on a document at the size limit. So a quick scan cuts it where a heading seems to
start, and a parser reads only the pieces that differ between two versions.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

Markup = Literal["markdown", "rst", "asciidoc", "code"]

_NAMES: dict[Markup, str] = {
    "rst": r"\.re?st(?:\.txt)?$",
    "asciidoc": r"\.(?:adoc|asciidoc|asc)$",
    "code": r"(?:\.(?:sh|bash|zsh|ksh|fish|ps1|ya?ml|json|hcl|tf|tfvars|nomad|toml|ini|cfg|conf|env"
    r"|properties|py|rb|pl|r|js|ts|go|rs|java|c|nix|mk|sql|graphql|service)"
    r"|(?:^|[./\\])(?:dockerfile|containerfile|makefile))$",
}
_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(?:.*+\n){0,200}?\1$", re.MULTILINE)
_FENCE = re.compile(r"[\s>]*+((?:[-*+]|\d++[.)])\s++)?(`{3,}+|~{3,}+)([^`]*+)$")
_HASHED = re.compile(r"#{1,6}[ \t]+\S")
_UNDERLINE = re.compile(r"(?:=++|--++)\s*$")
_MAYBE_HEADING = re.compile(r"^[ \t>]*+(?:(?:[-*+]|\d++[.)]) ++)?(?:#.*|[=-]++ *)$", re.MULTILINE)
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1++\s*$")
_RST_LITERAL = re.compile(r"\s*+(?:\.\. (?:code|code-block|sourcecode|parsed-literal)::|(?!\.\. ).*::\s*$)")
_ASCIIDOC_TITLE = re.compile(r"(={1,6}|#{1,6})[ \t]+\S")
_ASCIIDOC_VERBATIM = re.compile(r"([-.+/])\1{3,}+$|```")


class Section(NamedTuple):
    heading: str
    """Its mark and title, such as `## Steps`. Empty for the text above the first one."""
    start: int
    body: int
    end: int


class Scan(NamedTuple):
    cuts: list[int]
    """Where headings seem to start."""
    code: list[range]
    """The lines whose whitespace is part of their meaning."""


def markup_of(name: str, text: str) -> Markup:
    """In doubt Markdown, where `#` starts a heading that edits must keep."""
    for markup, pattern in _NAMES.items():
        if re.search(pattern, name, re.IGNORECASE):
            return markup
    return "code" if text.startswith("#!") else "markdown"


def scan(text: str, markup: Markup) -> Scan:
    if markup == "code":
        return Scan([], [range(len(text))])
    scanner = {"markdown": _scan_markdown, "rst": _scan_rst, "asciidoc": _scan_asciidoc}[markup]
    return scanner(text)


def changed_sections(before: str, after: str, markup: Markup) -> tuple[list[Section], list[Section]]:
    """Of each version, the sections of the pieces that the other does not have."""
    old, new = (_pieces(text, markup) for text in (before, after))
    return list(_unmatched(old, new, markup)), list(_unmatched(new, old, markup))


@lru_cache(maxsize=4)
def _pieces(text: str, markup: Markup) -> list[tuple[int, str]]:
    return [(a, text[a:b]) for a, b in pairwise([0, *scan(text, markup).cuts, len(text)]) if a < b]


def _unmatched(
    pieces: list[tuple[int, str]], others: list[tuple[int, str]], markup: Markup
) -> Iterator[Section]:
    spare = Counter(piece for _, piece in others)
    for offset, piece in pieces:
        spare[piece] -= 1
        if spare[piece] >= 0:
            continue
        headings = [("", 0, 0), *_headings(piece, markup), ("", len(piece), 0)]
        for (heading, start, body), (_, end, _) in pairwise(headings):
            if start < end:
                yield Section(" ".join(heading.split()), offset + start, offset + body, offset + end)


def _headings(piece: str, markup: Markup) -> Iterator[tuple[str, int, int]]:
    if markup == "markdown":
        yield from _markdown_headings(piece)
    elif markup == "rst":
        yield from _rst_heading(piece)
    elif markup == "asciidoc":
        title, second = (*piece.split("\n", 2), "")[:2]
        if _ASCIIDOC_TITLE.match(title):
            yield title, 0, min(len(title) + 1, len(piece))
        elif _underlines(second, title):
            yield f"{second[0]} {title}", 0, min(len(title) + len(second) + 2, len(piece))


def _markdown_headings(piece: str) -> Iterator[tuple[str, int, int]]:
    from markdown_it import MarkdownIt

    front = _FRONT_MATTER.match(piece)
    first = front.end() if front else 0
    last = max((found.end() for found in _MAYBE_HEADING.finditer(piece, first)), default=first)
    starts = [first + start for start, _ in _lines(piece[first:last] + "\n")]
    tokens = MarkdownIt("commonmark").disable("inline").parse(piece[first:last])
    for token, title in pairwise(tokens):
        if token.type == "heading_open" and token.map:
            start, body = (min(starts[line], len(piece)) for line in token.map)
            yield f"{'#' * int(token.tag[1])} {title.content}", start, body


def _rst_heading(piece: str) -> Iterator[tuple[str, int, int]]:
    from docutils import nodes
    from docutils.core import publish_doctree

    lines = piece.split("\n", 3)[:3]
    lines = lines if _ADORNMENT.match(lines[0]) else lines[:2]
    if len(lines) < 2 or not _ADORNMENT.match(lines[-1]):
        return
    top = "\n".join(lines) + "\n"
    settings = {
        "_disable_config": True,
        "doctitle_xform": False,
        "file_insertion_enabled": False,
        "raw_enabled": False,
        "report_level": 5,
        "halt_level": 5,
    }
    if publish_doctree(top, settings_overrides=settings).next_node(nodes.section) is not None:
        yield f"{lines[-1][0]} {lines[-2]}", 0, min(len(top), len(piece))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for line in text.split("\n"):
        yield start, line
        start += len(line) + 1


def _scan_markdown(text: str) -> Scan:
    front = _FRONT_MATTER.match(text)
    first = front.end() if front else 0
    found = Scan([], [range(first)])
    fence = previous = before_previous = ""
    in_comment = False
    for start, line in _lines(text):
        if start < first:
            continue
        marker = _FENCE.match(line)
        if fence or (line.startswith(("    ", "\t")) and not marker):
            found.code.append(range(start - 1, start + len(line) + 1))
        if fence:
            if marker and not marker[1] and marker[2].startswith(fence) and not marker[3].strip():
                fence = ""
        elif in_comment or line.startswith("<!--"):
            in_comment = "-->" not in line
        elif marker:
            fence = marker[2]
        elif _HASHED.match(line):
            found.cuts.append(start)
        elif not before_previous.strip() and previous[:1].isalpha() and _UNDERLINE.match(line):
            found.cuts.append(start - len(previous) - 1)
        previous, before_previous = line, previous
    return found


def _scan_rst(text: str) -> Scan:
    found = Scan([], [])
    literal_under: int | None = None
    previous = before_previous = ""
    for start, line in _lines(text):
        indent = len(line) - len(line.lstrip())
        if literal_under is not None and (indent > literal_under or not line.strip()):
            found.code.append(range(start - 1, start + len(line) + 1))
        elif _ADORNMENT.match(line) and previous.strip():
            literal_under = None
            title = start - len(previous) - 1
            if line.rstrip() == before_previous.rstrip():
                found.cuts.append(title - len(before_previous) - 1)
            elif not previous[0].isspace() and not before_previous[:1].isalnum():
                found.cuts.append(title)
            # An underline is not the overline of the next title.
            previous = before_previous = ""
            continue
        else:
            literal_under = indent if _RST_LITERAL.match(line) else None
        previous, before_previous = line, previous
    return found


def _scan_asciidoc(text: str) -> Scan:
    found = Scan([], [])
    delimiter = previous = before_previous = ""
    for start, line in _lines(text):
        if delimiter or line[:1].isspace():
            found.code.append(range(start - 1, start + len(line) + 1))
            delimiter = "" if line.rstrip() == delimiter else delimiter
        elif _underlines(line, previous) and before_previous[:1] in ("", "["):
            found.cuts.append(start - len(previous) - 1)
        elif opened := _ASCIIDOC_VERBATIM.match(line.rstrip()):
            delimiter = opened[0]
        elif _ASCIIDOC_TITLE.match(line):
            found.cuts.append(start)
        previous, before_previous = line, previous
    return found


def _underlines(line: str, title: str) -> bool:
    """AsciiDoc's older form of a title."""
    fits = title[:1].isalnum() and abs(len(line) - len(title)) <= 1
    return fits and line[:1] in "=-~^+" and bool(_ADORNMENT.match(line))
