"""Finds the tracked files that a text names or links. No file is opened."""

import os
import posixpath
import re
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from consensus.errors import InputError
from consensus.evidence.links import find_links
from consensus.files import git

_WORD = re.compile(r"[\w./\\@+-]+")
_QUOTED = re.compile(r"`([^`\n]++)`|\"([^\"\n]++)\"")
_FOLDER_VARIABLE = re.compile(r"\$\w++(?=/)")


def mentioned_files(text: str, path: str, tracked: Container[str]) -> set[str]:
    """`path` is the text's own, from the root. A name counts from its folder, and from the root."""
    folder = posixpath.dirname(path)
    # A plain word, such as "build", names a file only in quotes.
    names = _path_like(text) | set(map("".join, _QUOTED.findall(text)))
    found = {_joined(start, name) for name in names for start in (folder, "")}
    for link in find_links(text, path):
        # Documentation sites leave out a page's suffix.
        found |= {_joined(folder, link.rstrip("/") + suffix) for suffix in ("", ".md", ".rst")}
    return {name for name in found if name in tracked and name != path}


def _path_like(text: str) -> set[str]:
    words = _WORD.findall(_FOLDER_VARIABLE.sub("", text))
    names = {word.replace("\\", "/").rstrip(".").lstrip("/") for word in words}
    return {name for name in names if "." in name or "/" in name}


def _joined(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name))


class Mentions:
    """Lists each repository once."""

    def __init__(self) -> None:
        self._tracked: dict[Path, set[str]] = {}

    def any_tracked(self, text: str, path: Path | None, root: Path) -> bool:
        """By its path from `root` or from the text's own file, which does not count."""
        names = _path_like(text)
        if not names or not os.path.lexists(root / ".git"):
            return False
        real = Path(os.path.realpath(path)) if path else root
        own = real.relative_to(root).as_posix() if real.is_relative_to(root) else ""
        folders = {"", posixpath.dirname(own)}
        named = {_joined(folder, name) for folder in folders for name in names}
        return not self._files_of(root).isdisjoint(named - {own})

    def _files_of(self, root: Path) -> set[str]:
        if root not in self._tracked:
            self._tracked[root] = set()
            with suppress(InputError):
                self._tracked[root].update(os.fsdecode(git.run(root, "ls-files", "-z")).split("\0"))
        return self._tracked[root]
