"""Seeded runs with random faults. docs/measurements.md gives the method."""

import json
import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from consensus.core.result import StopReason
from tests.simulation import asking
from tests.simulation.scenario import RUNS, Scenario

ENOUGH_TO_REACH_ALL = 500
OUTCOMES = {
    *(f"stop: {reason}" for reason in get_args(StopReason)),
    *(f"exit {code}" for code in (0, 1, 3, 4)),
    *(f"status: {status}" for status in ("fixed", "withdrawn", "disputed", "deferred")),
    *("killed", "raised", "written", "edited during the run", "PASS after a blocker", "fault: lossy repair"),
}


async def play(seed, monkeypatch, parent, tally):
    with TemporaryDirectory(dir=parent) as folder, monkeypatch.context() as patch:
        scenario = Scenario(seed, Path(folder), tally)
        patch.setenv("CONSENSUS_HOME", str(Path(folder, "home")))
        patch.setenv("OPENAI_API_KEY", "simulated-key")
        patch.setattr("consensus.llm.caller.Caller.ask", asking.ask)
        patch.setattr("consensus.llm.router.open_backend", lambda settings: scenario.models)
        # The panel is written as JSON, and parsing it as YAML would take a third of the time.
        patch.setattr("consensus.config.load._parse", lambda path: json.loads(path.read_text()))
        try:
            await scenario.play()
        except Exception as error:
            error.add_note(f"Replay with: --simulation-seed={seed} --simulation-runs={RUNS}")
            raise


async def test_random_faults_break_no_promise(pytestconfig, monkeypatch, tmp_path, capsys):
    runs, first = pytestconfig.getoption("simulation_runs"), pytestconfig.getoption("simulation_seed")
    tally = Counter()
    # On a disk, most of the time goes in waiting for fsync.
    parent = "/dev/shm" if os.access("/dev/shm", os.W_OK) else tmp_path
    for seed in range(first, first + -(-runs // RUNS)):
        await play(seed, monkeypatch, parent, tally)
    if runs != ENOUGH_TO_REACH_ALL or pytestconfig.get_verbosity() > 0:
        with capsys.disabled():
            print("", *(f"{count:>9,}  {name}" for name, count in sorted(tally.items())), sep="\n")
    if runs >= ENOUGH_TO_REACH_ALL:
        assert not {outcome for outcome in OUTCOMES if not tally[outcome]}
