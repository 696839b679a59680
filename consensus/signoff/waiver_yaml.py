"""The waiver file's text: strict to read, and edited in place so that people's comments stay."""

import json
import re
from collections.abc import Sequence
from datetime import date
from difflib import get_close_matches
from typing import Any, NamedTuple, NoReturn

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from consensus.core.waivers import Waiver, full_id
from consensus.errors import InputError

FORMATS = ("1", "2")
"""2 adds `also`. A file is at 1 unless it needs that, so that an older release can still read it."""
_HEAD = "# Blockers that a person overruled. See `consensus waive --help`.\nformat: 1\nwaivers:\n"
_FORMAT_LINE = re.compile(r"""^( *["']?format["']? *: *["']?)[12]\b""", re.MULTILINE | re.IGNORECASE)
# What differs between entries comes first and last, so that Git's conflicts hold whole entries.
_KEYS = ("id", "also", "path", "reason", "by", "at", "until", "passage", "quote", "claim")
_REQUIRED_KEYS = ("id", "path", "reason", "by", "at")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False, "": False}
_CONFLICT = re.compile(r"^(?:<{7}|={7}|>{7})(?: |$)", re.MULTILINE)
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


class _LocatedWaiver(NamedTuple):
    waiver: Waiver
    start: int
    end: int
    """Lines, from 0. `end` is the first one after the entry."""


class _LineError(Exception):
    pass


def parse_date(text: str) -> str | None:
    """As YYYY-MM-DD. Only the year-first order is read, since 01/02/2027 has two meanings."""
    parts = re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text.strip())
    try:
        return date(*map(int, parts.groups())).isoformat() if parts else None
    except ValueError:
        return None


def parse(text: str, name: str) -> list[Waiver]:
    return [located.waiver for located in _parse(text, name)]


def with_waiver(text: str, name: str, key: tuple[str | None, str], new: Waiver | None) -> str:
    """`text` with `new` in place of the waiver that has this path and id. Its lines end in line feeds."""
    known = _parse(text, name)
    old = next((located for located in known if located.waiver.key == key), None)
    lines = text.removesuffix("\n").split("\n")
    if old:
        start, end = old.start, old.end
    else:
        # In order rather than at the end, so that two branches seldom add at the same line.
        before = [located.end for located in known if _order(located.waiver.key) < _order(key)]
        start = end = before[-1] if before else known[0].start if known else len(lines)
    indent = lines[known[0].start].partition("-")[0] if known else "  "
    lines[start:end] = _entry_lines(new, indent) if new else []
    spliced = "\n".join(lines) + "\n"
    wanted = {located.waiver for located in known if located is not old} | ({new} if new else set())
    try:
        if set(parse(spliced, name)) == wanted:
            return _with_format(spliced, wanted)
    except InputError:
        pass
    # A new file, or one in a style such as `waivers: []`, to which lines cannot be added.
    whole = _whole_file(sorted(wanted, key=lambda waiver: _order(waiver.key)))
    parse(whole, name)
    return _with_format(whole, wanted)


def _with_format(text: str, waivers: set[Waiver]) -> str:
    version = 2 if any(waiver.also for waiver in waivers) else 1
    return _FORMAT_LINE.sub(rf"\g<1>{version}", text, count=1)


def _order(key: tuple[str | None, str]) -> tuple[str, str]:
    return key[0] or "", key[1]


def _whole_file(waivers: Sequence[Waiver]) -> str:
    return _HEAD + "".join(f"{line}\n" for waiver in waivers for line in _entry_lines(waiver, "  "))


def _entry_lines(waiver: Waiver, indent: str) -> list[str]:
    given = ((key, value) for key in _KEYS if (value := getattr(waiver, key)) or key in _REQUIRED_KEYS)
    return [
        f"{indent}{'-' if key == 'id' else ' '} {key}: {value if key in ('id', 'until') else _scalar(value)}"
        for key, value in given
    ]


def _scalar(value: object) -> str:
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _parse(text: str, name: str) -> list[_LocatedWaiver]:
    try:
        if conflict := _CONFLICT.search(text):
            raise _LineError(text.count("\n", 0, conflict.start()), "A merge conflict is not resolved")
        # Nodes, not values: they know their lines, and YAML guesses no type.
        root = YAML(typ="safe", pure=True).compose(text)
        return [] if root is None else _entries(root)
    except _LineError as fault:
        line, problem = fault.args
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line, problem = mark.line if mark else 0, f"This is not valid YAML ({error.problem})"
    except (YAMLError, RecursionError, ValueError, AssertionError) as error:
        line, problem = text.count("\n", 0, getattr(error, "position", 0)), "This is not valid YAML"
    raise InputError(f"{name}, line {line + 1}: {problem}. Correct the file, or restore it from Git.")


def _entries(root: Any) -> list[_LocatedWaiver]:
    if isinstance(root, MappingNode):
        for key, value in root.value:
            if key.value == "format" and _text(value) not in FORMATS:
                _refuse(value, "This release reads only formats 1 and 2. A later one needs an upgrade")
    listed = _fields(root, ("format", "waivers"), required=("format", "waivers"))["waivers"]
    if not isinstance(listed, SequenceNode):
        return _refuse(listed, "`waivers` must be a list") if _text(listed) else []
    found: dict[tuple[str | None, str], _LocatedWaiver] = {}
    for node in listed.value:
        waiver = _waiver(_fields(node, _KEYS, required=_REQUIRED_KEYS))
        if duplicate := found.get(waiver.key):
            _refuse(
                node, f"{waiver.id} is already waived for this path on line {duplicate.start + 1}. Keep one"
            )
        key, value = node.value[-1]
        last = value.end_mark if value.value else key.end_mark
        found[waiver.key] = _LocatedWaiver(waiver, node.start_mark.line, last.line + bool(last.column))
    return list(found.values())


def _waiver(nodes: dict[str, Any]) -> Waiver:
    values = dict.fromkeys(_KEYS, "") | {key: _text(node) for key, node in nodes.items() if key != "also"}
    for key in ("reason", "by", "at"):
        if not values[key]:
            _refuse(nodes[key], f"`{key}` is empty")
    id = full_id(values["id"]) or _refuse(nodes["id"], "`id` must look like OBJ-1a2b3c4d")
    until = parse_date(values["until"])
    if values["until"] and not until:
        _refuse(
            nodes["until"], f"`until` is {values['until'][:40]!r}, which is not a real date as YYYY-MM-DD"
        )
    if not parse_date(re.split("[Tt ]", values["at"])[0]):
        _refuse(nodes["at"], f"`at` is {values['at'][:40]!r}, which is not a real date as YYYY-MM-DD")
    passage = _FLAGS.get(values["passage"].lower())
    if passage is None or (passage and not values["quote"]):
        _refuse(nodes["passage"], "`passage` must be false, or true with a `quote`")
    path = values["path"].removeprefix("./") or None
    read = {"id": id, "also": _ids(nodes.get("also")), "path": path, "until": until, "passage": passage}
    return Waiver.model_validate(values | read)


def _ids(node: Any) -> list[str]:
    listed = node.value if isinstance(node, SequenceNode) else [node] if node and _text(node) else []
    return [full_id(_text(id)) or _refuse(id, "`also` must list ids like OBJ-1a2b3c4d") for id in listed]


def _fields(node: Any, keys: Sequence[str], *, required: Sequence[str]) -> dict[str, Any]:
    if not isinstance(node, MappingNode):
        _refuse(node, f"Expected the keys {', '.join(required)}")
    fields: dict[str, Any] = {}
    for key, value in node.value:
        name = _text(key).lower()
        if name not in keys:
            near = get_close_matches(name[:40], keys, 1)
            _refuse(key, f"Unknown key {name[:40]!r}. Use {near[0] if near else 'one of ' + ', '.join(keys)}")
        if name in fields:
            _refuse(key, f"`{name}` is given twice")
        fields[name] = value
    if missing := [name for name in required if name not in fields]:
        _refuse(node, f"`{missing[0]}` is missing")
    return fields


def _text(node: Any) -> str:
    if not isinstance(node, ScalarNode):
        _refuse(node, "Expected one value. Put text that has brackets or colons in quotes")
    # YAML can spell half a character, which no report could hold.
    return (
        "" if str(node.tag).endswith(":null") else str(node.value).encode(errors="replace").decode().strip()
    )


def _refuse(node: Any, problem: str) -> NoReturn:
    raise _LineError(node.start_mark.line, problem)
