"""What is refused with no server."""

import json
import zlib

import pytest

from consensus.core.panel import Model
from consensus.errors import ConfigError
from consensus.integrations.temporal.allowed_models import AllowedModels
from consensus.integrations.temporal.payloads import JobResponse, pack, unpack
from tests.integrations.temporal.cluster import free_port


@pytest.mark.parametrize(
    "model",
    [
        Model(id="openai/x", api_base="http://127.0.0.1:9"),
        Model(id="openai/x", api_key_env="OTHER"),
        Model(id="cli/claude"),
        Model(id="local//models/x.gguf"),
        Model(id="ollama_chat/x"),
        Model(id="bedrock/x"),
    ],
)
def test_a_model_that_needs_the_workers_consent(model):
    with pytest.raises(ConfigError, match=f"refuses {model.id}"):
        AllowedModels([Model(id="openai/x")]).check([Model(id="openai/y"), model])
    AllowedModels([model]).check([model.model_copy(update={"temperature": 0.5})])


@pytest.mark.parametrize(
    "data", [b"", b"consensus 1\nrubbish", b"consensus 1\n" + zlib.compress(json.dumps({"new": 1}).encode())]
)
def test_a_payload_that_is_not_understood(data):
    with pytest.raises(ConfigError, match="cannot be read"):
        unpack(JobResponse, data)


def test_a_name_that_is_not_unicode_survives():
    report = JobResponse(refusal="caf\udce9.md")
    assert unpack(JobResponse, pack(report, "")) == report


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ([], "Cannot reach Temporal at 127.0.0.1"),
        (["--budget", "1"], "--budget cannot be kept"),
        (["--interactive"], "cannot ask you"),
        (["--temporal-cert", "runbook.md"], "go together"),
        (["--temporal-ca", "runbook.md"], "not a PEM file"),
        (["--temporal-ca", "none.pem"], "Cannot read none.pem"),
    ],
)
def test_a_review_that_cannot_start(project, flags, said):
    done = project.run("review", "runbook.md", "--temporal", f"127.0.0.1:{free_port()}", *flags)
    assert done.exit_code == 2
    assert said in " ".join(done.output.split())


def test_an_option_without_the_address_does_not_fall_back_to_a_local_run(project, script):
    assert project.run("review", "runbook.md", "--temporal-queue", "q").exit_code == 2
    assert not script.calls


def test_an_api_key_turns_tls_on_and_is_not_shown(project, monkeypatch):
    monkeypatch.setenv("TEMPORAL_API_KEY", "a-key-for-temporal")
    done = project.run("worker", "--temporal", f"127.0.0.1:{free_port()}")
    assert done.exit_code == 2
    assert "with TLS" in done.output
    assert "a-key-for-temporal" not in done.output
