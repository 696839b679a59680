"""Results to render, built by hand from the core's models."""

from consensus.core import summary
from consensus.core.diff import unified_diff
from consensus.core.ledger import Change
from consensus.core.result import Objection, Result, SeatResult, Texts, Usage

BEFORE = "# Migration\n\n1. Drop the orders table.\n2. Restore it.\n"
AFTER = "# Migration\n\n0. Take a backup.\n1. Drop the orders table.\n2. Restore it.\n"
REVISED = {
    "final_sha256": "b",
    "final_path": "/home/a user/my-project/.consensus/runs/20260101-120000-1a2b3c4d/the  final-runbook.md",
    "diff": unified_diff(BEFORE, AFTER, "runbook.md"),
    "rounds": 2,
}


def seat(name="plan", **fields):
    model = f"openai/{name}"
    usual = {"model": model, "served_model": model, "gate": "required", "vote": "PASS", "error": None}
    return SeatResult(name=name, role="plan", **usual | fields)


def change(by, status, reason, round=1, seat="plan"):
    return Change(round=round, seat=seat, status=status, by=by, reason=reason)


RAISED = change("review", "open", "Raised as high.")


def objection(number=1, **fields):
    usual = {
        "id": f"OBJ-{number:08x}",
        "seats": ["plan"],
        "severity": "high",
        "category": "plan",
        "quote": "Drop the orders table.",
        "line": 3,
        "line_in_revision": False,
        "final_line": 3,
        "claim": "No backup is taken first.",
        "consequence": "Every order is lost.",
        "status": "accepted",
        "blocker": True,
        "required": True,
        "duplicate_of": None,
        "question": None,
        "history": [RAISED, change("triage", "accepted", "The step cannot be undone.")],
    }
    return Objection(**usual | fields)


def minor(number, status="deferred", reason="Not a blocker: reported as residual risk.", **fields):
    history = [RAISED, change("policy", status, reason)]
    return objection(number, severity="medium", blocker=False, status=status, history=history, **fields)


def result(*objections, **fields):
    standing = summary.unresolved(objections)
    panel = [seat("architect"), seat("security"), seat(vote="FAIL" if standing else "PASS")]
    usual = {
        "path": "runbook.md",
        "verdict": "FAIL" if standing else "PASS",
        "exit_code": 1 if standing else 0,
        "stop_reason": "review_only" if standing else "converged",
        "rounds": 1,
        "submitted_sha256": "a",
        "final_sha256": "a",
        "disagreement_flag": False,
        "seats": panel,
        "objections": list(objections),
        "unresolved": standing,
        "residual_risk": summary.residual_risk(objections, fields.get("seats", panel)),
        "disclosures": [],
        "warnings": [],
        "usage": Usage(calls=3, input_tokens=4200, output_tokens=310, cost_usd=0.0213),
        "run_id": "run",
        "started_at": "2026-01-01T12:00:00Z",
        "diff": "",
        "round_log": [],
        "texts": Texts(submitted=BEFORE, final=BEFORE),
    }
    return Result(**usual | fields)


def everywhere(words):
    """A result with `words` in each place that a user, a document or a model can fill."""
    history = [RAISED, change("triage", "accepted", words), change(words, "accepted", words, seat=words)]
    said = {"claim": words, "quote": f"q{words}", "consequence": f"c{words}", "seats": [words]}
    return result(
        objection(1, question=f"{words}?", history=history, **said),
        objection(2, duplicate_of="OBJ-00000001", **said),
        minor(3, line=1, **said),
        minor(4, "dismissed", words, line=2, **said),
        path=words,
        seats=[
            seat(words, vote="FAIL", served_model=f"s{words}", error=f"e{words}"),
            seat(words, gate="advisory", vote="NO_RESULT", error=words),
        ],
        disclosures=[words],
        warnings=[words],
        **REVISED
        | {"final_path": f"f{words}", "diff": unified_diff(f"{words}\n", f"{words}\n{words}", words)},
    )
