"""What the loop is given, and what it gives back. Neither holds a secret or needs the file."""

from typing import Literal

from pydantic import Field

from consensus.core.artifact import Splice
from consensus.core.checklist import Item, suits
from consensus.core.comparison import Comparison
from consensus.core.gate import Judgement
from consensus.core.house_rules import HouseRules
from consensus.core.ledger import REPOSITORY, Evidence, LedgerEntry
from consensus.core.lookups import Citation, RepositoryAccess
from consensus.core.objection import Frozen, digest
from consensus.core.panel import Panel
from consensus.core.patch import is_diff
from consensus.core.result import Objection, Round, SeatResult, StopReason, Usage
from consensus.core.revisions import AppliedEdit
from consensus.core.siblings import Sibling
from consensus.core.waivers import Waiver


class ContextFile(Frozen):
    name: str
    text: str
    path: str | None = None
    """From its project's root, if it is in one."""
    kind: Literal["context", "include", "rules"] = "context"
    """An include is part of what a reader of the document sees. No kind is ever edited."""
    sha256: str | None = Field(default=None, exclude=True, repr=False)
    """Of the file's bytes. Those are not masked, so no dump of a job holds it."""
    root: str | None = Field(default=None, exclude=True, repr=False)
    """Where `path` counts from, if that may be another project than the document's."""


class BaseVersion(Frozen):
    """The document and its given files at the base of `--since`, with the job's markers for secrets."""

    text: str
    context: tuple[ContextFile, ...] = ()
    repository: RepositoryAccess | None = None
    masked: str = ""
    cited: tuple[tuple[Citation, Citation], ...] = ()
    """The other side of each conflict, as it is and as it was."""


class Job(Frozen):
    name: str
    text: str
    panel: Panel
    context: tuple[ContextFile, ...] = ()
    unread_includes: tuple[str, ...] = ()
    repository: RepositoryAccess | None = None
    """Set if models may look things up in it."""
    comparison: Comparison | None = Field(default=None, exclude_if=lambda done: done is None)
    """Set if the panel has the consistency seat."""
    siblings: tuple[Sibling, ...] | None = Field(default=None, exclude_if=lambda others: others is None)
    """Set in a job that only the consistency seat reads."""
    focus: str | None = None
    revise: bool = True
    encoding: str = "utf-8"
    """Edits must be writable in it."""
    masked: str = ""
    """A fingerprint of what the markers stand for."""
    earlier: tuple[LedgerEntry, ...] = ()
    """The blockers that earlier runs left."""
    expired_waivers: tuple[Waiver, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    """Those in force for this document."""
    base: BaseVersion | None = Field(default=None, exclude_if=lambda base: base is None)
    """Set if blockers can be inherited."""

    @property
    def at_base(self) -> "Job":
        assert self.base
        earlier = {name: getattr(self.base, name) for name in ("text", "context", "repository", "masked")}
        return self.model_copy(update={**earlier, "base": None})

    @property
    def beside_siblings(self) -> "Job":
        """As the consistency seat sees it: with the other documents, and with no look-ups."""
        beside = self.comparison.beside if self.comparison else None
        seen = {"siblings": beside.siblings, "masked": beside.masked} if beside else {}
        return self.model_copy(update={**seen, "repository": None})

    @property
    def audits_diff(self) -> bool:
        """Then reviewers are asked about the change, and a large one is split by file."""
        return self.panel.mode == "audit" and is_diff(self.text)

    @property
    def checklist(self) -> tuple[Item, ...]:
        """The panel's, if it can do this job: its questions are about the document's own sentences alone."""
        beside = (self.context, self.repository, self.comparison, self.siblings, self.focus, self.base)
        return self.panel.checklist if self.panel.checklist and not any(beside) and suits(self.text) else ()

    @property
    def house_rules(self) -> HouseRules | None:
        return next((HouseRules(name=f.name, text=f.text) for f in self.context if f.kind == "rules"), None)

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        files = tuple(
            Evidence(path=s.path or s.name, sha256=digest(s.text), kind=s.kind) for s in self.context
        )
        files += tuple(
            Evidence(path=name, sha256=digest(name), kind="unread") for name in self.unread_includes
        )
        return (*files, REPOSITORY) if self.repository else files


class Outcome(Frozen):
    judgement: Judgement
    stop_reason: StopReason
    revisions: list[list[Splice]]
    """What turns the job's text into each later version. The last version is the one that was judged."""
    edits: tuple[AppliedEdit, ...] = ()
    rounds: list[Round]
    seats: list[SeatResult]
    objections: list[Objection]
    disclosures: list[str]
    warnings: list[str]
    usage: Usage
    waivers: list[Waiver]
    blockers: dict[str, list[LedgerEntry]]
    """What the next run starts from, by the digest of each version, in order."""
    superseded: tuple["Outcome", ...] = Field(default=(), exclude=True)
    """Earlier attempts, whose pass missed another run's blocker."""
    ledger: tuple[LedgerEntry, ...] = Field(default=(), exclude_if=lambda entries: not entries)
    """Only of a job that has siblings, for the document's own review to take up."""
