"""Real processes, which race and are killed."""

import os
import subprocess
import sys
import threading
from contextlib import ExitStack

from tests.support import replies
from tests.support.project import DEFECT, FIXED
from tests.support.server import ScriptedServer

WRITERS, HOMES, WRITES = 4, 3, 5
WRITER = """
import os, sys
from consensus.core.ledger import LedgerEntry
from consensus.store.blockers import BlockerStore
from consensus.store.journal import SqliteJournal

print(flush=True)
while home := sys.stdin.readline().strip():
    os.environ["CONSENSUS_HOME"] = home
    for number in range(int(sys.argv[2])):
        name = f"{sys.argv[1]}-{number}"
        entry = LedgerEntry(id=name, seat="plan", holder="plan", required=True, blocker=True, severity="high",
                      category="plan", quote="", claim=name, consequence="", judged_on=name)
        journal, store = SqliteJournal(), BlockerStore()
        journal.put(name, name, model="any", step="review")
        warning = store.remember("plan.md", {name: [entry]})
        assert not (journal.problem or warning), (journal.problem, warning)
        journal.close()
        store.close()
    print(flush=True)
"""


def test_processes_that_create_and_write_at_once_lose_nothing(tmp_path, journal, store):
    homes = [tmp_path / str(number) for number in range(HOMES)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        writers = [
            stack.enter_context(
                subprocess.Popen([sys.executable, "-c", WRITER, str(n), str(WRITES)], **pipes)
            )
            for n in range(WRITERS)
        ]
        for home in [*homes, ""]:
            # Each has said that it is ready before any is given the next empty folder.
            assert all(writer.stdout.readline() for writer in writers)
            for writer in writers:
                print(home, file=writer.stdin, flush=True)
    names = {f"{writer}-{number}" for writer in range(WRITERS) for number in range(WRITES)}
    for home in homes:
        journal.path, store.path = home / journal.path.name, home / store.path.name
        assert {journal.get(name) for name in names} == names
        assert {e.id for version in store.versions("plan.md") for e in store.recall(version)} == names
        journal.close()
        store.close()


def test_a_kill_repeats_no_answered_call_and_a_replay_imports_no_litellm(project, script):
    script.defect("plan", DEFECT, FIXED)
    revising, killed = threading.Event(), threading.Event()

    def revise(call):
        revising.set()
        killed.wait(180)
        return replies.revision((DEFECT, FIXED))

    script.on("revise", revise)
    command = [sys.executable, "-X", "importtime", "-m", "consensus", "review", "runbook.md"]
    # One server for every run, since its address is part of the journal's key.
    with ScriptedServer(script) as server:
        env = os.environ | server.environment()
        with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as child:
            reached = revising.wait(180)
            child.kill()
        killed.set()
        assert reached
        assert [path.name for path in (project.root / ".consensus/runs").iterdir()] == [".gitignore"]
        answered = [(call.model, call.text) for call in script.calls if call.step != "revise"]
        assert len(answered) >= 3
        script.calls.clear()

        resumed = subprocess.run([*command, "--write"], env=env, capture_output=True, text=True, timeout=180)
        assert resumed.returncode == 0, resumed.stdout
        assert script.calls[0].step == "revise"
        assert not {(call.model, call.text) for call in script.calls} & set(answered)
        assert " litellm\n" in resumed.stderr
        script.calls.clear()

        replayed = subprocess.run(command, env=env, capture_output=True, text=True, timeout=180)
        assert (replayed.returncode, script.calls) == (0, [])
        assert " litellm" not in replayed.stderr
