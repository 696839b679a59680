"""What the loop may ask of the repository, and what it gets back."""

from collections.abc import Sequence
from typing import Literal, Protocol

from pydantic import Field

from consensus.core.objection import Frozen, digest

LOOKUP_KINDS = ("find", "search", "read")
"""The queries that a model can make."""

REPO_HINT = (
    "The document names files of this repository, which the reviewers did not see. "
    "--repo would check it against them, and send what they read to the providers."
)
"""Advice that travels with a result's warnings. Reports for CI do not rank it as one."""


class Query(Frozen):
    """A model's look-up. Code adds `cite`, to find a quoted passage, and `link`, to retry a broken link."""

    kind: Literal["find", "search", "read", "cite", "link"]
    target: str
    line: int = 1
    """Where a `read` starts. A `cite` takes the match nearest to it."""
    quote: str = ""
    """What a `cite` looks for in the file `target`."""
    at_base: bool = Field(default=False, exclude_if=lambda at_base: not at_base)
    """It asks about the base of `--since`, not the working tree."""


class Passage(Frozen):
    """Lines of a file that a model was shown. The hashes are of unmasked text, with LF line ends."""

    path: str
    line: int
    lines: int
    sha256: str
    """Of those lines, joined by line feeds."""
    file_sha256: str


class Citation(Frozen):
    """A passage outside the document that an objection rests on."""

    path: str
    quote: str
    line: int | None = None
    """Where the quote starts. None if it could not be verified."""
    excerpt: str = ""
    """The quoted lines with a few around them, masked."""
    excerpt_line: int | None = None
    house_rule: bool = Field(default=False, exclude_if=lambda is_rule: not is_rule)
    """Whether it is one of the team's rules, which the objection says is breached."""

    @property
    def place(self) -> str:
        return self.path if self.line is None else f"{self.path}:{self.line}"

    @property
    def query(self) -> Query:
        return Query(kind="cite", target=self.path, line=self.line or 1, quote=self.quote)


class QueryResult(Frozen):
    text: str
    """The answer, as the model is shown it: masked, and saying if it was cut short."""
    passages: tuple[Passage, ...] = ()
    citation: Citation | None = None
    """The answer to a `cite`."""


class Repository(Protocol):
    def answer(self, queries: Sequence[Query]) -> list[QueryResult]:
        """One answer for each query, the same throughout a document's run. A wrong query raises nothing."""


class RepositoryAccess(Frozen):
    """What the prompts say about an open repository."""

    document: str | None = None
    """The document's path in it, if it has one."""
    broken_links: tuple[str, ...] = ()
    """The document's relative links that lead to no tracked file or folder."""
    batches: int = 2
    batch_size: int = 12


class Consulted(Frozen):
    """A query that a ruling rests on. If its answer changes, the ruling is out of date."""

    query: Query
    answer_sha256: str


def consulted(query: Query, found: QueryResult) -> Consulted:
    return Consulted(query=query, answer_sha256=digest(found.text))
