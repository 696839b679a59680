"""What runs and people have said about some bytes, and whether that lets them through.

No rule reads a time: clocks differ between machines. A pass or an approval names the revocations that
it came after, so that one which it never saw, as after a merge, still counts against it.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from consensus.core.ledger import Evidence
from consensus.core.lookups import Citation, Consulted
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


class Receipt(Frozen):
    format: Literal[1] = 1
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
        return [revocation for name, revocation in self.revocations.items() if name not in record.after]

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
    incidental = {"path", "at", "disclosures"}
    return new.model_dump(exclude=incidental) in (r.model_dump(exclude=incidental) for r in records.receipts)


def has_revocation(records: TextRecords, new: Revocation) -> bool:
    known = {(claim.id, claim.seat) for old in records.in_force.values() for claim in old.claims}
    return new.path in {None, *records.paths} and all((c.id, c.seat) in known for c in new.claims)


def valid_receipt(
    records: TextRecords,
    sha256: str,
    panel: PanelBinding,
    waivers: Sequence[Waiver],
    today: str,
    standing: Mapping[str, Sequence[str]],
) -> Receipt | Problem:
    """`waivers` are the document's. `standing` has this machine's blockers, by a receipt's `text_sha256`."""
    if records.damage:
        remedy = "Restore it from version control, or upgrade consensus if a newer release wrote it."
        return Problem("damaged", min(records.damage.values()), remedy)
    newest_first = sorted(
        records.receipts, key=lambda receipt: (len(receipt.after), receipt.at), reverse=True
    )
    exact = [receipt for receipt in newest_first if receipt.sha256 == sha256]
    # A FAIL comes first: other line ends or another panel would not mend it.
    revoked = _revoked(list(records.in_force.values()))
    if not newest_first:
        return _NO_RECEIPT
    if not exact:
        return revoked or _OTHER_LINE_ENDS
    fitting = [receipt for receipt in exact if _panel_matches(receipt.panel, panel)]
    if not fitting:
        return revoked or _other_panel(exact[0].panel, panel)
    problems = []
    for receipt in fitting:
        problem = (
            _revoked(records.revocations_against(receipt))
            or _waiver_ended(receipt, waivers, today)
            or _failed_here(receipt, standing.get(receipt.text_sha256, ()))
        )
        if problem is None:
            return receipt
        problems.append(problem)
    return problems[0]


def _panel_matches(passed: PanelBinding, wanted: PanelBinding) -> bool:
    """A pass under the default triage and masking also does for weaker ones."""
    return passed == {
        key: value for key, value in wanted.items() if key in passed or key not in _WEAKENING_SETTINGS
    }


_WEAKENING_SETTINGS = ("raise_severity", "defer_threshold", "masking")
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
    ids = sorted(set(standing) - {waiver.id for waiver in receipt.waivers})
    if not ids:
        return None
    reason = f"A run on this machine failed these bytes ({', '.join(ids)})."
    return Problem("failed_here", reason, "Run `consensus review` on the file to see what stands.")
