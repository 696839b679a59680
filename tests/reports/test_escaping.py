"""Whatever a document or a model says, it stays text."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from consensus.core.result import Refusal
from consensus.reports.formats import FORMATS, render
from tests.reports.samples import everywhere, objection, result

PIECES = [
    *"`*_|\\[]()<>!#-+=~$&: \t\n\rx",
    *("```", "~~~", "\n\n", "1. ", "---", "    ", "&lt;", "<img src=x>", "<!--", "![a](b)", "[a]: b", "`a`"),
    *("https://example.test", "www.example.test", "@someone", "::error::x", "##[error]x", "word " * 14),
    *("\x1b[2J", "\x9b", "\x07", "\u202e", "\u2028", "\x85"),
]
WORDS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join).filter(str.strip)
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def structure(run):
    tokens = PARSER.parse(render(run, "markdown", verbose=True))
    inline = [child for token in tokens for child in token.children or []]
    markup = [child.type for child in inline if child.type not in ("text", "code_inline")]
    prose = " ".join(child.content for child in inline if child.type == "text")
    return [token.type for token in tokens], markup, re.findall(r"@|://|www\.", prose)


@seeded
@given(WORDS)
def test_markdown_keeps_its_structure(words):
    assert structure(everywhere(words)) == structure(everywhere("plain"))
    assert structure(Refusal(path=words, error=words)) == structure(Refusal(path="a", error="b"))


@seeded
@given(WORDS)
def test_nothing_commands_a_terminal_or_a_runner(words):
    for format in FORMATS:
        report = render(everywhere(words), format, verbose=True) + render(
            Refusal(path=words, error=words), format
        )
        assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e\u2028]|##\[", report)
        commands = [line for line in report.splitlines() if line.lstrip().startswith("::")]
        # The verdict, two defects, a warning and the refusal.
        assert len(commands) == (5 if format == "github" else 0)


def test_escaping_does_not_change_what_is_read():
    claim = "1. rm *.log & <b>x</b> [a](b) in snake_case, _now_, costs $5 | C:\\tmp"
    tokens = PARSER.parse(render(result(objection(claim=claim)), "markdown"))
    assert claim in [child.content for token in tokens for child in token.children or []]
