import shutil

import pytest

import consensus
from consensus.llm.backends.local import catalog
from tests.support.project import RUNBOOK
from tests.support.replies import finding, review, triage
from tests.wire import local


def test_the_real_models_replies_lead_to_the_recorded_outcome(monkeypatch, tmp_path, server, script):
    assert local.TAPE.is_dir(), "Record it: python -m tests.wire.record local"
    outcome, recorded = local.replay(monkeypatch, tmp_path, server.api_base("v1"))
    assert outcome == recorded
    assert outcome["objections"]
    assert not script.calls


def test_a_replay_asks_the_kept_checklist(monkeypatch, tmp_path, server):
    tape = shutil.copytree(local.TAPE, tmp_path / "tape")
    kept = tape / "inputs/roles/checklist.yaml"
    kept.write_text(kept.read_text().replace("Who gets access?", "Who may come in?"))
    with pytest.raises(AssertionError, match="record local"):
        local.replay(monkeypatch, tmp_path, server.api_base("v1"), tape)


@pytest.fixture
def full_prompts(monkeypatch):
    """The scripted server answers a role's prompt, not a checklist."""
    monkeypatch.setattr(catalog, "SMALL", ())


@pytest.fixture
def tape(tmp_path, server, script, full_prompts):
    script.on("review", review(finding())).on("triage", triage("dismiss"))
    tape = tmp_path / "tape"
    with pytest.MonkeyPatch.context() as recorder:
        local.serve_from(recorder, server.api_base("v1"), unavailable=[catalog.DEFAULT])
        local.record(recorder, tmp_path / "first", tape)
    script.calls.clear()
    return tape


def test_the_recorder_makes_a_run_that_replays(monkeypatch, tmp_path, server, script, tape):
    outcome, recorded = local.replay(monkeypatch, tmp_path / "second", server.api_base("v1"), tape)
    assert outcome == recorded
    assert list(outcome["objections"].values()) == ["disputed"]
    assert catalog.FALLBACK in outcome["disclosures"][0]
    assert not script.calls


def test_a_model_that_cannot_be_fetched_costs_no_call(monkeypatch, tmp_path, server, script, full_prompts):
    monkeypatch.chdir(tmp_path)
    local.serve_from(monkeypatch, server.api_base("v1"), unavailable=[catalog.DEFAULT])
    usage = consensus.review(text=RUNBOOK, local=True).usage
    assert usage.calls == len(script.calls) == 3
    assert {step.model for step in usage.steps} == {f"local/{catalog.FALLBACK}"}
