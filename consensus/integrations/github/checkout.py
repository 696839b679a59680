"""What a pull request changed, as the checkout's history tells it."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from consensus.errors import InputError
from consensus.files import git
from consensus.files.patterns import Filters
from consensus.integrations.github.event import PullRequest

_FETCH = "Run actions/checkout with `fetch-depth: 0`"


def fork_point(top: Path, base: str, pull: PullRequest | None) -> str:
    """The commit that the change starts from. A checkout without the change is refused: it would pass."""
    commit, head = git.commit_of(base, top), git.commit_of("HEAD", top)
    if pull:
        tip = git.commit_of(pull.head, top)
        if not tip or _merge_base(top, tip, head) != tip:
            raise InputError(f"The checkout lacks the pull request's last commit. {_FETCH}, on pull_request.")
        # GitHub's test merge can be onto a later commit than the event names, with other people's changes.
        if git.commit_of("HEAD^2", top) == tip:
            commit = git.commit_of("HEAD^1", top)
    elif commit == head:
        raise InputError("base is the commit that is checked out. Run this on pull_request or merge_group.")
    if not (fork := _merge_base(top, commit, head)):
        raise InputError(f"The base and the checkout have no commit in common. {_FETCH}.")
    return fork


def changed_documents(top: Path, fork: str, patterns: Sequence[str]) -> list[str]:
    """From Git's lists and not from a search, which a pull request could steer with a `.gitignore`."""
    filters = Filters(["*" if pattern in (".", "./") else pattern for pattern in patterns], ())

    def documents(*arguments: str) -> list[str]:
        names = map(os.fsdecode, git.run(top, *arguments).split(b"\0")[:-1])
        return [name for name in names if name in patterns or filters.allow(name, name, is_folder=False)]

    listing = ("diff", "--name-only", "-z", "--no-renames", "--diff-filter=d")
    changed = documents(*listing, fork, "--", ".", git.NOT_RECORDS)
    if not (changed or documents("ls-files", "-z") or documents("ls-tree", "-r", "-z", "--name-only", fork)):
        raise InputError("files matches no document in the repository, so this check would always pass.")
    return changed


def share_history(top: Path, project: Path) -> None:
    """Lets `project` read the checkout's commits, but not its settings, which can hold a token."""

    def own(name: str) -> Path:
        return top / os.fsdecode(git.run(top, "rev-parse", "--git-path", name).removesuffix(b"\n"))

    alternates = project / ".git/objects/info/alternates"
    alternates.parent.mkdir(exist_ok=True)
    alternates.write_bytes(os.fsencode(own("objects")) + b"\n")
    if own("shallow").exists():
        shutil.copyfile(own("shallow"), project / ".git/shallow")
    git.run(project, "update-ref", "HEAD", git.commit_of("HEAD", top) or "")


def committed_bytes(top: Path, commit: str, path: str) -> bytes:
    """Empty if the commit has no such file."""
    return git.run(top, "cat-file", "blob", f"{commit}:{path}", accept=(0, 128))


def _merge_base(top: Path, one: str | None, other: str | None) -> str:
    return git.run(top, "merge-base", one, other, accept=(0, 1)).decode().strip() if one and other else ""
