"""Finds a document's relative links, and those that lead nowhere. A path in backticks is not a link."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from consensus.core.characters import unix_lines
from consensus.evidence.tracked import TrackedFiles, is_record

_PAGES = (".md", ".markdown", ".mdx", ".rst", ".adoc", ".html")
# An address, a path from a site's root, or something that a template or the reader fills in.
_NOT_RELATIVE = re.compile(r"^(?:[/~@]|www\.|\.\.\.)|[:{}<>$*\[\0]")

_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_HTML_LINK = re.compile(r"""<(?:a|img)\s[^<>]*?\b(?:href|src)=["']([^"'<>]++)["']""", re.IGNORECASE)

_RST_LITERAL = re.compile(r"``[^`]++``")
_RST_OPENS_LITERAL = re.compile(
    r"\.\. (?:code|code-block|sourcecode)::.*|\.\.(?: (?!_|.*::).*)?|(?!\.\. ).*::"
)
_RST_LINK = re.compile(
    r"<([^<>`\s]++)(?<!_)>`_"
    r"|:(?:doc|download):`(?:[^`<]*+<)?([^`<>]++)>?`"
    r"|^ *+\.\. (?:_[^:\n]++:|(?:image|figure)::) ++(\S++)(?<!_)$",
    re.MULTILINE,
)

_ASCIIDOC_BLOCK = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|```")
_ASCIIDOC_LITERAL = re.compile(r"`[^`]++`|^//.*")
_ASCIIDOC_LINK = re.compile(
    r"(?<![\\\w])link:([^\s\[:]++)\[|(?:(?<![\\\w])xref:|<<)([^\s\[#,<>:]+?\.adoc)[#\[,>]"
)


def find_links(text: str, name: str) -> list[str]:
    """Each relative link once, less its fragment. `name` gives the format, which is otherwise Markdown."""
    suffix = posixpath.splitext(name)[1].lower()
    finder = (
        _rst if suffix in (".rst", ".rest") else _asciidoc if suffix in (".adoc", ".asciidoc") else _markdown
    )
    paths = (unquote(re.split(r"[#?]", link)[0]) for link in finder(unix_lines(text).removeprefix("\ufeff")))
    return [path for path in dict.fromkeys(paths) if path and not _NOT_RELATIVE.search(path)]


def broken_links(text: str, name: str, tracked: TrackedFiles) -> list[str]:
    """The links of a document that has no place in the repository count from the top folder."""
    links = find_links(text, name)
    if not links:
        return []
    document = tracked.document or ""
    folder = posixpath.dirname(document)
    pages = {_page(path) for path in (*tracked.paths, *tracked.folders)}

    def leads_somewhere(link: str) -> bool:
        path = _joined(folder, link.replace("\\", "/"))
        if (
            f"{path}/".startswith("../")
            or is_record(path)
            or path in tracked.paths
            or path in tracked.folders
        ):
            return True
        if above := tracked.lies_in(path):
            real = tracked.resolved(path)
            if (
                above in tracked.submodules
                or real is None
                or real in tracked.paths
                or real in tracked.folders
            ):
                return True
        # A site serves `guide.md` as `guide/`, and its links count from there. Antora's count from `pages/`.
        served = _joined(posixpath.splitext(document)[0], link)
        if link.endswith(".adoc") and "/pages/" in document:
            return _joined(document.rpartition("/pages/")[0] + "/pages", link) in tracked.paths
        if link.lower().endswith(_PAGES[:-1]):
            return False
        return _page(path) in pages or _page(served) in pages

    return [link for link in links if not leads_somewhere(link)]


def _joined(folder: str, link: str) -> str:
    path = posixpath.normpath(posixpath.join(folder, link))
    return "" if path == "." else path


def _page(path: str) -> str:
    """What a site's address keeps of a path."""
    stem, suffix = posixpath.splitext(path.lower())
    return stem.removesuffix("/index") if suffix in _PAGES else stem + suffix


def _markdown(text: str) -> Iterator[str]:
    from markdown_it import MarkdownIt

    # Without this, a footnote of one word is read as the definition of a link.
    for block in MarkdownIt("commonmark").parse(text.replace("[^", "^")):
        for token in block.children or [block]:
            if token.type in ("link_open", "image"):
                yield str(token.attrs.get("href") or token.attrs.get("src") or "")
            elif token.type in ("html_block", "html_inline"):
                yield from _HTML_LINK.findall(_HTML_COMMENT.sub("", token.content))


def _rst(text: str) -> Iterator[str]:
    prose = []
    literal: int | None = None  # What is indented past this column is not markup.
    for line in filter(str.strip, text.expandtabs().split("\n")):
        indent = len(line) - len(line.lstrip())
        if literal is None or indent <= literal:
            literal = indent if _RST_OPENS_LITERAL.fullmatch(line.strip()) else None
            prose.append(line.rstrip())
    return map("".join, _RST_LINK.findall(_RST_LITERAL.sub("", "\n".join(prose))))


def _asciidoc(text: str) -> Iterator[str]:
    block = ""
    for line in map(str.rstrip, text.split("\n")):
        if block:
            block = "" if line == block else block
        elif opening := _ASCIIDOC_BLOCK.match(line):
            block = opening[0]
        else:
            yield from map("".join, _ASCIIDOC_LINK.findall(_ASCIIDOC_LITERAL.sub("", line)))
