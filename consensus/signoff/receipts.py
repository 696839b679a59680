"""What runs and people have said about some bytes, and whether that lets them through.

No rule reads a time: clocks differ between machines. A pass or an approval names the revocations that
it came after, so that one which it never saw, as after a merge, still counts against it.
"""

import hashlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from consensus.core.ledger import Evidence
from consensus.core.lookups import Citation, Consulted, Passage
from consensus.core.objection import Category, Frozen, Mode, Severity
from consensus.core.waivers import Waiver

PanelBinding = dict[str, str | list[str]]
"""The settings that can weaken a verdict, by name."""


class Served(Frozen):
    seat: str
    model: str | None


class Waived(Frozen):
    id: str
    passage: bool
    reason: str
    by: str
    until: str | None


class Source(Frozen):
    """A file that the reviewers were given, or read."""

    path: str
    sha256: str
    """With LF line ends and no byte order mark."""
    kind: Literal["context", "include", "repository"]
    tracked: bool | None
    """Whether Git tracked it then. None for a file outside the project, of which `path` is only the name."""


EVIDENCE_FIELDS = {"evidence", "passages", "named", "repository", "sequence"}
"""What format 2 of a receipt adds. One that needs none of them is written in format 1."""


class Receipt(Frozen):
    format: Literal[1, 2, 3] = 1
    """3 if it inherited a blocker, so that a release which knows nothing of that refuses it."""
    kind: Literal["pass"] = "pass"
    path: str
    sha256: str
    text_sha256: str
    """Of the text as the models saw it: the key of the blocker store."""
    panel: PanelBinding
    served: list[Served]
    waivers: list[Waived]
    disclosures: list[str]
    after: list[str]
    at: str
    evidence: list[Source] = Field(default_factory=list)
    passages: list[Passage] = Field(default_factory=list)
    named: list[str] = Field(default_factory=list)
    """The tracked files that the document names or links."""
    repository: bool = False
    """Whether the reviewers could look things up in it."""
    sequence: int = 0
    """Higher than that of each earlier receipt for this text, once any of them has evidence."""
    base: str | None = Field(default=None, exclude_if=lambda base: base is None)
    """The commit that `--since` compared with."""
    inherited: list[str] = Field(default_factory=list, exclude_if=lambda ids: not ids)
    """The blockers that stand, and that the document had at `base`."""
    despite: list[str] = Field(default_factory=list, exclude_if=lambda names: not names)
    """The revocations that it came after and did not lift, because it inherited a blocker of theirs."""

    def foresees(self, revocation: "Revocation") -> bool:
        """A review without `--since` that fails on what this pass inherited says nothing new."""
        return (
            bool(self.inherited) and not revocation.base and set(revocation.blockers) <= set(self.inherited)
        )


class Drift(NamedTuple):
    """The paths that are no longer as a receipt has them."""

    changed: tuple[str, ...] = ()
    gone: tuple[str, ...] = ()
    stale: tuple[str, ...] = ()
    """Those in which a passage that was read has changed."""

    @property
    def paths(self) -> set[str]:
        return {*self.changed, *self.gone, *self.stale}


Id = Annotated[str, Field(pattern=r"^OBJ-[0-9a-f]{8}$")]


class Claim(Frozen):
    """One seat's standing blocker, with its secrets masked: enough to read, check or waive it elsewhere."""

    id: Id
    seat: str
    severity: Severity
    category: Category
    quote: str
    claim: str
    consequence: str
    status: Literal["open", "accepted", "deferred", "disputed"]
    duplicate_of: Id | None = None
    judged_on: str
    evidence: tuple[Evidence, ...] = ()
    judged_with: tuple[Evidence, ...] | None = None
    citations: tuple[Citation, ...] = ()
    consulted: tuple[Consulted, ...] | None = None
    compared_with: tuple[Evidence, ...] | None = Field(default=None, exclude_if=lambda files: files is None)


class Revocation(Frozen):
    format: Literal[1, 2] = 2
    kind: Literal["fail"] = "fail"
    mode: Mode
    path: str | None = None
    """The document that failed, if it is in the project. Format 1 has neither this nor `claims`."""
    blockers: list[str]
    claims: list[Claim] = Field(default_factory=list)
    after: list[str]
    at: str
    base: str | None = Field(default=None, exclude_if=lambda base: base is None)
    """The commit, if the text failed even with `--since`."""

    @model_validator(mode="after")
    def _states_each_blocker(self) -> Self:
        if self.format > 1 and {claim.id for claim in self.claims} != set(self.blockers):
            raise ValueError("its claims are not those of its blockers")
        return self


class Approval(Frozen):
    format: Literal[1] = 1
    kind: Literal["approval"] = "approval"
    path: str
    sha256: str
    by: str
    after: list[str]
    at: str


SignoffRecord = Receipt | Revocation | Approval


class TextRecords(NamedTuple):
    """Every record on one text, whatever its line ends."""

    receipts: list[Receipt]
    revocations: dict[str, Revocation]
    approvals: list[Approval]
    damage: dict[str, str]
    """What is wrong with each file that cannot be read, by its name."""

    def revocations_against(self, record: Receipt | Approval) -> list[Revocation]:
        later = {name: each for name, each in self.revocations.items() if name not in record.after}
        if isinstance(record, Approval):
            return list(later.values())
        return [
            each for name, each in later.items() if name not in record.despite and not record.foresees(each)
        ]

    @property
    def in_force(self) -> dict[str, Revocation]:
        """The revocations that no later pass has lifted."""
        lifted = {name for receipt in self.receipts for name in receipt.after}
        return {name: revocation for name, revocation in self.revocations.items() if name not in lifted}

    @property
    def paths(self) -> set[str]:
        """Where the text has passed or failed."""
        records: list[Receipt | Revocation] = [*self.receipts, *self.revocations.values()]
        return {record.path for record in records if record.path}

    def approvers(self, sha256: str) -> list[str]:
        return sorted(
            {a.by for a in self.approvals if a.sha256 == sha256 and not self.revocations_against(a)}
        )


class Problem(NamedTuple):
    code: str
    reason: str
    remedy: str
    claims: tuple[Claim, ...] = ()


def text_key(data: bytes) -> str:
    """Blind to CRLF, as reviewers are: a FAIL on Windows must revoke a PASS from Linux."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:32]


def lifted_revocations(records: TextRecords, closed: Collection[str]) -> list[str]:
    """The revocations that a passing review lifts. Not raising a blocker again does not close it."""
    return sorted(
        name
        for name, revocation in records.revocations.items()
        # Format 1 has no claims, and an audit left its blockers nowhere else, so nothing could close them.
        if (revocation.mode == "audit" and not revocation.claims)
        or all(id in closed for id in revocation.blockers)
    )


def has_receipt(records: TextRecords, new: Receipt) -> bool:
    incidental = {"format", "base", "at", "disclosures", "sequence"}
    if not any(source.kind == "include" for source in new.evidence):
        incidental.add("path")
    rivals = [r for r in records.receipts if r.sha256 == new.sha256 and _panel_matches(r.panel, new.panel)]
    return new.model_dump(exclude=incidental) in (r.model_dump(exclude=incidental) for r in _latest(rivals))


def in_sequence(records: TextRecords, new: Receipt) -> Receipt:
    """`new`, in the oldest format that holds it and that ranks it above the receipts before it."""
    if not (new.evidence or new.named or new.repository or any(r.sequence for r in records.receipts)):
        return new
    sequence = 1 + max((receipt.sequence for receipt in records.receipts), default=0)
    return new.model_copy(update={"format": max(new.format, 2), "sequence": sequence})


def _latest(receipts: Sequence[Receipt]) -> list[Receipt]:
    """Several, after a merge."""
    last = max((receipt.sequence for receipt in receipts), default=0)
    return [receipt for receipt in receipts if receipt.sequence == last]


def has_revocation(records: TextRecords, new: Revocation) -> bool:
    known = {(claim.id, claim.seat) for old in records.in_force.values() for claim in old.claims}
    # A revocation that is in force leaves the receipts valid that inherited its blockers.
    if any(r.inherited and not (records.revocations_against(r) or r.foresees(new)) for r in records.receipts):
        return False
    return new.path in {None, *records.paths} and all((c.id, c.seat) in known for c in new.claims)


def valid_receipts(
    records: TextRecords,
    sha256: str,
    panel: PanelBinding,
    waivers: Sequence[Waiver],
    today: str,
    standing: Mapping[str, Sequence[str]],
) -> list[Receipt] | Problem:
    """`waivers` are the document's. `standing` has this machine's blockers, by a receipt's `text_sha256`."""
    if records.damage:
        remedy = "Restore it from version control, or upgrade consensus if a newer release wrote it."
        return Problem("damaged", min(records.damage.values()), remedy)
    newest_first = sorted(
        records.receipts, key=lambda receipt: (len(receipt.after), receipt.at), reverse=True
    )
    exact = [receipt for receipt in newest_first if receipt.sha256 == sha256]
    # A FAIL comes first: other line ends or another panel would not mend it.
    in_force = records.in_force.values()
    revoked = _revoked(
        [r for r in in_force if all(r in records.revocations_against(p) for p in newest_first)]
    )
    if not newest_first:
        return _NO_RECEIPT
    if not exact:
        return revoked or _OTHER_LINE_ENDS
    fitting = [receipt for receipt in exact if _panel_matches(receipt.panel, panel)]
    if not fitting:
        return revoked or _other_panel(exact[0].panel, panel)
    valid, problems = [], []
    for receipt in fitting:
        problem = (
            _revoked(records.revocations_against(receipt))
            or _waiver_ended(receipt, waivers, today)
            or _failed_here(receipt, standing.get(receipt.text_sha256, ()))
        )
        if problem is None:
            valid.append(receipt)
        else:
            problems.append(problem)
    return valid or problems[0]


def without_inherited(valid: Sequence[Receipt], records: TextRecords) -> list[Receipt] | Problem:
    if whole := [receipt for receipt in valid if not receipt.inherited]:
        return whole
    ids = valid[0].inherited
    return Problem(
        "inherited",
        f"These bytes passed only with --since: older blockers stand ({_listed(ids)}).",
        "Fix or waive them and review the file again, or accept them with --allow-inherited.",
        tuple(claim for claim in claims_of(records.in_force.values()) if claim.id in ids),
    )


def with_evidence_asked_for(
    valid: Sequence[Receipt], *, repository: bool, context: Collection[str]
) -> list[Receipt] | Problem:
    """Those whose reviewers had what the configuration asks for. More evidence does no harm."""
    if not (valid := [receipt for receipt in valid if receipt.repository or not repository]):
        reason = "These bytes passed with the repository closed, but evidence.repository is true."
        return Problem("evidence_missing", reason, "Review the file again, without --no-repo.")
    lacking = [sorted(set(context) - {s.path for s in r.evidence if s.kind != "repository"}) for r in valid]
    if all(lacking):
        reason = f"These bytes passed without files of the context key: {_listed(min(lacking, key=len))}."
        return Problem("evidence_missing", reason, _REVIEW_AGAIN)
    return [receipt for receipt, lacks in zip(valid, lacking, strict=True) if not lacks]


def least_drifted(valid: Sequence[Receipt], drift_of: Callable[[Receipt], Drift]) -> tuple[Receipt, Drift]:
    """The latest review decides, or one that saw less would hide its drift.

    An earlier one counts only if it knew each file that has drifted, as it does after a revert.
    """
    latest = [(receipt, drift_of(receipt)) for receipt in _latest(valid)]
    receipt, drift = max(latest, key=lambda pair: (len(pair[1].changed + pair[1].gone), len(pair[1].stale)))
    if not drift.paths:
        return receipt, drift
    informed = [(r, drift_of(r)) for r in valid if r is not receipt and _knows(r, receipt, drift)]
    return min(
        [(receipt, drift), *informed],
        key=lambda pair: (evidence_changed(pair[1]) is not None, bool(pair[1].stale)),
    )


def _knows(other: Receipt, receipt: Receipt, drift: Drift) -> bool:
    """Whether `other` saw another version of each file that has drifted from `receipt`."""
    versions = {source.path for source in set(other.evidence) - set(receipt.evidence)}
    watched = {source.path for source in other.evidence if source.kind != "repository"}
    return not drift.gone and versions >= drift.paths and watched >= set(drift.changed)


def evidence_changed(drift: Drift) -> Problem | None:
    parts = [
        f"{state}: {_listed(paths)}"
        for state, paths in (("changed", drift.changed), ("gone", drift.gone))
        if paths
    ]
    if not parts:
        return None
    reason = f"Files that the pass rests on are not as they were ({'; '.join(parts)})."
    return Problem(
        "evidence_changed", reason, "Restore them, or check the document against them and review it again."
    )


def staleness(paths: Sequence[str]) -> Problem:
    reason = f"Lines that the reviewers read have changed, in {_listed(paths)}."
    return Problem("stale", reason, "Review the file again with --repo, and commit .consensus/receipts.")


def _listed(paths: Sequence[str]) -> str:
    rest = len(paths) - _MOST_LISTED
    return ", ".join(paths[:_MOST_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")


def _panel_matches(passed: PanelBinding, wanted: PanelBinding) -> bool:
    """A pass under the default triage, masking and prompts also does for weaker ones."""
    return passed == {
        key: value for key, value in wanted.items() if key in passed or key not in _WEAKENING_SETTINGS
    }


_MOST_LISTED = 10
_REVIEW_AGAIN = "Review the file again, and commit .consensus/receipts."
_WEAKENING_SETTINGS = ("raise_severity", "defer_threshold", "masking", "checklist")
_NO_RECEIPT = Problem(
    "no_receipt",
    "No review has passed these bytes.",
    "Run `consensus review` on the file, or `consensus apply` a revision that passed. "
    "Then commit .consensus/receipts.",
)
_OTHER_LINE_ENDS = Problem(
    "line_ends",
    "This text passed with other line ends (LF or CRLF), which Git's autocrlf may have changed.",
    "Add a line such as `*.md text eol=lf` to .gitattributes, and check the file out again. "
    "If that is not enough, review it again as it is.",
)
NOT_APPROVED = Problem(
    "not_approved",
    "These bytes passed, but have no approval in force.",
    "Read the file, run `consensus approve` on it, and commit .consensus/receipts.",
)


def _other_panel(passed: PanelBinding, wanted: PanelBinding) -> Problem:
    def shown(value: str | list[str] | None) -> str:
        return "; ".join(value) if isinstance(value, list) else value or "the default"

    changes = ", and ".join(
        f"{key} was [{shown(passed.get(key))}], not [{shown(wanted.get(key))}]"
        for key in sorted(passed.keys() | wanted.keys())
        if passed.get(key) != wanted.get(key)
    )
    return Problem(
        "other_panel",
        f"These bytes passed another panel: {changes}.",
        "Give verify the review's --config, --profile or --local, or review the file again.",
    )


def _revoked(revocations: Sequence[Revocation]) -> Problem | None:
    if not revocations:
        return None
    ids = ", ".join(sorted({id for revocation in revocations for id in revocation.blockers}))
    remedy = "Fix the document, or `consensus waive` each blocker. Then review it again."
    return Problem("revoked", f"A later run failed these bytes ({ids}).", remedy, claims_of(revocations))


def claims_of(revocations: Iterable[Revocation]) -> tuple[Claim, ...]:
    """One for each id."""
    return tuple({claim.id: claim for revocation in revocations for claim in revocation.claims}.values())


def _waiver_ended(receipt: Receipt, waivers: Sequence[Waiver], today: str) -> Problem | None:
    for used in receipt.waivers:
        same = [waiver for waiver in waivers if used.id in waiver.ids and waiver.passage >= used.passage]
        if not same:
            reason = f"The pass relied on a waiver of {used.id}, which this path no longer has."
            # Someone may have taken it back on purpose, so a new one is not advised.
            return Problem("waiver_removed", reason, "Fix the document, and review it again.")
        if all(waiver.expired(today) for waiver in same):
            reason = f"The pass relied on a waiver of {used.id}, which expired after {same[-1].until}."
            remedy = "Waive the blocker again, or fix the document and review it."
            return Problem("waiver_expired", reason, remedy)
    return None


def _failed_here(receipt: Receipt, standing: Sequence[str]) -> Problem | None:
    ids = sorted(set(standing) - {waiver.id for waiver in receipt.waivers} - set(receipt.inherited))
    if not ids:
        return None
    reason = f"A run on this machine failed these bytes ({', '.join(ids)})."
    return Problem("failed_here", reason, "Run `consensus review` on the file to see what stands.")
