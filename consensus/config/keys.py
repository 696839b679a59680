"""What the keys in the environment allow: where the default seats go, and whether a panel can run."""

from consensus.core.panel import Chain, Model, Panel
from consensus.errors import ConfigError
from consensus.llm.backends.hosted.access import obstacle
from consensus.llm.providers import CURRENT, key_variable, missing_key

_ON_OPENROUTER = {
    CURRENT["openai"]: "openrouter/openai/gpt-6.2-sol",
    CURRENT["anthropic"]: "openrouter/anthropic/claude-sonnet-5.5",
    CURRENT["gemini"]: "openrouter/google/gemini-3.8-flash",
}


class NoKeyError(ConfigError):
    """The default panel was wanted, and no provider's key is set."""


def models_with_keys(wanted: list[str]) -> list[str]:
    """The default models, each moved to a provider with a key if its own has none."""
    placed = {
        model: next((way for way in (model, _ON_OPENROUTER[model]) if _has_key(way)), None)
        for model in wanted
    }
    spare = [model for model in CURRENT.values() if _has_key(model)]
    chosen = []
    for model in wanted:
        if not placed[model] and not spare:
            raise _no_key_at_all()
        # The least used, so that the panel keeps as many families as the keys allow.
        placed[model] = way = placed[model] or min(spare, key=list(placed.values()).count)
        chosen.append(way)
    return chosen


def require_keys(panel: Panel, *, revise: bool = True) -> None:
    """Refuse a panel in which a required seat, triage or the reviser could call none of its models."""
    needed: list[tuple[str, Chain]] = [(f"the seat {seat.name!r}", seat.models) for seat in panel.required]
    needed.append(("triage", panel.triage))
    if revise:
        needed.append(("the reviser", panel.reviser))
    lacking: dict[str, str] = {}
    for who, chain in needed:
        variables = [variable for model in chain if (variable := missing_key(model))]
        if chain and len(variables) == len(chain):
            lacking.setdefault(" or ".join(dict.fromkeys(variables)), f"{who} ({chain[0].id})")
        elif chain and all(missing_key(model) or obstacle(model) for model in chain):
            blocked = next(filter(obstacle, chain))
            raise ConfigError(f"No model can be called for {who} ({blocked.id}). {obstacle(blocked)}")
    if lacking:
        wants = "; ".join(f"{variables} for {who}" for variables, who in lacking.items())
        raise ConfigError(
            f"An API key is missing. Set {wants}. "
            "Or name other models in the configuration, or use --local to review on this machine."
        )


def _has_key(model_id: str) -> bool:
    return missing_key(Model(id=model_id)) is None


def _no_key_at_all() -> NoKeyError:
    models = (*CURRENT.values(), _ON_OPENROUTER[CURRENT["openai"]])
    variables = ", ".join(str(key_variable(Model(id=model))) for model in models)
    return NoKeyError(
        f"No API key is set. Set any of {variables}, or use --local to review on this machine with no key."
    )
