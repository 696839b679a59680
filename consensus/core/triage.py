"""The triage policy, and what the triage model and the check of its dismissals may do."""

from collections.abc import Collection, Mapping, Sequence

from consensus.core.defects import group_keys
from consensus.core.ledger import Ledger, LedgerEntry, by_id, distinct, updated
from consensus.core.objection import Status, at_least, rank
from consensus.core.panel import Panel, Role, TriagePolicy
from consensus.core.replies import Decision
from consensus.core.settle import Rulings

_ACTIONS = ("dismiss", "defer", "accept")
_STATUSES: dict[str, Status] = {"accept": "accepted", "defer": "deferred"}


def apply_policy(ledger: Ledger, panel: Panel, round: int) -> Ledger:
    """Rules on what needs no model. What it leaves open goes to triage."""
    roles = {seat.name: seat.role for seat in panel.seats}
    changes = []
    for entry in ledger.values():
        if entry.status == "open" and (ruled := _by_policy(entry, roles[entry.holder], panel.policy)):
            status, reason = ruled
            changes.append(
                entry.moved(status, round=round, by="policy", reason=reason, dismissal_pending=False)
            )
    return updated(ledger, changes)


def _by_policy(entry: LedgerEntry, role: Role, policy: TriagePolicy) -> tuple[Status, str] | None:
    if entry.binding:
        threshold = policy.auto_accept_severity
        if threshold != "none" and at_least(entry.severity, threshold):
            return "accepted", f"A {entry.severity} blocker is accepted without triage."
        return None
    if entry.blocker:
        return "deferred", "From an advisory seat: reported as residual risk."
    if not at_least(entry.severity, policy.defer_threshold):
        return "dismissed", f"Not a blocker, and below {policy.defer_threshold}."
    if _is_for_triage(entry, policy):
        return None
    if _is_outside(entry, role, policy):
        return "dismissed", f"Not a blocker, and outside the {role.name} role."
    return "deferred", "Not a blocker: reported as residual risk."


def _is_for_triage(entry: LedgerEntry, policy: TriagePolicy) -> bool:
    may_be_raised = policy.raise_severity and at_least(entry.severity, policy.defer_threshold)
    return entry.required and (entry.blocker or may_be_raised)


def _is_outside(entry: LedgerEntry, role: Role, policy: TriagePolicy) -> bool:
    return policy.auto_dismiss_role_mismatch and role.category not in (None, entry.category)


def awaiting_triage(ledger: Ledger) -> list[LedgerEntry]:
    return [
        e
        for e in ledger.values()
        if e.required and e.status == "open" and not e.dismissal_pending and not e.lacks_siblings
    ]


def _awaiting_grouping(ledger: Ledger, round: int) -> list[LedgerEntry]:
    """The blockers that the policy accepted in this round."""
    accepted = (entry for entry in ledger.values() if entry.binding and entry.status == "accepted")
    return [e for e in accepted if (e.history[-1].by, e.history[-1].round) == ("policy", round)]


def needs_triage(ledger: Ledger, policy: TriagePolicy, waived: Collection[str], round: int) -> bool:
    """Whether there is a point to rule on, or an accepted blocker and something that it could repeat."""
    known = {*waived, *(entry.id for entry in ledger.values() if _is_for_triage(entry, policy))}
    return bool(awaiting_triage(ledger) or (len(known) > 1 and _awaiting_grouping(ledger, round)))


def agenda(
    ledger: Ledger, new: Collection[str], policy: TriagePolicy, round: int
) -> tuple[list[LedgerEntry], list[LedgerEntry]]:
    """What triage is asked about, and the earlier rulings that it is shown.

    `new` has the ids that this round raised first. They are all listed, even those that an earlier run
    ruled on, so that a second run sends the same prompt and the journal answers it. The order is by id,
    since a reviewer's order would give its ratings away.
    """
    asked = {*new, *(e.id for e in (*awaiting_triage(ledger), *_awaiting_grouping(ledger, round)))}
    entries = distinct(e for e in sorted(ledger.values(), key=lambda e: e.id) if _is_for_triage(e, policy))
    return [e for e in entries if e.id in asked], [e for e in entries if e.id not in asked]


def apply_decisions(
    ledger: Ledger, decisions: Sequence[Decision], panel: Panel, round: int, waived: Collection[str] = ()
) -> Ledger:
    """A dismissal closes no blocker: it only sends it to a check. `waived` has the ids of the waivers."""
    policy, roles = panel.policy, {seat.name: seat.role for seat in panel.seats}
    breaches = {entry.id for entry in ledger.values() if entry.breach}
    decisions = [_not_lowered(d, policy) if d.id in breaches else d for d in decisions]
    # Where triage rules twice on one id, the ruling kindest to the objection wins.
    kindest_last = sorted(decisions, key=lambda d: (_blocks(d, policy), _ACTIONS.index(d.action)))
    decided = {decision.id: decision for decision in kindest_last}
    asked = [entry for entry in awaiting_triage(ledger) if entry.id in decided]
    set_aside = {entry.id for entry in ledger.values() if _was_set_aside(entry)}

    def is_upheld(entry: LedgerEntry) -> bool:
        decision = decided[entry.id]
        repeats_a_ruling = not entry.blocker and not set_aside.isdisjoint((entry.id, decision.duplicate_of))
        return _blocks(decision, policy) and not repeats_a_ruling

    ruled = updated(ledger, (_upheld(e, decided[e.id], round) for e in asked if is_upheld(e)))
    upheld = {e.id: e.status for e in ruled.values() if e.binding and e.status in _STATUSES.values()}
    rest = (
        _not_upheld(entry, decided[entry.id], upheld, roles[entry.holder], policy, round)
        for entry in asked
        if not is_upheld(entry)
    )
    new = {entry.id for entry in (*asked, *_awaiting_grouping(ledger, round))}
    ruled = updated(ruled, rest)
    return _grouped(ruled, _links(ruled, decided, new, policy, waived), waived)


def _not_lowered(decision: Decision, policy: TriagePolicy) -> Decision:
    """Triage may refute a breach of a house rule, but the team has rated it."""
    severity = min(decision.severity, policy.blocking_severity, key=rank)
    return decision.model_copy(update={"severity": severity})


def _blocks(decision: Decision, policy: TriagePolicy) -> bool:
    return decision.action != "dismiss" and at_least(decision.severity, policy.blocking_severity)


def _was_set_aside(entry: LedgerEntry) -> bool:
    """A waiver is no such ruling: a repeat is raised, and the waiver covers it or does not."""
    if entry.binding:
        return entry.status == "withdrawn"
    return entry.status != "open" and any(change.by == "triage" for change in entry.history)


def _upheld(entry: LedgerEntry, decision: Decision, round: int) -> LedgerEntry:
    severity = min(entry.severity, decision.severity, key=rank)
    raised = f"Raised from {entry.severity} to {severity}. " if severity != entry.severity else ""
    return entry.moved(
        _STATUSES[decision.action],
        round=round,
        by="triage",
        reason=raised + decision.rationale,
        severity=severity,
        blocker=True,
    )


def _not_upheld(
    entry: LedgerEntry,
    decision: Decision,
    upheld: Mapping[str, Status],
    role: Role,
    policy: TriagePolicy,
    round: int,
) -> LedgerEntry:
    # Models dismiss a duplicate to say "already counted". It is as true as its original.
    original = upheld.get(decision.duplicate_of or "")
    refuted = decision.action == "dismiss" and not original
    status: Status
    if entry.blocker and original:
        status, prefix = original, ""
    elif entry.blocker:
        status, prefix = "open", "Would dismiss: " if refuted else f"Would lower to {decision.severity}: "
    elif refuted:
        status, prefix = "dismissed", "Refuted: "
    elif _is_outside(entry, role, policy):
        status, prefix = "dismissed", f"Not a blocker, and outside the {role.name} role. "
    else:
        status, prefix = "deferred", ""
    reason = prefix + decision.rationale
    return entry.moved(status, round=round, by="triage", reason=reason, dismissal_pending=status == "open")


def _links(
    ledger: Ledger,
    decided: Mapping[str, Decision],
    new: Collection[str],
    policy: TriagePolicy,
    waived: Collection[str],
) -> dict[str, str]:
    """From each duplicate to what it repeats. An id keeps its first link."""
    known = by_id(entry for entry in ledger.values() if _is_for_triage(entry, policy))
    minor = {id for id, entries in known.items() if not any(entry.blocker for entry in entries)}
    fixed = {id for id, entries in known.items() if all(e.status == "fixed" for e in entries if e.blocker)}
    links = {entry.id: entry.duplicate_of for entry in ledger.values() if entry.duplicate_of}
    for id, decision in decided.items():
        original = decision.duplicate_of or ""
        if id not in known or (original not in known and original not in waived):
            continue
        if id in minor and original in fixed - minor:
            # What a fix left behind must be reported, so it forms a group apart from the fixed defect.
            original = f"the rest of {original}"
        if id in new:
            links.setdefault(id, original)
        elif original in minor and original in new:
            # An earlier run's blocker may gain minor points, but is never moved into another defect.
            links.setdefault(original, id)
    return links


def _grouped(ledger: Ledger, links: Mapping[str, str], waived: Collection[str]) -> Ledger:
    """Every member of a group points to one original, which is a blocker if any member is."""
    keys = group_keys(links.items())
    entries = sorted(ledger.values(), key=lambda entry: (not entry.binding, entry.id in links))
    originals: dict[str, str] = {}
    for id in (*sorted(waived), *(entry.id for entry in entries)):
        if id in keys:
            originals.setdefault(keys[id], id)
    linked = ((entry, originals[keys[entry.id]]) for entry in entries if entry.id in keys)
    return updated(
        ledger, (e.model_copy(update={"duplicate_of": None if id == e.id else id}) for e, id in linked)
    )


def awaiting_confirmation(ledger: Ledger) -> list[LedgerEntry]:
    return [entry for entry in ledger.values() if entry.stands and entry.dismissal_pending]


def confirm_dismissals(ledger: Ledger, rulings: Rulings, text_digest: str, round: int) -> Ledger:
    changes = [
        entry.moved(
            "disputed" if ruling.holds else "withdrawn",
            round=round,
            by="check",
            reason=f"{'Holds' if ruling.holds else 'Does not hold'}: {ruling.reason}",
            dismissal_pending=False,
            judged_on=text_digest,
        )
        for entry in awaiting_confirmation(ledger)
        if (ruling := rulings.get((entry.id, entry.holder)))
    ]
    return updated(ledger, changes)
