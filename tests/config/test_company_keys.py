"""The model keys of a company's set-up, and what is found missing before a call."""

import re
import sys

import pytest

from consensus.config.load import load_config
from consensus.config.setup import resolve
from consensus.core.panel import Model
from consensus.core.replies import ReviewReply
from consensus.errors import ConfigError
from consensus.integrations.temporal.allowed_models import AllowedModels
from consensus.llm.ask import Ask
from consensus.llm.backends.hosted import headers
from consensus.llm.journal import key_of
from consensus.run.doctor import diagnose

SECRET = "a-value-that-must-not-leak"
KEYS = [f"headers: {{X-Key: {SECRET}}}", "api_version: 2024-10-21", "stream: false", "reasoning_effort: Low"]


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")

    def written(keys, model="openai/x"):
        path = tmp_path / "consensus.yaml"
        path.write_text(f"consensus_engine:\n  reviewers:\n    - {{role: plan, model: {model}, {keys}}}\n")
        return path

    return written


def setup_of(path):
    return resolve(load_config(path), mode="review")


@pytest.mark.parametrize("key", KEYS)
def test_only_a_trusted_file_sets_the_key(key, write):
    write(key)
    with pytest.raises(ConfigError, match=f"may not set {key.partition(':')[0]}") as refused:
        load_config(None)
    assert SECRET not in str(refused.value)


@pytest.mark.parametrize("key", KEYS)
def test_a_sibling_inherits_the_key_and_a_worker_must_have_it_too(key, write):
    setup = setup_of(write(f"{key}, fallbacks: [openai/y, gemini/z]"))
    first, sibling, other = setup.panel.seats[0].models
    assert sibling == first.model_copy(update={"id": "openai/y"})
    assert other == Model(id="gemini/z")
    assert SECRET not in setup.model_dump_json() + repr(setup)
    sent = Model.model_validate_json(first.model_dump_json())
    AllowedModels([first]).check([sent])
    with pytest.raises(ConfigError, match=f"which sets {key.partition(':')[0]}"):
        AllowedModels([Model(id=first.id)]).check([sent])


@pytest.mark.parametrize(
    "given",
    [
        SECRET,
        f'{{"X: {SECRET}": a}}',
        f'{{X: "{SECRET}\\r\\nY: b"}}',
        "{X: 1}",
        "{X: a, x: b}",
        '{X: "${a}"}',
        '{Content-Length: "1"}',
    ],
)
def test_a_bad_header_is_refused_without_being_repeated(given, write):
    with pytest.raises(ConfigError, match="headers") as refused:
        load_config(write(f"headers: {given}"))
    assert SECRET not in str(refused.value)


def test_what_can_change_a_reply_changes_the_journal_key():
    def key(**keys):
        model = Model(id="openai/x", **keys)
        return key_of(Ask("review", "plan", (model,), (), ReviewReply, print), model)

    routed = (("X-Route", headers.seal("b")),)
    assert len({key(), key(reasoning_effort="low"), key(api_version="v1"), key(headers=routed)}) == 4
    assert key(stream=True) == key()


@pytest.mark.parametrize(
    ("model", "keys", "environment", "remedy"),
    [
        ("azure/x", "", {"AZURE_API_KEY": "k"}, "AZURE_API_BASE"),
        ("azure/x", "", {"AZURE_API_BASE": "http://127.0.0.1"}, "AZURE_API_KEY"),
        ("azure/x", "api_base: 'http://127.0.0.1'", {"AZURE_CLIENT_ID": "c"}, "consensus-review[azure]"),
        ("vertex_ai/x", "", {}, "consensus-review[vertex]"),
        ("bedrock/x", "", {}, "AWS_PROFILE"),
        ("bedrock/x", "", {"AWS_ACCESS_KEY_ID": "a"}, "AWS_SECRET_ACCESS_KEY"),
        ("openai/x", "headers: {X: '${GATEWAY_PASS}'}", {}, "Set GATEWAY_PASS"),
    ],
)
def test_what_is_missing_is_named_before_a_call(model, keys, environment, remedy, write, monkeypatch):
    for module in ("azure.identity", "google.auth"):
        monkeypatch.setitem(sys.modules, module, None)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    path = write(keys, model)
    (problem,) = [check for check in diagnose({"config": path}) if check.level == "problem"]
    assert remedy in problem.text
    with pytest.raises(ConfigError, match=re.escape(remedy)):
        setup_of(path)


def test_doctor_tells_of_the_proxy_and_of_a_bundle_that_is_not_there(write, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://me:{SECRET}@127.0.0.1:3128")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "nowhere.pem")
    checks = {check.subject: check for check in diagnose({"config": write("")})}
    assert checks["proxy"].text == "HTTPS_PROXY names 127.0.0.1:3128."
    assert checks["certificates"].level == "warning"
