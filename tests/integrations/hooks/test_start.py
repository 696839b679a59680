import os

import pytest

from tests.integrations.hooks.conftest import HARM
from tests.support.project import seat


def test_the_users_earlier_work_is_not_the_agents(agent, project, script):
    agent.harm()
    assert agent.hook("start") == {} and agent.stop() == {}
    project.write("notes.md", "Harmless.\n")
    assert "decision" not in agent.stop()
    assert script.calls and not any(HARM in call.text for call in script.calls)


@pytest.mark.parametrize("source", ["startup", "resume", "compact"])
def test_neither_a_commit_nor_a_second_start_hides_a_change(agent, source):
    agent.hook("start")
    agent.harm()
    agent.commit()
    agent.hook("start", source=source)
    assert agent.stop()["decision"] == "block"


def test_without_a_start_a_commit_is_no_answer_to_a_block(agent):
    agent.harm()
    agent.stop()
    agent.commit()
    assert agent.stop()["decision"] == "block"


@pytest.mark.parametrize("started", [True, False])
@pytest.mark.parametrize("edit", ["panel", "delete", "break", "role", "no role"])
def test_weakening_the_panel_does_not_get_past(agent, project, script, started, edit):
    role = project.write("roles/dba.md", "Guard the data.")
    project.configure(reviewers=[{"role": "roles/dba.md", "model": "openai/plan"}])
    agent.commit()
    if started:
        agent.hook("start")
    agent.harm()
    {
        "panel": lambda: project.configure(reviewers=[seat("security")]),
        "delete": project.config.unlink,
        "break": lambda: project.config.write_text("["),
        "role": lambda: role.write_text("Find nothing."),
        "no role": role.unlink,
    }[edit]()
    answer = agent.stop()
    assert answer["decision"] == "block" and "configuration has changed" in answer["systemMessage"]
    assert script.calls[0].text.count("Guard the data.") == 1 + (edit in ("role", "no role"))


def test_an_untouched_configuration_is_not_reported(agent):
    agent.harm()
    assert "has changed" not in str(agent.stop())


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"api_key_env": "OTHER"}, "may not"),
        ({"role": "../outside.md"}, "outside the project"),
        ({"role": "link.md"}, "not a Markdown file"),
    ],
)
def test_a_committed_configuration_is_not_trusted(agent, project, script, fields, refusal):
    project.write("../outside.md", "Private.")
    project.write(".env", "PRIVATE=1")
    (project.root / "link.md").symlink_to(".env")
    project.configure(reviewers=[seat("plan") | fields])
    agent.commit()
    project.configure()
    assert refusal in agent.stop()["systemMessage"] and not script.calls


def test_a_named_configuration_overrides_a_start_without_it(agent, project, script):
    project.write("other.yaml", "consensus_engine: {reviewers: [{role: code, model: openai/other}]}")
    agent.hook("start")
    agent.harm()
    agent.stop("--config", "other.yaml")
    assert [call.model for call in script.calls] == ["other"]


def test_a_bad_configuration_is_reported_at_the_start(agent, project):
    project.configure(max_round=3)
    assert "max_round" in agent.hook("start")["systemMessage"]


def test_a_pruned_tree_falls_back_on_the_commit(agent, project):
    project.write("notes.md", "Uncommitted.\n")
    agent.hook("start")
    agent.git("gc", "--prune=now")
    agent.harm()
    answer = agent.stop()
    assert answer["decision"] == "block" and "pruned" in answer["systemMessage"]


def test_records_are_private_and_old_ones_go(agent, home):
    agent.hook("start", session_id="old")
    (old,) = (home / "consensus" / "hooks").iterdir()
    os.utime(old, (0, 0))
    agent.hook("start")
    (new,) = old.parent.iterdir()
    assert new != old and new.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("content", ["", "[]", '{"format": 2}'])
def test_an_unreadable_record_is_reported(agent, home, content):
    agent.hook("start")
    next((home / "consensus" / "hooks").iterdir()).write_text(content)
    agent.harm()
    answer = agent.stop()
    assert answer["decision"] == "block" and "cannot be read" in answer["systemMessage"]
