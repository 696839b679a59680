"""What parsed before an edit must parse after it. What did not is not held against the edit."""

import re
from collections.abc import Iterator

from consensus.core.artifact import PLACEHOLDER
from consensus.core.characters import one_line, unix_lines
from consensus.edits.syntax import asciidoc, markdown, rst
from consensus.edits.syntax.changes import Block, Outline, added, revised_blocks
from consensus.edits.syntax.code import LANGUAGES, broken_code, broken_snippet

_SHELL_SCRIPT = re.compile(r"#!.*\b(?:ba|da)?sh\b")
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(?=\S)(?:(.*?\n)(?:\1|\.\.\.)[ \t]*(?:\n|\Z))?", re.DOTALL)
_UNOPENED_FRONT_MATTER = re.compile(r"[\w-]+ ?[:=].*\n(?:.+\n)*?(?:---|\+\+\+)\n")
_DETAIL_SHOWN = 200


def broken_structure(name: str, before: str, after: str) -> str | None:
    """A sentence for the reviser on the first thing that the edits broke. `name` gives the format."""
    before, after = _parsable(before), _parsable(after)
    if before == after:
        return None
    suffix = name.rpartition(".")[2].lower() if "." in name else ""
    language = "shell" if _SHELL_SCRIPT.match(before) else LANGUAGES.get(suffix)
    if language:
        fault = broken_code(language, before, after)
        return fault and _sentence(f"the file's {language} syntax", fault)
    for old, new in _outlines(suffix, before, after):
        if fault := added(old.faults, new.faults):
            return _sentence("the document's markup", fault)
        for was, now in revised_blocks(old.blocks, new.blocks):
            language = LANGUAGES.get(now.language)
            if language and (fault := broken_snippet(language, was.text, now.text)):
                start = now.text.strip().partition("\n")[0][:60]
                return _sentence(f"the {language} block that starts {start!r}", fault)
    return None


def _sentence(what: str, fault: str) -> str:
    return f"the edits break {what}: {one_line(fault)[:_DETAIL_SHOWN].rstrip('.')}"


def _parsable(text: str) -> str:
    """A masked value becomes a number, which each language accepts both in quotes and bare."""

    def stand_in(marker: re.Match[str]) -> str:
        kind, _, number = marker[0].partition(":")[0].partition("-")
        return f"1{number}" if kind.endswith("SECRET") else ""

    return PLACEHOLDER.sub(stand_in, unix_lines(text).removeprefix("\ufeff"))


def _outlines(suffix: str, before: str, after: str) -> Iterator[tuple[Outline, Outline]]:
    (old_front, before), (new_front, after) = _front_matter(before), _front_matter(after)
    if old_front.blocks:
        yield old_front, new_front
    if suffix in ("rst", "rest"):
        for old, new in rst.touched_sections(before, after):
            yield rst.outline(old), rst.outline(new)
    elif suffix in ("adoc", "asciidoc", "asc"):
        yield asciidoc.outline(before), asciidoc.outline(after)
    elif suffix in ("md", "markdown", "mdx"):
        yield markdown.outline(before), markdown.outline(after)
    else:
        # Plain text often has fences too, but there a row of tildes underlines a title.
        yield markdown.outline(rst.without_titles(before)), markdown.outline(rst.without_titles(after))


def _front_matter(text: str) -> tuple[Outline, str]:
    """With the rest of the text."""
    found = _FRONT_MATTER.match(text)
    if found and found[2]:
        return Outline((), (Block("yaml" if found[1] == "---" else "toml", found[2]),)), text[found.end() :]
    if found or _UNOPENED_FRONT_MATTER.match(text):
        return Outline(("the front matter has lost one of its two delimiters",), ()), text
    return Outline((), ()), text
