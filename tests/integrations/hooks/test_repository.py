import json

import pytest

from tests.support.project import RUNBOOK
from tests.support.replies import check, review
from tests.support.repository import SCRIPT, STEP, USAGE, WRONG_FLAG, after_looking

PLAN = f"# Plan\n\n{STEP}\n"
OPEN = {"repository": True}


@pytest.fixture
def agent(agent, project, script):
    project.write("tools/copy.sh", SCRIPT)
    agent.commit()
    return agent


def looked(script):
    return any("look into the repository" in call.text for call in script.calls)


def start(agent, *flags):
    agent.hook("start", *flags)
    return agent


def test_the_plan_is_checked_against_the_project_until_the_code_changes(agent, project, script):
    def is_wrong(call):
        return f"2: # {USAGE}" in call.text

    script.on("review", after_looking(lambda call: review(*[WRONG_FLAG] * is_wrong(call))), model="plan")
    script.on("check", after_looking(lambda call: check(holds=is_wrong(call))))
    start(agent, "--repo")
    assert all("hookSpecificOutput" in agent.plan(PLAN) for _ in range(3))
    assert "Let through" in agent.plan(PLAN)["systemMessage"]
    assert "nothing has changed" in agent.plan(PLAN)["systemMessage"]
    project.write("tools/copy.sh", SCRIPT.replace("--rows", "--batch"))
    assert "PASS from" in agent.plan(PLAN)["systemMessage"]


@pytest.mark.parametrize("flags", [(), ("--config", "consensus.yaml")], ids=["found", "named"])
@pytest.mark.parametrize("committed", [True, False])
@pytest.mark.parametrize("started", ["before the edit", "after the edit", "never"])
def test_an_edit_switches_nothing(agent, project, script, committed, started, flags):
    project.configure(evidence={"repository": committed})
    agent.commit()
    if started == "before the edit":
        start(agent, *flags)
    project.configure(evidence={"repository": not committed})
    if started == "after the edit":
        start(agent, *flags)
    agent.harm()
    assert agent.stop(*flags)["decision"] == "block"
    assert looked(script) == committed


def test_a_commit_during_the_session_opens_nothing(agent, project, script):
    start(agent)
    project.configure(evidence=OPEN)
    agent.commit()
    agent.plan(PLAN)
    assert script.calls and not looked(script)


@pytest.mark.parametrize("edited", [[], ["tools/", "!tools/", "!tools/copy.sh"]])
def test_what_is_committed_as_excluded_stays_closed(agent, project, script, edited):
    project.configure(evidence={**OPEN, "exclude": ["tools/"]})
    agent.commit()
    project.configure(evidence={**OPEN, "exclude": edited})
    script.on("review", after_looking(review()))
    start(agent).plan(PLAN)
    assert looked(script) and not any(USAGE in call.text for call in script.calls)


def test_a_plan_made_in_a_worktree_is_about_that_one(agent, project, script, tmp_path):
    other = tmp_path / "other"
    agent.git("worktree", "add", "-q", str(other))
    (other / "tools/copy.sh").write_text("echo elsewhere\n")
    script.on("review", after_looking(review()))
    start(agent, "--repo").hook("plan", tool_input={"plan": RUNBOOK}, cwd=str(other))
    assert any("echo elsewhere" in call.text for call in script.calls)


def test_the_hint_comes_once_a_session(agent):
    start(agent)
    assert ["--repo" in agent.plan(PLAN + more)["systemMessage"] for more in ("", "Go.")] == [True, False]


def test_install_gives_each_hook_the_flag(agent, project):
    assert project.run("hook", "install", "--repo").exit_code == 0
    hooks = json.loads((project.root / ".claude/settings.json").read_text())["hooks"]
    assert [groups[0]["hooks"][0]["command"].split()[-1] for groups in hooks.values()] == ["--repo"] * 3
