"""Short ways to say what the rules take."""

from hypothesis import settings

from consensus.core.artifact import Artifact
from consensus.core.objection import objection_id
from consensus.core.panel import Model, Panel, Role, Seat, TriagePolicy
from consensus.core.replies import Decision, Edit, ObjectionReply, Ruling
from consensus.core.settle import settle_round
from consensus.core.triage import apply_decisions, apply_policy, confirm_dismissals
from consensus.edits.errors import EditError
from consensus.edits.losses import ObjectionText
from consensus.edits.plan import plan_edits

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

MODELS = (Model(id="openai/any"),)
QUOTE, CLAIM = "Drop the table.", "There is no backup."
ID = objection_id(QUOTE, CLAIM)


def seat(name="plan", gate="required", category="plan"):
    return Seat(name=name, role=Role(name=name, text="Review.", category=category), gate=gate, models=MODELS)


PLAN, SECURITY, ADVISER = seat(), seat("security", category="security"), seat("adviser", "advisory")
AUDITOR = seat("auditor", category=None)


def panel(**policy):
    seats = (PLAN, SECURITY, ADVISER, AUDITOR)
    return Panel(seats=seats, triage=MODELS, reviser=MODELS, rubric="", policy=TriagePolicy(**policy))


def finding(severity="high", claim=CLAIM, *, quote=QUOTE, category="plan", consequence="Data is lost."):
    return ObjectionReply(
        quote=quote, claim=claim, consequence=consequence, category=category, severity=severity
    )


def id_of(claim):
    return objection_id(QUOTE, claim)


def rulings(holds, id=ID, seat="plan"):
    """None is a check that failed."""
    return {} if holds is None else {(id, seat): Ruling(id=id, reason="Looked.", holds=holds)}


def decision(action, id=ID, duplicate_of=None, severity=None):
    severity = severity or ("low" if action == "dismiss" else "high")
    return Decision(id=id, rationale="Weighed.", severity=severity, action=action, duplicate_of=duplicate_of)


def decided(ledger, *decisions, round=1, waived=(), **policy):
    """The policy, then triage."""
    seated = panel(**policy)
    return apply_decisions(apply_policy(ledger, seated, round), decisions, seated, round, waived)


def settled(ledger, reviews, checks=None, *, round=1):
    """Round N reviews the text whose digest is `vN`."""
    return settle_round(
        ledger, reviews, checks or {}, policy=TriagePolicy(), text_digest=f"v{round}", round=round
    )


def raised(*findings, by=PLAN):
    return settled({}, [(by, findings or [finding()])])


def triaged(action):
    return decided(raised(), decision(action))


def withdrawn():
    return confirm_dismissals(triaged("dismiss"), rulings(False), "v1", 1)


def fixed():
    return settled(triaged("accept"), [(PLAN, [])], rulings(False), round=2)


def with_status(ledger, status):
    return {key: entry.moved(status, round=1, by="test", reason="Set.") for key, entry in ledger.items()}


def only(ledger):
    (entry,) = ledger.values()
    return entry


def planned(text, *pairs, quote="", claim="", max_growth=0.5, **options):
    edits = [Edit(objection_ids=[ID], find=find, replace=replace) for find, replace in pairs]
    options = {"submitted": text, "complaints": [ObjectionText(quote, claim)], **options}
    return plan_edits(text, edits, max_growth=max_growth, **options)


def revised(saved, *pairs, masked=None, **options):
    """Raises if any edit is refused."""
    artifact = Artifact.of(saved, masked)
    plan = planned(artifact.text, *pairs, **options)
    if plan.refused:
        raise EditError(". ".join(refusal.reason for refusal in plan.refused))
    return artifact.edited([edit.splice for edit in plan.edits]).restored()
