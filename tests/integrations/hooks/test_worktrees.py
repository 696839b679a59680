import json

import pytest

from tests.integrations.hooks.conftest import CLAIM, HARM


@pytest.fixture(params=["beside", "inside"])
def tree(request, project, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project.root))
    return home / "other" if request.param == "beside" else project.root / ".claude/worktrees/other"


def commit_harm(agent, tree):
    (tree / "job.sql").write_text(f"{HARM};\n")
    agent.git("-C", str(tree), "add", "-A")
    agent.git("-C", str(tree), "commit", "-qm", "Purge")


@pytest.mark.parametrize("told_by", ["event", "folder", "folder alone"])
def test_a_commit_in_a_new_worktree_blocks_until_it_is_fixed(agent, project, tree, monkeypatch, told_by):
    agent.hook("start")
    agent.git("worktree", "add", str(tree))
    (tree / project.config.name).write_text("[")
    commit_harm(agent, tree)
    if told_by != "event":
        monkeypatch.chdir(tree)
    if told_by == "folder alone":
        monkeypatch.delenv("CLAUDE_PROJECT_DIR")
    reason = agent.stop(cwd=str(tree) if told_by == "event" else None)["reason"]
    assert CLAIM in reason and str(tree) in reason
    monkeypatch.chdir(project.root)
    assert "block 2 of" in agent.stop()["reason"]
    (tree / "job.sql").write_text("SELECT 1;\n")
    answer = agent.stop()
    assert "decision" not in answer and "PASS from" in answer["systemMessage"]
    assert agent.stop() == {}


def test_earlier_work_in_a_worktree_is_left_out(agent, tree, script):
    agent.git("worktree", "add", str(tree))
    commit_harm(agent, tree)
    (tree / "draft.sql").write_text(f"{HARM};\n")
    agent.hook("start")
    assert agent.stop(cwd=str(tree)) == {} and not script.calls


def test_with_no_start_a_worktree_is_compared_with_its_head(agent, tree):
    agent.git("worktree", "add", str(tree))
    (tree / "job.sql").write_text(f"{HARM};\n")
    assert agent.stop(cwd=str(tree))["decision"] == "block"
    commit_harm(agent, tree)
    assert agent.stop(cwd=str(tree))["decision"] == "block"


def test_moving_to_a_worktree_does_not_hide_the_projects_changes(agent, tree):
    agent.hook("start")
    agent.harm()
    agent.git("worktree", "add", str(tree))
    assert "job.py" in agent.stop(cwd=str(tree))["reason"]


def test_another_sessions_worktree_is_named_once_and_not_audited(agent, tree, script):
    agent.hook("start")
    agent.git("worktree", "add", str(tree))
    commit_harm(agent, tree)
    assert "NOT audited" in agent.stop()["systemMessage"]
    assert agent.stop() == {} and not script.calls


def test_a_removed_worktree_is_forgotten(agent, tree):
    agent.hook("start")
    agent.git("worktree", "add", str(tree))
    commit_harm(agent, tree)
    assert agent.stop(cwd=str(tree))["decision"] == "block"
    agent.git("worktree", "remove", str(tree))
    assert agent.stop(cwd=str(tree)) == {}


def test_a_record_of_format_1_still_counts(agent, home):
    agent.hook("start")
    (path,) = home.rglob("hooks/*.json")
    record = json.loads(path.read_text())
    del record["worktrees"], record["entered"]
    path.write_text(json.dumps(record | {"format": 1}))
    agent.harm()
    agent.commit()
    assert agent.stop()["decision"] == "block"
