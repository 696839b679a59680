"""Reads a document, and the files that are given with it, as they were at the base of `--since`."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from consensus.config.setup import Setup
from consensus.core.artifact import Artifact
from consensus.core.job import BaseVersion, Job
from consensus.core.result import Since
from consensus.errors import InputError
from consensus.evidence.given import GivenFiles
from consensus.evidence.included import read_includes
from consensus.evidence.project_files import ProjectFiles, Reader, Stored
from consensus.evidence.repository import DocumentRepository, GitRepository
from consensus.files import convert, git
from consensus.files.document import Document, converted_document, document_from, printable_name
from consensus.files.history import BaseCommit
from consensus.masking.mask import Masked, fingerprint_of


class Earlier(NamedTuple):
    since: Since
    version: BaseVersion | None = None
    """None for a new document."""
    sent: Sequence[Masked] = ()
    """The present texts, and then the earlier ones."""
    warnings: Sequence[str] = ()
    repository: DocumentRepository | None = None
    """Set if models may look things up."""
    open_repository: Callable[[], DocumentRepository] | None = None


class BaseReader:
    def __init__(self, ref: str, setup: Setup, encoding: str | None) -> None:
        self._ref, self._setup, self._encoding = ref, setup, encoding
        self._tops: dict[Path, Path] = {}
        self._commits: dict[Path, BaseCommit] = {}

    def check(self, paths: Iterable[Path]) -> None:
        """Finds the base for each of these that is in a repository."""
        for folder in {Path(os.path.realpath(path)).parent for path in paths}:
            if folder.is_dir():
                with suppress(git.NotARepository):
                    self._commit_for(folder, "")

    def earlier(
        self, document: Document, root: Path, context: Sequence[Document], sent: Sequence[Masked], job: Job
    ) -> Earlier:
        """Masked beside `sent`, so that a value has one marker in both versions."""
        if document.path is None:
            raise InputError("--since compares a file with its history. Name a file, or leave it out.")
        real = Path(os.path.realpath(document.path))
        base = self._commit_for(real.parent, document.name)
        since = Since(ref=printable_name(self._ref), commit=base.commit)
        try:
            old = self._read(base, real)
        except InputError as error:
            return Earlier(since, warnings=[f"Nothing is inherited: at the base, {error}"])
        if old is None or old.path is None:
            return Earlier(since)
        given = GivenFiles(self._setup.masking)
        given.sent = [*sent]
        given.add_context([file for each in context if (file := self._context_at(base, each))])
        files = ProjectFiles(root, self._setup.evidence.exclude, _reader(base, root))
        given = given.for_document(old, read_includes(old, files, self._encoding))
        masked = given.mask(old.text, old.name)
        text, repository, access = Artifact.of(masked.text, masked.originals).text, None, None

        def open_repository() -> DocumentRepository:
            opened = GitRepository(root, self._setup.evidence.exclude, self._setup.masking)
            return opened.for_document(old.path, text, given.sent, base)

        inside = root.is_relative_to(base.top)
        if job.repository and inside:
            repository = open_repository()
            limits = job.repository.model_dump(include={"batches", "batch_size"})
            access = repository.access.model_copy(update=limits)
        version = BaseVersion(
            text=text,
            repository=access,
            # Today's rules, so that a team can adopt one that its older documents break.
            context=(*given.context, *(file for file in job.context if file.kind == "rules")),
            masked=fingerprint_of(given.sent),
        )
        return Earlier(
            since.model_copy(update={"path": old.name}),
            version,
            given.sent,
            repository=repository,
            open_repository=open_repository if inside else None,
        )

    def _commit_for(self, folder: Path, name: str) -> BaseCommit:
        if folder not in self._tops:
            try:
                self._tops[folder] = Path(os.path.realpath(git.root(folder)))
            except git.NotARepository:
                raise git.NotARepository(
                    f"--since needs Git, and {name} is in no repository. Leave it out."
                ) from None
        top = self._tops[folder]
        if top not in self._commits:
            self._commits[top] = BaseCommit(self._ref, top)
        return self._commits[top]

    def _read(self, base: BaseCommit, real: Path) -> Document | None:
        path = base.earlier_path(real.relative_to(base.top).as_posix())
        if path is None or (found := base.read(path)) is None or not found[1].strip():
            return None
        # What a link led to may be a file that nobody asked to send.
        if found[0] != path:
            return None
        name, file = printable_name(path), base.top / path
        if kind := convert.kind_of(name):
            return converted_document(file, found[1], name, kind)
        return replace(document_from(found[1], name, self._encoding), path=file)

    def _context_at(self, base: BaseCommit, file: Document) -> Document | None:
        """A file outside the repository is no part of the change, so it counts as it is."""
        if file.path is None or not file.path.is_relative_to(base.top):
            return file
        try:
            return self._read(base, file.path)
        except InputError:
            return None


def _reader(base: BaseCommit, root: Path) -> Reader:
    def read(path: str) -> Stored | None:
        file = root / path
        found = base.read(file.relative_to(base.top).as_posix()) if file.is_relative_to(base.top) else None
        if found is None or not (real := base.top / found[0]).is_relative_to(root):
            return None
        return Stored(real.relative_to(root).as_posix(), found[1])

    return read
