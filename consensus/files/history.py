"""A repository as it was where the present work forked from a ref."""

import os
import posixpath
from functools import cached_property
from pathlib import Path

from consensus.errors import InputError
from consensus.files import git
from consensus.files.convert import MAX_FILE_BYTES

_LINK = b"120000"
_MOST_LINKS = 8


class BaseCommit:
    """The merge base of `ref` and HEAD. All paths count from `top`."""

    def __init__(self, ref: str, top: Path) -> None:
        self.top = top
        self.commit = _merge_base(ref, top)

    def earlier_path(self, path: str) -> str | None:
        """Where the file was, if it existed. A copy is a new file."""
        return path if path in self._entries else self._renames.get(path)

    def read(self, path: str) -> tuple[str, bytes] | None:
        """The path with links followed, and its bytes. None if no such file was there."""
        found = self._followed(path)
        if found is None or self._entries[found][2] > MAX_FILE_BYTES:
            return None
        return found, self._blob(found)

    def _followed(self, path: str) -> str | None:
        for _ in range(_MOST_LINKS):
            parts = path.split("/")
            prefixes = ("/".join(parts[:end]) for end in range(1, len(parts) + 1))
            first = next((prefix for prefix in prefixes if prefix in self._entries), None)
            if first is None or self._entries[first][0] != _LINK:
                return path if first == path else None
            target = posixpath.join(posixpath.dirname(first), os.fsdecode(self._blob(first)))
            path = posixpath.normpath(target + path[len(first) :])
        return None

    def _blob(self, path: str) -> bytes:
        return git.run(self.top, "cat-file", "blob", self._entries[path][1])

    @cached_property
    def _entries(self) -> dict[str, tuple[bytes, str, int]]:
        """The mode, object id and size of each file."""
        entries = {}
        for line in filter(None, git.run(self.top, "ls-tree", "-rlz", self.commit).split(b"\0")):
            about, _, path = line.partition(b"\t")
            mode, kind, id, size = about.split()
            if kind == b"blob" and size.isdigit():
                entries[os.fsdecode(path)] = (mode, id.decode(), int(size))
        return entries

    @cached_property
    def _renames(self) -> dict[str, str]:
        """The earlier path by the present one, whether the move is committed, staged or neither."""
        options = ("-rz", "--name-status", "--find-renames", "--diff-filter=R")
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
