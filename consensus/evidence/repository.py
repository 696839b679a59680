"""Opens a Git repository to look-ups, one document at a time."""

import re
import threading
from collections.abc import Sequence
from pathlib import Path

from consensus.core.lookups import Citation, Passage, Query, QueryResult, RepositoryAccess
from consensus.core.masking import MaskRules
from consensus.errors import InputError
from consensus.evidence.committed import CommittedFiles
from consensus.evidence.find import find
from consensus.evidence.links import broken_links
from consensus.evidence.read import cite, read
from consensus.evidence.search import search
from consensus.evidence.shown import ShownFiles
from consensus.evidence.tracked import TrackedFiles
from consensus.files import git
from consensus.files.history import BaseCommit
from consensus.files.patterns import typed_patterns
from consensus.masking.mask import Masked

MAX_FILE_BYTES = 1_000_000

_LONGEST_TARGET = 500
_LISTED_LINKS = 50
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff]")
_NO_RULES = MaskRules()


class GitRepository:
    """What Git tracks at or below `root`. It holds only settings, so threads may share it."""

    def __init__(
        self,
        root: Path,
        exclude: Sequence[str] = (),
        rules: MaskRules = _NO_RULES,
        max_file_bytes: int = MAX_FILE_BYTES,
    ) -> None:
        self.root = root.resolve()
        self._exclude = typed_patterns(exclude, "evidence.exclude")
        self._rules, self._max_file_bytes = rules, max_file_bytes
        try:
            git.root(self.root)
        except git.NotARepository:
            raise InputError(
                f"{root} is not in a Git repository, so there are no tracked files to look up. "
                "Run this in one, or leave out --repo and evidence.repository."
            ) from None

    def for_document(
        self, path: Path | None, text: str, sent: Sequence[Masked] = (), base: BaseCommit | None = None
    ) -> "DocumentRepository":
        """`sent` is the document and what goes with it: their secrets are masked in every file too."""
        real = path.resolve() if path and not base else path
        document = real.relative_to(self.root).as_posix() if real and real.is_relative_to(self.root) else None
        scope = (self.root, self._exclude, self._max_file_bytes, document)
        tracked = CommittedFiles(base, *scope) if base else TrackedFiles(*scope)
        secrets = {value: kind for masked in sent for value, kind in masked.values.items()}
        files = ShownFiles(tracked, self._rules, secrets)
        broken = broken_links(text, path.name if path else "", tracked)
        listed = [files.name(link)[:_LONGEST_TARGET] for link in broken[:_LISTED_LINKS]]
        if rest := len(broken) - len(listed):
            listed.append(f"({rest:,} more not shown)")
        access = RepositoryAccess(document=document and files.name(document), broken_links=tuple(listed))
        return DocumentRepository(files, access)


class DocumentRepository:
    """Answers one document's look-ups, from any thread.

    No answer repeats its query: masking the repetition would tell a model that it had guessed a secret.
    """

    def __init__(self, files: ShownFiles, access: RepositoryAccess) -> None:
        self.access = access
        self.tracked = files.tracked
        self.base: DocumentRepository | None = None
        """Answers the queries that are `at_base`. What it shows is not among `passages`, and cannot drift."""
        self._files = files
        self._answers: dict[Query, QueryResult] = {}
        self._lock = threading.Lock()

    def answer(self, queries: Sequence[Query]) -> list[QueryResult]:
        if self.base is None:
            return self._answer_here(queries)
        then = iter(self.base.answer([query for query in queries if query.at_base]))
        now = iter(self._answer_here([query for query in queries if not query.at_base]))
        return [next(then if query.at_base else now) for query in queries]

    def _answer_here(self, queries: Sequence[Query]) -> list[QueryResult]:
        with self._lock:
            new = [query for query in dict.fromkeys(queries) if query not in self._answers]
            searches = {query.target for query in new if query.kind == "search" and _is_usable(query)}
            searched = search(self._files, searches)
            for query in new:
                self._answers[query] = self._answer(query, searched)
            return [self._answers[query] for query in queries]

    @property
    def passages(self) -> list[Passage]:
        """All that was shown so far."""
        with self._lock:
            shown = {passage for answer in self._answers.values() for passage in answer.passages}
        return sorted(shown, key=lambda passage: (passage.path, passage.line, passage.lines))

    def _answer(self, query: Query, searched: dict[str, QueryResult]) -> QueryResult:
        if not _is_usable(query):
            return QueryResult(
                text=f"A target is plain text of at most {_LONGEST_TARGET} characters.",
                citation=Citation(path=query.target, quote=query.quote) if query.kind == "cite" else None,
            )
        match query.kind:
            case "find":
                return QueryResult(text=find(self._files, query.target))
            case "search":
                return searched[query.target]
            case "read":
                return read(self._files, query)
            case "cite":
                return cite(self._files, query)
            case "link":
                return QueryResult(
                    text="broken" if query.target in self.access.broken_links else "not broken"
                )


def _is_usable(query: Query) -> bool:
    return len(query.target) <= _LONGEST_TARGET and not _NOT_TEXT.search(query.target)
