"""Seeded runs with random faults. docs/explanation/measurements.md gives the method."""

import gc
import os
import re
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import pytest

from consensus.core.result import StopReason
from consensus.signoff.waiver_store import update_waivers
from tests.simulation import asking
from tests.simulation.evidence.scenario import ChangingEvidence
from tests.simulation.models import BACKEND
from tests.simulation.scenario import Scenario
from tests.simulation.shortcuts import shortcuts
from tests.simulation.team import Team

ENOUGH_TO_REACH_ALL = 60
"""Seeds."""
USUAL_EVIDENCE_SEEDS = 20
SEEDS_BETWEEN_REPORTS = 100
RARE_SEEDS = {
    "only a superseded attempt reached the text that fails": 4487,
    "another clone grouped it with a waived blocker": 5013,
    "the text failed on a killed run's blocker": 9586,
    "raised while waived, beside a run that did not see it": 9905,
    "a check upheld it, but the seat's review failed": 8947,
    "only a check found that the text fails": 3076,
    "the text fails on pulled blockers alone": 3269,
    "another clone withdrew the blocker": 3503,
    "raised again while it was waived": 4895,
    "a failing text passes, and another had a closed blocker": 5391,
    "a pulled blocker of a revised text is raised again after its fix": 6761,
}
OUTCOMES = {
    *(f"stop: {reason}" for reason in get_args(StopReason)),
    *(f"exit {code}" for code in (0, 1, 3, 4)),
    *(f"status: {status}" for status in ("fixed", "withdrawn", "disputed", "deferred")),
    *("killed", "raised", "written", "edited during the run", "PASS after a blocker", "fault: lossy repair"),
    *(
        "status: waived",
        "audit: FAIL",
        "audit: PASS",
        "overlapping runs",
        "revoked",
        "verified",
        "pulled a FAIL",
    ),
    *("between runs: waive", "between runs: unwaive"),
}
EVIDENCE_OUTCOMES = {
    *(f"exit {code}" for code in (0, 1, 3)),
    *(f"status: {status}" for status in ("fixed", "withdrawn", "disputed")),
    *("fault: endless look-ups", "fault: provisional blocker", "fault: failed after a look-up"),
    *("killed", "PASS after a blocker", "code changed during the run", "unrelated change, no call"),
    *("verdict turned by evidence: PASS", "verdict turned by evidence: FAIL", "blocker without its evidence"),
}


# Each takes one safeguard out of the product, and names what the oracle must then say.
BREAKS = {
    "blockers are forgotten": (
        "store.blockers.BlockerStore.recall",
        lambda self, digest: [],
        "objections were lost",
    ),
    "a FAIL revokes nothing": (
        "signoff.record_verdict.write_revocations",
        lambda result, *_, **__: result,
        "verified after|were lost",
    ),
    "a clone inherits nothing": (
        "signoff.receipt_store.ReceiptStores.committed_blockers",
        lambda *_: [],
        "objections were lost",
    ),
    "nothing is salvaged": ("llm.caller.blockers_in", lambda *_: [], "objections were lost"),
    "a waiver is ignored": (
        "signoff.waiver_store.ProjectWaivers.of",
        lambda *_: [],
        "a waived blocker stands",
    ),
    "a waiver is not removed": (
        "signoff.waive.update_waivers",
        lambda changes, root: update_waivers({key: new for key, new in changes.items() if new}, root),
        "blockers stand|verified without",
    ),
    "an overlapping FAIL is ignored": (
        "run.memory.BlockerMemory._missed_a_blocker",
        lambda *_: False,
        "were lost|blockers stand",
    ),
}
# These also name a seed that shows it soon, to spare the search.
EVIDENCE_BREAKS = {
    "a fix outlives its look-ups": (
        "run.memory.expire_if_answers_changed",
        lambda entry, *_: entry,
        "no check on the present evidence",
        3,
    ),
    "a blocker outlives its look-ups": (
        "run.memory.expire_if_answers_changed",
        lambda entry, *_: entry,
        "stand on evidence that has changed",
        0,
    ),
    "a ruling outlives its context": (
        "run.memory.expire_if_evidence_changed",
        lambda entry, *_: entry,
        "no check on the present evidence|stand on evidence that has changed",
        11,
    ),
    "a blocker is cleared without its files": (
        "core.settle.with_evidence",
        lambda entry, *_: entry,
        "no check on the present evidence",
        1,
    ),
    "every ruling lapses": (
        "run.memory.expire_if_answers_changed",
        lambda entry, *_: entry.model_copy(update={"judged_on": ""}),
        "an unrelated change cost a call",
        11,
    ),
    "a provisional blocker is dropped": (
        "loop.lookups.at_least",
        lambda *_: False,
        "objections were lost",
        2,
    ),
    "asking counts as an answer": ("loop.lookups.lookups_of", lambda _: [], "PASS without a review", 0),
}


@pytest.fixture
def parent(tmp_path):
    """Where the scenarios play."""
    gc.freeze()
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    # On a disk, most of the time goes in waiting for fsync.
    yield os.path.realpath("/dev/shm" if os.access("/dev/shm", os.W_OK) else tmp_path)
    gc.set_threshold(*usual)
    gc.unfreeze()


def people(seed, *setting):
    return (Team if seed % 2 else Scenario)(seed, *setting)


async def play(family, seed, monkeypatch, parent, tally):
    with TemporaryDirectory(dir=parent) as folder, monkeypatch.context() as patch, shortcuts(patch):
        scenario = family(seed, Path(folder), tally, patch)
        patch.setenv("OPENAI_API_KEY", "simulated-key")
        patch.setattr("consensus.llm.caller.ModelCaller.ask", asking.ask)
        patch.setattr("consensus.llm.backends.router.open_backend", lambda settings: BACKEND.get())
        try:
            await scenario.play()
        except Exception as error:
            error.add_note(f"Replay with: --simulation-seeds={seed}:{seed + 1}")
            raise
        tally.update({f"fault: {name}": n for name, n in scenario.models.faults.items() if name})


async def test_random_faults_break_no_promise(pytestconfig, monkeypatch, parent, capsys):
    await simulate(people, ENOUGH_TO_REACH_ALL, OUTCOMES, pytestconfig, monkeypatch, parent, capsys)


@pytest.mark.parametrize("seed", RARE_SEEDS.values(), ids=RARE_SEEDS)
async def test_a_rare_case_breaks_no_promise(seed, monkeypatch, parent):
    await play(people, seed, monkeypatch, parent, Counter())


async def test_changing_evidence_breaks_no_promise(pytestconfig, monkeypatch, parent, capsys):
    await simulate(
        ChangingEvidence, USUAL_EVIDENCE_SEEDS, EVIDENCE_OUTCOMES, pytestconfig, monkeypatch, parent, capsys
    )


async def simulate(family, usual, outcomes, pytestconfig, monkeypatch, parent, capsys):
    chosen = pytestconfig.getoption("simulation_seeds")
    seeds, tally, failed = chosen or range(usual), Counter(), []
    first_error, started = None, time.process_time()

    def say(*lines):
        with capsys.disabled():
            print("", *lines, sep="\n", end="", flush=True)

    def totals(last):
        runs, seconds = tally["runs"], time.process_time() - started
        return f"seeds {seeds.start}:{last + 1}, {runs} runs, {seconds:.0f} s of CPU, failed: {failed}"

    for count, seed in enumerate(seeds, 1):
        try:
            await play(family, seed, monkeypatch, parent, tally)
        except Exception as error:
            failed.append(seed)
            first_error = first_error or error
            say(f"seed {seed} failed: {error!r}")
        if count % SEEDS_BETWEEN_REPORTS == 0 and count < len(seeds):
            say(totals(seed))
    if failed or chosen or pytestconfig.get_verbosity() > 0:
        say(*(f"{count:>9,}  {name}" for name, count in sorted(tally.items())), totals(seeds[-1]), "")
    if first_error:
        raise first_error
    if not chosen or len(seeds) >= ENOUGH_TO_REACH_ALL:
        assert not {outcome for outcome in outcomes if not tally[outcome]}


@pytest.mark.parametrize(("target", "broken", "complaint"), BREAKS.values(), ids=BREAKS)
async def test_the_oracle_catches_a_broken_product(target, broken, complaint, monkeypatch, parent):
    monkeypatch.setattr(f"consensus.{target}", broken)
    monkeypatch.setattr("tests.simulation.team.OVERLAPS", 0.9)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(1, 400, 2):
            await play(people, seed, monkeypatch, parent, Counter())


@pytest.mark.parametrize(
    ("target", "broken", "complaint", "first"), EVIDENCE_BREAKS.values(), ids=EVIDENCE_BREAKS
)
async def test_the_oracle_catches_broken_rules_of_evidence(
    target, broken, complaint, first, monkeypatch, parent
):
    monkeypatch.setattr(f"consensus.{target}", broken)
    for seed in range(first, first + 200):
        try:
            await play(ChangingEvidence, seed, monkeypatch, parent, Counter())
        except AssertionError as error:
            if re.search(complaint, str(error)):
                return
    pytest.fail(f"The oracle never said: {complaint}")
