"""Files as people save them, and the message for each mistake."""

import json
import re
import subprocess
import sys

import pytest

from consensus.config.load import load_config
from consensus.config.schema import Config, EngineConfig
from consensus.config.setup import resolve
from consensus.core.panel import CallSettings, TriagePolicy
from consensus.errors import ConfigError
from consensus.paths import shipped

SEAT = {"role": "plan", "model": "openai/a"}
SHIPPED = shipped("config", "consensus.yaml")
TEMPLATE = """\
consensus_engine:
  max_rounds: 5
  retry_policy: {max_attempts: 3, backoff: Exponential, base_delay_ms: 1000}
  reviewers:
    - {model: gpt-4o, role: Architect, temperature: 0.2}
    - {model: gemini-2.0-flash, role: SecurityAnalyst, gate: off}
    - {model: claude-3-5-sonnet, role: PlanReviewer, gate: ADVISORY, input_cost_per_token: 1e-6}
  triage: {auto_accept_severity: None, defer_threshold: medium}
  fallback_disclosure: {required: true, format: "[FALLBACK: {original} → {substitute}]"}
"""


@pytest.fixture
def load(tmp_path):
    def load_content(content):
        path = tmp_path / "named.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_config(path)

    return load_content


def test_the_shipped_file_equals_the_defaults():
    assert load_config(SHIPPED) == Config()
    setup = resolve(Config(), check_keys=False)
    assert (setup.calls, setup.panel.policy) == (CallSettings(), TriagePolicy())
    assert (setup.panel.max_rounds, setup.panel.show_round, setup.allow_focus) == (3, False, False)


def test_the_shipped_files_commented_settings_are_the_defaults_too(load):
    text = re.sub(r"# (max_rounds:|reviewers:|  - |model:)", r"\1", SHIPPED.read_text(encoding="utf-8"))
    assert load(text).consensus_engine.reviewers
    assert resolve(load(text), check_keys=False) == resolve(Config(), check_keys=False)


def test_limits_reach_the_calls(load):
    config = load("consensus_engine: {limits: {OpenAI: {requests_per_minute: 5}}}")
    assert resolve(config, check_keys=False).calls.limits["openai"].requests_per_minute == 5


def test_bare_ids_aliases_and_any_case(load):
    panel = resolve(load(TEMPLATE), check_keys=False).panel
    assert [(seat.name, seat.gate, seat.models[0].id) for seat in panel.seats] == [
        ("architect", "required", "openai/gpt-4o"),
        ("security", "off", "gemini/gemini-2.0-flash"),
        ("plan", "advisory", "anthropic/claude-3-5-sonnet"),
    ]
    assert panel.policy.auto_accept_severity == "none"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "  \n\n"])
def test_however_it_was_saved(load, encoding, newline):
    assert load(TEMPLATE.replace("\n", newline).encode(encoding)) == load(TEMPLATE)


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json(load, indent):
    text = json.dumps({"consensus_engine": {"max_rounds": 4}}, indent=indent)
    assert load(text).consensus_engine.max_rounds == 4


@pytest.mark.parametrize(
    "text", ["", "# nothing\n", "---\n", "{}", "consensus_engine:\n", "consensus_engine:\n  triage:\n"]
)
def test_nothing_set(load, text):
    assert load(text) == Config()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("version: 2\nnew_key: 1", "version 2 is newer"),
        ("version: 0", "version: The value should be 1"),
        ("max_rounds: 2", "Indent it under consensus_engine"),
        ("consensus-engine: {}", "Did you mean 'consensus_engine'"),
        ("- a", "Expected a mapping"),
        ("1: 2", "Unknown key 1"),
        ("version: 1\nversion: 1", 'line 2: found duplicate key "version"'),
        ("consensus_engine:\n\tmax_rounds: 2", "spaces, not tabs"),
        ("consensus_engine: {timeout_seconds: .inf}", "finite"),
        ("version: 1\n---\nversion: 1", "another document"),
        ("a: !!python/name:os.getcwd", "constructor"),
        ("a: 2026-13-45", "not valid YAML"),
        ("a: \x07", "not valid YAML"),
        ("# café".encode("cp1252"), "Save it as UTF-8"),
        ("version: 1".encode("utf-16-le"), "Save it as UTF-8"),
    ],
)
def test_a_bad_file(load, content, expected):
    with pytest.raises(ConfigError, match=rf"named\.yaml.*{re.escape(expected)}"):
        load(content)


@pytest.mark.parametrize(
    ("engine", "expected"),
    [
        ({"max_round": 3}, "consensus_engine: Unknown key 'max_round'. Did you mean 'max_rounds'?"),
        ({"max_rounds": 0}, "max_rounds: The value should be greater than or equal to 1"),
        ({"max_rounds": True}, "max_rounds: Expected a number"),
        ({"blocking_severity": "hihg"}, "Did you mean 'high'?"),
        ({"reviser": {"max_growth": 50}}, "reviser.max_growth"),
        ({"triage": {"temperature": 0}}, "temperature has no model"),
        ({"triage": {"auto_accept_severity": None}}, "low, none"),
        ({"fallback_disclosure": {"required": False}}, "cannot be false: a verdict"),
        ({"fallback_disclosure": {"format": "changed"}}, "Include {original} and {substitute}"),
        ({"fallback_disclosure": {"format": "{original}\n{substitute}"}}, "one line"),
        ({"artifact_isolation": {"strip_conversation_history": False}}, "cannot be false: a reviewer"),
        ({"local": {"models": ["qwen3.5-4"]}}, "local.models[0]: Unknown local model"),
        ({"reviewers": []}, "No seat is required"),
        ({"reviewers": [SEAT | {"gate": "advisory"}]}, "No seat is required"),
        ({"reviewers": [SEAT | {"gate": "requird"}]}, "[0].gate: Unknown value 'requird'. Did you mean 'req"),
        ({"reviewers": [SEAT | {"role": "planer"}]}, "[0].role: Unknown role 'planer'. Did you mean 'plan'?"),
        ({"reviewers": [SEAT | {"role": "absent.md"}]}, "no role file"),
        ({"reviewers": [{"role": "plan"}]}, "reviewers[0].model: This key is missing"),
        ({"reviewers": [SEAT | {"model": "llama3"}]}, "provider/name"),
        ({"reviewers": [SEAT | {"model": "antropic/x"}]}, "Did you mean 'anthropic/x'?"),
        ({"reviewers": [SEAT | {"model": "google/x"}]}, "Did you mean 'gemini/x'?"),
        ({"reviewers": [SEAT | {"api_base": "localhost:1"}]}, "starts with http"),
        ({"reviewers": [SEAT | {"fallbacks": "openai/b"}]}, "fallbacks: Expected a list"),
        ({"reviewers": [SEAT | {"fallbacks": [{"modle": "x"}]}]}, "fallbacks[0]: Unknown key 'modle'"),
        ({"limits": {"opnai": {}}}, "limits.opnai: Unknown provider 'opnai'. Did you mean 'openai'?"),
        ({"limits": {"openai": {"requests_per_minute": 0}}}, "limits.openai.requests_per_minute"),
        ({"limits": {"openai": {"rpm": 5}}}, "Unknown key 'rpm'"),
        ({"reviewers": [SEAT | {"name": "a"}, SEAT | {"name": "A"}]}, "Two seats"),
        ({"reviewers": [SEAT | {"name": "a\x1b[2J"}]}, "control characters"),
        *(({"reviewers": [SEAT | {"name": name}]}, "reserved") for name in ("primary", "Triage", "reviser")),
    ],
)
def test_a_bad_setting(configured, engine, expected):
    with pytest.raises(ConfigError, match=rf"named\.yaml: .*{re.escape(expected)}"):
        configured(**engine)


@pytest.mark.parametrize(
    "pasted",
    [
        "api_key: sk-secret",
        "api_key_env: sk-secret",
        "api_base: sk-secret",
        "a: sk-secret, a: sk-secret",
        'a: "sk-secret',
    ],
)
def test_a_pasted_key_is_not_repeated(load, pasted):
    with pytest.raises(ConfigError) as raised:
        load(f"consensus_engine: {{triage: {{model: gpt-4o, {pasted}}}}}")
    assert "sk-secret" not in str(raised.value)


def test_every_key_is_described_in_the_schema_the_default_file_and_the_manual():
    schema = Config.model_json_schema()
    manual = (SHIPPED.parent.parent / "docs/reference/configuration-keys.md").read_text("utf-8")
    assert EngineConfig.__name__ in schema["$defs"]
    for section in (schema, *schema["$defs"].values()):
        assert section["additionalProperties"] is False
        for key, field in section["properties"].items():
            assert field["description"]
            assert key in SHIPPED.read_text(encoding="utf-8")
            assert re.search(rf"[`.]{key}`", manual), key


def test_litellm_is_not_imported():
    script = (
        "import sys; from consensus.config import schema, setup;"
        "setup.resolve(schema.Config(), check_keys=False); print('litellm' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_a_no_break_space_is_text(panel):
    template = "{original}\u00a0: {substitute}"
    assert panel(fallback_disclosure={"format": template}).disclosure_format == template
