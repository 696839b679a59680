"""Reads the files that a document includes, and those that they include."""

import os
import posixpath
import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from consensus.core.characters import unix_lines
from consensus.core.patch import is_diff
from consensus.evidence.include_parts import chosen_lines
from consensus.evidence.include_paths import IncludePaths
from consensus.evidence.includes import Include, find_includes, nested_includes
from consensus.evidence.project_files import OUTSIDE, ProjectFiles, as_text
from consensus.evidence.tracked import ClosedFile
from consensus.files.document import Document

MAX_INCLUDES, MAX_BYTES = 200, 300_000

_ADDRESS = re.compile(r"[A-Za-z][\w+.-]*+://")
_OVER_THE_LIMIT = f"it would pass the limit of {MAX_INCLUDES} includes or {MAX_BYTES // 1000} KB"


class IncludedFile(NamedTuple):
    file: Document
    """Whole and not masked. Its name is its path in the project."""
    lines: tuple[int, ...] | None
    """The indexes of the lines that are taken, unless all are."""


class Unread(NamedTuple):
    include: Include
    holder: str | None
    """The included file that names it. None for the document."""
    reason: str


@dataclass
class Includes:
    read: list[IncludedFile] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)


def read_includes(document: Document, files: ProjectFiles, encoding: str | None = None) -> Includes:
    """Each once, the document's own first. Text from no file counts as lying in the current folder."""
    if document.converted_from or is_diff(document.text):
        return Includes()
    own = find_includes(document.text, document.name)
    real = Path(os.path.realpath(document.path or "-"))
    if not real.is_relative_to(files.root):
        return Includes(unread=[Unread(each, None, "the document is in no project") for each in own])
    if own and Path(os.path.realpath(os.path.expanduser("~"))).is_relative_to(files.root):  # noqa: PTH111
        return Includes(unread=[Unread(each, None, "the project is a whole home folder") for each in own])
    return _IncludeWalk(real.relative_to(files.root).as_posix(), files, encoding).follow(own, document.text)


class _IncludeWalk:
    def __init__(self, document: str, files: ProjectFiles, encoding: str | None) -> None:
        self._document, self._files, self._encoding = document, files, encoding
        self._paths = IncludePaths(files, posixpath.dirname(document) or ".")
        self._opened: dict[str, Document] = {}

    def follow(self, own: Sequence[Include], text: str) -> Includes:
        found, room = Includes(), MAX_BYTES
        seen = set[tuple[str, tuple[int, ...] | None]]()
        waiting = deque[tuple[Include, str | None]]((each, None) for each in own)
        self._paths.note_attributes(text)
        while waiting:
            include, holder = waiting.popleft()
            try:
                file = self._open(include, holder or self._document)
                lines = unix_lines(file.text).removesuffix("\n").split("\n")
                chosen = tuple(dict.fromkeys(chosen_lines(include, lines)))
                part = None if len(chosen) == len(lines) else chosen
                if file.name == self._document or seen & {(file.name, None), (file.name, part)}:
                    continue
                if not chosen:
                    raise ClosedFile("it has no such section or lines")
                size = sum(len(lines[index].encode()) + 1 for index in chosen)
                if size > room or len(found.read) == MAX_INCLUDES:
                    raise ClosedFile(_OVER_THE_LIMIT)
            except ClosedFile as closed:
                found.unread.append(Unread(include, holder, str(closed)))
                continue
            room -= size
            seen.add((file.name, part))
            found.read.append(IncludedFile(file, part))
            self._paths.note_attributes(file.text)
            taken = set(chosen)
            nested = nested_includes(include, file.text)
            waiting += ((each, file.name) for each in nested if each.line - 1 in taken)
        return found

    def _open(self, include: Include, holder: str) -> Document:
        if _ADDRESS.match(include.target):
            raise ClosedFile("it is a URL, and none is fetched")
        reasons = []
        for path in self._paths.candidates(include, posixpath.dirname(holder)):
            try:
                if path not in self._opened and (stored := self._files.open(path)):
                    self._opened[path] = as_text(stored, self._encoding)
            except ClosedFile as closed:
                # The tool would take this file, so a later one of that name must not stand in for it.
                if str(closed) != OUTSIDE:
                    raise
                reasons.append(OUTSIDE)
            if path in self._opened:
                return self._opened[path]
        raise ClosedFile(reasons[0] if reasons else "no such file was found")
