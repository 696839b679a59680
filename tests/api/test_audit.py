import json

import pytest

import consensus
from consensus import ConfigError, InputError
from tests.loop.helpers import BLOCKER, ending, steps, votes
from tests.support.project import RUNBOOK, seat
from tests.support.replies import review
from tests.support.script import failure

PASS = {"verdict": "PASS", "summary": "CANARY", "findings": []}


def audit(**options):
    return consensus.audit(text=RUNBOOK, **options)


def seats(result):
    return [(seat.name, seat.model.partition("/")[0], seat.gate) for seat in result.seats]


@pytest.fixture
def keys(project, monkeypatch):
    """No configuration, and only the keys that are named."""
    project.config.unlink()
    monkeypatch.delenv("OPENAI_API_KEY")
    return lambda *names: [monkeypatch.setenv(f"{name.upper()}_API_KEY", "a-key") for name in names]


def test_a_required_blocker_is_final_and_is_carried_to_a_review(project, script):
    script.on("review", review(BLOCKER), model="plan")
    result = consensus.audit(project.runbook)
    assert (ending(result), result.mode, steps(script)) == (
        ("FAIL", "review_only", 1),
        "audit",
        ["review"] * 3,
    )
    script.on("review", review(), model="plan")
    assert project.review(fresh=True).exit_code == 1


def test_the_audit_panel_comes_before_the_reviewers_and_needs_no_other_key(project):
    project.configure(audit={"reviewers": [seat("code")]}, triage={"model": "anthropic/keyless"})
    assert votes(audit()) == {"code": "PASS"}


def test_the_default_panel(keys):
    keys("openai", "anthropic", "zai")
    required = [("claude", "anthropic", "required"), ("gpt", "openai", "required")]
    assert seats(audit()) == [*required, ("glm", "zai", "advisory")]
    assert [name for name, _, _ in seats(audit(primary=PASS))] == ["primary", "gpt", "glm"]


def test_beside_a_primary_the_required_seat_avoids_claude_or_warns(keys):
    keys("anthropic")
    assert any("Claude" in warning for warning in audit(primary=PASS).warnings)
    keys("gemini")
    result = audit(primary=PASS)
    assert seats(result)[1] == ("gpt", "gemini", "required")
    assert "gemini" in result.disclosures[0]


def test_a_primary_pass_cannot_stand_in_for_the_models(project, script):
    script.on("review", failure(500))
    assert ending(audit(primary=PASS)) == ("FAIL", "incomplete", 3)
    assert not any("CANARY" in call.text for call in script.calls)
    with pytest.raises(ConfigError, match="cannot decide alone"):
        audit(primary=PASS, gates={"plan": "off", "security": "advisory", "architect": "off"})


@pytest.mark.parametrize(
    ("primary", "vote", "claims"),
    [
        ({"verdict": "fail"}, "FAIL", ["The primary verdict is FAIL."]),
        ({"verdict": "FAIL", "summary": "Bad.", "findings": ["No backup."]}, "FAIL", ["No backup."]),
        (
            {"verdict": "FAIL", "summary": "Bad.", "findings": [{"title": "Typo.", "severity": "Low"}]},
            "FAIL",
            ["Bad.", "Typo."],
        ),
        ({"verdict": "PASS", "findings": ["A nit."]}, "PASS", ["A nit."]),
        ({"verdict": "PASS", "findings": [{"claim": "Loss.", "severity": "critical"}]}, "FAIL", ["Loss."]),
    ],
)
def test_the_primary_votes_by_what_it_found(project, primary, vote, claims):
    result = audit(primary=primary)
    assert (votes(result)["primary"], result.verdict, result.usage.calls) == (vote, vote, 3)
    assert [objection.claim for objection in result.objections] == claims


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_primary_file_may_be_saved_by_any_shell(project, encoding):
    path = project.write("primary.json", json.dumps({"verdict": "FAIL"}, indent=2).encode(encoding))
    assert votes(audit(primary=path))["primary"] == "FAIL"


@pytest.mark.parametrize("text", ["PASS", "[]", '{"verdict": "OK"}', '{"verdict": "PASS", "finding": ["x"]}'])
def test_a_bad_primary_file_is_refused_before_any_call(project, script, text):
    with pytest.raises(InputError, match=r"primary\.json"):
        audit(primary=project.write("primary.json", text))
    assert not script.calls


def test_a_secret_that_the_primary_quotes_is_masked_and_still_found(project):
    line = "PGPASSWORD=hunter2x9Qz psql"
    primary = {"verdict": "FAIL", "findings": [{"quote": line, "claim": "hunter2x9Qz is hard-coded."}]}
    result = consensus.audit(text=f"{RUNBOOK}{line}\n", primary=primary)
    assert "hunter2x9Qz" not in result.model_dump_json()
    assert result.objections[0].line == RUNBOOK.count("\n") + 1


def test_other_gates_are_applied_and_disclosed(project, script):
    script.on("review", review(BLOCKER), model="plan")
    result = audit(gates={"Plan": "Advisory"})
    assert (result.verdict, result.disagreement_flag) == ("PASS", True)
    assert "plan is advisory" in result.disclosures[0]
    with pytest.raises(ConfigError, match="plan"):
        audit(gates={"plna": "off"})
