"""Where the seats go, given the keys or --local."""

import pytest

from consensus.config.schema import Config
from consensus.config.setup import resolve
from consensus.core.panel import family
from consensus.errors import ConfigError
from consensus.llm.providers import CURRENT

GPT, CLAUDE, GEMINI, GLM = (CURRENT[name] for name in ("openai", "anthropic", "gemini", "zai"))
SEAT = {"role": "plan", "model": CLAUDE}


def ids(chain):
    return [model.id for model in chain]


def seated(panel):
    return [seat.models[0].id for seat in panel.seats]


@pytest.mark.parametrize(
    ("providers", "expected"),
    [
        ("openai anthropic gemini zai openrouter", [GPT, CLAUDE, GEMINI]),
        ("openai", [GPT] * 3),
        ("anthropic", [CLAUDE] * 3),
        ("google", [GEMINI] * 3),
        ("zai", [GLM] * 3),
        ("anthropic gemini zai", [GLM, CLAUDE, GEMINI]),
        ("openai zai", [GPT, GLM, GPT]),
    ],
)
def test_default_seats_follow_the_keys_and_say_so(keys, providers, expected):
    keys(*providers.split())
    panel = resolve(Config()).panel
    assert seated(panel) == expected
    assert [seat.name for seat in panel.required] == ["architect", "security", "plan"]
    assert ids(panel.triage) == ids(panel.reviser) == expected[:1]
    moves = zip([GPT, CLAUDE, GEMINI], expected, strict=True)
    assert list(panel.disclosures) == [f"[FALLBACK: {old} → {new}]" for old, new in moves if old != new]


def test_openrouter_keeps_the_families(keys, configured):
    keys("openrouter", "anthropic")
    panel = resolve(configured(fallback_disclosure={"format": "{substitute} for {original}"})).panel
    assert [family(model) for model in seated(panel)] == ["gpt", "claude", "gemini"]
    assert [seat.models[0].provider for seat in panel.seats] == ["openrouter", "anthropic", "openrouter"]
    assert panel.disclosures[0] == f"openrouter/{GPT} for {GPT}"


def test_no_key_at_all(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", " ")
    with pytest.raises(ConfigError, match=r"OPENAI_API_KEY.*ANTHROPIC.*GEMINI.*ZAI.*OPENROUTER.*--local"):
        resolve(Config())


def test_unchecked_the_default_panel_is_the_nominal_one(keys):
    keys("zai")
    panel = resolve(Config(), check_keys=False).panel
    assert (seated(panel), panel.disclosures) == ([GPT, CLAUDE, GEMINI], ())


@pytest.mark.parametrize(
    ("engine", "who"),
    [
        ({"reviewers": [SEAT]}, "the seat 'plan'"),
        ({"triage": {"model": CLAUDE}}, "triage"),
        ({"reviser": {"model": CLAUDE}}, "the reviser"),
    ],
)
def test_what_the_user_wrote_is_refused_rather_than_moved(keys, configured, engine, who):
    keys("openai")
    with pytest.raises(ConfigError, match=f"ANTHROPIC_API_KEY for {who}"):
        resolve(configured(**engine))


def test_a_fallback_with_a_key_is_enough_and_other_gates_need_none(keys, configured):
    keys("openai")
    seats = [SEAT | {"fallbacks": [GPT]}, SEAT | {"gate": "advisory"}, SEAT | {"gate": "off"}]
    panel = resolve(configured(reviewers=seats)).panel
    assert (seated(panel), panel.disclosures) == ([CLAUDE] * 3, ())


def test_local_by_default():
    panel = resolve(Config(), local=True).panel
    chains = [*(seat.models for seat in panel.seats), panel.triage, panel.reviser]
    assert [ids(chain) for chain in chains] == [["local/qwen3.5-4b", "local/granite-3.3-2b"]] * 5
    assert (panel.max_rounds, panel.disclosures) == (2, ())
    assert "weak evidence" in panel.warnings[0]


def test_local_models_are_dealt_in_turn_and_replacements_disclosed(configured):
    seats = [SEAT, SEAT | {"model": GLM, "gate": "off"}, {"role": "code", "model": GPT, "gate": "advisory"}]
    local = {"models": ["Gemma-4-E4B", "local/smollm3-3b"]}
    config = configured(reviewers=seats, reviser={"model": GEMINI}, local=local, max_rounds=4)
    panel = resolve(config, local=True).panel
    assert [(seat.name, seat.gate, ids(seat.models)) for seat in panel.called] == [
        ("plan", "required", ["local/gemma-4-e4b"]),
        ("code", "advisory", ["local/smollm3-3b"]),
    ]
    assert ids(panel.triage + panel.reviser) == ["local/gemma-4-e4b", "local/smollm3-3b"]
    assert panel.disclosures == (
        f"[FALLBACK: {CLAUDE} → local/gemma-4-e4b]",
        f"[FALLBACK: {GPT} → local/smollm3-3b]",
        f"[FALLBACK: {GEMINI} → local/smollm3-3b]",
    )
    assert panel.max_rounds == 4


@pytest.mark.parametrize(("gate", "warned"), [("required", True), ("advisory", False)])
def test_only_a_required_local_seat_brings_the_warning(panel, gate, warned):
    made = panel(reviewers=[SEAT, SEAT | {"model": "local/smollm3-3b", "gate": gate}])
    assert any("weak evidence" in warning for warning in made.warnings) == warned


def test_local_models_need_the_extra(configured, monkeypatch):
    monkeypatch.setattr("consensus.llm.backends.local.catalog._EXTRA_MODULES", ("not_installed",))
    with pytest.raises(ConfigError, match="'local' extra"):
        resolve(Config(), local=True)
    with pytest.raises(ConfigError, match="'local' extra"):
        resolve(configured(reviewers=[SEAT | {"model": "local/smollm3-3b"}]))
