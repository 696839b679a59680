"""One call of a hook: its arguments, its event and its project."""

import argparse
import json
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from consensus import InputError
from consensus.paths import project_root

DEADLINE = 540
MARGIN = 60
"""What the agent's own timeout, 600 s by default, must leave us after the deadline."""
LONGEST_DEADLINE = 86_400
MAX_EVENT_BYTES = 16 * 1024 * 1024
REPO_FLAGS: dict[bool | None, list[str]] = {True: ["--repo"], False: ["--no-repo"], None: []}


@dataclass(frozen=True)
class Flags:
    config: str | None = None
    """A relative path starts at the project's root."""
    local: bool = False
    deadline: int = DEADLINE
    repo: bool | None = None


@dataclass(frozen=True)
class HookCall:
    flags: Flags
    event: dict[str, Any]
    """Untrusted. Its `cwd` only chooses among the worktrees that Git lists."""
    root: Path
    began: float
    worktree: Path | None = None
    """Another worktree of the project's repository, when the call is about that one's changes."""

    @property
    def folder(self) -> Path:
        return self.worktree or self.root

    @property
    def session(self) -> str:
        return str(self.event.get("session_id") or "")

    @property
    def seconds_left(self) -> float:
        return self.began + self.flags.deadline - time.monotonic()


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse would exit with 2, which blocks the agent.
        raise InputError(f"Bad usage: {message}. Correct the hook's command in the agent's settings.")


def flags_from(arguments: Sequence[str]) -> Flags:
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--config")
    parser.add_argument("--local", action="store_true")
    parser.add_argument("--repo", action=argparse.BooleanOptionalAction)
    parser.add_argument("--deadline", type=int, default=DEADLINE)
    flags = Flags(**vars(parser.parse_args(arguments)))
    if not 1 <= flags.deadline <= LONGEST_DEADLINE:
        parser.error(f"--deadline takes from 1 to {LONGEST_DEADLINE} seconds")
    return flags


def event_from(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_EVENT_BYTES:
        raise InputError("The hook's event is over the limit of 16 MB.")
    try:
        event = json.loads(data)
    except (ValueError, RecursionError):
        event = None
    if not isinstance(event, dict):
        raise InputError("Standard input is not a JSON object. A hook expects the agent's event there.")
    return event


def enter_project() -> Path:
    """Goes to where the session began, since a hook's own folder follows the agent's `cd`. Gives the root."""
    if folder := os.environ.get("CLAUDE_PROJECT_DIR"):
        try:
            os.chdir(folder)
        except OSError as error:
            raise InputError(f"Cannot enter CLAUDE_PROJECT_DIR, {folder}: {error.strerror}.") from None
    return project_root()
