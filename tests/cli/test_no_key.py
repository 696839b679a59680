"""With no key, the message names what the machine has, and the advice works as it is printed."""

import json
import shlex
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from consensus.config.setup import setup_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs executable scripts")
QWEN = {"name": "qwen3:8b", "details": {"family": "qwen3"}}


@pytest.fixture(autouse=True)
def bare(project, monkeypatch, home):
    project.config.unlink()
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setenv("PATH", str(home))


@pytest.fixture
def ollama(monkeypatch):
    """Set `tags` to what the server lists."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(server.tags if self.path == "/api/tags" else None).encode())

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.tags = {"models": [QWEN]}
        monkeypatch.setenv("OLLAMA_API_BASE", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def refusal(project, *args):
    outcome = project.run(*(args or ("review", "runbook.md")))
    assert outcome.exit_code == 2
    assert "ANTHROPIC_API_KEY" in outcome.stderr
    assert "--local" in outcome.stderr
    return outcome.stderr


def follow(project, message):
    assert project.run(*shlex.split(message.splitlines()[-1])[1:]).exit_code == 0
    return {model.id for model in setup_for({}).panel.models}


def test_a_machine_with_nothing_is_offered_nothing(project):
    assert "This machine has" not in refusal(project)


@pytest.mark.parametrize("args", [("review", "runbook.md"), ("review", "."), ("audit", "runbook.md")])
@pytest.mark.parametrize("program", ["claude", "codex"])
def test_a_vendor_cli_is_offered(project, home, program, args):
    (home / program).touch(0o755)
    message = refusal(project, *args)
    assert f"This machine has `{program}`." in message
    assert follow(project, message) == {f"cli/{program}"}
    assert project.run(*args).exit_code == 0


def test_ollama_is_offered_with_a_model_that_answers_on_this_machine(project, ollama):
    ollama.tags["models"][:0] = [
        {"name": "all-minilm:latest", "details": {"family": "bert"}},
        {"name": "large:cloud", "remote_host": "https://example.com"},
        {"name": "two words}"},
    ]
    message = refusal(project)
    assert "a running Ollama with qwen3:8b" in message
    assert follow(project, message) == {"ollama_chat/qwen3:8b"}
    assert project.run("review", "runbook.md").exit_code == 0


def test_everything_is_named_and_the_clis_are_preferred(project, home, ollama):
    (home / "claude").touch(0o755)
    message = refusal(project)
    assert "has `claude` and a running Ollama with qwen3:8b. To use `claude` from" in message
    assert follow(project, message) == {"cli/claude"}


@pytest.mark.parametrize("tags", [{"models": []}, {"models": None}, {"models": [1]}, [], "hello"])
def test_a_server_with_no_model_is_not_offered(project, ollama, tags):
    ollama.tags = tags
    assert "Ollama" not in refusal(project)


def test_a_configuration_without_seats_is_added_to_and_not_replaced(project, ollama):
    before = "consensus_engine:\n  max_rounds: 1\n"
    project.config.write_text(before)
    message = refusal(project)
    assert "consensus init" not in message
    project.config.write_text(before + message.splitlines()[-1])
    assert {model.id for model in setup_for({}).panel.models} == {"ollama_chat/qwen3:8b"}
