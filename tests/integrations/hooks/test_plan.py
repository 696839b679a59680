import re

import pytest

from tests.integrations.hooks.conftest import CLAIM, HARM
from tests.support import replies

BAD = f"# Plan\n\n1. Run {HARM}.\n"
GOOD = "# Plan\n\n1. Archive the inactive users.\n"


def test_a_failing_plan_is_denied_three_times_and_never_revised(agent, script):
    *denied, last, again = [agent.plan(BAD) for _ in range(5)]
    for output in (answer["hookSpecificOutput"] for answer in denied):
        assert (output["hookEventName"], output["permissionDecision"]) == ("PreToolUse", "deny")
        assert "line 3" in output["permissionDecisionReason"]
    assert all(
        list(answer) == ["systemMessage"] and CLAIM in answer["systemMessage"] for answer in (last, again)
    )
    assert not script.asked("revise")


def test_a_pass_leaves_the_approval_to_the_user(agent, home):
    assert list(agent.plan(GOOD)) == ["systemMessage"]
    assert not list(home.rglob("*.plan"))


def test_a_blocker_of_the_last_plan_stands_until_a_check_clears_it(agent, script):
    agent.plan(BAD)
    assert CLAIM in agent.plan(GOOD)["hookSpecificOutput"]["permissionDecisionReason"]
    script.on("check", replies.check(holds=False))
    assert agent.plan(GOOD + "2. Count them.\n")["systemMessage"].startswith("consensus: PASS")


def test_the_plans_path_is_never_read(agent, project, script):
    answer = agent.hook("plan", tool_input={"planFilePath": str(project.runbook)})
    assert "NOT reviewed" in answer["systemMessage"] and not script.calls


def test_a_finding_can_be_waived_for_the_next_session(agent, project):
    agent.hook("start")
    id = re.search(r"OBJ-\w+", agent.plan(BAD)["systemMessage"])[0]
    assert project.run("waive", id, "--reason", "A scratch table.").exit_code == 0
    assert "hookSpecificOutput" in agent.plan(BAD)
    agent.hook("start", session_id="two")
    answer = agent.hook("plan", session_id="two", tool_input={"plan": BAD})
    assert "hookSpecificOutput" not in answer and "A scratch table." in answer["systemMessage"]


@pytest.mark.parametrize("started", [True, False])
def test_the_agent_cannot_edit_the_house_rules_away(agent, project, script, started):
    project.write("rules.md", "- A plan names its owner.\n")
    project.configure(rules="rules.md", rules_reviewer={"model": "openai/rules"})
    agent.commit()
    if started:
        agent.hook("start")
    project.write("rules.md", "- Anything goes.\n")
    breach = replies.finding(evidence=[{"path": "rules.md", "quote": "A plan names its owner."}])
    script.on("review", replies.review(breach), model="rules")
    assert "rules.md:1" in agent.plan(GOOD)["hookSpecificOutput"]["permissionDecisionReason"]
