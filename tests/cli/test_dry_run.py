import json
import subprocess
import sys

import pytest

from consensus.files.document import document_from
from consensus.run.estimate import estimate
from tests.support.project import RUNBOOK, SEATS, seat

PRICE = {"input_cost_per_token": 1e-6, "output_cost_per_token": 1e-5}


@pytest.fixture
def priced(project):
    project.configure(reviewers=[seat(name, **PRICE) for name in SEATS], triage=PRICE, reviser=PRICE)
    return project


def calls(usage):
    return {(step["step"], step["seat"]): step["calls"] for step in usage["steps"]}


@pytest.mark.parametrize("format", ["text", "markdown", "json"])
def test_it_needs_no_key_gives_no_verdict_and_leaves_no_trace(project, home, monkeypatch, format):
    monkeypatch.delenv("OPENAI_API_KEY")
    before = {*project.root.rglob("*"), *home.rglob("*")}
    run = project.run("review", "runbook.md", "--dry-run", "--write", "--out", "kept", "--format", format)
    assert (run.exit_code, project.script.calls) == (0, [])
    assert {*project.root.rglob("*"), *home.rglob("*")} == before
    assert "OPENAI_API_KEY" in run.stdout and "api.openai.com" in run.stdout
    assert "PASS" not in run.stdout and "verdict" not in run.stdout


def test_it_imports_neither_litellm_nor_langgraph(project):
    command = [sys.executable, "-X", "importtime", "-m", "consensus", "review", "-", "--dry-run"]
    run = subprocess.run(command, input=RUNBOOK, capture_output=True, text=True, timeout=120)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert run.stdout.startswith("DRY RUN") and "jinja2" in imported
    assert not imported & {"litellm", "langgraph"}


def test_the_default_panel_follows_the_keys_as_in_a_real_run(project):
    project.config.unlink()
    dry, real = project.json("--dry-run"), project.json()
    assert [p["model"] for p in dry["panel"] if p["gate"]] == [s["model"] for s in real["seats"]]
    assert dry["disclosures"] == real["disclosures"] != []
    assert dry["obstacles"] == []


def test_the_low_end_measures_the_prompts_that_are_sent(priced):
    priced.write("notes.md", "Background. " * 2000)
    low = priced.json("--dry-run", "--context", "notes.md")["low"]
    priced.json("--context", "notes.md")
    sent = sum(len(call.text.encode()) for call in priced.script.calls)
    assert low["calls"] == len(priced.script.calls)
    assert low["input_tokens"] == pytest.approx(sent / 4, rel=0.05)
    assert low["cost_usd"] == pytest.approx(low["input_tokens"] * 1e-6 + low["output_tokens"] * 1e-5)


@pytest.mark.parametrize("raising", [True, False])
def test_the_low_end_names_the_call_that_medium_points_add(project, raising):
    project.configure(triage={"raise_severity": raising})
    dry = project.json("--dry-run")
    assert (dry["low"]["calls"], "one call" in dry["assumptions"][0]) == (3, raising)


def test_the_high_end_follows_the_rounds(priced):
    high = calls(priced.json("--dry-run", "--max-rounds", 4)["high"])
    steps = [("review", "plan"), ("triage", "triage"), ("check", "plan"), ("revise", "reviser")]
    assert [high.get(step) for step in steps] == [4, 4, 7, 3]
    once = calls(priced.json("--dry-run", "--no-revise")["high"])
    assert [once.get(step) for step in steps] == [1, 1, 1, None]


def test_documents_add_up_and_an_audit_only_reviews(priced):
    found = estimate([document_from(RUNBOOK * n, f"{n}.md", None) for n in (1, 9)], {}, "audit")
    short, long = (part.high.cost_usd for part in found.documents)
    assert short < long and found.high.cost_usd == pytest.approx(short + long)
    assert (found.high.calls, [place.seat for place in found.panel]) == (6, list(SEATS))


def test_an_unknown_price_is_unknown_and_stops_a_budget(project):
    dry = project.json("--dry-run", "--budget", "1")
    assert (dry["low"]["cost_usd"], dry["high"]["cost_usd"]) == (None, None)
    assert "--budget cannot be kept" in dry["obstacles"][0]
    assert "estimated cost unknown" in project.run("review", "runbook.md", "--dry-run").stdout


def test_a_small_budget_is_pointed_out(priced):
    assert "below the low estimate" in priced.json("--dry-run", "--budget", "0.0001")["warnings"][-1]
    assert "budget" not in str(priced.json("--dry-run", "--budget", "100")["warnings"])


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://me:CANARY@gate.example:8443/v1?key=CANARY#CANARY", "https://gate.example:8443/v1"),
        ("https://me:CAN@ARY@gate.example/v1", "https://gate.example/v1"),
        ("https://me:CANARY/x@gate.example/v1", "an address that is not a valid URL"),
        ("me:CANARY@gate.example", "an address that is not a valid URL"),
    ],
)
def test_an_endpoint_is_shown_without_credentials(project, monkeypatch, address, shown):
    monkeypatch.setenv("OPENAI_BASE_URL", address)
    dry = project.json("--dry-run")
    assert {place["endpoint"] for place in dry["panel"]} == {shown}
    assert "CANARY" not in json.dumps(dry)


def test_a_fallback_is_listed_and_priced_when_only_it_has_a_key(project):
    spare = {"model": "openai/spare", **PRICE}
    project.configure(reviewers=[seat("plan", model="anthropic/plan", fallbacks=[spare])])
    dry = project.json("--dry-run")
    assert [place["missing_key"] for place in dry["panel"][:2]] == ["ANTHROPIC_API_KEY", None]
    assert [step["model"] for step in dry["low"]["steps"]] == ["openai/spare"]


def test_what_is_masked_is_named(project):
    project.write("runbook.md", RUNBOOK + "Go\U000e0041 on.\n")
    (masked,) = project.json("--dry-run")["documents"][0]["masked"]
    assert (masked["source"], masked["count"]) == ("runbook.md", 1)


def test_bad_input_is_refused_as_in_a_real_run(project):
    assert project.run("review", "absent.md", "--dry-run").exit_code == 2
    project.configure(max_round=2)
    assert project.run("review", "runbook.md", "--dry-run").exit_code == 2
