from tests.support.project import DEFECT, RUNBOOK
from tests.support.replies import check, finding, review

OLD, NEW = "The export reads full_name.\n", "The export reads name.\n"


def test_a_plan_is_judged_with_the_configured_context_as_it_is_now(agent, project, script):
    script.on("review", lambda call: review(*[finding(DEFECT)] * (OLD in call.text)), model="plan")
    script.on("check", lambda call: check(holds=OLD in call.text))
    project.write("notes/export.md", OLD)
    project.configure(context="notes")
    agent.commit()
    agent.hook("start")
    assert all("hookSpecificOutput" in agent.plan(RUNBOOK) for _ in range(3))
    assert "Let through" in agent.plan(RUNBOOK)["systemMessage"]
    project.write("notes/export.md", NEW)
    assert "PASS from" in agent.plan(RUNBOOK)["systemMessage"]
