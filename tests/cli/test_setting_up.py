import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from consensus.config.load import load_config
from consensus.config.setup import setup_for
from consensus.llm.failures import without_keys
from tests.support.project import seat
from tests.support.script import failure


@pytest.fixture
def bare(project, monkeypatch, home):
    """No configuration, key or vendor CLI."""
    project.config.unlink()
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setenv("PATH", str(home))
    return project


@pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini", "zai", "openrouter"])
def test_init_writes_a_panel_that_runs_on_the_key_found(bare, monkeypatch, provider):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "very-secret")
    outcome = bare.run("init")
    assert "very-secret" not in outcome.output + bare.config.read_text()
    assert {model.provider for model in setup_for({}).panel.models} == {provider}
    assert bare.run("doctor").exit_code == 0


def test_init_with_nothing_explains_the_choices(bare):
    outcome = bare.run("init")
    assert outcome.exit_code == 2
    assert "init --local" in outcome.stderr
    assert not bare.config.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs an executable script")
def test_init_seats_a_vendor_cli(bare, home):
    (home / "claude").touch(0o755)
    bare.run("init")
    assert {model.id for model in setup_for({}).panel.models} == {"cli/claude"}
    assert bare.run("doctor").exit_code == 0


def test_init_replaces_only_by_force(project):
    before = project.config.read_bytes()
    assert project.run("init").exit_code == 2
    assert project.config.read_bytes() == before
    assert project.run("init", "--force", "--local").exit_code == 0
    assert {model.provider for model in setup_for({}, check_keys=False).panel.models} == {"local"}


def test_doctor_reports_every_problem_and_sends_nothing(bare, monkeypatch):
    bare.configure(reviewers=[seat("plan", model="cli/codex"), seat("scope", model="zai/glm-5.3")])
    bare.write(".consensus/waivers.yaml", "{")
    monkeypatch.setenv("CONSENSUS_HOME", str(bare.runbook))
    outcome = bare.run("doctor")
    problems = "".join(line for line in outcome.stdout.splitlines() if line.startswith("problem"))
    assert outcome.exit_code == 1
    for remedy in ("npm install", "ZAI_API_KEY", "OPENAI_API_KEY", "waivers"):
        assert remedy in problems
    assert "warning  data folder" in outcome.stdout
    assert not bare.backend.requests


def test_doctor_with_no_key_has_one_problem(bare):
    assert "1 problem:" in bare.run("doctor", "--ping").stdout


def test_doctor_lists_each_bad_value(project):
    project.configure(max_rounds=0, blocking_severity="hihg")
    said = project.run("doctor").stdout
    assert "max_rounds" in said
    assert "Did you mean 'high'" in said


def test_a_keyless_advisory_seat_or_fallback_only_warns(project):
    spare = seat("scope", model="zai/glm-5.3", gate="advisory")
    project.configure(reviewers=[seat("plan", fallbacks=["gemini/gemini-3.8-flash"]), spare])
    outcome = project.run("doctor")
    assert outcome.exit_code == 0
    assert "warning  zai/glm-5.3: ZAI_API_KEY is not set" in outcome.stdout


def test_ping_calls_each_model_once_every_time(project, script):
    project.configure(reviewers=[seat("plan"), seat("scope", model="openai/plan", temperature=0.5)])
    assert project.run("doctor", "--ping").exit_code == 0
    assert sorted(request.model.name for request in project.backend.requests) == ["plan", "reviser", "triage"]
    script.on("review", failure(401), model="plan")
    outcome = project.run("doctor", "--ping")
    assert outcome.exit_code == 1
    assert "problem  openai/plan: HTTP 401" in outcome.stdout


def test_ping_downloads_nothing(project, monkeypatch):
    monkeypatch.setattr("consensus.llm.backends.local.catalog.require_extra", lambda: None)
    assert "Not downloaded" in project.run("doctor", "--ping", "--local").stdout
    assert not project.backend.requests


def test_a_quoted_version_is_read(project):
    project.config.write_text('version: "1"\n')
    assert load_config().version == 1
    project.config.write_text('version: "2"\n')
    assert "is newer" in project.run("doctor").stdout


def test_a_key_in_a_variable_of_any_name_stays_out_of_logs(project, monkeypatch):
    monkeypatch.setenv("GATEWAY_PASS", "open-sesame")
    project.configure(reviewers=[seat("plan", api_key_env="GATEWAY_PASS")])
    setup_for({"config": project.config})
    assert without_keys("sent open-sesame") == "sent [key]"


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(("typed", "offered"), [("--profile r", "runbook"), ("--format m", "markdown")])
def test_completion_in_bash(typed, offered):
    script = f"""eval "$(_CONSENSUS_COMPLETE=source_bash consensus)"
        COMP_WORDS=(consensus review {typed}); COMP_CWORD=3
        _consensus_completion consensus; echo "${{COMPREPLY[@]}}" """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.stdout.split() == [offered]
