"""Tells cheaply whether a text names a tracked file. No file is opened."""

import os
import posixpath
import re
from contextlib import suppress
from pathlib import Path

from consensus.errors import InputError
from consensus.files import git

_WORD = re.compile(r"[\w./@+-]+")


class Mentions:
    """Lists each repository once."""

    def __init__(self) -> None:
        self._tracked: dict[Path, set[str]] = {}

    def any_tracked(self, text: str, path: Path | None, root: Path) -> bool:
        """By its path from `root` or from the text's own file, which does not count."""
        words = {word.rstrip(".").lstrip("/") for word in _WORD.findall(text)}
        names = {word for word in words if "." in word or "/" in word}
        if not names or not os.path.lexists(root / ".git"):
            return False
        real = Path(os.path.realpath(path)) if path else root
        own = real.relative_to(root).as_posix() if real.is_relative_to(root) else ""
        folders = {"", posixpath.dirname(own)}
        named = {posixpath.normpath(posixpath.join(folder, name)) for folder in folders for name in names}
        return not self._files_of(root).isdisjoint(named - {own})

    def _files_of(self, root: Path) -> set[str]:
        if root not in self._tracked:
            self._tracked[root] = set()
            with suppress(InputError):
                self._tracked[root].update(os.fsdecode(git.run(root, "ls-files", "-z")).split("\0"))
        return self._tracked[root]
