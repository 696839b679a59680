"""The files that Git tracks, which of them are closed to models, and the text of the others."""

import codecs
import os
import stat
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path

import webencodings
from pathspec import GitIgnoreSpec

from consensus.core.characters import unix_lines
from consensus.files import git
from consensus.files.credentials import is_credential_file

THE_DOCUMENT = "it is the document under review, and the text that you were given may be a later revision"
RECORDS = "it holds the records of earlier reviews"

_UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LEGACY = "cp1252"
GREP = (
    *("-c", "grep.fullName=false", "grep", "--no-color", "--no-textconv", "--no-recurse-submodules"),
    *("--text", "--files-with-matches", "-z", "--ignore-case", "--fixed-strings", "-f", "-"),
)


class ClosedFile(Exception):
    """A file exists, but no model may read it. The message says why."""


def is_record(path: str) -> bool:
    return "/.consensus/" in f"/{path.casefold()}/"


class TrackedFiles:
    """Listed once. Paths count from `root`, with forward slashes."""

    def __init__(self, root: Path, exclude: GitIgnoreSpec, max_bytes: int, document: str | None) -> None:
        self.root, self.document = root, document
        self._exclude, self._max_bytes = exclude, max_bytes
        self._prefix = os.path.join(root, "")  # noqa: PTH118
        self.paths = {document} if document else set()
        self.submodules: set[str] = set()
        self._unwatched: set[str] = set()
        self._list()

    def _list(self) -> None:
        deleted = set(_entries(git.run(self.root, "ls-files", "-z", "--deleted")))
        for entry in _entries(git.run(self.root, "ls-files", "-z", "-v", "--stage")):
            details, _, path = entry.partition("\t")
            if path in deleted or is_record(path):
                continue
            self.paths.add(path)
            if details[2:].startswith(git.GITLINK):
                self.submodules.add(path)
            elif not details.startswith("H"):
                # `git grep` does not look at the work tree for a file that is assumed unchanged.
                self._unwatched.add(path)

    @cached_property
    def folders(self) -> set[str]:
        folders = {""}
        for path in self.paths:
            while (path := path.rpartition("/")[0]) not in folders:
                folders.add(path)
        return folders

    def resolved(self, path: str) -> str | None:
        """`path` with every link followed. None if that leads out of the repository."""
        real = Path(os.path.realpath(self.root / path))
        return "/".join(real.relative_to(self.root).parts) if real.is_relative_to(self.root) else None

    def lies_in(self, path: str) -> str | None:
        """The tracked file, link or submodule that `path` names or passes through."""
        while path and path not in self.paths:
            path = path.rpartition("/")[0]
        return path or None

    def opened(self, path: str) -> tuple[str, str]:
        """A tracked file's real path and its text, with line feeds. Raises ClosedFile."""
        real = self.resolved(path)
        if real is None:
            raise ClosedFile("a link leads out of the repository")
        for name in dict.fromkeys((path, real)):
            self._check_name(name)
        if real not in self.paths:
            raise ClosedFile("it is a link to something that is not a tracked file")
        text = decoded(self._bytes(real))
        if "\0" in text or text.startswith("%PDF-"):
            raise ClosedFile("it is binary")
        return real, unix_lines(text)

    def holding(self, strings: Collection[str]) -> dict[str, list[str]]:
        """For each string, the files that may hold it in some letter case, closed ones included.

        Opening the files is most of the cost, so Git makes one pass for all the strings.
        """
        found: dict[str, list[str]] = {string: [] for string in strings}
        if not found:
            return found
        forms = [(form, string) for string in found for form in _forms(string)]
        # Git cannot search UTF-16, so it is asked for the byte order mark.
        patterns = b"\n".join([*(form for form, _ in forms), *_UTF16]) + b"\n"
        for path in self.paths.intersection([*self._grep(patterns), *self._unwatched]):
            try:
                data = self._bytes(path)
            except ClosedFile:
                continue
            data = (decoded(data).encode() if data.startswith(_UTF16) else data).lower()
            for string in {string for form, string in forms if form in data}:
                found[string].append(path)
        return found

    def _grep(self, patterns: bytes) -> Iterable[str]:
        return _entries(git.run(self.root, *GREP, stdin=patterns, accept=(0, 1)))

    def _check_name(self, path: str) -> None:
        if path == self.document:
            raise ClosedFile(THE_DOCUMENT)
        if is_record(path):
            raise ClosedFile(RECORDS)
        if path in self.submodules:
            raise ClosedFile("it is a submodule")
        if is_credential_file(path):
            raise ClosedFile("it is a credential file")
        if self._exclude.match_file(path):
            raise ClosedFile("the project excludes it")

    def _bytes(self, path: str) -> bytes:
        # Plain strings, because a search may come here for every file.
        name = self._prefix + path
        try:
            status = os.lstat(name)
            if not stat.S_ISREG(status.st_mode):
                raise ClosedFile("it is not a regular file")
            if status.st_size > self._max_bytes:
                raise ClosedFile(f"it is over {self._max_bytes:,} bytes")
            with open(name, "rb", buffering=0) as stream:  # noqa: PTH123
                return stream.read(status.st_size)
        except OSError:
            raise ClosedFile("it cannot be read in this checkout") from None


def _entries(output: bytes) -> Iterator[str]:
    return filter(None, os.fsdecode(output).split("\0"))


def _forms(string: str) -> set[bytes]:
    # Bytes fold only ASCII letters, so the usual cases of the others are spelled out.
    cases = {string, string.lower(), string.upper(), string.capitalize(), string.title()}
    forms = {case.encode() for case in cases}
    forms |= {legacy for case in cases if len(legacy := case.encode(_LEGACY, "ignore")) == len(case)}
    return {form.lower() for form in forms}


def decoded(data: bytes) -> str:
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeError:
        text, _ = webencodings.decode(data, _LEGACY)
    return str(text)
