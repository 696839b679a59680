"""The repository's other worktrees, into which an agent can move during a session."""

import os
import time
from contextlib import suppress
from pathlib import Path

from consensus import ConsensusError
from consensus.files import git
from consensus.integrations.hooks import history
from consensus.integrations.hooks.call import HookCall
from consensus.paths import project_root

_SNAPSHOT_SECONDS = 5


def others(root: Path) -> list[Path]:
    """Those that Git lists and that still exist."""
    try:
        lines = git.run(root, "worktree", "list", "--porcelain").split(b"\n")
    except ConsensusError:
        # The audit of the project meets the same fault, and reports it.
        return []
    names = (os.fsdecode(line[len(b"worktree ") :]) for line in lines if line.startswith(b"worktree "))
    folders = (Path(os.path.realpath(name)) for name in names)
    return [folder for folder in folders if folder != root and os.path.lexists(folder / ".git")]


def visited(call: HookCall, standing_in: Path | None) -> list[Path]:
    """The work trees, of any repository, that the hook's folder and the event say the agent is in."""
    folders = [standing_in]
    if isinstance(named := call.event.get("cwd"), str) and named:
        with suppress(OSError, ValueError, RuntimeError):
            folders.append(project_root(Path(named)))
    return [folder for folder in dict.fromkeys(folders) if folder and folder != call.root]


def trees_now(root: Path) -> dict[str, str]:
    """Each one's files, or its HEAD once that has taken too long: a session must start quickly."""
    trees, until = {}, time.monotonic() + _SNAPSHOT_SECONDS
    for folder in others(root):
        # A broken worktree is reported if the agent goes there.
        with suppress(ConsensusError):
            hurried = time.monotonic() > until
            trees[str(folder)] = (
                history.tree_of(history.head(folder), folder) if hurried else git.snapshot(folder)
            )
    return trees


def first_trees(folders: list[Path], start: str | None) -> dict[str, str]:
    """What each held when it was made, so that commits since then count. `start` is the session's commit."""
    trees = {}
    for folder in folders:
        with suppress(ConsensusError):
            trees[str(folder)] = _first_tree(folder, start)
    return trees


def _first_tree(folder: Path, start: str | None) -> str:
    head = history.head(folder)
    if not head:
        return history.tree_of(None, folder)
    moves = git.run(folder, "rev-list", "--walk-reflogs", "HEAD", "--").split()
    if not moves and start:
        moves = git.run(folder, "merge-base", head, start, accept=(0, 1)).split()
    return history.tree_of(moves[-1].decode() if moves else head, folder)
