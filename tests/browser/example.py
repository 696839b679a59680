"""A real run of the loop on examples/runbook.md. The replies are scripted, and a model wrote them."""

import tempfile
from pathlib import Path

import pytest

from tests.support import replies
from tests.support.fake import FakeBackend
from tests.support.isolation import isolate
from tests.support.project import Project
from tests.support.script import Script
from tests.support.server import KEY

ROOT = Path(__file__).parents[2]
_OPEN = "to `0.0.0.0/0` with `trust` authentication"
_LIVE = "Dump the database while checkout is still taking orders"
_DROP = "Free the old server: `dropdb -h db-old orders`, then delete `/backup/orders.dump`."
_STOP = "Stop the checkout service."
_RATE = "ran at 5 GB a minute"
# The seat, the quote, the severity, the claim and the consequence.
_FINDINGS = [
    ("security", _OPEN, "critical", "Anyone can log in with no password.", "Every order is exposed."),
    ("architect", _LIVE, "high", "Orders taken during the dump are never copied.", "They are lost."),
    ("plan", _DROP, "critical", "The rollback needs what this step deletes.", "There is no way back."),
    ("plan", _RATE, "high", "600 GB takes two hours, and the window is one.", "Checkout stays down."),
    (
        "plan",
        "Watch the checkout error rate",
        "medium",
        "No threshold is given.",
        "Nobody knows when to act.",
    ),
]
_EDITS = {
    _OPEN: [(_OPEN, "to the VPN only, with `scram-sha-256` authentication")],
    _LIVE: [(_STOP, "Compare the row counts."), (_LIVE, "Stop checkout, then dump the database")],
    _DROP: [(_DROP, "Keep `db-old` and the dump for a week.")],
}


def reviewed():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        script = _script()
        backend = FakeBackend(script)
        isolate(patch, Path(folder, "home"))
        patch.chdir(folder)
        patch.setenv("OPENAI_API_KEY", KEY)
        # Never called. With an endpoint of their own, the made-up model names draw no warning.
        patch.setenv("OPENAI_API_BASE", "http://127.0.0.1/v1")
        patch.setattr("consensus.llm.backends.router.open_backend", lambda settings: backend)
        project = Project(Path(folder), script, backend)
        project.write("runbook.md", (ROOT / "examples/runbook.md").read_bytes())
        project.runbook = "runbook.md"
        return project.review()


def _script():
    found = [
        (seat, replies.finding(quote, claim, severity, seat, consequence=consequence))
        for seat, quote, severity, claim, consequence in _FINDINGS
    ]
    ids = {finding["quote"]: replies.id_of(finding) for _, finding in found}

    def review(call):
        return replies.review(*(f for seat, f in found if seat == call.model and f["quote"] in call.text))

    def check(call):
        return {"rulings": [replies.ruling(id, holds=id == ids[_RATE]) for id in call.ids]}

    def revise(call):
        edits = [
            {"objection_ids": [ids[quote]], "find": find, "replace": replace}
            for quote, pairs in _EDITS.items()
            for find, replace in pairs
            if ids[quote] in call.ids
        ]
        question = {"id": ids[_RATE], "question": "Can the window be three hours long?"}
        return {"edits": edits, "needs_author": [question]}

    return Script().on("review", review).on("check", check).on("revise", revise)
