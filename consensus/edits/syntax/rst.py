"""Parses the reStructuredText sections that an edit touches. Docutils is too slow for a whole document."""

import re
from collections.abc import Iterator
from functools import lru_cache
from textwrap import dedent

from consensus.edits.syntax.changes import Block, Outline, changed

_RULE = r"(?:={3,}+|-{3,}+|~{3,}+|\^{3,}+|\*{3,}+|\+{3,}+|#{3,}+|\"{3,}+|'{3,}+|`{3,}+)[ \t]*+\n"
# From coarse to fine: sections, unindented paragraphs, unindented lines.
_CUTS = (
    re.compile(rf"(?<=\n\n)(?=(?:{_RULE} *+)?\S.*+\n{_RULE})"),
    re.compile(r"(?<=\n\n)(?=\S)"),
    re.compile(r"(?<=\n)(?=\S)"),
)
_LONG_SECTION = 20_000
_MAX_PARSED = 200_000
_TITLE = re.compile(r"^(\w.*+)\n(~{3,}+|`{4,}+)$", re.MULTILINE)

_DIRECTIVE = re.compile(r"\s*\.\. +([\w:-]+?) ?::[ \t]*(\S*).*\n?((?:[ \t]+:.*\n?)*)((?s:.*))")
_CODE = {"code", "code-block", "sourcecode"}
_CONTAINER = re.compile(r"(?:group-)?tabs?(?:-set|-item)?|only|dropdown|seealso|todo|deprecated|version\w+")
# Sphinx has more directives, options and roles, and title levels depend on the sections left out.
_NOT_A_FAULT = re.compile(
    r"Unknown (?:directive type|interpreted text role)|unknown option|disabled|deactivated"
    r"|Inconsistent title style|Substitution definition .* empty|Error in \"(?:class|role)\""
)


def touched_sections(before: str, after: str, depth: int = 0) -> Iterator[tuple[str, str]]:
    old, new = _CUTS[depth].split(before), _CUTS[depth].split(after)
    for old_run, new_run in changed(old, new):
        was, now = "".join(old[old_run]), "".join(new[new_run])
        size = max(len(was), len(now))
        if size > _LONG_SECTION and depth + 1 < len(_CUTS):
            yield from touched_sections(was, now, depth + 1)
        elif size <= _MAX_PARSED:
            yield was, now


def without_titles(text: str) -> str:
    """Without the underlines that look like fences."""
    return _TITLE.sub(lambda title: title[1] if len(title[2]) >= max(len(title[1]), 4) else title[0], text)


@lru_cache(maxsize=64)
def outline(text: str) -> Outline:
    try:
        return _parse(text)
    except RecursionError:
        return Outline(("it is nested too deeply",), ())
    except Exception:  # On malformed input Docutils raises built-in errors as well as its own.
        return Outline(("it cannot be parsed as reStructuredText",), ())


def _parse(text: str) -> Outline:
    from docutils import frontend, nodes, utils
    from docutils.parsers.rst import Parser

    # The parser alone: a publisher would read docutils.conf, and look for targets in the sections left out.
    settings = frontend.get_default_settings(Parser)
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.syntax_highlight = "none"
    settings.report_level = settings.halt_level = 5
    document = utils.new_document("", settings)
    messages: list[nodes.system_message] = []
    document.reporter.attach_observer(messages.append)
    Parser().parse(text, document)

    faults = [
        f"{said.rstrip('.')} near {_line(text, message.get('line'))!r}"
        for message in messages
        if message["level"] >= 2 and not _NOT_A_FAULT.search(said := message[0].astext())
    ]
    blocks = []
    for literal in document.findall(nodes.literal_block):
        if literal["classes"][:1] == ["code"]:
            blocks.append(Block("".join(literal["classes"][1:2]).lower(), literal.astext()))
        elif isinstance(literal.parent, nodes.system_message) and (
            found := _DIRECTIVE.match(literal.astext())
        ):
            # A directive that Docutils does not know comes back as its source.
            name, argument, _, body = found.groups()
            if name in _CODE:
                blocks.append(Block(argument.lower(), dedent(body).strip("\n")))
            elif _CONTAINER.fullmatch(name):
                inner = _parse(dedent(body))
                faults += inner.faults
                blocks += inner.blocks
    return Outline(tuple(faults), tuple(blocks))


def _line(text: str, number: int | None) -> str:
    return text.split("\n", number or 1)[: number or 1][-1].strip()[:60]
