import re
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from consensus.edits.syntax import broken_structure

SCRIPT = "if test -f dump; then\n  rm dump\nfi\n"
# A language, some code, and the same code broken.
BROKEN = [
    ("yaml", "a:\n  b: 1\n  c: 2\n", "a:\n  b: 1\nd: 3\n  c: 2\n"),
    ("yaml", "a: 1\n", "a: 1\na: 2\n"),
    ("yaml", "a: &x 1\nb: *x\n", "a: 1\nb: *x\n"),
    ("yaml", "a: !Ref b\n", "a: !Ref [b\n"),
    ("yaml", "a: 1\n---\na: 2\n", "a: 1\n---\na: 2\n---\na: [\n"),
    ("yaml", "a: @name@\n---\nb: 2\n", "a: @name@\n---\nb: [2\n"),
    ("yaml", "a: [[SECRET-1: password]]x\n", "a: [[SECRET-1: password]]x\n b: 1\n"),
    ("json", '{"a": 1}\n', '{"a": 1,}\n'),
    ("json", '{"a": 1}\n', '{"a": 1, "a": 2}\n'),
    ("json", '{"a": 1}\n', '{"a": NaN}\n'),
    ("json", '{"a": [[SECRET-1: password]]}\n', '{"a": [[SECRET-1: password]]\n'),
    ("jsonl", '{"a": 1}\n{"a": 2}\n', '{"a": 1}\n{"a": 2\n'),
    ("toml", "a = 1\n", "a = one\n"),
    ("toml", "[a]\n[b]\n[c]\n", "[a]\n[b]\n[c]\n[a]\n"),
    ("toml", "a = @name@\n[b]\nc = 1\n", "a = @name@\n[b]\nc = one\n"),
    ("sh", SCRIPT, SCRIPT.replace("fi\n", "")),
    ("sh", SCRIPT, "rm dump\nfi\n"),
    ("sh", SCRIPT, SCRIPT.replace("rm dump", "# rm dump")),
    ("bash", 'echo "a"\n', 'echo "a\n'),
    ("bash", "cat <<EOF\na\nEOF\n", "cat <<EOF\na\n"),
    ("sql", "DELETE FROM t WHERE a = 1;\n", "DELETE FROM t; WHERE a = 1;\n"),
    ("sql", "DELETE FROM t WHERE a = 1;\n", "DELETE FROM t WHERE;\n"),
    ("sql", "DROP TABLE a;\nDROP TABLE b;\n", "DROP TABLE a\nDROP TABLE b;\n"),
    ("sql", "SELECT 'a';\nSELECT 2;\n", "SELECT 'a;\nSELECT 2;\n"),
    ("sql", "SELECT 1;\n", "SELECT 1;\nSELECT (2;\n"),
    ("sql", "DO $$ BEGIN NULL; END $$;\n", "DO $$ BEGIN NULL; END;\n"),
    ("sql", "DO $$ BEGIN PERFORM f(1); END $$;\n", "DO $$ BEGIN PERFORM f(1; END $$;\n"),
    ("sql", "DELETE FROM t WHERE a IN (<ids>);\n", "DELETE FROM t WHERE a IN (<ids>;\n"),
    ("sh", "cat <<'EOF' > a\n$b\nEOF\n", "cat <<'EOF' > a\n$b\n"),
    ("sh", "cat <<EOF > a\nb = ${c}\nEOF\n\nls\n", "cat <<EOF > a\nb = ${c}\n\nls\n"),
    ("console", "$ echo \\\n  'a'\nit's a\n", "$ echo \\\n  'a\nit is a\n"),
]
HARMLESS = [
    ("yaml", "a: 1\n", "a: !vault 1\n---\na: 2\n"),
    ("yaml", "a: 1\na: 2\n", "a: 1\na: 3\n"),
    ("yaml", "{{- if .a }}\na: 1\n", "{{- if .a }}\na: [\n"),
    ("json", '{"a": 1, ...}\n', '{"a": 2, ...}\n'),
    ("json", '{"a": 1}\n', '{"a": [[SECRET-1: password]]}\n'),
    ("toml", "a = 1\n", "a = [[SECRET-1: password]]\n"),
    ("sh", "rm dump\n", SCRIPT),
    ("sh", "kubectl delete pod <pod>\n", "kubectl delete --wait pod <pod>\n"),
    ("sql", "SELECT 1;\n", "\\set ON_ERROR_STOP on\nSELECT 1; -- it's one\nVACUUM (ANALYZE) t;\n"),
    ("sql", "SELECT 1;\n", "FLUSH TABLES WITH READ LOCK;\nSELECT `a` FROM t WHERE b = 'it\\'s';\n"),
    ("sql", "DELETE FROM t WHERE a = <id>;\n", "DELETE FROM t WHERE a = <id> AND b = <id>;\n"),
    ("sh", "ls\n", "cat <<-'E' | wc\n\ta\n\tE\ncat <<\\F\nF\n"),
    ("console", "$ ls\na\n", "$ cat <<EOF\na\nEOF\n"),
    ("console", "$ ls\na\n", "$ ls |\n  wc\nit's (1\n"),
]
PLACES = {
    "file": lambda tag, code: (f"A.{tag.upper()}", code),
    "fence": lambda tag, code: ("a.md", f"# A\n\n```{tag} title=a\n{code}```\n\nEnd.\n"),
    "list": lambda tag, code: ("a.md", "1. Run:\n\n" + indent(f"~~~{tag}\n{code}~~~\n", "   ")),
    "quote": lambda tag, code: ("a.md", indent(f"```{tag}\n{code}```\n", "> ")),
    "tab": lambda tag, code: (
        "a.md",
        '!!! note\n\n    === "A"\n\n' + indent(f"```{tag}\n{code}```\n", " " * 8),
    ),
    "rst": lambda tag, code: ("a.rst", f"Title\n=====\n\n.. code:: {tag}\n\n" + indent(code, "   ")),
    "sphinx": lambda tag, code: (
        "a.rst",
        f".. tab:: A\n\n   .. code-block:: {tag}\n      :caption: A\n\n" + indent(code, " " * 6),
    ),
    "adoc": lambda tag, code: ("a.adoc", f"= A\n\n[source,{tag}]\n.Title\n----\n{code}----\n"),
    "windows": lambda tag, code: ("a.md", f"\ufeff```{tag}\n{code}```".replace("\n", "\r\n")),
}


def check(place, tag, old, new):
    name, before = PLACES[place](tag, old)
    return broken_structure(name, before, PLACES[place](tag, new)[1])


@pytest.mark.parametrize("place", PLACES)
def test_code_that_parsed_must_still_parse(place):
    assert [case for case in BROKEN if not check(place, *case)] == []


@pytest.mark.parametrize("place", PLACES)
def test_harmless_edits_and_repairs_are_accepted_in_silence(place, capfd, caplog):
    repairs = [(tag, new, old) for tag, old, new in BROKEN]
    assert [case for case in HARMLESS + repairs if check(place, *case)] == []
    assert capfd.readouterr() == ("", "")
    assert not caplog.records


@pytest.mark.parametrize(
    ("name", "text", "find", "replace"),
    [
        ("deploy", f"#!/usr/bin/env bash\n{SCRIPT}", "fi\n", ""),
        ("a.md", "---\na: 1\n---\n\nText.\n", "a: 1", "a: [1"),
        ("a.md", "+++\na = 1\n+++\n\nText.\n", "a = 1", "a = b"),
        ("a.md", "---\na: 1\n---\n\nText.\n", "1\n---", "1"),
        ("a.md", "---\na: 1\n---\n\nText.\n", "---\na", "a"),
        ("a.md", "| a | b |\r\n|---|---|\r\n| 1 | 2 |\r\n", "| b |", "| b | c |"),
        ("a.md", "> a | b\n> :-- | --:\n", " | --:", " | --: | --"),
        ("a.md", "Text.\n\n| a | b |\n|---|---|\n", "| a | b |\n", ""),
        ("a.md", "<!-- Note\n-->\n\nText.\n", "-->", ""),
        ("a.md", "```json\n[1]\n```\n", "```json\n[1]", "```json\n<new>\n```\n\n```json\n[1"),
        ("", "```\nls\n```\n\nText.\n", "ls\n```", "ls"),
        ("a.rst", "Run::\n\n   ls\n\nText.\n", "   ls", "ls"),
        ("a.rst", "===  ===\na    b\n===  ===\n", "a    b", "a long b"),
        ("a.adoc", "|===\n|a\n|===\n\nText.\n", "a\n|===", "a"),
    ],
)
def test_broken_markup_is_refused(name, text, find, replace):
    assert broken_structure(name, text, text.replace(find, replace)).startswith("the edits break")


@pytest.mark.parametrize(
    "table",
    ["| a | b | c |\n--- | --- | ---\n", "| a \\| b | c |\n|---|---|\n", "```\n| a | b |\n|-------|\n```\n"],
)
def test_a_sound_table_or_a_drawing_in_code_is_allowed(table):
    assert broken_structure("a.md", "| a | b |\n|---|---|\n", table) is None


@pytest.mark.parametrize(
    ("name", "text", "addition"),
    [
        ("a.md", "```sh\nls\n```\n", "\n```sh\nrm <file>\n```\n"),
        ("a.md", "Text.\n", "\n````md\n```sh\nls\n```\n````\n"),
        ("a.md", "```sh\nls\n", "pwd\n"),
        ("a.txt", "Steps\n=====\n", "\nUndo\n~~~~\n\nText.\n"),
        ("a.rst", "Steps\n=====\n", "\nUndo\n~~~~\n\nSee :ref:`a` and b_.\n\n.. toctree::\n\n   a\n"),
        ("a.adoc", "= A\n", "\nRollback\n--------\n\nText.\n"),
    ],
)
def test_additions_are_accepted(name, text, addition):
    assert broken_structure(name, text, text + addition) is None


def test_an_example_that_parses_by_luck_may_gain_a_placeholder():
    assert check("fence", "sh", "oc -n <ns> get pod\n", "oc -n <ns> get pod <pod>\n") is None
    assert check("fence", "sh", "$ ls\ndump\n", "$ ls\ndump (it's new)\n") is None


def test_rst_reads_no_file(tmp_path):
    broken = tmp_path / "broken.rst"
    broken.write_text('An "``open literal.\n')
    assert broken_structure("a.rst", "", broken.read_text())
    for directive in (f"include:: {broken}", f"csv-table::\n   :file: {broken}"):
        assert broken_structure("a.rst", "Text.\n", f"Text.\n\n.. {directive}\n") is None


def test_aliases_are_not_expanded():
    text = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(200))
    assert broken_structure("a.yaml", text, text + "b: 1\n") is None
    assert "repeated" in broken_structure("a.yaml", text, text + "a0: 1\n")


@pytest.mark.parametrize("suffix", ["md", "rst", "adoc", "yaml", "json", "toml", "sh", "sql"])
def test_deep_nesting_gives_no_traceback(suffix):
    stairs = "".join(f"{' ' * n}a\n\n" for n in range(300))
    for text in ("a = " + "[" * 3000, "[" * 3000, "> - " * 3000 + "```", "(" * 3000 + ")" * 3000, stairs):
        assert broken_structure(f"a.{suffix}", f"{text}\n", f"{text}\n\n") is None


BLOCKS = {
    "a.md": [
        "```sh\nls\n\n# b\n{}```\n",
        "```\nls\n{}```\n",
        "- A\n\n  ```\n  ls\n{}  ```\n",
        "> ~~~\n> ls\n{}> ~~~\n",
    ],
    "a.adoc": ["[source,sh]\n----\nls\n{}----\n", "....\nls\n{}....\n", "====\nA note.\n{}====\n"],
}


@pytest.mark.parametrize("name", BLOCKS)
@settings(derandomize=True, deadline=None)
@given(data=st.data())
def test_any_lost_closing_line_is_caught_and_any_added_line_is_not(name, data):
    blocks = data.draw(st.lists(st.sampled_from(BLOCKS[name]), min_size=1, max_size=6))
    chosen = data.draw(st.integers(0, len(blocks) - 1))

    def document(change):
        parts = (change(block) if n == chosen else block for n, block in enumerate(blocks))
        return "\nSome text.\n\n".join(parts).replace("{}", "")

    before = document(str)
    assert broken_structure(name, before, document(lambda block: block.partition("{}")[0]))
    assert not broken_structure(
        name, before, document(lambda block: re.sub(r".*\n(?={})", r"\g<0>\g<0>", block))
    )
