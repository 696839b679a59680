"""Adds our hooks to an agent's settings and takes them out again, leaving the rest as it is."""

import json
import re
import shlex
from pathlib import Path
from typing import Any, NoReturn

from consensus import InputError
from consensus.files.document import Document, read_document
from consensus.files.write import replace_document, write_atomically
from consensus.integrations.hooks.call import DEADLINE, MARGIN, REPO_FLAGS, Flags

FILES = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}
_EVENTS = {"start": "SessionStart", "stop": "Stop", "plan": "PreToolUse"}
_OURS = re.compile(r"consensus hook (start|stop|plan)( [^;&|]*)?")
_DOING = {"start": "Recording the start", "stop": "Auditing the changes", "plan": "Reviewing the plan"}

Settings = dict[str, Any]


def install(root: Path, agent: str, flags: Flags | None) -> bool:
    """With no `flags`, removes the hooks. Gives whether the file changed."""
    path = root / FILES[agent]
    try:
        if not path.resolve().is_relative_to(root):
            raise InputError(f"{path} leads outside the project, so it was left alone. Edit it by hand.")
        blank = not path.exists() or (path.is_file() and not path.read_bytes().strip())
        document = None if blank else read_document(path)
        before = _parse(document) if document else {}
        after = _merged(before, _groups(agent, flags) if flags else {})
        if after != before:
            _write(path, document, after)
    except (OSError, RuntimeError) as error:
        raise InputError(f"Cannot change {path}: {error}. Check the path and its permissions.") from None
    return after != before


def shareable(config: Path, root: Path) -> str:
    """The path as it can go into a file that other machines read."""
    path = config.resolve()
    if not path.is_file():
        raise InputError(f"There is no configuration file at {config}. Check the path.")
    if not path.is_relative_to(root):
        raise InputError(
            f"{config} is outside the project, and the settings are shared with other machines. "
            "Set CONSENSUS_CONFIG in the agent's environment instead."
        )
    relative = path.relative_to(root).as_posix()
    if not re.fullmatch(r"[\w.][\w./ +@-]*", relative):
        raise InputError(f"{relative!r} is not safe in every shell. Give the file a plainer name.")
    return relative


def _groups(agent: str, flags: Flags) -> dict[str, Settings]:
    options = ["--config", flags.config] if flags.config else []
    options += ["--local"] * flags.local + ["--deadline", str(flags.deadline)] * (flags.deadline != DEADLINE)
    options += REPO_FLAGS[flags.repo]
    groups: dict[str, Settings] = {}
    for name, event in _EVENTS.items():
        handler = {
            "type": "command",
            "command": shlex.join(["consensus", "hook", name, *options]),
            "timeout": flags.deadline + MARGIN,
            "statusMessage": _DOING[name],
        }
        if name != "plan":
            groups[event] = {"hooks": [handler]}
        elif agent == "claude":
            groups[event] = {"matcher": "ExitPlanMode", "hooks": [handler]}
    return groups


def _merged(settings: Settings, wanted: dict[str, Settings]) -> Settings:
    before = settings.get("hooks", {})
    hooks = dict(before)
    for event in _EVENTS.values():
        groups, ours = before.get(event, []), wanted.get(event)
        kept = []
        for group in groups:
            theirs = [handler for handler in group.get("hooks", []) if not _is_ours(handler)]
            if group == ours and ours not in kept:
                kept.append(group)
            elif theirs or not group.get("hooks"):
                kept.append(group | {"hooks": theirs} if theirs else group)
        if ours and ours not in kept:
            kept.append(ours)
        if kept:
            hooks[event] = kept
        elif groups:
            del hooks[event]
    if hooks == before:
        return settings
    return settings | {"hooks": hooks} if hooks else {k: v for k, v in settings.items() if k != "hooks"}


def _is_ours(handler: Settings) -> bool:
    return bool(_OURS.fullmatch(str(handler.get("command"))))


def _parse(document: Document) -> Settings:
    def refuse(problem: str) -> NoReturn:
        raise InputError(f"{document.name} was left as it is: {problem}. Correct it, and run this again.")

    def unique(pairs: list[tuple[str, Any]]) -> Settings:
        if len(dict(pairs)) < len(pairs):
            refuse("a key occurs twice in one object, and one of its values would be lost")
        return dict(pairs)

    try:
        settings = json.loads(document.text, object_pairs_hook=unique)
    except (ValueError, RecursionError) as error:
        refuse(f"it is not valid JSON ({error})")
    if not isinstance(settings, dict) or not isinstance(hooks := settings.get("hooks", {}), dict):
        refuse("the file and its `hooks` must each be a JSON object")
    for event in _EVENTS.values():
        groups = hooks.get(event, [])
        if not _objects(groups) or not all(_objects(group.get("hooks", [])) for group in groups):
            refuse(f"`hooks.{event}` must be a list of objects, each with a list of `hooks`")
    return settings


def _objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _write(path: Path, document: Document | None, settings: Settings) -> None:
    if document is None:
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, _styled(settings, "{}\n").encode())
    elif settings or path.is_symlink():
        replace_document(document, document.encoded(_styled(settings, document.text)))
    else:
        path.unlink()
        if not path.parent.is_symlink() and not any(path.parent.iterdir()):
            path.parent.rmdir()


def _styled(settings: Settings, original: str) -> str:
    """With the original's indent, escapes, line ends and last line."""
    indent = re.search(r'^[ \t]+(?=")', original, re.MULTILINE)
    escaped = original.isascii() and "\\u" in original
    text = json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=escaped)
    text = text.encode(errors="backslashreplace").decode()
    return text.replace("\n", "\r\n" if "\r\n" in original else "\n") + original[len(original.rstrip()) :]
