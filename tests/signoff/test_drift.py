"""`verify` notices when the files around a document move away from its PASS."""

import json
import subprocess

import pytest

import consensus
from consensus.evidence.mentions import mentioned_files
from tests.support import replies
from tests.support.repository import SCRIPT, add_script, after_looking, commit_all

CHANGED = SCRIPT.replace("--rows", "--limit")


@pytest.fixture
def tool(project):
    return add_script(project).root / "tools/copy.sh"


def passes_after_reading(project):
    project.script.on("review", after_looking(replies.review()), model="plan")
    result = project.review(record=True, repo=True)
    assert result.passed
    return result


def state(file="runbook.md", **options):
    (found,) = consensus.verify(file, **options)
    return found.code, found.stale, found.drifted


CURRENT, STALE = (None, False, ()), (None, True, ("tools/copy.sh",))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Run `./tools/copy.sh --rows 5`.", True),
        ("Run tools/copy.sh.", True),
        ("```\nsh $ROOT/tools/copy.sh\n```", True),
        ('sh "${ROOT}/tools/copy.sh"', True),
        (r"Run .\tools\copy.sh", True),
        ("See [it](../tools/copy.sh#L2).", True),
        ("Run `build`.", True),
        ("See [it](my%20notes.md).", True),
        ("Then build it.", False),
        ("Run `/opt/tools/copy.sh` or `tools/copy.sh.bak`.", False),
        ("See https://example.com/tools/copy.sh and `docs/run.md`.", False),
    ],
)
def test_what_counts_as_naming_a_file(text, named):
    tracked = {"tools/copy.sh", "build", "docs/my notes.md", "docs/run.md"}
    assert len(mentioned_files(text, "docs/run.md", tracked)) == named


def test_a_named_file_may_change_but_not_go_even_without_the_repository(gate, project, tool):
    gate.passes()
    tool.write_text(CHANGED)
    (project.root / "notes.txt").unlink()
    assert state(require_current=True) == CURRENT
    tool.unlink()
    run = project.run("verify", "runbook.md")
    assert (run.exit_code, "gone: tools/copy.sh" in run.stdout) == (1, True)
    assert project.run("approve", "runbook.md", "--by", "Owner").exit_code == 1
    gate.passes()
    assert state() == CURRENT


def test_a_sparse_checkout_deletes_nothing(gate, project, tool):
    gate.passes()
    subprocess.run(["git", "update-index", "--skip-worktree", "tools/copy.sh"], cwd=project.root, check=True)
    tool.unlink()
    assert state() == CURRENT


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ("# One.\n# Two.\n" + SCRIPT, CURRENT),
        ("\ufeff" + SCRIPT.replace("\n", "\r\n"), CURRENT),
        (SCRIPT.rstrip(), CURRENT),
        (CHANGED, STALE),
        ("", STALE),
    ],
)
def test_a_passage_is_stale_only_if_its_lines_changed(project, tool, now, expected):
    assert [file.path for file in passes_after_reading(project).evidence] == ["tools/copy.sh"]
    tool.write_bytes(now.encode())
    assert state() == expected


def test_staleness_is_shown_in_each_format_and_fails_only_on_request(gate, project, tool):
    passes_after_reading(project)
    tool.write_text(CHANGED)
    assert (gate.why(), gate.why("--require-current")) == (None, "stale")
    assert state(require_current=True) == ("stale", True, ("tools/copy.sh",))
    assert "tools/copy.sh" in project.run("verify", ".").stdout
    assert project.run("verify", "runbook.md", "--format", "github").stdout.startswith("::warning ")


def test_an_earlier_pass_that_saw_less_hides_no_drift(gate, project, tool):
    gate.passes()
    passes_after_reading(project)
    tool.write_text(CHANGED)
    assert state() == STALE


def test_a_new_review_is_current_and_so_is_a_revert(gate, project, tool):
    passes_after_reading(project)
    tool.write_text(CHANGED)
    passes_after_reading(project)
    written = gate.files()
    passes_after_reading(project)
    assert (state(), len(written), gate.files()) == (CURRENT, 2, written)
    tool.write_text(SCRIPT)
    assert state() == CURRENT
    tool.write_text("exit 1\n")
    assert state() == STALE


@pytest.mark.parametrize("saved", ["a\nb\n", "\ufeffa\r\nb\n"])
def test_tracked_context_must_keep_its_text(gate, project, tool, saved):
    notes = project.root / "notes.txt"
    notes.write_bytes(saved.encode())
    gate.passes(context=[notes])
    notes.write_bytes(b"a\r\nb\r\n")
    assert state() == CURRENT
    notes.write_text("c\n")
    assert state() == ("evidence_changed", False, ("notes.txt",))
    gate.passes(context=[notes])
    assert state() == CURRENT
    notes.unlink()
    assert gate.why() == "evidence_changed"


def test_untracked_context_counts_once_it_is_tracked(gate, project, tool):
    gate.passes(context=[project.write("scratch.log", "One.\n")])
    project.write("scratch.log", "Two.\n")
    assert state() == CURRENT
    commit_all(project.root)
    assert gate.why() == "evidence_changed"


def test_context_that_changes_during_the_run_is_not_vouched_for(gate, project, tool):
    def edit(call):
        tool.write_text(CHANGED)
        return replies.review()

    project.script.on("review", edit, model="plan")
    result = project.review(record=True, context=[tool])
    assert any("tools/copy.sh changed during the run" in warning for warning in result.warnings)
    assert gate.why() == "evidence_changed"


def test_a_configuration_that_opens_the_repository_takes_no_pass_without_it(gate, project, tool):
    gate.passes()
    project.configure(evidence={"repository": True})
    assert gate.why() == "evidence_missing"
    passes_after_reading(project)
    assert gate.why() is None


def test_a_pass_with_no_evidence_is_written_as_earlier_releases_read_it(gate):
    gate.passes()
    (fields,) = map(json.loads, gate.files().values())
    assert (fields["format"], "evidence" in fields) == (1, False)


def test_the_context_key_takes_no_pass_without_its_tracked_files(gate, project, tool):
    gate.passes()
    project.configure(context=["tools", "*.md"])
    assert gate.why() == "evidence_missing"
    gate.passes()
    project.write("tools/new.sh", "exit 0\n")
    assert gate.why() is None
    commit_all(project.root)
    assert gate.why() == "evidence_missing"


def test_context_from_another_project_is_not_taken_for_a_namesake(gate, tool, tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    (other / "notes.txt").write_text("Other notes.\n")
    commit_all(other)
    gate.passes(context=[other / "notes.txt"])
    assert state() == CURRENT


def test_an_include_counts_even_untracked_and_from_where_a_copy_lies(gate, project):
    text = '# Purge\n\n--8<-- "steps.md"\n'
    for folder in ("a", "b"):
        project.write(f"{folder}/run.md", text)
        project.write(f"{folder}/steps.md", f"1. Purge {folder}.\n")
    assert project.run("review", "a/run.md").exit_code == 0
    assert (state("a/run.md"), state("b/run.md")) == (CURRENT, ("evidence_changed", False, ("b/steps.md",)))
    assert project.run("review", "b/run.md").exit_code == 0
    assert state("a/run.md") == state("b/run.md") == CURRENT
    project.write("a/steps.md", "1. Purge all.\n")
    assert (gate.why(file="a/run.md"), gate.why(file="b/run.md")) == ("evidence_changed", None)
