"""A whole `--local` run of the example. Its roles, checklist and document are kept beside its cassette."""

import json
import os
import platform
import shutil
import time
from contextlib import asynccontextmanager

from consensus.cli.app import app
from consensus.llm.backends.local.runtime import Endpoint, LocalModelError, LocalRuntime
from consensus.paths import shipped
from tests.wire.tape import CASSETTES, recording, replaying

TAPE = CASSETTES / "local"
EXAMPLE = "examples/runbook.md"
_DECIDED = ("verdict", "exit_code", "stop_reason", "rounds", "final_sha256", "unresolved", "disclosures")


def record(monkeypatch, folder, tape=TAPE):
    # The rest of the environment stays: it locates the model cache and the hub.
    monkeypatch.delenv("CONSENSUS_CONFIG", raising=False)
    for variable in ("CONSENSUS_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(folder / "home"))
    inputs = folder / "inputs"
    shutil.copytree(shipped("roles"), inputs / "roles")
    (inputs / EXAMPLE).parent.mkdir()
    shutil.copy(CASSETTES.parent / EXAMPLE, inputs / EXAMPLE)
    unavailable = _note_unavailable_models(monkeypatch)

    source = f"a real local model, named in outcome.json, on {os.cpu_count()} {platform.machine()} cores"
    started = time.monotonic()
    with recording(tape / "run.yaml", source=source, command="python -m tests.wire.record local"):
        outcome = _run(monkeypatch, inputs, folder / "project")
        print(f"\nWall time: {time.monotonic() - started:.0f} s")
        if not any(seat["served_model"] for seat in outcome["seats"]):
            raise SystemExit("No model answered, so nothing was recorded.")
    shutil.rmtree(tape / "inputs", ignore_errors=True)
    shutil.copytree(inputs, tape / "inputs")
    stored = json.dumps({"unavailable": unavailable, "outcome": outcome}, indent=2)
    (tape / "outcome.json").write_text(stored + "\n", encoding="utf-8")


def replay(monkeypatch, folder, api_base, tape=TAPE):
    """The outcome now, and the one that was recorded. It needs neither a model nor the `local` extra."""
    stored = json.loads((tape / "outcome.json").read_text(encoding="utf-8"))
    serve_from(monkeypatch, api_base, stored["unavailable"])
    with replaying(tape / "run.yaml"):
        return _run(monkeypatch, tape / "inputs", folder / "project"), stored["outcome"]


def serve_from(monkeypatch, api_base, unavailable):
    @asynccontextmanager
    async def serving(self, name):
        if name in unavailable:
            raise LocalModelError(f"{name} could not be fetched when the run was recorded.")
        yield Endpoint(api_base, "unused")

    monkeypatch.setattr(LocalRuntime, "serving", serving)
    monkeypatch.setattr("consensus.llm.backends.local.catalog.require_extra", lambda: None)


def _note_unavailable_models(monkeypatch):
    unavailable = []
    real = LocalRuntime.serving

    @asynccontextmanager
    async def serving(self, name):
        try:
            async with real(self, name) as endpoint:
                yield endpoint
        except LocalModelError:
            unavailable[:] = sorted({*unavailable, name})
            raise

    monkeypatch.setattr(LocalRuntime, "serving", serving)
    return unavailable


def _run(monkeypatch, inputs, project):
    shutil.copytree(inputs, project)
    monkeypatch.chdir(project)
    monkeypatch.setattr("consensus.config.roles.shipped", inputs.joinpath)
    app(["review", EXAMPLE, "--local"], standalone_mode=False)
    (stored,) = project.glob(".consensus/runs/*/result.json")
    result = json.loads(stored.read_text(encoding="utf-8"))
    return {
        **{key: result[key] for key in _DECIDED},
        "seats": [{key: seat[key] for key in ("name", "served_model", "vote")} for seat in result["seats"]],
        "objections": {objection["id"]: objection["status"] for objection in result["objections"]},
    }
