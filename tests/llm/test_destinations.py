"""Who gets a key, and who gets the document."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from consensus.errors import ConfigError
from consensus.llm import providers
from tests.llm.asking import MODELS, ask, every_provider, model, write_run
from tests.support.project import DEFECT, FIXED
from tests.support.script import Script, failure
from tests.support.server import KEY, ScriptedServer
from tests.wire.local import serve_from


@every_provider
async def test_api_base_gets_only_the_key_that_is_named(server, script, provider, monkeypatch):
    monkeypatch.setenv("OLLAMA_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", KEY)
    monkeypatch.setenv("GATEWAY_KEY", "the-gateways-own")
    for variable in (None, "GATEWAY_KEY"):
        assert (await ask(model(provider, api_base=server.api_base("own"), api_key_env=variable))).reply
    unnamed, named = (json.dumps(call.headers) for call in script.calls)
    assert KEY not in unnamed + named
    assert "the-gateways-own" in named


async def test_a_server_that_wants_a_key_says_how_to_give_it(server, script):
    script.on("review", failure(401))
    assert "api_key_env" in (await ask(model("openai", api_base=server.api_base("own")))).error


def test_the_providers_own_address_still_gets_its_key():
    assert providers.api_key(model("openai", api_base="https://api.openai.com/v1/")) == KEY


def test_the_revisers_key_is_needed_only_to_revise(run, monkeypatch):
    monkeypatch.delenv("ZAI_API_KEY")
    seat, reviser = {"role": "plan", "model": MODELS["openai"]}, {"model": MODELS["zai"]}
    with pytest.raises(ConfigError, match="ZAI_API_KEY for the reviser"):
        run(seat, reviser=reviser)
    assert run(seat, reviser=reviser, revise=False).verdict == "PASS"


@pytest.fixture
def proxied(monkeypatch):
    """The calls that went to a proxy, which answers them itself."""
    with ScriptedServer(Script()) as proxy:
        monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{proxy.server_port}")
        yield proxy.script.calls


@pytest.mark.parametrize("provider", ["local/qwen3.5-4b", "ollama", "openai"])
async def test_a_request_to_this_machine_bypasses_the_proxy(server, script, proxied, monkeypatch, provider):
    serve_from(monkeypatch, server.api_base("v1"), unavailable=[])
    assert (await ask(provider)).reply
    assert (len(script.calls), len(proxied)) == (1, 0)


async def test_without_the_bypass_the_proxy_would_get_it(script, proxied, monkeypatch):
    monkeypatch.setattr("consensus.llm.backends.hosted.backend.bypass_proxies", lambda address: None)
    assert (await ask("openai")).reply
    assert (len(script.calls), len(proxied)) == (0, 1)


def test_a_cold_run_contacts_only_the_providers(server, script, tmp_path):
    # LiteLLM would fetch a tokenizer for the last two names.
    models = [*MODELS.values(), "ollama_chat/llama-3-8b", "openai/command-r"]
    seats = [{"role": "plan", "name": f"seat-{number}", "model": id} for number, id in enumerate(models)]
    runbook, config = write_run(tmp_path, reviewers=seats)
    script.defect("glm-5.3", DEFECT, FIXED)
    log = tmp_path / "contacts.jsonl"
    with ScriptedServer(Script()) as tracer:
        switches = ("LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2", "LANGSMITH_OTEL_ENABLED")
        addresses = (
            "LANGSMITH_ENDPOINT",
            "LANGCHAIN_ENDPOINT",
            "OTEL_EXPORTER_OTLP_ENDPOINT",
            "HF_ENDPOINT",
            "LANGFUSE_HOST",
        )
        inherited = (
            {name: value for name, value in os.environ.items() if not name.startswith(("TIKTOKEN", "HF_"))}
            | dict.fromkeys(switches, "true")
            | dict.fromkeys(addresses, tracer.api_base("tracer"))
            | {
                "LANGSMITH_API_KEY": KEY,
                "LITELLM_LOCAL_MODEL_COST_MAP": "False",
                "LITELLM_OFFLINE_MODE": "false",
            }
        )
        watched = [sys.executable, Path(__file__).with_name("watched.py"), log, str(server.server_port)]
        done = subprocess.run(
            [*watched, "review", runbook, "--config", config],
            cwd=tmp_path,
            env=inherited,
            capture_output=True,
            encoding="utf-8",
            timeout=180,
        )
    assert done.returncode == 4, done.stdout + done.stderr
    assert {call.step for call in script.calls} == {"review", "triage", "revise", "check"}
    assert len({call.model for call in script.calls}) == len(models)
    assert {tuple(json.loads(line)) for line in log.read_text().splitlines()} == {
        ("127.0.0.1", server.server_port)
    }
