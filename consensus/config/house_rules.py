"""Finds and reads a team's rules, and gives them their seat."""

import os
from pathlib import Path
from typing import NamedTuple

from consensus.config.source import ConfigSource, read_text
from consensus.core.characters import one_line
from consensus.core.house_rules import SEAT, HouseRules
from consensus.core.panel import Chain, Panel, Role, Seat
from consensus.errors import ConfigError
from consensus.paths import project_root

_SUFFIXES = (".md", ".markdown", ".txt")
ROLE = Role(name=SEAT, text="Check the artifact against the house rules, one rule at a time.")


class RulesFile(NamedTuple):
    name: str
    """What reports call it: the same in the work tree and in a copy of a commit."""
    path: Path


def locate_rules(written: str, source: ConfigSource) -> RulesFile:
    path = source.confine(source.path(written))
    # Judged after links are followed, so that a project cannot send its user's .env to a model.
    if path.suffix.lower() not in _SUFFIXES:
        raise ConfigError(f"{written!r} is not a Markdown file. Name a file that ends in .md.")
    if not path.is_file():
        raise ConfigError(
            f"There is no rules file at {str(path)!r}. A relative path starts at the configuration's folder."
        )
    folder = source.folder.resolve()
    named = Path(os.path.normpath(folder / written))
    start = next((each for each in (project_root(), folder) if named.is_relative_to(each)), named.parent)
    return RulesFile(one_line(named.relative_to(start).as_posix()), path)


def load_rules(file: RulesFile) -> HouseRules:
    text = read_text(file.path)
    if not text.strip():
        raise ConfigError(f"The rules file {file.name} is empty. Write the rules in it, or remove the key.")
    return HouseRules(name=file.name, text=text.rstrip() + "\n")


def with_rules_seat(panel: Panel, models: Chain) -> Panel:
    """Without `models`, it borrows the first required seat's."""
    if any(seat.name.casefold() == SEAT for seat in panel.seats):
        raise ConfigError(f"The key rules adds a seat named {SEAT!r}. Give your own seat another name.")
    seat = Seat(name=SEAT, role=ROLE, gate="required", models=models or panel.required_models[0].models)
    return panel.model_copy(update={"seats": (*panel.seats, seat)})
