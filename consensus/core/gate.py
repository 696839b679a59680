"""Votes into a verdict, and a verdict into an exit code."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from consensus.core.ledger import Ledger
from consensus.core.objection import Gate, Vote
from consensus.core.panel import Seat

Verdict = Literal["PASS", "FAIL"]

PASSED, FAILED, REFUSED, INCOMPLETE, NOT_IN_FILE = range(5)
WORST_FIRST = (REFUSED, FAILED, INCOMPLETE, NOT_IN_FILE, PASSED)


class Judgement(NamedTuple):
    verdict: Verdict
    incomplete: bool
    disagreement: bool


def vote(seat: Seat, ledger: Ledger, text_digest: str, *, has_result: bool) -> Vote:
    if seat.gate == "off":
        return "OFF"
    own = [entry for entry in ledger.values() if entry.holder == seat.name]
    # No check is spent on an advisory blocker, so it counts for the text on which it was raised.
    advisory = (e.blocker and not e.required and e.judged_on == text_digest for e in own)
    if any(entry.stands for entry in own) or any(advisory):
        return "FAIL"
    # An edit can undo a fix, so what was closed on another text needs its check on this one.
    unchecked = any(entry.awaits_check(text_digest) or entry.unexamined for entry in own)
    return "PASS" if has_result and not unchecked else "NO_RESULT"


def judge(votes: Sequence[tuple[Gate, Vote]], *, disputed: bool = False) -> Judgement:
    required = {vote for gate, vote in votes if gate == "required"}
    if not required:
        raise ValueError("a panel needs a required seat")
    everyone = {vote for gate, vote in votes if gate != "off"}
    passed = required == {"PASS"}
    return Judgement(
        verdict="PASS" if passed else "FAIL",
        incomplete=not passed and "FAIL" not in required,
        disagreement=disputed or {"PASS", "FAIL"} <= everyone,
    )


def exit_code(judgement: Judgement, *, in_file: bool) -> int:
    if judgement.verdict == "PASS":
        return PASSED if in_file else NOT_IN_FILE
    return INCOMPLETE if judgement.incomplete else FAILED


def worst_exit_code(codes: Iterable[int]) -> int:
    return min(codes, key=WORST_FIRST.index)
