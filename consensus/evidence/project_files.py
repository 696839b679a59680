"""The files of a project that a document or a configuration may bring in, tracked or not."""

import os
import posixpath
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from consensus.errors import InputError
from consensus.evidence.tracked import RECORDS, ClosedFile, is_record
from consensus.files import convert
from consensus.files.credentials import is_credential_file
from consensus.files.document import MAX_BYTES, Document, document_from, printable_name
from consensus.files.patterns import typed_patterns

OUTSIDE = "it is outside the project"


class Stored(NamedTuple):
    path: str
    """From the project's root, with every link followed."""
    data: bytes


Reader = Callable[[str], Stored | None]
"""Takes a path from the project's root. Gives None if there is no such file, and may raise ClosedFile."""


def work_tree(root: Path) -> Reader:
    def read(path: str) -> Stored | None:
        try:
            real = Path(os.path.realpath(root / path))
            if not real.is_relative_to(root):
                raise ClosedFile("a link leads out of the project")
            if not real.exists():
                return None
            if not real.is_file():
                raise ClosedFile("it is not a regular file")
            with real.open("rb") as stream:
                data = stream.read((convert.MAX_FILE_BYTES if convert.kind_of(path) else MAX_BYTES) + 1)
        except (OSError, ValueError):
            raise ClosedFile("it cannot be opened") from None
        return Stored(real.relative_to(root).as_posix(), data)

    return read


class ProjectFiles:
    """The same rules hold whether `read` takes from the work tree or from a commit."""

    def __init__(self, root: Path, exclude: Sequence[str] = (), read: Reader | None = None) -> None:
        self.root = root
        self._exclude = typed_patterns(exclude, "evidence.exclude")
        self._read = read or work_tree(root)

    def open(self, path: str) -> Stored | None:
        """None if there is no such file. Raises ClosedFile."""
        path = posixpath.normpath(path)
        if posixpath.isabs(path) or path.partition("/")[0] == "..":
            raise ClosedFile(OUTSIDE)
        stored = self._read(path)
        for name in (path, stored.path) if stored else ():
            self._check_name(name)
        return stored

    def _check_name(self, path: str) -> None:
        if ".git" in path.casefold().split("/"):
            raise ClosedFile("it is one of Git's own files")
        if is_record(path):
            raise ClosedFile(RECORDS)
        if is_credential_file(self.root / path):
            raise ClosedFile("it is a credential file")
        if self._exclude.match_file(path):
            raise ClosedFile("the project excludes it")


def as_text(stored: Stored, encoding: str | None) -> Document:
    """Raises ClosedFile."""
    if not stored.data.removeprefix(b"\xef\xbb\xbf").strip():
        return Document(printable_name(stored.path), None, stored.data, "", "utf-8", editable=False)
    if len(stored.data) > MAX_BYTES:
        raise ClosedFile("it is over 2 MB")
    try:
        return document_from(stored.data, stored.path, encoding)
    except InputError:
        raise ClosedFile(f"it is not {encoding or 'UTF-8'} text") from None
