"""Which names a search takes: by suffix, by `--include` and `--exclude`, and by `.gitignore`."""

import os
import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import webencodings
from pathspec import GitIgnoreSpec

from consensus.errors import InputError
from consensus.paths import project_root

SUFFIXES = (".md", ".markdown", ".mdx", ".rst", ".adoc", ".txt", ".docx", ".pdf")

_ANY_NAME = "\0"


class Filters:
    def __init__(self, include: Sequence[str], exclude: Sequence[str]) -> None:
        self._include = typed_patterns(include, "--include") if include else None
        self._exclude = typed_patterns(exclude, "--exclude") if exclude else None
        self._each = [typed_patterns([pattern], "--include") for pattern in include]

    def allow(self, relative: str, name: str, *, is_folder: bool) -> bool:
        """A pattern may count from the folder that was named, or from the current one."""
        usual = is_folder or name.casefold().endswith(SUFFIXES)
        if self._include is None and self._exclude is None:
            return usual
        forms = [relative]
        with suppress(ValueError):
            forms.append(Path(name).absolute().relative_to(Path.cwd()).as_posix() + "/" * is_folder)
        if self._exclude is not None and _matches(self._exclude, forms):
            return False
        if is_folder or self._include is None:
            return usual
        if not _matches(self._include, forms):
            return False
        # `runbooks/` asks for that folder's documents, and not for its keys and pictures.
        others = [posixpath.join(posixpath.dirname(form), _ANY_NAME) for form in forms]
        return usual or any(_matches(one, forms) and not _matches(one, others) for one in self._each)


@dataclass(frozen=True)
class Ignores:
    """The `.gitignore` files that bear on a folder, the nearest first."""

    files: tuple[tuple[str, GitIgnoreSpec], ...] = ()

    @classmethod
    def above(cls, folder: Path) -> "Ignores":
        """None, if they ignore `folder` itself: it was asked for by name."""
        root, ignores = project_root(folder), cls()
        if root == folder and not (folder / ".git").exists():
            root = project_root()
        for parent in reversed(folder.parents):
            if parent.is_relative_to(root):
                try:
                    ignores = ignores.within(parent)
                except OSError as error:
                    raise InputError(
                        f"{parent / '.gitignore'} cannot be read: {error.strerror}. Check its permissions."
                    ) from None
        return cls() if ignores.covers(str(folder), is_folder=True) else ignores

    def within(self, folder: Path) -> "Ignores":
        file = folder / ".gitignore"
        if not file.is_file():
            return self
        text, _ = webencodings.decode(file.read_bytes(), "utf-8")
        # Git passes over a line that is no pattern.
        spec = GitIgnoreSpec.from_lines(filter(_is_pattern, text.splitlines()), backend="simple")
        return Ignores(((os.path.join(folder, ""), spec), *self.files))  # noqa: PTH118

    def covers(self, path: str, *, is_folder: bool) -> bool:
        for base, spec in self.files:
            if path.startswith(base):
                ignored = spec.check_file(path[len(base) :] + "/" * is_folder).include
                if ignored is not None:
                    return ignored
        return False


def typed_patterns(patterns: Sequence[str], option: str) -> GitIgnoreSpec:
    for pattern in patterns:
        if not pattern.strip() or not _is_pattern(pattern):
            raise InputError(f"{option} {pattern!r} is not a pattern. Write it like '*.md' or 'drafts/'.")
    # In a `.gitignore`, a leading `./` would match nothing.
    anchored = (pattern[1:] if pattern.startswith("./") else pattern for pattern in patterns)
    return GitIgnoreSpec.from_lines(anchored, backend="simple")


def _is_pattern(line: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([line], backend="simple")
    except (ValueError, re.error):
        return False
    return True


def _matches(spec: GitIgnoreSpec, forms: list[str]) -> bool:
    """The last pattern that matches any form decides."""
    checks = [check for check in map(spec.check_file, forms) if check.include is not None]
    return bool(checks and max(checks, key=lambda check: check.index or 0).include)
