import pytest

from consensus.edits.sections import changed_sections


@pytest.mark.parametrize(
    ("markup", "text", "headings"),
    [
        ("markdown", "#  One\n#two\n\n    # code\n###### Six", ["# One", "###### Six"]),
        ("markdown", "Title\n=====\n\nPart\n---\n\na\nb\n---", ["# Title", "## Part", "## a b"]),
        ("markdown", "---\ntitle: x\n---\n# One", ["# One"]),
        ("markdown", "````\n```\n# no\n````\n# One", ["# One"]),
        ("markdown", "~~~\n```\n# no\n~~~\n# One", ["# One"]),
        ("markdown", "1. ```sh\n   # no\n   ```\n# One", ["# One"]),
        ("markdown", "```inline``` code\n# One", ["# One"]),
        ("markdown", "<!--\n# no\n-->\n# One", ["# One"]),
        ("rst", "=====\n Top\n=====\n\nPart\n~~~~\nText.\n\n----\n\nMore.\n", ["= Top", "~ Part"]),
        ("rst", "One\n===\nTwo\n---\n\nRun::\n\n  no\n  --\n\n# no\n", ["= One", "- Two"]),
        (
            "asciidoc",
            "= Top\n\n----\n== no\n----\n\n[[a]]\n== Part\n\nOlder\n~~~~~\n",
            ["= Top", "== Part", "~ Older"],
        ),
        ("code", "# comment\nls\n", []),
    ],
)
def test_headings(markup, text, headings):
    sections, _ = changed_sections(text, "", markup)
    assert [section.heading for section in sections if section.heading] == headings
    assert "".join(text[section.start : section.end] for section in sections) == text


def test_only_the_sections_that_differ_are_returned():
    old, new = changed_sections("# A\na\n# B\nb\n# C\nc\n", "# A\na\n# B\nx\n# C\nc\n", "markdown")
    assert [section.heading for section in (*old, *new)] == ["# B", "# B"]
