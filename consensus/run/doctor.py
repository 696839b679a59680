"""Everything that would stop or weaken a run, found before one is paid for."""

import asyncio
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from consensus.config.load import InvalidConfig, find_config, load_config
from consensus.config.options import Options
from consensus.config.schema import Config
from consensus.config.setup import Setup, config_under, resolve
from consensus.core.objection import Mode
from consensus.core.panel import TRUSTED_KEYS, CallSettings, Chain, Model
from consensus.errors import ConfigError, ConsensusError
from consensus.files.convert import has_extra
from consensus.llm import prices, readiness
from consensus.llm.backends import router
from consensus.llm.backends.hosted import network
from consensus.llm.readiness import Readiness
from consensus.paths import data_home
from consensus.signoff.waiver_store import load_waivers, today


class Diagnosis(NamedTuple):
    level: Literal["ok", "warning", "problem"]
    """With a problem, a run would be refused or incomplete."""
    subject: str
    text: str


def diagnose(options: Options, *, ping: bool = False) -> list[Diagnosis]:
    """Without `ping`, nothing is sent or written."""
    checks: list[Diagnosis] = []
    network_checks = [
        Diagnosis("ok" if healthy else "warning", *finding) for healthy, *finding in network.findings()
    ]
    try:
        given = options.get("config")
        if isinstance(given, Config):
            origin = "Given by the caller."
        else:
            found = find_config(Path(given) if given else None)
            origin = str(found[0]) if found else "None, so the defaults."
        config = load_config(given)
        checks.append(Diagnosis("ok", "configuration", origin))
        checks += _panels(list(_setups(config, options, checks)), ping=ping)
    except ConfigError as error:
        problems = error.problems if isinstance(error, InvalidConfig) else [str(error)]
        checks += [Diagnosis("problem", "configuration", problem) for problem in problems]
        checks.append(Diagnosis("warning", "models", "Not checked, until the configuration is mended."))
    return list(dict.fromkeys([*checks, *network_checks, _data_folder(), _waivers(), _documents()]))


def _setups(config: Config, options: Options, checks: list[Diagnosis]) -> Iterator[tuple[str, Setup]]:
    """Each panel that a document could get, with what to call it."""
    for override in (None, *config.consensus_engine.overrides):
        own = config_under(config, override)
        profile = options.get("profile") or (override.profile if override else None)
        modes: list[Mode] = ["review", "audit"] if own.consensus_engine.audit.reviewers else ["review"]
        for mode in modes:
            if setup := _setup(own, {**options, "profile": profile}, mode, checks):
                yield (f"{mode} of {', '.join(override.paths)}" if override else mode), setup


def _setup(config: Config, options: Options, mode: Mode, checks: list[Diagnosis]) -> Setup | None:
    """None for a default panel that no key can seat."""
    seat = partial(resolve, config, profile=options.get("profile"), local=options.get("local", False))
    try:
        return seat(mode=mode)
    except ConfigError as error:
        # A fault that is not about keys is raised again here. The others show at their models.
        setup = seat(mode=mode, check_keys=False)
        if mode == "audit" or config.consensus_engine.reviewers:
            return setup
        checks.append(Diagnosis("problem", "panel", str(error)))
        return None


def _panels(named: list[tuple[str, Setup]], *, ping: bool) -> Iterator[Diagnosis]:
    setups = [setup for _, setup in named]
    panels = [setup.panel for setup in setups]
    states = {model: readiness.inspect(model) for panel in panels for model in panel.models}
    if ping and setups:
        states |= asyncio.run(_ping([m for m, state in states.items() if state.at_hand], setups[0].calls))
    needed: list[Chain] = [seat.models for panel in panels for seat in panel.required]
    needed += [chain for panel in panels for chain in (panel.triage, panel.reviser)]
    blocking = {model for chain in needed if not any(states[m].usable for m in chain) for model in chain}
    for subject, setup in named:
        panel = setup.panel
        seats = ", ".join(seat.name + " (advisory)" * (not seat.required) for seat in panel.called)
        rounds = f"{panel.max_rounds} round{'s' * (panel.max_rounds > 1)}"
        rules = f" The rules are in {setup.house_rules.name}." if setup.house_rules else ""
        yield Diagnosis("ok", subject, f"{seats}; at most {rounds}.{rules}")
        yield from (Diagnosis("warning", "panel", text) for text in (*panel.disclosures, *panel.warnings))
    for model, state in states.items():
        healthy = state.usable and not state.doubtful
        yield Diagnosis(
            "ok" if healthy else "problem" if model in blocking else "warning", model.id, state.text
        )
        if prices.price(model) is None:
            remedy = "Set input_cost_per_token and output_cost_per_token beside the model."
            yield Diagnosis("warning", model.id, f"No price is known, so --budget is refused. {remedy}")


async def _ping(models: list[Model], settings: CallSettings) -> dict[Model, Readiness]:
    backend = router.open_backend(settings)
    try:
        # Seats that differ only in such settings as temperature reach the same model.
        distinct = {_route(model): model for model in models}
        answers = await asyncio.gather(*(readiness.ping(backend, settings, m) for m in distinct.values()))
    finally:
        await backend.aclose()
    by_route = dict(zip(distinct, answers, strict=True))
    return {model: by_route[_route(model)] for model in models}


def _route(model: Model) -> tuple[object, ...]:
    return model.id, *(getattr(model, key) for key in TRUSTED_KEYS)


def _data_folder() -> Diagnosis:
    folder = data_home().absolute()
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if os.path.isdir(nearest) and os.access(nearest, os.W_OK | os.X_OK):  # noqa: PTH112 - Path's can raise
        return Diagnosis("ok", "data folder", str(folder))
    loss = "so runs forget their blockers and pay for each call again"
    return Diagnosis("warning", "data folder", f"{folder} cannot be written, {loss}. Set CONSENSUS_HOME.")


def _waivers() -> Diagnosis:
    try:
        waivers = load_waivers()
    except ConsensusError as error:
        return Diagnosis("problem", "waivers", str(error))
    if expired := sum(waiver.expired(today()) for waiver in waivers):
        return Diagnosis("warning", "waivers", f"{expired} of {len(waivers)} expired. Renew or remove them.")
    return Diagnosis("ok", "waivers", f"{len(waivers)} in force.")


def _documents() -> Diagnosis:
    install = 'Text only. For Word and PDF: pip install "consensus-review[documents]"'
    return Diagnosis("ok", "documents", "Text, Word and PDF." if has_extra() else install)
