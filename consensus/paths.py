"""Where things live: the shipped data, the user's folders and the project."""

import os
from pathlib import Path
from typing import NamedTuple

import platformdirs

CONFIG_NAMES = ("consensus.yaml", "consensus.yml")
PROJECT_FOLDER = ".consensus"


def shipped(*parts: str) -> Path:
    """A file of `roles/` or `config/`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "_data"
    return (installed if installed.is_dir() else package.parent).joinpath(*parts)


def data_home() -> Path:
    chosen = os.environ.get("CONSENSUS_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("consensus", appauthor=False)


def user_config_folder() -> Path:
    return platformdirs.user_config_path("consensus", appauthor=False)


def project_root(start: Path | None = None) -> Path:
    """The enclosing Git work tree, else the nearest folder with a configuration, else `start`."""
    start = (start or Path.cwd()).resolve()
    return _enclosing_project(start) or start


def _enclosing_project(start: Path) -> Path | None:
    for markers in ((".git",), CONFIG_NAMES):
        for folder in (start, *start.parents):
            if any(os.path.exists(folder / marker) for marker in markers):  # noqa: PTH110 - never raises
                return folder
    return None


class Place(NamedTuple):
    """Where a document is, whichever folder the command runs in and whichever link leads to it."""

    root: Path
    """Of its own project, which keeps its receipts and waivers. For a file in none, of the current one."""
    name: str
    """From `root`, the same on every system. Absolute for a file in no project."""


def place_of(path: Path) -> Place:
    real, current = Path(os.path.realpath(path)), project_root()
    used = (f for f in real.parents if f == current or os.path.lexists(f / PROJECT_FOLDER / "receipts"))
    root = _enclosing_project(real.parent) or next(used, current)
    return Place(root, _relative_name(root, real))


def blocker_keys(path: Path) -> list[str]:
    """What the blocker store calls a file. The worktrees of a repository share the first name.

    The last is the file's real path, which earlier releases used in a worktree too.
    """
    real, (root, name) = os.path.realpath(path), place_of(path)
    return list(dict.fromkeys(map(os.path.normcase, (str(main_worktree(root) / name), real))))


def main_worktree(root: Path) -> Path:
    """`root`, unless `git worktree add` made it. A bare repository stands in for its main work tree."""
    try:
        own = root / os.fsdecode((root / ".git").read_bytes()).removeprefix("gitdir:").strip()
        common = Path(os.path.realpath(own / os.fsdecode((own / "commondir").read_bytes()).strip()))
    except (OSError, ValueError):
        return root
    return common.parent if common.name == ".git" else common


def project_path(path: Path) -> str:
    """How run records and reports name a file: from the current project's root."""
    return _relative_name(project_root(), Path(os.path.realpath(path)))


def _relative_name(root: Path, real: Path) -> str:
    return (real.relative_to(root) if real.is_relative_to(root) else real).as_posix()


def leads_outside(path: Path, root: Path) -> bool:
    """With symlinks followed. `Path.resolve` raises on a loop of them before Python 3.13."""
    return not Path(os.path.realpath(path)).is_relative_to(root)
