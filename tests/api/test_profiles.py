import pytest

from consensus.config.setup import setup_for
from consensus.errors import ConfigError
from tests.support.project import DEFECT, FIXED, seat


def panel(profile, mode="review", **options):
    return setup_for({"profile": profile, **options}, mode).panel


@pytest.mark.parametrize(
    ("name", "rounds"), [("QUICK", 1), ("architecture", 3), (" Spec ", 5), ("runbook", 2), ("compliance", 2)]
)
def test_rounds_come_from_the_flag_then_the_profile_then_the_file(project, name, rounds):
    project.configure(max_rounds=2)
    assert panel(name).max_rounds == rounds
    assert panel(name, max_rounds=7).max_rounds == 7
    assert panel(name, "audit").max_rounds == 1


def test_an_unknown_name_lists_them(project):
    with pytest.raises(ConfigError, match="architecture, compliance, quick, runbook, spec"):
        panel("../consensus")


def test_quick_makes_one_call_and_says_so(project):
    result = project.json("--profile", "quick")
    assert [request.model.id for request in project.backend.requests] == ["openai/architect"]
    assert [each["role"] for each in result["seats"]] == ["auditor"]
    assert "in place of architect, security, plan" in result["disclosures"][0]


@pytest.mark.parametrize("name", ["quick", "runbook", "compliance"])
def test_a_new_seat_keeps_the_users_endpoint_and_key(project, monkeypatch, name):
    monkeypatch.setenv("MINE", "secret-value")
    own = seat("plan", api_base="http://127.0.0.1:9/v1", api_key_env="MINE")
    project.configure(reviewers=[seat("security", gate="off"), own])
    seated = panel(name, config=project.config)
    assert {(m.id, m.api_base, m.api_key_env) for s in seated.called for m in s.models} == {
        ("openai/plan", own["api_base"], "MINE")
    }
    assert seated.disclosures[0].startswith(f"[PROFILE {name}:")


def test_runbook_promotes_an_advisory_security_seat(project):
    assert not panel("runbook").disclosures
    project.configure(reviewers=[seat("plan"), seat("security", gate="advisory")])
    assert [s.models[0].name for s in panel("runbook").required] == ["plan", "security"]


def test_the_default_panel_still_follows_the_keys(project):
    project.config.unlink()
    seated = panel("compliance")
    assert [s.name for s in seated.required] == ["architect", "security", "plan", "scope"]
    assert {model.provider for model in seated.models} == {"openai"}


def test_a_local_run_stays_local(project, monkeypatch):
    monkeypatch.setattr("consensus.llm.backends.local.catalog.require_extra", lambda: None)
    assert {model.provider for model in panel("compliance", local=True).models} == {"local"}


@pytest.mark.parametrize(("key", "moves"), [("OPENAI_API_KEY", 0), ("ZAI_API_KEY", 1)])
def test_quick_discloses_no_move_of_a_seat_that_is_gone(project, monkeypatch, key, moves):
    project.config.unlink()
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setenv(key, "a-key")
    assert sum("FALLBACK" in text for text in panel("quick").disclosures) == moves


def test_quick_does_not_pass_what_the_full_panel_failed(project, script):
    script.defect("plan", DEFECT, FIXED)
    assert not project.review(revise=False).passed
    assert not project.review(profile="quick").passed


def test_runbook_keeps_the_seats_and_adds_its_emphasis_to_every_review_only(project, script):
    emphasis = panel("runbook").emphasis
    assert "rollback" in emphasis and panel("runbook").seats == panel(None).seats
    project.review()
    assert not any(emphasis in call.text for call in script.calls)
    script.calls.clear()
    script.defect("plan", DEFECT, FIXED)
    assert project.review(profile="runbook").exit_code == 4
    assert [call for call in script.calls if emphasis in call.text] == script.asked("review")
