"""Finds where a document takes in another file. Nothing is opened."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from consensus.core.characters import unix_lines


class Include(NamedTuple):
    target: str
    """The path or URL as written, less any choice of lines or section."""
    line: int
    """Counted from 1."""
    syntax: Literal["snippet", "mdx", "asciidoc", "rst"]
    part: str = ""
    """Its choice of lines or section, among any other options, as written."""
    literal: bool = False
    """Whether the file is shown as it is, so that no include in it counts."""


_SNIPPET = re.compile(r"""-++8<-++[ \t]++(?:"(.+)"|'(.+)')""")
_SNIPPET_LIST = re.compile(r"-++8<-++")
_SNIPPET_PART = re.compile(r"(?::[-\d,]*+){1,40}$|:[A-Za-z][\w-]*+$")

_FENCE = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?(`{3,}+(?!.*`)|~{3,}+)[ \t]*(.*)")
_IMPORT_START = re.compile(r"(?:import|export)\b")
_IMPORT_SOURCE = re.compile(r"""\bfrom\s*+(["'])([^"']++)\1""")
_IMPORTED_TEXT = re.compile(r"!*+raw-loader!(.+)|(.+)\?raw|(.+\.mdx?)", re.IGNORECASE)

_ASCIIDOC = re.compile(r"include::([^\s\[][^\[]*+)\[(.*)\]")
_ASCIIDOC_BLOCK = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}")

_RST_MARGIN = re.compile(r" *+(?:(?:[-*+]|\(?(?:\d{1,9}|#|[a-z])[.)]) ++)*+")
_RST_DIRECTIVE = re.compile(r"\.\. ++(?:\|[^|]++\| ++)?([\w:-]+?) ?::(?: ++(.*))?")
_RST_FILE_OPTION = re.compile(r":(?:file|url): ++(.+)")
_RST_COMMENT = re.compile(r"\.\.(?: ++[^\[_].*)?")
_RST_LITERAL = {"code", "code-block", "sourcecode", "parsed-literal", "math", "doctest", "testcode"}


def find_includes(text: str, name: str) -> list[Include]:
    """In the order of their lines. `name` gives the format; with no known suffix, each format is tried."""
    lines = _lines(text)
    finders = _FINDERS.get(name.rpartition(".")[2].lower(), (_snippets, _imports, _unfenced_markup))
    return sorted((found for find in finders for found in find(lines)), key=lambda found: found.line)


def nested_includes(include: Include, text: str) -> list[Include]:
    """Those in the `text` that `include` takes in. The tool that took it in decides, not its suffix."""
    finders = {"snippet": _snippets, "mdx": _imports, "asciidoc": _asciidoc, "rst": _rst}
    return [] if include.literal else list(finders[include.syntax](_lines(text)))


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in unix_lines(text).removeprefix("\ufeff").split("\n")]


def _snippet(written: str, line: int) -> Include:
    target = _SNIPPET_PART.sub("", written)
    return Include(target, line, "snippet", written[len(target) + 1 :])


def _snippets(lines: list[str]) -> Iterator[Include]:
    """MkDocs expands these before it reads the Markdown, so in a fence too. A leading `;` escapes one."""
    listed: list[Include] | None = None
    for number, line in enumerate(map(str.strip, lines), 1):
        if _SNIPPET_LIST.fullmatch(line):
            yield from listed or ()
            listed = [] if listed is None else None
        elif found := _SNIPPET.fullmatch(line):
            if not (target := (found[1] or found[2]).strip()).startswith(";"):
                yield _snippet(target, number)
        elif listed is not None and line and not line.startswith(";"):
            listed.append(_snippet(line, number))


def _imports(lines: list[str]) -> Iterator[Include]:
    """MDX's imports of documents and of raw text. A component is not part of the text."""
    importing = False
    for number, line in enumerate(_without_fences(lines), 1):
        importing = bool(line) and (importing or bool(_IMPORT_START.match(line)))
        if importing and not line.lstrip().startswith("//"):
            for source in _IMPORT_SOURCE.finditer(line):
                if found := _IMPORTED_TEXT.fullmatch(source[2]):
                    yield Include(found[1] or found[2] or found[3], number, "mdx", literal=not found[3])


def _asciidoc(lines: list[str]) -> Iterator[Include]:
    """An include is expanded in a listing too, though not in a comment. A backslash escapes one."""
    block, commented = "", list[Include]()
    for number, line in enumerate(lines, 1):
        if line == block:
            block, commented = "", []
        elif not block and _ASCIIDOC_BLOCK.fullmatch(line):
            block = line
        elif found := _ASCIIDOC.fullmatch(line):
            literal = not found[1].lower().endswith((".adoc", ".asciidoc", ".asc", ".ad", ".txt"))
            include = Include(found[1], number, "asciidoc", found[2], literal)
            if block.startswith("/"):
                commented.append(include)
            else:
                yield include
    # What looked like a comment had no end.
    yield from commented


def _rst(lines: list[str]) -> Iterator[Include]:
    """Docutils is too slow for a whole document, and does not know Sphinx's directives."""
    literal: int | None = None  # What is indented past this column is not markup.
    takes_file = False
    for number, line in enumerate((line.expandtabs() for line in lines), 1):
        if not line:
            takes_file = False
            # An empty comment ends at an empty line.
            literal = None if number > 1 and lines[number - 2].strip() == ".." else literal
            continue
        if literal is not None and len(line) - len(line.lstrip()) > literal:
            if takes_file and (option := _RST_FILE_OPTION.fullmatch(line.lstrip())):
                yield Include(option[1], number, "rst", literal=True)
            continue
        body = _RST_MARGIN.sub("", line, count=1)
        if directive := _RST_DIRECTIVE.fullmatch(body):
            kind = directive[1].lower()
            takes_file = kind in ("raw", "csv-table")
            opens = takes_file or kind in _RST_LITERAL
            target = directive[2] or "".join(lines[number : number + 1]).strip()
            # <name> is one of Docutils' own lists of characters.
            if kind in ("include", "literalinclude") and target and not target.startswith("<"):
                following = map(str.strip, islice(lines, number + (not directive[2]), None))
                options = "\n".join(takewhile(lambda each: each.startswith(":"), following))
                verbatim = kind == "literalinclude" or ":literal:" in options or ":code:" in options
                yield Include(target, number, "rst", options, verbatim)
        else:
            opens = body.endswith("::") or bool(_RST_COMMENT.fullmatch(body))
        literal = len(line) - len(body) if opens else None


def _unfenced_markup(lines: list[str]) -> Iterator[Include]:
    prose = list(_without_fences(lines))
    yield from _asciidoc(prose)
    yield from _rst(prose)


def _without_fences(lines: list[str]) -> Iterator[str]:
    """Fenced lines become empty. Docusaurus runs what an `mdx-code-block` holds."""
    marker, literal = "", False
    for number, line in enumerate(lines):
        fence = _FENCE.fullmatch(line)
        if fence and not marker and not _underlines(line, lines[number - 1] if number else ""):
            marker, literal = fence[1], fence[2] != "mdx-code-block"
        elif fence and marker and fence[1].startswith(marker) and not fence[2]:
            marker, literal = "", False
        yield "" if fence or literal else line


def _underlines(line: str, title: str) -> bool:
    return bool(title) and len(line) >= len(title) and not line.strip("~") and title[0].isalnum()


_FINDERS: dict[str, tuple[Callable[[list[str]], Iterator[Include]], ...]] = {
    **dict.fromkeys(("md", "markdown", "mdx"), (_snippets, _imports)),
    **dict.fromkeys(("adoc", "asciidoc", "asc"), (_asciidoc,)),
    **dict.fromkeys(("rst", "rest"), (_rst,)),
}
