"""Which files `--context` and the `context` key give, and that none of them is reviewed."""

import pytest

import consensus
from consensus.config.setup import Setup, setup_for
from consensus.evidence import context
from consensus.files.document import read_document
from consensus.run.prepare import JobBuilder


@pytest.fixture
def project(project):
    for name in ("docs/a.md", "docs/b.md", "docs/old/a.md", "docs/.env", "docs/built.md"):
        project.write(name, f"# About {name}\n")
    project.write("docs/logo.png", b"\0\xff")
    project.write(".gitignore", "built.md\n")
    return project


def prepared(project, *given):
    # Through JSON, as a hook keeps its setup.
    setup = Setup.model_validate_json(setup_for({}, check_keys=False).model_dump_json())
    return JobBuilder(setup, {"context": given}).prepare(read_document(project.runbook))


def labels(project, *given):
    return [file.name for file in prepared(project, *given).job.context]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["docs"], ["docs/a.md", "docs/b.md", "docs/old/a.md"]),
        (["docs/*.md", "./docs/a.md"], ["docs/a.md", "docs/b.md"]),
        (["**/a.md"], ["docs/a.md", "docs/old/a.md"]),
        (["*.md", "docs/built.md"], ["docs/built.md"]),
    ],
)
def test_the_option_and_the_key_give_each_file_once_and_never_the_document(project, given, expected):
    assert labels(project, *given) == expected
    project.configure(context=given)
    assert labels(project) == expected


def test_what_a_folder_leaves_out_is_named(project, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "notes.md"
    outside.write_text("Private.\n")
    (project.root / "docs/link.md").symlink_to(outside)
    (warning,) = prepared(project, "docs").warnings
    assert all(words in warning for words in (".env (it is a credential", "logo.png", "link.md (a link"))


def test_files_outside_the_project_are_told_apart_without_their_whole_path(project, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    for folder in "xy":
        (outside / folder).mkdir()
        (outside / folder / "a.md").write_text(folder)
    assert labels(project, outside) == ["x/a.md", "y/a.md"]


def test_the_key_cannot_reach_a_closed_file_and_survives_a_missing_one(project):
    project.configure(context=["docs/.env", "gone.md"])
    result = prepared(project)
    assert (result.job.context, len(result.warnings)) == ((), 2)
    project.configure(context="../notes.md")
    with pytest.raises(consensus.ConfigError, match="project's root"):
        prepared(project)


def test_no_match_and_too_many_are_errors(project, monkeypatch):
    with pytest.raises(consensus.InputError, match="no file"):
        prepared(project, "docs/*.rst")
    monkeypatch.setattr(context, "MAX_FILES", 2)
    with pytest.raises(consensus.InputError, match="over 2 files"):
        prepared(project, "docs")


def test_a_search_takes_no_context_file_for_a_document(project):
    project.configure(context="docs/old")
    run = project.run("review", "docs")
    assert run.exit_code == 0 and "not reviewed: 'docs/old/a.md'" in run.stderr
    assert [each.path for each in consensus.verify("docs")] == ["docs/a.md", "docs/b.md"]
    results = consensus.review_many(["docs", "docs/old/a.md"], context=["docs/b.md"])
    assert [each.path for each in results] == ["docs/a.md", "docs/old/a.md"]
    assert project.run("review", "docs/old").exit_code == 2


@pytest.mark.parametrize(
    "words", ["runbook.md --context docs/a.md docs/b.md", "--context docs/old/a.md docs/old/b.md runbook.md"]
)
def test_a_glob_that_the_shell_expanded_is_refused(project, script, words):
    project.write("docs/old/b.md", "# Old\n")
    run = project.run("review", *words.split(), "--write")
    assert (run.exit_code, script.calls) == (2, []) and "quotes" in run.stderr


def test_documents_may_still_follow_the_option(project):
    assert project.run("review", "--context", "docs/a.md", "docs/b.md").exit_code == 0
    run = project.run("review", "--context", "docs/old/a.md", "docs/a.md", "docs/b.md")
    assert run.exit_code == 0 and "counts as a document" in run.stderr
