"""Profiles: shipped changes to a panel's roles, gates, rounds and emphasis. None names a model."""

from typing import Literal

from ruamel.yaml import YAML

from consensus.config.messages import suggestion
from consensus.config.roles import load_role
from consensus.config.seating import Seating
from consensus.config.source import read_text
from consensus.core.objection import Frozen
from consensus.core.panel import Seat
from consensus.errors import ConfigError
from consensus.paths import shipped


class Profile(Frozen):
    version: Literal[1]
    name: str
    description: str
    max_rounds: int | None = None
    only: str | None = None
    """The role of the one seat that takes the place of all the models' seats."""
    require: tuple[str, ...] = ()
    """Roles that must each have a required seat."""
    emphasis: str = ""
    """Added to every seat's request for a review."""


def load_profile(name: str) -> Profile:
    files = {path.stem: path for path in sorted(shipped("config").glob("profiles/*.yaml"))}
    word = name.strip().lower()
    if word not in files:
        raise ConfigError(f"Unknown profile {name!r}. {suggestion(word, files)}")
    return Profile(name=word, **YAML(typ="safe", pure=True).load(read_text(files[word])))


def with_profile(seated: Seating, profile: Profile) -> tuple[Seating, list[str]]:
    """Also gives a disclosure for each change. A new seat borrows the first required seat's models."""
    seats, changes = seated.seats, []
    first = next(seat for seat in seats if seat.required and seat.models)
    if profile.only:
        called = [seat for seat in seats if seat.models and seat.gate != "off"]
        role = load_role(profile.only)
        if called != [first] or first.role != role:
            only = Seat(name=profile.only, role=role, gate="required", models=first.models)
            seats = (*(seat for seat in seats if not seat.models), only)
            replaced = ", ".join(seat.name for seat in called)
            changes.append(f"one {only.name} on {only.models[0].id}, in place of {replaced}")
    for name in profile.require:
        seats, change = _with_required(seats, name, first)
        changes += filter(None, [change])
    moves = seated.substitutions
    if profile.only and seated.first_wanted:
        moves = [move for move in moves if move[0] == seated.first_wanted]
    disclosures = [f"[PROFILE {profile.name}: {change}]" for change in changes]
    return seated._replace(seats=seats, substitutions=moves), disclosures


def _with_required(seats: tuple[Seat, ...], name: str, lender: Seat) -> tuple[tuple[Seat, ...], str | None]:
    role = load_role(name)
    holders = [seat for seat in seats if seat.role == role and seat.models]
    if any(seat.required for seat in holders):
        return seats, None
    # A seat that is off has a model that the user chose not to call.
    if old := next((seat for seat in holders if seat.gate == "advisory"), None):
        new = old.model_copy(update={"gate": "required"})
        change = f"{old.name} is required, where the panel has it advisory"
        return tuple(new if seat is old else seat for seat in seats), change
    kept = tuple(seat for seat in seats if seat not in holders)
    taken = {seat.name.casefold() for seat in kept}
    free = next(n for n in (name, *(f"{name}-{i}" for i in range(2, len(kept) + 3))) if n not in taken)
    new = Seat(name=free, role=role, gate="required", models=lender.models)
    return (*kept, new), f"adds the required seat {free} on {new.models[0].id}"
