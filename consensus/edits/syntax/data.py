"""Parses YAML, JSON and TOML."""

import json
import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

_TOO_DEEP = "it is nested too deeply"
_MAX_DEPTH = 200


class Parsed(NamedTuple):
    error: str | None = None
    """What stopped the parser."""
    faults: tuple[str, ...] = ()
    """What it could read past, such as a repeated key."""


def near(text: str, line: int) -> str:
    """Quotes a line, counted from 0: the reviser sees no line numbers."""
    lines = text.rstrip().split("\n", line + 1)
    return f"near {lines[min(line, len(lines) - 1)].strip()[:60]!r}"


@dataclass(slots=True)
class _Collection:
    is_mapping: bool
    size: int = 0
    keys: set[str] = field(default_factory=set)


@lru_cache(maxsize=4)
def parse_yaml(text: str) -> Parsed:
    """Reads events and builds nothing, so any tag is accepted and no alias is expanded."""
    import yaml

    faults = []
    anchors: set[str | None] = set()
    stack = [_Collection(is_mapping=False)]
    try:
        for event in yaml.parse(text.encode(errors="replace"), yaml.CBaseLoader):
            if isinstance(event, yaml.NodeEvent):
                parent = stack[-1]
                parent.size += 1
                if isinstance(event, yaml.AliasEvent):
                    if event.anchor not in anchors:
                        faults.append(f"the alias *{event.anchor} has no anchor")
                    continue
                anchors.add(event.anchor)
                if not isinstance(event, yaml.ScalarEvent):
                    stack.append(_Collection(isinstance(event, yaml.MappingStartEvent)))
                    if len(stack) > _MAX_DEPTH:
                        return Parsed(_TOO_DEEP)
                elif parent.is_mapping and parent.size % 2 and event.value != "<<":
                    if event.value in parent.keys:
                        faults.append(f"the key {event.value!r} is repeated")
                    parent.keys.add(event.value)
            elif isinstance(event, yaml.CollectionEndEvent):
                stack.pop()
            elif isinstance(event, yaml.DocumentEndEvent):
                anchors.clear()
    except yaml.MarkedYAMLError as error:
        return Parsed(f"{error.problem} {near(text, error.problem_mark.line if error.problem_mark else 0)}")
    except (yaml.YAMLError, ValueError) as error:
        return Parsed(str(error))
    return Parsed(faults=tuple(faults))


def parse_json(text: str) -> Parsed:
    faults: list[str] = []

    def note_repeats(pairs: list[tuple[str, object]]) -> None:
        if len(dict(pairs)) < len(pairs):
            keys = Counter(key for key, _ in pairs)
            faults.extend(f"the key {key!r} is repeated" for key in (keys - Counter(set(keys))).elements())

    def note_constant(name: str) -> None:
        faults.append(f"{name} is not a JSON value")

    try:
        json.loads(text, object_pairs_hook=note_repeats, parse_constant=note_constant, parse_int=str)
    except json.JSONDecodeError as error:
        return Parsed(f"{error.msg} {near(text, error.lineno - 1)}")
    except RecursionError:
        return Parsed(_TOO_DEEP)
    return Parsed(faults=tuple(faults))


@lru_cache(maxsize=4)
def parse_toml(text: str) -> Parsed:
    try:
        tomllib.loads(text)
    except ValueError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        return Parsed(f"{found[1]} {near(text, int(found[2]) - 1)}" if found else str(error))
    except RecursionError:
        return Parsed(_TOO_DEEP)
    return Parsed()
