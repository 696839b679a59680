"""Builders of model replies. Those that need objection ids take them from the call."""

from consensus.core.objection import objection_id


def finding(quote="", claim="This step cannot be undone.", severity="high", category="plan", **fields):
    return {
        "quote": quote,
        "claim": claim,
        "consequence": "Orders are lost.",
        "category": category,
        "severity": severity,
        **fields,
    }


def id_of(found):
    return objection_id(found["quote"], found["claim"])


def review(*findings):
    return {"objections": list(findings)}


def decision(id, action="accept", rationale="Weighed by triage.", duplicate_of=None, severity=None):
    severity = severity or ("low" if action == "dismiss" else "high")
    return {
        "id": id,
        "rationale": rationale,
        "severity": severity,
        "action": action,
        "duplicate_of": duplicate_of,
    }


def triage(action="accept", **fields):
    """The same decision for every id in the request."""
    return lambda call: {"decisions": [decision(id, action, **fields) for id in call.ids]}


def grouping(*same, minor=()):
    """Accepts every id: as medium if its finding is in `minor`. The findings in `same` are one defect."""
    originals = {id_of(found): id_of(same[0]) for found in same[1:]}
    ratings = {id_of(found): "medium" for found in minor}
    return lambda call: {
        "decisions": [
            decision(id, duplicate_of=originals.get(id), severity=ratings.get(id)) for id in call.ids
        ]
    }


def ruling(id, holds, reason="Read against the text."):
    return {"id": id, "reason": reason, "holds": holds}


def check(*, holds):
    """The same ruling for every id in the request."""
    return lambda call: {"rulings": [ruling(id, holds) for id in call.ids]}


def revision(*edits, question=None):
    """Each edit is (find, replace), tied to every id in the request, as is the `question`."""
    return lambda call: {
        "edits": [{"objection_ids": call.ids, "find": find, "replace": replace} for find, replace in edits],
        "needs_author": [{"id": id, "question": question} for id in call.ids if question],
    }
