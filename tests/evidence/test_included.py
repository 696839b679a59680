"""What a document includes reaches the models, or is named."""

import pytest

from consensus.evidence import included
from consensus.evidence.included import read_includes
from consensus.evidence.project_files import ProjectFiles, Stored
from consensus.files.document import read_document
from tests.loop.helpers import only
from tests.support.project import DEFECT, RUNBOOK
from tests.support.replies import check, finding, review

INCLUDE = '\n--8<-- "steps.md"\n'
BAD, GOOD = "Drop every table.\n", "Count the rows.\n"
PARTS = "one\n# --8<-- [start:mid] tag::mid[]\nthree\n# --8<-- [end:mid] end::mid[]\nfive\n"
MKDOCS = """markdown_extensions:
  - pymdownx.emoji: {emoji_index: !!python/name:material.extensions.emoji.twemoji }
  - pymdownx.snippets:
      base_path: %s
"""


def included_by(project, name, text):
    return read_includes(read_document(project.write(name, text)), ProjectFiles(project.root))


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.md", '--8<-- "p.py"', None),
        ("a.md", '--8<-- "p.py:mid"', (2,)),
        ("a.md", '--8<-- "p.py:4"', (3, 4)),
        ("a.md", '--8<-- "p.py::1,3:3,-1"', (0, 2, 4)),
        ("a.adoc", "include::p.py[tag=mid,indent=0]", (2,)),
        ("a.adoc", 'include::p.py[lines="1,4..-1"]', (0, 3, 4)),
        ("a.adoc", "include::p.py[tags=**;!mid]", None),
        ("a.rst", ".. literalinclude:: p.py\n   :lines: 1,4-", (0, 3, 4)),
        ("a.rst", ".. include:: p.py\n   :start-after: tag::\n   :end-before: end::", (2,)),
        ("a.rst", ".. include:: p.py\n   :start-line: many", None),
    ],
)
@pytest.mark.parametrize("saved", [PARTS, "\ufeff" + PARTS.replace("\n", "\r\n")])
def test_the_chosen_lines_are_taken(project, name, text, lines, saved):
    project.write("p.py", saved)
    assert [each.lines for each in included_by(project, name, text).read] == [lines]


@pytest.mark.parametrize(
    ("settings", "name", "text", "path"),
    [
        ({"mkdocs.yml": "site_name: x"}, "docs/a.md", '--8<-- "s.md"', "s.md"),
        ({"mkdocs.yml": "a: ["}, "docs/a.md", '--8<-- "s.md"', "s.md"),
        ({"w/mkdocs.yml": MKDOCS % "[no, parts]"}, "w/docs/a.md", '--8<-- "s.md"', "w/parts/s.md"),
        ({"mkdocs.yml": MKDOCS % "!relative $docs_dir"}, "docs/x/a.md", '--8<-- "s.md"', "docs/s.md"),
        ({"docs/conf.py": ""}, "docs/x/a.rst", ".. include:: /s.rst", "docs/s.rst"),
        ({}, "web/docs/a.mdx", "import S from '@site/p/_s.mdx'", "web/p/_s.mdx"),
        ({}, "docs/a.adoc", ":parts: ../p\n\ninclude::{parts}/s.adoc[]", "p/s.adoc"),
        ({}, "modules/ROOT/pages/a.adoc", "include::partial$s.adoc[]", "modules/ROOT/partials/s.adoc"),
    ],
)
def test_a_target_is_sought_where_its_tool_looks(project, settings, name, text, path):
    for file, content in {**settings, path: GOOD}.items():
        project.write(file, content)
    assert [each.file.name for each in included_by(project, name, text).read] == [path]


def test_a_cycle_is_read_once_and_the_limit_is_named(project, monkeypatch):
    project.write("b.md", '--8<-- "c.md"\n--8<-- "a.md"\n')
    project.write("c.md", '--8<-- "b.md"\n')
    found = included_by(project, "a.md", '--8<-- "b.md"')
    assert ([each.file.name for each in found.read], found.unread) == (["b.md", "c.md"], [])
    monkeypatch.setattr(included, "MAX_BYTES", 30)
    (unread,) = included_by(project, "a.md", '--8<-- "b.md"').unread
    assert unread.holder == "b.md" and "limit" in unread.reason


def test_another_reader_stands_in_for_the_disk(project):
    document = read_document(project.write("a.md", INCLUDE))
    files = ProjectFiles(project.root, read={"steps.md": Stored("steps.md", b"Old.")}.get)
    assert [each.file.text for each in read_includes(document, files).read] == ["Old."]


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        (".env", "credential"),
        ("alias.md", "credential"),
        ("private/a.md", "excludes"),
        ("out.md", "link leads out"),
        ("../outside.md", "outside the project"),
        ("gone.md", "no such file"),
        ("picture.png", "not UTF-8 text"),
        ("plain.md:nowhere", "no such section"),
        ("https://example.com/a.md", "URL"),
    ],
)
def test_what_stays_closed_is_named(project, script, tmp_path_factory, target, reason):
    outside = tmp_path_factory.mktemp("outside") / "out.md"
    outside.write_text(BAD)
    for name in (".env", "private/a.md", "plain.md"):
        project.write(name, BAD)
    project.write("picture.png", b"\0\xff")
    (project.root / "out.md").symlink_to(outside)
    (project.root / "alias.md").symlink_to(".env")
    project.configure(evidence={"exclude": ["private/"]})
    project.write("runbook.md", f'{RUNBOOK}\n--8<-- "{target}"\n')
    (warning,) = [each for each in project.review().warnings if "include" in each]
    assert target.removesuffix(":nowhere") in warning and reason in warning
    assert not any(BAD in call.text for call in script.calls)


def test_an_include_is_labelled_and_masked_by_what_its_whole_file_shows(project, script):
    project.write("run.sh", "DB_PASSWORD=Xk29fjq8Lmz3\nlogin Xk29fjq8Lmz3\n")
    project.write("runbook.md", f'{RUNBOOK}\n--8<-- "run.sh:2"\n')
    project.review()
    text = script.calls[0].text
    assert "Included by the document" in text and '"run.sh, lines 2"' in text
    assert "login [[SECRET" in text and "Xk29" not in text and "DB_PASSWORD" not in text


@pytest.fixture
def steps(project, script):
    script.on("review", lambda call: review(*[finding(DEFECT)] * (BAD in call.text)), model="plan")
    script.on("check", lambda call: check(holds=BAD in call.text))
    project.write("runbook.md", RUNBOOK + INCLUDE)
    path = project.write("steps.md", BAD)
    assert project.review(revise=False).exit_code == 1
    script.calls.clear()
    return path


def test_a_changed_include_puts_the_same_text_to_a_check(project, script, steps):
    assert project.review(revise=False).exit_code == 1 and not script.calls
    steps.write_text(GOOD)
    assert project.review(revise=False).passed and script.asked("check")


def test_a_blocker_is_checked_once_its_include_is_taken_out(project, steps):
    project.write("runbook.md", RUNBOOK)
    assert only(project.review(revise=False)).status == "fixed"


def test_a_blocker_stands_while_its_include_cannot_be_read(project, script, steps):
    steps.unlink()
    assert project.review(revise=False).exit_code == 1 and not script.asked("check")
