"""The public `Reviewer` protocol: what a reviewer is given, and what it gives back."""

from collections.abc import Awaitable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Protocol

from pydantic import ConfigDict, Field

from consensus.core.objection import Category, Frozen, Severity
from consensus.core.replies import AnyCase, ReviewReply
from consensus.llm.ask import Answer


@dataclass(frozen=True)
class Draft:
    """One version of the document, as models see it: secrets are masked, and lines end in a line feed."""

    name: str
    text: str
    context: Mapping[str, str] = field(default_factory=dict)
    """The masked text of each context file, by its path."""


class Finding(Frozen):
    """One thing that a reviewer objects to."""

    model_config = ConfigDict(extra="forbid")

    claim: str = Field(pattern=r"\S")
    """What is wrong. With `quote` it identifies the objection, so leave out line numbers and times."""
    quote: str = ""
    """The passage, word for word. Empty for something that the document lacks."""
    consequence: str = ""
    severity: Annotated[Severity, AnyCase] = "high"
    category: Annotated[Category, AnyCase] = "code"


Review = Iterable[Finding] | Answer[ReviewReply]
"""Findings. Only a model's seat gives an `Answer`, which also says who served it and at what cost."""


class Reviewer(Protocol):
    """Takes a seat on the panel. Pass your own as `reviewers=[...]`."""

    @property
    def name(self) -> str:
        """The seat's name. Blockers are stored under it, so keep it the same from run to run."""

    @property
    def gate(self) -> str:
        """`required`, `advisory` or `off`."""

    def review(self, draft: Draft, /) -> Review | Awaitable[Review]:
        """Return or yield the findings: none if the draft is sound. Raise if it could not be reviewed."""
