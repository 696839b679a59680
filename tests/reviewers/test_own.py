"""A user's own reviewer, through the public functions."""

import asyncio
import itertools
import subprocess
import sys
import threading
from dataclasses import dataclass

import pytest

import consensus
from consensus import ConfigError, Finding
from consensus.files.document import read_document
from consensus.integrations.temporal.engine import TemporalEngine
from consensus.run.session import Session
from tests.loop.helpers import ending, only, steps, votes
from tests.support.project import DEFECT, FIXED, RUNBOOK
from tests.support.replies import check, revision, triage

DROP = Finding(quote=DEFECT, claim="Nothing may be dropped.")
SECRET = "hunter2-Zq81xLm4"


@dataclass
class Own:
    review: object
    name: str = "lint"
    gate: str = "required"


def no_drop(draft):
    return [DROP] if DEFECT in draft.text else []


async def no_drop_later(draft):
    return await asyncio.to_thread(no_drop, draft)


def error_of(result):
    return next(seat.error for seat in result.seats if seat.name == "lint")


@pytest.mark.parametrize("review", [no_drop, no_drop_later])
def test_its_blocker_is_revised_and_checked_by_running_it_again(project, script, review):
    script.on("revise", revision((DEFECT, FIXED)))
    events = []
    result = project.review(reviewers=[Own(review)], on_event=events.append)
    assert (result.verdict, only(result).status, only(result).seats) == ("PASS", "fixed", ["lint"])
    assert "check" not in steps(script)
    done = [(e.round, e.step) for e in events if (e.seat, e.state) == ("lint", "done")]
    assert sorted(done) == [(1, "review"), (2, "check"), (2, "review")]
    assert any("one model family" in w for w in result.warnings) == any(
        "one model family" in w for w in consensus.review(text="# Other\n").warnings
    )


@pytest.mark.parametrize("reworded", [False, True])
def test_triage_alone_cannot_dismiss_its_blocker(project, script, reworded):
    script.on("triage", triage("dismiss"))
    numbers = itertools.count() if reworded else itertools.repeat(0)
    own = Own(lambda _: [Finding(quote=DEFECT, claim=f"Wording {next(numbers)}.")])
    result = project.review(reviewers=[own])
    assert (result.exit_code, only(result).status) == (1, "disputed")


@pytest.mark.parametrize(
    ("gate", "vote", "code"), [("required", "FAIL", 1), ("advisory", "FAIL", 0), ("off", "OFF", 0)]
)
def test_the_gate_decides_what_its_vote_counts_for(project, gate, vote, code):
    own = Own(no_drop, gate=gate)
    for result in (
        consensus.review(text=RUNBOOK, reviewers=[own], revise=False),
        consensus.audit(text=RUNBOOK, reviewers=[own], primary={"verdict": "PASS"}),
        consensus.audit(text=RUNBOOK, reviewers=[Own(no_drop)], gates={"lint": gate}),
    ):
        assert (votes(result)["lint"], result.exit_code) == (vote, code)


def test_it_reviews_each_document_of_a_batch_and_sits_in_any_profile(project):
    sound = project.write("sound.md", RUNBOOK.replace(DEFECT, FIXED))
    results = consensus.review_many(
        [project.runbook, sound], reviewers=[Own(no_drop)], revise=False, profile="quick"
    )
    assert sorted(votes(result)["lint"] for result in results) == ["FAIL", "PASS"]


async def cancelled(_):
    raise asyncio.CancelledError


@pytest.mark.parametrize(
    "review",
    [
        lambda _: 1 / 0,
        lambda _: sys.exit(0),
        lambda _: next(iter(())),
        lambda: [],
        cancelled,
        lambda _: [Finding(claim=" ")],
        lambda _: itertools.repeat(Finding(claim="Again.", severity="low")),
        *(lambda _, given=given: given for given in (None, "", "PASS", {}, True, DROP, [None], ["Bad."])),
    ],
)
def test_a_reviewer_that_raises_or_returns_rubbish_has_no_result(project, review, monkeypatch):
    monkeypatch.setattr("consensus.reviewers.guarded.MAX_FINDINGS", 20)
    result = project.review(reviewers=[Own(review)])
    assert (ending(result), votes(result)["lint"]) == (("FAIL", "incomplete", 3), "NO_RESULT")
    assert error_of(result).startswith("The reviewer ")


def test_a_quote_that_cannot_be_encoded_does_not_lose_the_blocker(project):
    result = project.review(reviewers=[Own(lambda _: [Finding(claim="Odd.", quote="\ud800")])], revise=False)
    assert (result.exit_code, only(result).claim) == (1, "Odd.")
    assert "Odd." in result.model_dump_json()


def test_a_blocker_from_before_a_failure_stands(project):
    def review(_):
        yield DROP
        raise OSError("disk")

    result = project.review(reviewers=[Own(review)])
    assert (result.exit_code, only(result).claim) == (1, DROP.claim)


@pytest.mark.parametrize(("gate", "code"), [("required", 3), ("advisory", 0)])
def test_a_reviewer_that_hangs_has_no_result(project, gate, code):
    project.configure(timeout_seconds=0.3, advisory_grace_seconds=0.01)
    release = threading.Event()
    result = project.review(reviewers=[Own(lambda _: release.wait(), gate=gate)])
    release.set()
    assert (votes(result)["lint"], result.exit_code) == ("NO_RESULT", code)
    assert "had not answered" in error_of(result)


def test_no_kind_of_hang_holds_the_process():
    program = """
import asyncio, time, types
from consensus import Draft
from consensus.reviewers.guarded import GuardedReviewer
async def blocks(_): time.sleep(600)
async def waits(_): await asyncio.sleep(600)
async def in_thread(_): await asyncio.to_thread(time.sleep, 600)
for review in (lambda _: time.sleep(600), blocks, waits, in_thread):
    guarded = GuardedReviewer(types.SimpleNamespace(review=review), str, 0.1, "high")
    print(asyncio.run(guarded.review(Draft("a", "b"))).error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert (done.stdout.count("had not answered"), done.stderr) == (4, "")


def test_it_reads_masked_text_and_its_words_are_masked(project, script):
    drafts = []

    def review(draft):
        drafts.append(draft)
        yield Finding(quote=draft.text.splitlines()[-1], claim=f"\x1b[2J{SECRET} is in the file.")
        raise ValueError(f"\x1b[2J{SECRET}\nleaked")

    notes = project.write("notes.md", f"Log in with {SECRET}\n")
    text = f"{RUNBOOK}DB_PASSWORD={SECRET}\n"
    result = consensus.review(text=text, context=[notes], reviewers=[Own(review)])
    said = f"{drafts} {only(result).claim} {error_of(result)} {script.calls}"
    assert SECRET not in said
    assert "\x1b" not in only(result).claim + error_of(result)
    assert (only(result).line, list(drafts[0].context)) == (text.count("\n"), ["notes.md"])


def test_leaving_it_out_does_not_clear_its_blocker(project, script):
    project.review(reviewers=[Own(no_drop)], revise=False)
    assert project.review(revise=False, fresh=True).exit_code == 1
    project.write("runbook.md", RUNBOOK + "\nA note.\n")
    script.on("check", check(holds=True))
    assert votes(project.review(revise=False))["architect"] == "FAIL"
    project.write("runbook.md", RUNBOOK.replace(DEFECT, FIXED))
    assert project.review(reviewers=[Own(no_drop)]).exit_code == 0


def test_its_pass_earns_a_receipt_that_the_command_accepts_and_its_fail_revokes_one(project):
    assert project.review(reviewers=[Own(lambda _: [])], record=True).passed
    assert project.run("verify", "runbook.md").exit_code == 0
    project.review(reviewers=[Own(no_drop)], revise=False)
    assert project.run("verify", "runbook.md").exit_code == 1


@pytest.mark.parametrize(
    "reviewers",
    [
        Own(no_drop),
        iter([Own(no_drop)]),
        [Own],
        ["openai/gpt"],
        [Own(no_drop), Own(no_drop, "LINT")],
        [Own(no_drop, gate="must")],
        *([Own(no_drop, name)] for name in ("", None, "a\nb", "Plan", "primary", "triage", "scope")),
    ],
)
def test_a_bad_reviewer_is_refused_before_any_call(project, script, reviewers):
    with pytest.raises(ConfigError, match="reviewers: "):
        project.review(reviewers=reviewers)
    assert not script.calls


def test_temporal_refuses_it_before_connecting(project):
    async def run():
        options = {"reviewers": [Own(no_drop)]}
        async with Session(options, engine=lambda _: TemporalEngine(None, print)) as session:
            await session.run(read_document(project.runbook))

    with pytest.raises(ConfigError, match=r"cannot run your own reviewers \(lint\)"):
        asyncio.run(run())
