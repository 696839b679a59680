"""What a receipt keeps of the files beside its document, and how those have changed since."""

import codecs
import hashlib
import os
import posixpath
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from consensus.config.schema import EngineConfig
from consensus.core.characters import unix_lines
from consensus.core.job import ContextFile, Job
from consensus.core.lookups import Passage
from consensus.core.objection import digest
from consensus.errors import InputError
from consensus.evidence.context import read_context
from consensus.evidence.mentions import mentioned_files
from consensus.evidence.project_files import ProjectFiles
from consensus.evidence.tracked import decoded, is_record
from consensus.files import git
from consensus.files.convert import MAX_FILE_BYTES
from consensus.files.document import printable_name
from consensus.paths import leads_outside
from consensus.signoff.receipts import Drift, Receipt, Source

_SKIP_WORKTREE = ("S", "s")


class _Text(NamedTuple):
    sha256: str
    lines: list[str]


class WorkTree:
    """A project's files as they are now. Git is asked at most once, and only if it has to be."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._hashes: dict[str, str | None] = {}
        self._texts: dict[str, _Text | None] = {}
        self._windows: dict[tuple[str, int], set[str]] = {}

    @cached_property
    def tracked(self) -> dict[str, str]:
        """Git's status letter for each file. Empty where there is no Git."""
        try:
            entries = os.fsdecode(git.run(self.root, "ls-files", "-z", "-v")).split("\0")
        except InputError:
            return {}
        return {entry[2:]: entry[0] for entry in entries if entry and not is_record(entry[2:])}

    def sources(self, job: Job, passages: Sequence[Passage]) -> list[Source]:
        # The rules are part of a receipt's panel.
        given = [self._source(file, file.kind) for file in job.context if file.kind != "rules"]
        read = [Source(path=p.path, sha256=p.file_sha256, kind="repository", tracked=True) for p in passages]
        return sorted({*given, *read}, key=lambda source: (source.path, source.kind, source.sha256))

    def named_by(self, text: str, path: str, job: Job) -> list[str]:
        """The tracked files that a document and its includes name or link."""
        if not self.tracked:
            return []
        texts = [(text, path), *((f.text, f.path) for f in job.context if f.kind == "include" and f.path)]
        named = {name for each, place in texts for name in mentioned_files(each, place, self.tracked)}
        return sorted(name for name in named - {path} if self._exists(name))

    def context_of(self, config: EngineConfig) -> set[str]:
        """What the `context` key gives a review, less scratch files that Git does not track."""
        files = read_context((), config.context, ProjectFiles(self.root, config.evidence.exclude)).files
        names = {file.path.relative_to(self.root).as_posix() for file in files if file.path}
        return {printable_name(name) for name in names if name in self.tracked or not self.tracked}

    def drift(self, receipt: Receipt, path: str | None) -> Drift:
        """`path` is where the document is now."""
        gone = {name for name in receipt.named if not self._exists(name)}
        changed: set[str] = set()
        for source in receipt.evidence:
            if source.kind == "repository" or source.tracked is None:
                continue
            name = (
                self._moved_with(source.path, receipt.path, path) if source.kind == "include" else source.path
            )
            now = self._hash(name)
            if now == source.sha256:
                continue
            # A scratch file that was given once is no part of the project. A reader sees every include.
            if source.tracked or (now and (source.kind == "include" or name in self.tracked)):
                (changed if now else gone).add(name)
        by_file = defaultdict(list)
        for passage in receipt.passages:
            by_file[passage.path].append(passage)
        stale = [name for name, passages in by_file.items() if not all(map(self._holds, passages))]
        return Drift(tuple(sorted(changed)), tuple(sorted(gone)), tuple(sorted(stale)))

    def _source(self, file: ContextFile, kind: Literal["context", "include"]) -> Source:
        sha256 = file.sha256 or digest(file.text)
        real = Path(file.root or self.root, file.path) if file.path else None
        if real is None or not real.is_relative_to(self.root):
            return Source(path=Path(file.name).name, sha256=sha256, kind=kind, tracked=None)
        name = real.relative_to(self.root).as_posix()
        data = self._read(name)
        # If it changed during the run, the hash of what the models read stays, and will not match.
        if data is not None and hashlib.sha256(data).hexdigest() == sha256:
            sha256 = _content_hash(data)
        return Source(path=name, sha256=sha256, kind=kind, tracked=name in self.tracked)

    def _moved_with(self, include: str, passed_at: str, path: str | None) -> str:
        """In another folder, the same bytes include the files that lie there."""
        old, new = posixpath.dirname(passed_at), posixpath.dirname(path or passed_at)
        if old == new:
            return include
        moved = posixpath.normpath(posixpath.join(new, posixpath.relpath(f"/{include}", f"/{old}")))
        return moved if self._hash(moved) else include

    def _exists(self, name: str) -> bool:
        # What a sparse checkout leaves out was not deleted.
        return os.path.exists(self.root / name) or self.tracked.get(name) in _SKIP_WORKTREE  # noqa: PTH110

    def _holds(self, passage: Passage) -> bool:
        """Wherever in its file the passage is now."""
        text = self._text(passage.path)
        if text is None or text.sha256 == passage.file_sha256:
            return text is not None
        if passage.lines < 1:
            # No line was shown: either the file was empty, or the read began past its end.
            return passage.sha256 != passage.file_sha256
        key = passage.path, passage.lines
        if key not in self._windows:
            starts = range(len(text.lines) - passage.lines + 1)
            self._windows[key] = {digest("\n".join(text.lines[n : n + passage.lines])) for n in starts}
        return passage.sha256 in self._windows[key]

    def _text(self, name: str) -> _Text | None:
        if name not in self._texts:
            data = self._read(name)
            text = None if data is None else unix_lines(decoded(data))
            self._texts[name] = None if text is None else _Text(digest(text), text.split("\n"))
        return self._texts[name]

    def _hash(self, name: str) -> str | None:
        if name not in self._hashes:
            data = self._read(name)
            self._hashes[name] = None if data is None else _content_hash(data)
        return self._hashes[name]

    def _read(self, name: str) -> bytes | None:
        """Anyone can commit a receipt, so its paths may lead anywhere."""
        file = self.root / name
        try:
            if leads_outside(file, self.root) or not file.is_file() or file.stat().st_size > MAX_FILE_BYTES:
                return None
            return file.read_bytes()
        except (OSError, ValueError):
            return None


def _content_hash(data: bytes) -> str:
    """Blind to CRLF and to a byte order mark, as reviewers are."""
    return hashlib.sha256(data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")).hexdigest()
