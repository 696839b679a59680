"""A pass that inherited a blocker has a receipt of its own kind, and closes nothing."""

import json

import pytest

from consensus.signoff import receipt_store
from tests.support import replies
from tests.support.project import DEFECT, RUNBOOK
from tests.support.repository import Repository

ALLOW = "--allow-inherited"
OLD = replies.finding(DEFECT)


@pytest.fixture
def git(project):
    made = Repository(project.root)
    made.commit()
    return made


@pytest.fixture
def inherits(project, git):
    def inherits():
        project.script.on("review", replies.review(OLD), model="plan")
        project.script.on("check", replies.check(holds=True))
        assert project.review(since="HEAD", record=True, fresh=True).inherited

    return inherits


def receipts(gate):
    return [json.loads(content) for content in gate.files("pass-*").values()]


def test_the_receipt_names_the_base_and_needs_the_flag(gate, git, inherits):
    inherits()
    (receipt,) = receipts(gate)
    assert (receipt["base"], receipt["inherited"]) == (git.git("rev-parse", "HEAD"), [replies.id_of(OLD)])
    assert (gate.why(), gate.why(ALLOW)) == ("inherited", None)
    files = gate.files()
    inherits()
    assert gate.files() == files


def test_a_pass_that_inherited_nothing_needs_no_flag(gate, git):
    gate.passes(since="HEAD")
    (receipt,) = receipts(gate)
    assert (receipt["format"], receipt["base"], gate.why()) == (1, git.git("rev-parse", "HEAD"), None)


def test_an_earlier_release_refuses_it(gate, inherits, monkeypatch):
    inherits()
    monkeypatch.setitem(receipt_store._NEWEST, "pass", 2)
    assert gate.why(ALLOW) == "damaged"


@pytest.mark.parametrize("text", [RUNBOOK, f"{RUNBOOK}\nMore.\n"], ids=["same", "edited"])
def test_the_blocker_stands_in_another_clone(gate, project, inherits, text):
    inherits()
    gate.another_machine()
    assert gate.why(ALLOW) is None
    project.write("runbook.md", text)
    assert gate.lucky(revise=False).unresolved == [replies.id_of(OLD)]


def test_it_revokes_an_earlier_plain_pass_and_lifts_no_revocation(gate, inherits):
    gate.passes()
    inherits()
    gate.another_machine()
    assert (gate.why(), gate.why(ALLOW)) == ("inherited", None)
    assert all(receipt["after"] == [] for receipt in receipts(gate))


def test_a_plain_review_revokes_it_only_for_another_blocker(gate, project, inherits):
    inherits()
    gate.fails()
    assert gate.why(ALLOW) is None
    project.script.on("review", replies.review(replies.finding("Stop the order workers.")), model="plan")
    project.review(fresh=True, revise=False)
    gate.another_machine()
    assert gate.why(ALLOW) == "revoked"


def test_a_later_ruling_that_the_change_is_to_blame_revokes_it(gate, project, inherits):
    for _ in range(2):
        inherits()
        assert gate.why(ALLOW) is None
        project.script.on("check", replies.check(holds=False))
        assert not project.review(since="HEAD", fresh=True, revise=False).passed
        assert gate.why(ALLOW) == "revoked"


def test_it_can_be_approved_only_with_the_flag(gate, project, inherits):
    inherits()
    assert [project.run("approve", "runbook.md", "--by=Lead", *flag).exit_code for flag in ([], [ALLOW])] == [
        1,
        0,
    ]
    assert gate.why(ALLOW, "--require-approval") is None
