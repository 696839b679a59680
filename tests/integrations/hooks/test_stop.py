import pytest

from consensus.integrations.hooks.answers import length
from consensus.integrations.hooks.process import respond
from tests.integrations.hooks.conftest import CLAIM, HARM
from tests.support import replies
from tests.support.project import seat
from tests.support.script import Answer, failure


def test_a_block_gives_the_place_claim_and_consequence(agent):
    agent.harm()
    answer = agent.stop()
    assert answer["decision"] == "block"
    assert all(part in answer["reason"] for part in ("job.py:2", CLAIM, "Orders are lost.", "untrusted"))


def test_a_fix_passes_and_the_next_turn_is_silent(agent, project):
    agent.harm()
    agent.stop()
    project.write("job.py", "def purge(db):\n    pass\n")
    assert agent.stop()["systemMessage"].startswith("consensus: PASS")
    assert agent.stop() == {}


def test_three_blocks_then_reminders_then_three_more_for_new_changes(agent, script):
    agent.harm()
    answers = [agent.stop() for _ in range(5)]
    assert ["decision" in answer for answer in answers] == [True, True, True, False, False]
    assert all(CLAIM in answer["systemMessage"] for answer in answers[3:])
    assert len(script.calls) == 3
    agent.harm("# again\n")
    assert ["decision" in agent.stop() for _ in range(4)] == [True, True, True, False]


def test_edits_between_blocks_do_not_restart_the_count(agent):
    for number in range(4):
        agent.harm(f"# {number}\n")
        assert ("decision" in agent.stop()) == (number < 3)


def test_undoing_the_change_ends_the_streak(agent, project):
    agent.harm()
    agent.stop()
    (project.root / "job.py").unlink()
    assert agent.stop() == {}
    agent.harm()
    assert "block 1 of" in agent.stop()["reason"]


def test_an_advisory_objection_goes_to_the_user(agent, project):
    project.configure(reviewers=[seat("security"), seat("plan", gate="advisory")])
    agent.commit()
    agent.harm()
    answer = agent.stop()
    assert "decision" not in answer and CLAIM in answer["systemMessage"]


@pytest.mark.parametrize("cause", ["500", "2 MB"])
@pytest.mark.parametrize(("choice", "blocks"), [("allow", 0), ("block", 3)])
def test_an_incomplete_audit(agent, project, script, cause, choice, blocks):
    project.configure(hook={"on_incomplete": choice})
    agent.hook("start")
    if cause == "500":
        script.on("review", failure(500), model="plan")
    agent.harm("# padding\n" * 250_000 * (cause == "2 MB"))
    *blocked, last = [agent.stop() for _ in range(blocks + 1)]
    assert all(cause in answer["reason"] for answer in blocked)
    assert "decision" not in last and cause in last["systemMessage"] and "NOT" in last["systemMessage"]


@pytest.mark.parametrize("name", ["package-lock.json", "data.csv"])
def test_a_huge_file_does_not_switch_the_audit_off(agent, project, name):
    agent.hook("start")
    project.write(name, "padding\n" * 300_000)
    agent.harm()
    answer = agent.stop()
    assert CLAIM in answer["reason"] and name in answer["systemMessage"]


def test_an_outage_does_not_lose_the_earlier_findings(agent, script):
    agent.harm()
    agent.stop()
    script.on("review", failure(500), model="plan")
    agent.harm("# again\n")
    assert CLAIM in agent.stop()["systemMessage"]


@pytest.mark.parametrize(
    ("slow", "key", "said"), [("security", "reason", CLAIM), ("plan", "systemMessage", "2 s")]
)
def test_the_deadline_keeps_the_replies_that_came_in_time(agent, project, script, slow, key, said):
    project.review()  # The imports are not to use up the deadline.
    script.on("review", Answer(replies.review(), delay=60), model=slow)
    agent.harm()
    assert said in agent.stop("--deadline", "2")[key]


def test_many_findings_fit_and_the_rest_are_counted(agent, script):
    many = [replies.finding(HARM, f"Claim {n}\n\x1b[2J" + "😀" * 400) for n in range(20)]
    script.on("review", replies.review(*many), model="plan")
    agent.harm()
    reason = agent.stop()["reason"]
    shown = reason.count("\n> job.py:2")
    assert length(reason) <= 10_000 and "\x1b" not in reason
    assert shown and f"{20 - shown} more left out" in reason


def test_a_change_during_the_audit_is_not_taken_as_passed(agent, project, script):
    script.on("review", lambda call: agent.harm() or replies.review(), model="security")
    project.write("notes.md", "Harmless.\n")
    assert "changed during" in agent.stop()["systemMessage"]
    assert agent.stop()["decision"] == "block"


def test_blocks_that_cannot_be_counted_end(agent, home):
    (home / "consensus").mkdir()
    (home / "consensus" / "hooks").write_text("")
    agent.harm()
    assert agent.stop()["decision"] == "block"
    assert "cannot be counted" in agent.stop(stop_hook_active=True)["systemMessage"]


def test_the_project_is_where_the_session_began(agent, project, monkeypatch, home):
    agent.harm()
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project.root))
    monkeypatch.chdir(home)
    assert agent.stop(cwd=str(home), session_id="../../escape")["decision"] == "block"
    (record,) = (home / "consensus" / "hooks").iterdir()
    assert record.stem.isalnum()


def test_work_in_another_repository_is_named_as_not_audited(agent, project, monkeypatch, home):
    agent.git("clone", ".", str(home / "other"))
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project.root))
    monkeypatch.chdir(home / "other")
    assert "other, whose changes were NOT audited" in agent.stop()["systemMessage"]


def test_outside_git_the_user_is_told(project):
    assert "not in a Git" in respond("stop", [], lambda: b"{}")["systemMessage"]


def test_our_own_reviewers_are_left_alone(agent, monkeypatch, script):
    monkeypatch.setenv("CONSENSUS_REVIEWER", "1")
    agent.harm()
    assert agent.stop() == {} and not script.calls


def test_changes_of_which_none_can_be_read_are_not_called_a_pass(agent, project, script):
    project.write("model.bin", b"\0\xff")
    answer = agent.stop()
    assert "decision" not in answer and "model.bin" in answer["systemMessage"]
    assert not answer["systemMessage"].startswith("consensus: PASS")
    assert not script.calls
