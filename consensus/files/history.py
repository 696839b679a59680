"""A repository as it was where the present work forked from a ref."""

import os
import posixpath
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from consensus.errors import InputError
from consensus.files import git
from consensus.files.convert import MAX_FILE_BYTES

_LINK = "120000"
_MOST_LINKS = 8


class TreeEntry(NamedTuple):
    mode: str
    id: str
    size: int

    @property
    def is_regular(self) -> bool:
        return self.mode not in (_LINK, git.GITLINK)


class BaseCommit:
    """The merge base of `ref` and HEAD. All paths count from `top`."""

    def __init__(self, ref: str, top: Path) -> None:
        self.top = top
        self.commit = _merge_base(ref, top)

    def earlier_path(self, path: str) -> str | None:
        """Where the file was, if it existed. A copy is a new file."""
        return path if path in self.entries else self._renames.get(path)

    def read(self, path: str) -> tuple[str, bytes] | None:
        """The path with links followed, and its bytes. None if no such file was there."""
        real = self.resolved(path)
        entry = self.entries.get(real or "")
        if not (real and entry and entry.is_regular) or entry.size > MAX_FILE_BYTES:
            return None
        return real, self.content(entry)

    def resolved(self, path: str) -> str | None:
        """`path` with every link followed. None if that leads out of the repository, or in a circle."""
        for _ in range(_MOST_LINKS):
            if posixpath.isabs(path) or path.partition("/")[0] == "..":
                return None
            prefixes = accumulate(path.split("/"), posixpath.join)
            first = next((prefix for prefix in prefixes if prefix in self.entries), None)
            if first is None or self.entries[first].mode != _LINK:
                return "" if path == "." else path
            target = os.fsdecode(self.content(self.entries[first]))
            path = posixpath.normpath(posixpath.join(posixpath.dirname(first), target) + path[len(first) :])
        return None

    def content(self, entry: TreeEntry) -> bytes:
        return git.run(self.top, "cat-file", "blob", entry.id)

    @cached_property
    def entries(self) -> dict[str, TreeEntry]:
        entries = {}
        for line in filter(None, os.fsdecode(git.run(self.top, "ls-tree", "-rlz", self.commit)).split("\0")):
            about, _, path = line.partition("\t")
            mode, _, id, size = about.split()
            entries[path] = TreeEntry(mode, id, int(size) if size.isdigit() else 0)
        return entries

    @cached_property
    def _renames(self) -> dict[str, str]:
        """The earlier path by the present one, whether the move is committed, staged or neither."""
        options = ("-r", "-z", "--name-status", "--find-renames", "--diff-filter=R")
        listed = git.run(self.top, "diff-tree", *options, self.commit, git.snapshot(self.top))
        fields = [os.fsdecode(field) for field in listed.split(b"\0")]
        return dict(zip(fields[2::3], fields[1::3], strict=True))


def _merge_base(ref: str, top: Path) -> str:
    commit, head = git.commit_of(ref, top), git.commit_of("HEAD", top)
    # During a merge, the working tree already holds the other side's commits.
    merging = filter(None, [git.commit_of("MERGE_HEAD", top)])
    if commit and head and (fork := git.run(top, "merge-base", commit, head, *merging, accept=(0, 1))):
        return fork.decode().strip()
    if not head:
        raise InputError("--since needs a commit to compare with, and HEAD has none yet. Leave it out.")
    fault = "has no history in common with HEAD" if commit else "is not a commit in this repository"
    if git.run(top, "rev-parse", "--is-shallow-repository").strip() == b"true":
        raise InputError(
            f"--since {ref!r} {fault}, which is a shallow clone. "
            "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
        )
    raise InputError(f"--since {ref!r} {fault}. Name the branch that the change is for, such as origin/main.")
