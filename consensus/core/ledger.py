"""Every objection of a run, seat by seat, with each change of status. Entries are never removed."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, Literal

from pydantic import Field

from consensus.core.lookups import Citation, Consulted
from consensus.core.objection import STANDING, Category, Frozen, Severity, Status, digest

BASE = "base"
"""Who makes a change when a blocker is checked against the base of `--since`."""


class Change(Frozen):
    """One step in an objection's history."""

    round: int
    """0 when it happened in an earlier run."""
    seat: str
    status: Status
    by: str
    """`review`, `policy`, `triage`, `check`, `reviser`, `base`, or a person's name."""
    reason: str


class Evidence(Frozen):
    """A file that the reviewers read beside the document."""

    path: str
    sha256: str
    """Of its text as it was sent."""
    kind: Literal["context", "include", "unread", "rules"] = Field(
        "context", exclude_if=lambda kind: kind == "context"
    )
    """`unread` stands for an include that could not be read, and `path` is then its target."""


REPOSITORY = Evidence(path="the repository", sha256="")
"""Stands for an open repository among those files. Its changes show in `LedgerEntry.consulted`."""
SIBLINGS = "the related documents"
"""What a conflict cannot be checked without."""


class LedgerEntry(Frozen):
    """One seat's objection. Several seats can raise one id, and each must let it go."""

    id: str
    seat: str
    holder: str
    """The seat that answers for it: `seat`, unless that is no longer a required seat."""
    required: bool
    blocker: bool
    severity: Severity
    category: Category
    quote: str
    claim: str
    consequence: str
    judged_on: str
    """The digest of the last text for which the status was established."""
    evidence: tuple[Evidence, ...] = ()
    """The files on which it was raised. No check can close it without them."""
    judged_with: tuple[Evidence, ...] | None = None
    """The files with which the status was established, if that is known."""
    citations: tuple[Citation, ...] = ()
    consulted: tuple[Consulted, ...] | None = None
    """The look-ups with which the status was established. None if the repository was closed."""
    compared_with: tuple[Evidence, ...] | None = Field(default=None, exclude_if=lambda files: files is None)
    """Set for a conflict: the other documents, as they were when the status was established."""
    status: Status = "open"
    dismissal_pending: bool = False
    duplicate_of: str | None = None
    answer: str | None = None
    """What a person told the reviser about it."""
    history: tuple[Change, ...] = ()
    previously: Status | None = None
    """The status with which an earlier run left it."""

    @property
    def key(self) -> tuple[str, str]:
        return self.id, self.seat

    @property
    def binding(self) -> bool:
        return self.required and self.blocker

    @property
    def stands(self) -> bool:
        return self.binding and self.status in STANDING

    @property
    def is_conflict(self) -> bool:
        return self.compared_with is not None

    @property
    def lacks_siblings(self) -> bool:
        """A conflict in a run without `--together`, which can neither close it nor reopen it."""
        return self.is_conflict and self.holder != self.seat

    @property
    def breach(self) -> bool:
        """It cites a house rule that is in force, so its consequence does not matter."""
        return any(cited.house_rule and cited.line for cited in self.citations)

    @property
    def unexamined(self) -> bool:
        """A minor point that triage has not ruled on, so that it might yet be a blocker."""
        return self.required and not self.blocker and self.status == "open"

    @property
    def occurrence(self) -> str:
        """Names this spell of standing: a blocker that was closed and is raised again gets a new name."""
        stood = [change.status in STANDING for change in self.history if change.status != "inherited"]
        returns = sum(now and not before for before, now in pairwise(stood))
        origin = self.history[0].reason if self.history else ""
        return f"{self.id}/{self.seat}/{digest(origin)[:8]}/{returns}"

    def awaits_check(self, text_digest: str) -> bool:
        if self.lacks_siblings and not self.stands:
            return False
        return self.binding and self.status != "waived" and self.judged_on != text_digest

    def moved(self, status: Status, *, round: int, by: str, reason: str, **fields: Any) -> "LedgerEntry":
        change = Change(round=round, seat=self.seat, status=status, by=by, reason=reason)
        return self.model_copy(update={"status": status, "history": (*self.history, change), **fields})


Ledger = Mapping[tuple[str, str], LedgerEntry]


def updated(ledger: Ledger, entries: Iterable[LedgerEntry]) -> Ledger:
    return {**ledger, **{entry.key: entry for entry in entries}}


def standing(ledger: Ledger) -> list[LedgerEntry]:
    return [entry for entry in ledger.values() if entry.stands]


def by_id(entries: Iterable[LedgerEntry]) -> dict[str, list[LedgerEntry]]:
    groups: dict[str, list[LedgerEntry]] = {}
    for entry in entries:
        groups.setdefault(entry.id, []).append(entry)
    return groups


def distinct(entries: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    """One entry for each id: what a prompt lists."""
    return [group[0] for group in by_id(entries).values()]
