import json

import pytest

from consensus.evidence.includes import find_includes
from tests.support.project import RUNBOOK


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("A.MD", "\ufeff--8<-- \"a b.md\"\r\n\r\n  -8<- 'c.md:2:9'\r\n", [("a b.md", 1), ("c.md", 3)]),
        ("a.md", "--8<--\na.md:part\n; b.md\n\nc.md\n--8<--\nText", [("a.md", 2), ("c.md", 5)]),
        ("a.md", '```sh\n--8<-- "https://example.com/a.sh"\n```', [("https://example.com/a.sh", 2)]),
        ("a.mdx", "import A, {\n  toc\n} from './_a.mdx';\nimport B from './B'", [("./_a.mdx", 3)]),
        ("a.md", "```mdx-code-block\nimport A from '!!raw-loader!./a.sh'\n```", [("./a.sh", 2)]),
        (
            "a.adoc",
            "include::{d}/a[tag=x]\n----\ninclude::b.sh[]\n----",
            [("{d}/a", 1), ("b.sh", 3)],
        ),
        ("a.adoc", "----\n////\n----\ninclude::a.adoc[]\n////", [("a.adoc", 4)]),
        (
            "a.rst",
            ".. note::\n\n   .. include:: a.rst\n\n- .. literalinclude:: b.py",
            [("a.rst", 3), ("b.py", 5)],
        ),
        ("a.rst", "1. Run::\n\n     ls\n\n   .. include:: a.rst", [("a.rst", 5)]),
        ("a.rst", ".. raw:: html\n   :file: a.html\n.. include::\n   b.rst", [("a.html", 2), ("b.rst", 3)]),
        ("-", 'Title\n~~~~~\n\n.. include:: a\n\ninclude::b[]\n--8<-- "c"', [("a", 4), ("b", 6), ("c", 7)]),
    ],
)
def test_each_target_and_line(name, text, expected):
    assert [found[:2] for found in find_includes(text, name)] == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", ';--8<-- "a.md"\nWrite `--8<-- "a.md"`.\n--8<-- "; a.md"\n---8<---\nCut here.'),
        ("a.md", "````mdx\n```\nimport A from './a.mdx'\n```\n````\n\n.. include:: a.rst\ninclude::a[]"),
        ("a.adoc", "\\include::a[]\n include::a[]\n// include::a[]\n////\ninclude::a[]\n////"),
        ("a.rst", "So::\n\n  .. include:: a\n\n.. code-block:: rst\n\n   .. include:: a"),
        ("a.rst", ".. Old\n   .. include:: a\n\n.. include:: <isonum.txt>\n\n``.. include:: a``"),
        ("-", "```\n.. include:: a\ninclude::a[]\n```"),
    ],
)
def test_what_is_shown_literally_is_no_include(name, text):
    assert find_includes(text, name) == []


@pytest.mark.parametrize("command", ["review", "audit"])
def test_a_pass_names_what_was_not_read(project, command):
    project.write("runbook.md", f'--8<-- "steps.md"\n\n{RUNBOOK}')
    result = json.loads(project.run(command, "runbook.md", "--format", "json").stdout)
    assert result["verdict"] == "PASS" and "[INCLUDES NOT READ: steps.md (line 1)]" in result["disclosures"]


def test_a_context_file_was_read(project):
    project.write("runbook.md", f'--8<-- "steps.md"\n--8<-- "more.md"\n\n{RUNBOOK}')
    project.write("steps.md", "Count the users.\n")
    project.configure(evidence={"exclude": ["steps.md"]})
    run = project.run("review", "runbook.md", "--context", "steps.md")
    assert "[INCLUDES NOT READ: more.md (line 2)]" in run.stdout
