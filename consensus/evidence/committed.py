"""The files of an earlier commit, closed to models by the same rules as those of the working tree."""

import os
from collections.abc import Iterable
from pathlib import Path

from pathspec import GitIgnoreSpec

from consensus.evidence.tracked import GREP, ClosedFile, TrackedFiles, is_record
from consensus.files import git
from consensus.files.history import BaseCommit


class CommittedFiles(TrackedFiles):
    def __init__(
        self, base: BaseCommit, root: Path, exclude: GitIgnoreSpec, max_bytes: int, document: str | None
    ) -> None:
        self._base = base
        self._folder = "".join(f"{part}/" for part in root.relative_to(base.top).parts)
        super().__init__(root, exclude, max_bytes, document)

    def resolved(self, path: str) -> str | None:
        real = self._base.resolved(self._folder + path)
        if real is None or not f"{real}/".startswith(self._folder):
            return None
        return real[len(self._folder) :]

    def _list(self) -> None:
        for name, entry in self._base.entries.items():
            if name.startswith(self._folder) and not is_record(path := name[len(self._folder) :]):
                self.paths.add(path)
                if entry.mode == git.GITLINK:
                    self.submodules.add(path)

    def _grep(self, patterns: bytes) -> Iterable[str]:
        found = git.run(self.root, *GREP, self._base.commit, "--", stdin=patterns, accept=(0, 1))
        return (name.partition(":")[2] for name in os.fsdecode(found).split("\0") if name)

    def _bytes(self, path: str) -> bytes:
        entry = self._base.entries.get(self._folder + path)
        if entry is None or not entry.is_regular:
            raise ClosedFile("it is not a regular file")
        if entry.size > self._max_bytes:
            raise ClosedFile(f"it is over {self._max_bytes:,} bytes")
        return self._base.content(entry)
