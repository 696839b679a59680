"""What the hooks of one session remember, in a file outside the project."""

import hashlib
import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from consensus.files.write import write_atomically
from consensus.integrations.hooks.call import HookCall
from consensus.paths import data_home

FORMAT = 2
_KEPT_SECONDS = 30 * 86_400


@dataclass
class Streak:
    """How one hook has answered so far. Its subject is a tree's id or a plan's hash."""

    blocks: int = 0
    passed: str | None = None
    given_up: str | None = None
    standing: str = ""
    """The findings of the last block."""
    evidence: str | None = None
    """The tree that the last verdict on a plan could look into."""


@dataclass
class SessionState:
    started: bool = False
    """False when `hook start` did not make it."""
    commit: str | None = None
    tree: str | None = None
    config: str | None = None
    local: bool = False
    repo: bool | None = None
    hinted: bool = False
    """Whether the user has been told of --repo."""
    setups: dict[str, str] = field(default_factory=dict)
    """Each mode's `Setup` as JSON, which takes pydantic to read."""
    stop: Streak = field(default_factory=Streak)
    plan: Streak = field(default_factory=Streak)
    worktrees: dict[str, str] = field(default_factory=dict)
    """The tree that each other worktree held at the start, or when it was made."""
    entered: list[str] = field(default_factory=list)
    """The worktrees that the agent was seen in. Each has a record of its own."""


def path_for(call: HookCall) -> Path:
    key = [call.session, *(str(folder) for folder in (call.root, call.worktree) if folder)]
    name = hashlib.sha256(json.dumps(key).encode()).hexdigest()[:32]
    return data_home().absolute() / "hooks" / f"{name}.json"


def load(call: HookCall) -> tuple[SessionState, str]:
    """The record or a blank one, and a note for the user if one was lost."""
    try:
        data = json.loads(path_for(call).read_bytes())
        if data.pop("format") in (1, FORMAT):
            return SessionState(**data | {"stop": Streak(**data["stop"]), "plan": Streak(**data["plan"])}), ""
    except (FileNotFoundError, NotADirectoryError):
        return SessionState(), ""
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        pass
    return SessionState(), "The record of this session's start cannot be read, so HEAD stands in for it."


def save(call: HookCall, record: SessionState) -> str:
    """Gives the problem, if there was one."""
    path = path_for(call)
    try:
        write_private(path, json.dumps({"format": FORMAT, **asdict(record)}).encode())
    except OSError as error:
        return f"Cannot write to {path.parent}: {error.strerror}. Set CONSENSUS_HOME to a writable folder."
    _prune(path.parent)
    return ""


def write_private(path: Path, data: bytes) -> None:
    path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    write_atomically(path, data, private=True)


def _prune(folder: Path) -> None:
    for path in folder.iterdir():
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                path.unlink()
