"""A configuration, the command's options and the environment, made into what a run needs."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from consensus.config import seating
from consensus.config.house_rules import load_rules, with_rules_seat
from consensus.config.keys import require_keys
from consensus.config.load import load_config
from consensus.config.options import AnyOptions
from consensus.config.overrides import matching_override
from consensus.config.profiles import load_profile, with_profile
from consensus.config.roles import load_checklist, load_role, load_rubric
from consensus.config.schema import Config, EngineConfig, EvidenceConfig, OverrideConfig
from consensus.core.house_rules import HouseRules
from consensus.core.masking import MaskRules
from consensus.core.objection import Frozen, Mode
from consensus.core.panel import CallSettings, Model, Panel, RateLimit, TriagePolicy, disclosure, family
from consensus.core.waivers import Waiver
from consensus.errors import ConfigError
from consensus.llm.backends.local import catalog
from consensus.llm.prices import id_warning
from consensus.reviewers.primary import PRIMARY
from consensus.reviewers.protocol import Reviewer

_ROUNDS = 3
_LOCAL_ROUNDS = 2
_WEAK_EVIDENCE = (
    "A small local model cannot tell most flawed documents from sound ones, so this verdict is weak evidence."
)


class Scope(Frozen):
    """The part of a setup that an override can change."""

    panel: Panel
    context: tuple[str, ...] = ()
    house_rules: HouseRules | None = None
    """Not masked."""
    obstacle: str | None = None
    """Why this panel cannot be called. It stops only the documents that need it."""


class Override(Scope):
    paths: tuple[str, ...]


class Setup(Scope):
    calls: CallSettings
    allow_focus: bool
    masking: MaskRules = MaskRules()
    evidence: EvidenceConfig = EvidenceConfig()
    consenting_project: Path | None = None
    """The project that `evidence.repository` opens."""
    waivers: tuple[Waiver, ...] = ()
    waivers_fixed: bool = True
    """Whether `waivers` are all that count. If not, they are read from the projects' waiver files."""
    block_incomplete: bool = False
    """Whether a hook blocks when a required seat has no result."""
    overrides: tuple[Override, ...] = ()

    def scope_of(self, path: Path | None) -> Scope:
        at = matching_override([each.paths for each in self.overrides], path)
        return self if at is None else self.overrides[at]

    @property
    def models(self) -> list[Model]:
        """Every model that a run might call, on any document."""
        scopes = (self, *self.overrides)
        return [model for scope in scopes if not scope.obstacle for model in scope.panel.models]


def resolve(
    config: Config,
    *,
    profile: str | None = None,
    local: bool = False,
    max_rounds: int | None = None,
    check_keys: bool = True,
    revise: bool = True,
    mode: Mode = "review",
    diff: bool = False,
    primary: bool = False,
    reviewers: Sequence[Reviewer] = (),
    gates: Mapping[str, str] | None = None,
) -> Setup:
    """Without `check_keys`, no key is looked for, and the default panel is the nominal one."""
    engine = config.consensus_engine
    seat = partial(
        _resolve,
        local=local,
        max_rounds=max_rounds,
        revise=revise,
        mode=mode,
        diff=diff,
        primary=primary,
        reviewers=reviewers,
        gates=gates,
    )
    if not engine.overrides:
        return seat(config, profile=profile, check_keys=check_keys)

    def under(override: OverrideConfig | None) -> Setup:
        own, chosen = config_under(config, override), profile or (override.profile if override else None)
        try:
            return seat(own, profile=chosen, check_keys=check_keys)
        except ConfigError as error:
            # A fault that is not about keys is raised again here.
            return seat(own, profile=chosen, check_keys=False).model_copy(update={"obstacle": str(error)})

    setup, overrides = under(None), []
    for each in engine.overrides:
        scope = under(each)
        overrides.append(
            Override(paths=each.paths, **{key: getattr(scope, key) for key in Scope.model_fields})
        )
    if setup.obstacle and all(each.obstacle == setup.obstacle for each in overrides):
        raise ConfigError(setup.obstacle)
    return setup.model_copy(update={"overrides": tuple(overrides)})


def config_under(config: Config, override: OverrideConfig | None) -> Config:
    return config.model_copy(update={"consensus_engine": config.consensus_engine.under(override)})


def _resolve(
    config: Config,
    *,
    profile: str | None,
    local: bool,
    max_rounds: int | None,
    check_keys: bool,
    revise: bool,
    mode: Mode,
    diff: bool,
    primary: bool,
    reviewers: Sequence[Reviewer],
    gates: Mapping[str, str] | None,
) -> Setup:
    if max_rounds is not None and max_rounds < 1:
        raise ConfigError(f"A run needs at least one round, not {max_rounds}. Raise --max-rounds.")
    engine = config.consensus_engine
    chosen = None if profile is None else load_profile(profile)
    if local:
        catalog.require_extra()
    if mode == "audit":
        seated = seating.for_audit(engine, local=local, follow_keys=check_keys, primary=primary)
        max_rounds = 1
    elif local:
        seated = seating.on_local_models(engine)
    else:
        seated = seating.as_configured(engine, follow_keys=check_keys)
    own = seating.own_seats(reviewers, seated.seats)
    changes: list[str] = []
    if chosen:
        seated, changes = with_profile(seated, chosen)
        max_rounds = max_rounds or chosen.max_rounds
    rounds = max_rounds or engine.max_rounds or (_LOCAL_ROUNDS if local else _ROUNDS)
    panel = _panel(engine, seated._replace(seats=seated.seats + own), mode, rounds)
    if chosen:
        disclosures = (*panel.disclosures, *changes)
        panel = panel.model_copy(update={"emphasis": chosen.emphasis, "disclosures": disclosures})
    panel = _regated(panel, gates or {})
    # Last, so that no profile or gate takes the team's rules away.
    # They are about whole documents, and a diff shows only parts of files.
    rules = load_rules(engine.rules_file) if engine.rules_file and not (diff and mode == "audit") else None
    if rules:
        panel = with_rules_seat(panel, () if local else seating.rules_models(engine))
    if engine.local.checklist:
        panel = _with_checklist(panel)
    if check_keys:
        require_keys(panel, revise=revise)
        if any(model.provider == "local" for model in panel.models):
            catalog.require_extra()
    return Setup(
        panel=panel.model_copy(update={"warnings": _warnings(panel)}),
        calls=CallSettings(
            timeout_seconds=engine.timeout_seconds,
            cache_wait_seconds=engine.cache_wait_seconds,
            max_attempts=engine.retry_policy.max_attempts,
            backoff=engine.retry_policy.backoff,
            base_delay_ms=engine.retry_policy.base_delay_ms,
            local_context_tokens=engine.local.context_tokens,
            local_timeout_seconds=engine.local.timeout_seconds,
            limits={provider: RateLimit(**limit.model_dump()) for provider, limit in engine.limits.items()},
        ),
        allow_focus=not engine.artifact_isolation.strip_user_framing,
        masking=mask_rules(config),
        context=engine.context,
        house_rules=rules,
        evidence=engine.evidence,
        consenting_project=engine.evidence.consenting_project(),
        block_incomplete=engine.hook.on_incomplete == "block",
    )


def mask_rules(config: Config) -> MaskRules:
    return MaskRules(**config.consensus_engine.masking.model_dump())


def _panel(engine: EngineConfig, seated: seating.Seating, mode: Mode, max_rounds: int) -> Panel:
    template = engine.fallback_disclosure.format
    return Panel(
        seats=seated.seats,
        triage=seated.triage,
        reviser=seated.reviser,
        rubric=load_rubric(),
        mode=mode,
        policy=TriagePolicy(
            blocking_severity=engine.blocking_severity,
            auto_accept_severity=engine.triage.auto_accept_severity,
            defer_threshold=engine.triage.defer_threshold,
            auto_dismiss_role_mismatch=engine.triage.auto_dismiss_role_mismatch,
            raise_severity=engine.triage.raise_severity and mode == "review",
        ),
        max_rounds=max_rounds,
        max_growth=engine.reviser.max_growth,
        advisory_grace_seconds=engine.advisory_grace_seconds,
        show_round=engine.artifact_isolation.include_round_metadata,
        disclosure_format=template,
        disclosures=tuple(disclosure(template, *change) for change in dict.fromkeys(seated.substitutions)),
    )


def _with_checklist(panel: Panel) -> Panel:
    """Only if every model is small, and the checklist stands in for all that the seats would be told."""
    if panel.emphasis or any(
        m.provider != "local" or m.name.lower() not in catalog.SMALL for m in panel.models
    ):
        return panel
    items = load_checklist()
    covered = [load_role(name) for name in {item.role for item in items}]
    if panel.findings_are_final or any(seat.role not in covered for seat in panel.called):
        return panel
    # Else a document could pass with no model asked.
    asked = {item.role for item in items if item.is_always_asked}
    if not any(seat.role.name in asked for seat in panel.required_models):
        return panel
    return panel.model_copy(update={"checklist": items})


def _regated(panel: Panel, gates: Mapping[str, str]) -> Panel:
    seats = seating.with_gates(panel.seats, gates)
    changes = [
        f"[GATE: {new.name} is {new.gate}, where the panel has it {old.gate}]"
        for old, new in zip(panel.seats, seats, strict=True)
        if old.gate != new.gate
    ]
    return panel.model_copy(update={"seats": seats, "disclosures": (*panel.disclosures, *changes)})


def _warnings(panel: Panel) -> tuple[str, ...]:
    warnings = [warning for model in panel.models if (warning := id_warning(model))]
    deciding = [seat.models[0] for seat in panel.required_models]
    if any(model.provider == "local" for model in deciding):
        warnings.append(_WEAK_EVIDENCE)
    if PRIMARY in panel.seats and all(family(model.id) == "claude" for model in deciding):
        warnings.append("Every required model is a Claude, so an asking Claude shares their blind spots.")
    return tuple(dict.fromkeys(warnings))


def config_for(options: AnyOptions) -> Config:
    return load_config(options.get("config"))


def setup_for(
    options: AnyOptions,
    mode: Mode = "review",
    *,
    diff: bool = False,
    check_keys: bool = True,
    config: Config | None = None,
    waivers: list[Waiver] | None = None,
) -> Setup:
    """With `waivers`, only those count. Without, a run reads them from the document's project.

    `diff` says that what is audited is a diff.
    """
    setup = resolve(
        config or config_for(options),
        profile=options.get("profile"),
        local=options.get("local", False),
        max_rounds=options.get("max_rounds"),
        check_keys=check_keys,
        revise=options.get("revise", True),
        mode=mode,
        diff=diff,
        primary=options.get("primary") is not None,
        reviewers=options.get("reviewers") or (),
        gates=options.get("gates"),
    )
    return setup.model_copy(update={"waivers": tuple(waivers or ()), "waivers_fixed": waivers is not None})
