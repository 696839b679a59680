"""The configured panel, as a receipt names it: all that can weaken a verdict, and nothing else."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path, PureWindowsPath

from consensus.config import house_rules
from consensus.config.options import AnyOptions
from consensus.config.roles import NAMES, load_role
from consensus.config.schema import Config, ModelConfig, OverrideConfig
from consensus.config.setup import config_under, setup_for
from consensus.core.masking import MaskRules, fingerprint
from consensus.core.objection import digest, rank
from consensus.core.panel import Chain, Model, Role, TriagePolicy
from consensus.signoff.receipts import PanelBinding

_ABSOLUTE = re.compile(r"(local/)?((?:[A-Za-z]:)?[/\\].*)")


class Bindings:
    """The binding of each document, which depends on its override."""

    def __init__(self, options: AnyOptions, config: Config) -> None:
        self._engine = engine = config.consensus_engine
        self._bindings = [(each, _under(each, options, config)) for each in (None, *engine.overrides)]

    def of(self, path: Path) -> PanelBinding:
        override = self._engine.override_for(path)
        return next(binding for each, binding in self._bindings if each is override)


def _under(override: OverrideConfig | None, options: AnyOptions, config: Config) -> PanelBinding:
    config = config_under(config, override)
    if not (override and override.profile):
        return binding_for(options, config)
    profile = (options.get("profile") or override.profile).strip().lower()
    return {**binding_for({**options, "profile": profile}, config), "profile": profile}


def binding_for(options: AnyOptions, config: Config) -> PanelBinding:
    """The same whichever keys are set, and in a release with other wording or other default models."""
    setup = setup_for(options, check_keys=False, config=config, waivers=[])
    panel, engine = setup.panel, config.consensus_engine
    chosen = {
        *_model_ids([*(engine.reviewers or ()), engine.triage]),
        *(f"local/{n}" for n in engine.local.models),
    }
    seated = chosen if engine.reviewers or options.get("local") else ()
    rules: PanelBinding = {}
    if setup.house_rules:
        named = {*seated, *_model_ids([engine.rules_reviewer])} if engine.rules_reviewer.model else seated
        models = _chain_name(panel.seats[-1].models, named)
        rules = {"rules": f"text {digest(setup.house_rules.text)[:16]} on {models}"}
    seats = [seat for seat in panel.required_models if seat.role != house_rules.ROLE]
    return {
        **rules,
        "seats": sorted(f"{_role_name(seat.role)} on {_chain_name(seat.models, seated)}" for seat in seats),
        "triage": _chain_name(panel.triage, chosen),
        "blocking_severity": panel.policy.blocking_severity,
        "auto_accept_severity": panel.policy.auto_accept_severity,
        "framing": ["focus"] * setup.allow_focus + ["round"] * panel.show_round,
        **_weaker_triage(panel.policy),
        **_masking(setup.masking),
        **({"checklist": "true"} if panel.checklist else {}),
    }


def _masking(rules: MaskRules) -> PanelBinding:
    """Reviewers cannot fault what a rule hides from them. `not_secrets` only shows them more."""
    hiding = [sorted(set(rules.secrets)), sorted(set(rules.secret_names))]
    return {"masking": f"own rules {fingerprint(hiding)[:16]}"} if any(hiding) else {}


def _weaker_triage(policy: TriagePolicy) -> PanelBinding:
    """Named only where they weaken it, so that receipts from before these settings still fit."""
    if not policy.raise_severity:
        return {"raise_severity": "false"}
    weaker = rank(policy.defer_threshold) < rank(TriagePolicy().defer_threshold)
    return {"defer_threshold": policy.defer_threshold} if weaker else {}


def portable_model_id(model_id: str) -> str:
    """A model that is a file goes by the file's name: its folder belongs to one machine."""
    found = _ABSOLUTE.fullmatch(model_id)
    return f"{found[1] or ''}{PureWindowsPath(found[2]).name}" if found else model_id


def _model_ids(callers: Iterable[ModelConfig]) -> list[str | None]:
    return [each if isinstance(each, str) else each.model for c in callers for each in (c, *c.fallbacks)]


def _role_name(role: Role) -> str:
    if role.name in NAMES and role == load_role(role.name):
        return role.name
    return f"own role {digest(role.text)[:16]}"


def _chain_name(chain: Chain, chosen: Collection[str | None]) -> str:
    return ", then ".join(dict.fromkeys(_model_name(model, chosen) for model in chain))


def _model_name(model: Model, chosen: Collection[str | None]) -> str:
    if model.id not in chosen:
        return "a default local model" if model.provider == "local" else "a default model"
    name = portable_model_id(model.id)
    if model.api_base:
        # Without any credentials, which change, and hashed, since a private address is nobody's business.
        address = re.sub(r"//[^/]*@", "//", model.api_base).partition("?")[0].rstrip("/")
        name += f" at endpoint {digest(address)[:16]}"
    if model.headers:
        # The values are credentials too.
        name += f" with headers {digest(' '.join(sorted(n.lower() for n, _ in model.headers)))[:16]}"
    if model.api_version:
        name += f" in API version {model.api_version}"
    if model.reasoning_effort:
        name += f" at {model.reasoning_effort} reasoning effort"
    return name if model.temperature is None else f"{name} at temperature {model.temperature:g}"
