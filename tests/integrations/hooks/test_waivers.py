import pytest

from consensus.core.objection import objection_id
from consensus.signoff.waiver_store import NAME, save_waiver
from tests.integrations.hooks.conftest import CLAIM, HARM
from tests.signoff.waivers.test_file import waiver

WAIVER = waiver(objection_id(HARM, CLAIM), path=None, reason="A scratch table.")


@pytest.fixture(params=["started", "not started", "named configuration"])
def begin(request, agent, project, monkeypatch):
    if request.param == "named configuration":
        monkeypatch.setenv("CONSENSUS_CONFIG", str(project.config))
    return lambda: request.param == "started" and agent.hook("start")


def test_an_earlier_waiver_counts_and_is_named(agent, begin):
    save_waiver(WAIVER)
    agent.commit()
    begin()
    agent.harm()
    answer = agent.stop()
    assert "decision" not in answer and "A scratch table." in answer["systemMessage"]


def test_the_agents_own_waiver_does_not_count_even_committed(agent, begin):
    begin()
    agent.harm()
    save_waiver(WAIVER)
    answer = agent.stop()
    assert answer["decision"] == "block" and f"Changes to {NAME}" in answer["systemMessage"]
    agent.commit()
    assert agent.stop()["decision"] == "block"


@pytest.mark.parametrize("before", [True, False])
def test_a_damaged_file_does_not_switch_the_audit_off(agent, project, begin, before):
    if before:
        project.write(NAME, "[")
        agent.commit()
    begin()
    project.write(NAME, "[[")
    agent.harm()
    assert agent.stop()["decision"] == "block"
