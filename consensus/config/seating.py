"""Who sits on which models: the user's panel, the default one, or either on local models."""

import itertools
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast, get_args

from consensus.config.keys import models_with_keys
from consensus.config.messages import suggestion
from consensus.config.roles import NAMES, load_role, role_name
from consensus.config.schema import (
    RESERVED_NAMES,
    EngineConfig,
    Fallback,
    ModelConfig,
    ModelOptions,
    ReviserConfig,
    SeatConfig,
    TriageConfig,
)
from consensus.core.objection import Gate
from consensus.core.panel import TRUSTED_KEYS, Chain, Model, Seat
from consensus.errors import ConfigError
from consensus.llm.backends.local import catalog
from consensus.llm.providers import CURRENT
from consensus.reviewers.primary import PRIMARY
from consensus.reviewers.protocol import Reviewer

DEFAULT_SEATS = {"architect": CURRENT["openai"], "security": CURRENT["anthropic"], "plan": CURRENT["gemini"]}
_DEFAULT_AUDITORS = {"claude": CURRENT["anthropic"], "gpt": CURRENT["openai"]}
_ADVISORY_AUDITOR = ("glm", CURRENT["zai"])
_DEFAULT_LOCAL = (catalog.DEFAULT, catalog.FALLBACK)
_INHERITED = {*TRUSTED_KEYS, "temperature", "max_tokens"}


class Seating(NamedTuple):
    seats: tuple[Seat, ...]
    triage: Chain
    reviser: Chain
    substitutions: list[tuple[str, str]]
    """The original model's id, and its substitute's."""
    first_wanted: str | None = None
    """In a default panel, the model that the first required seat has when no key is missing."""


def as_configured(engine: EngineConfig, *, follow_keys: bool) -> Seating:
    """Only the default panel follows the keys. One that the user wrote is never altered."""
    reviewers, moves = engine.reviewers, []
    if reviewers is None:
        wanted = list(DEFAULT_SEATS.values())
        models = models_with_keys(wanted) if follow_keys else wanted
        moves = [(old, new) for old, new in zip(wanted, models, strict=True) if old != new]
        reviewers = tuple(
            SeatConfig(role=role, model=model) for role, model in zip(DEFAULT_SEATS, models, strict=True)
        )
    seats = _seats(reviewers)
    first = next(seat.models for seat in seats if seat.required)
    first_wanted = None if engine.reviewers else wanted[0]
    return Seating(
        seats, _chain(engine.triage) or first, _chain(engine.reviser) or first, moves, first_wanted
    )


def for_audit(engine: EngineConfig, *, local: bool, follow_keys: bool, primary: bool) -> Seating:
    written = engine.audit.reviewers or engine.reviewers
    if written:
        engine = engine.model_copy(
            update={"reviewers": written, "triage": TriageConfig(), "reviser": ReviserConfig()}
        )
        seated = on_local_models(engine) if local else as_configured(engine, follow_keys=follow_keys)
    elif local:
        # One seat a model: a second auditor on the same one would say the same.
        auditors = tuple(SeatConfig(role="auditor", model=chain[0].id) for chain in _local_chains(engine))
        seats = zip(_seats(auditors), _local_chains(engine), strict=True)
        seated = Seating(tuple(s.model_copy(update={"models": chain}) for s, chain in seats), (), (), [])
    else:
        seated = _default_auditors(follow_keys=follow_keys, primary=primary)
    return seated._replace(seats=(PRIMARY,) * primary + seated.seats, triage=(), reviser=())


def _default_auditors(*, follow_keys: bool, primary: bool) -> Seating:
    wanted = list(_DEFAULT_AUDITORS.values())
    # Placed with Claude even when the primary takes that seat, so that the other avoids its family.
    placed = list(
        zip(_DEFAULT_AUDITORS, wanted, models_with_keys(wanted) if follow_keys else wanted, strict=True)
    )
    placed = placed[primary:]
    name, model = _ADVISORY_AUDITOR
    reviewers = [
        *(SeatConfig(name=name, role="auditor", model=model) for name, _, model in placed),
        SeatConfig(name=name, role="auditor", model=model, gate="advisory"),
    ]
    moves = [(old, new) for _, old, new in placed if old != new]
    return Seating(_seats(reviewers), (), (), moves, first_wanted=placed[0][1])


def rules_models(engine: EngineConfig) -> Chain:
    """Empty if no model is named."""
    return _chain(engine.rules_reviewer)


def own_seats(reviewers: Sequence[Reviewer], panel: Sequence[Seat]) -> tuple[Seat, ...]:
    """Seats for a user's own reviewers. They come from Python, so nothing has validated them yet."""
    if not isinstance(reviewers, Sequence) or isinstance(reviewers, str):
        raise ConfigError("reviewers: give a list, such as reviewers=[MyReviewer()].")
    # A reviewer answers for the blockers stored under its name, so it must not take a model's.
    names = (*RESERVED_NAMES, *NAMES, *_DEFAULT_AUDITORS, _ADVISORY_AUDITOR[0], *(s.name for s in panel))
    taken = {name.casefold() for name in names}
    seats = []
    for reviewer in reviewers:
        name, gate = getattr(reviewer, "name", None), getattr(reviewer, "gate", None)
        if isinstance(reviewer, type):
            raise ConfigError(f"reviewers: give an instance, such as {reviewer.__name__}().")
        if not callable(getattr(reviewer, "review", None)):
            raise ConfigError(
                f"reviewers: {type(reviewer).__name__} has no review method. Models go in the configuration."
            )
        if not isinstance(name, str) or not re.fullmatch(r"\w[\w.-]{0,63}", name):
            raise ConfigError(f"reviewers: a name is one word of up to 64 characters, not {name!r}.")
        if name.casefold() in taken:
            raise ConfigError(f"reviewers: the name {name!r} is taken or reserved. Choose another.")
        if gate not in get_args(Gate):
            raise ConfigError(f"reviewers: the gate of {name} is {gate!r}, not required, advisory or off.")
        taken.add(name.casefold())
        seats.append(Seat.without_model(name, cast(Gate, gate)))
    return tuple(seats)


def with_gates(seats: Sequence[Seat], gates: Mapping[str, str]) -> tuple[Seat, ...]:
    names = [seat.name.casefold() for seat in seats if seat != PRIMARY]
    chosen = {name.strip().casefold(): str(gate).strip().lower() for name, gate in gates.items()}
    for name, gate in chosen.items():
        if name not in names:
            raise ConfigError(f"gates: no model's seat is named {name!r}. {suggestion(name, names)}")
        if gate not in get_args(Gate):
            raise ConfigError(f"gates: {gate!r} is not a gate. {suggestion(gate, get_args(Gate))}")
    changed = tuple(s.model_copy(update={"gate": chosen.get(s.name.casefold(), s.gate)}) for s in seats)
    if not any(seat.required and seat.models for seat in changed):
        raise ConfigError(
            "gates: a model's seat must stay required: the primary or your own reviewer cannot decide alone."
        )
    return changed


def on_local_models(engine: EngineConfig) -> Seating:
    chains = _local_chains(engine)
    turns = itertools.cycle(chains)
    replaced: list[tuple[str, str]] = []

    def take_turn(configured: str | None) -> Chain:
        chain = next(turns)
        if configured and configured != chain[0].id:
            replaced.append((configured, chain[0].id))
        return chain

    seats = []
    for seat in as_configured(engine, follow_keys=False).seats:
        configured = seat.models[0].id if engine.reviewers else None
        models = chains[0] if seat.gate == "off" else take_turn(configured)
        seats.append(seat.model_copy(update={"models": models}))
    return Seating(tuple(seats), take_turn(engine.triage.model), take_turn(engine.reviser.model), replaced)


def _local_chains(engine: EngineConfig) -> list[Chain]:
    names: list[tuple[str, ...]] = [(name,) for name in engine.local.models] or [_DEFAULT_LOCAL]
    return [tuple(Model(id=f"local/{name}") for name in chain) for chain in names]


def _seats(reviewers: Sequence[SeatConfig]) -> tuple[Seat, ...]:
    return tuple(
        Seat(name=name, role=load_role(reviewer.role), gate=reviewer.gate, models=_chain(reviewer))
        for name, reviewer in zip(_seat_names(reviewers), reviewers, strict=True)
    )


def _chain(caller: ModelConfig) -> Chain:
    """Empty if no model is named."""
    if caller.model is None:
        return ()
    first = _model(caller.model, caller)
    return (first, *(_fallback(fallback, first) for fallback in caller.fallbacks))


def _model(model_id: str, options: ModelOptions) -> Model:
    keys = {key: getattr(options, key) for key in ModelOptions.model_fields}
    keys["headers"] = tuple(sorted((options.headers or {}).items())) or None
    return Model(id=model_id, **keys)


def _fallback(fallback: str | Fallback, first: Model) -> Model:
    if isinstance(fallback, Fallback):
        return _model(fallback.model, fallback)
    model = Model(id=fallback)
    # Behind a private gateway, a sibling model must not go to the public address.
    # Another provider must get neither the address nor the key.
    if model.provider == first.provider:
        return model.model_copy(update=first.model_dump(include=_INHERITED))
    return model


def _seat_names(reviewers: Sequence[SeatConfig]) -> list[str]:
    taken = {reviewer.name.casefold() for reviewer in reviewers if reviewer.name}
    names = []
    for reviewer in reviewers:
        role = role_name(reviewer.role)
        numbered = (role if number == 1 else f"{role}-{number}" for number in itertools.count(1))
        name = reviewer.name or next(name for name in numbered if name.casefold() not in taken)
        taken.add(name.casefold())
        names.append(name)
    return names
