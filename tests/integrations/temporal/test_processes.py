"""Real worker processes, through LiteLLM to the scripted server."""

import asyncio
import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack

from tests.integrations.temporal.cluster import wait_until
from tests.support import replies
from tests.support.project import RUNBOOK

DOCUMENTS = 4


def test_a_killed_worker_costs_only_its_calls_in_flight(cluster, script, server, tmp_path, monkeypatch):
    """Each worker takes two documents. Two seats answer, and the third's calls hang until the kill."""
    killed = threading.Event()

    def held(call):
        killed.wait(120)
        return replies.review()

    def start(name):
        home = tmp_path / name
        home.mkdir()
        own = {"HOME": str(home), "CONSENSUS_HOME": str(home), "OPENAI_API_KEY": f"key-of-the-{name}"}
        command = [sys.executable, "-m", "consensus", "worker", *cluster.flags, "--jobs", "2"]
        process = subprocess.Popen(command, cwd=home, env=os.environ | server.environment() | own)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    def by_victim(calls):
        return [call for call in calls if "victim" in call.headers["authorization"]]

    script.on("review", held, model="plan")
    monkeypatch.delenv("OPENAI_API_KEY")
    names = [f"specs/{number}.md" for number in range(DOCUMENTS)]
    for name in names:
        cluster.project.write(name, f"{RUNBOOK}\nThis is {name}.\n")
    with ExitStack() as stack:
        stack.callback(killed.set)
        # The victim starts alone, so that it surely holds documents, answers and calls in flight.
        victim = start("victim")
        client = subprocess.Popen(
            [sys.executable, "-m", "consensus", "review", "specs", *cluster.flags, "--format", "json"],
            stdout=subprocess.PIPE,
        )
        stack.enter_context(client)
        stack.callback(client.kill)
        wait_until(lambda: len(script.calls) == 6)
        survivor = start("survivor")
        wait_until(lambda: len(script.calls) == 3 * DOCUMENTS)
        wait_until(lambda: asyncio.run(answered(cluster)) == 2 * DOCUMENTS)
        in_flight = [call.text for call in by_victim(script.asked(model="plan"))]
        victim.kill()
        killed.set()
        results = [json.loads(line) for line in client.communicate(timeout=120)[0].splitlines()]
        survivor.terminate()
        assert survivor.wait(40) == 0
    assert client.returncode == 0
    assert sorted((r["path"], r["verdict"]) for r in results) == [(name, "PASS") for name in names]
    assert all((r["usage"]["calls"], r["usage"]["cached_calls"]) == (3, 0) for r in results)
    assert len(in_flight) >= 2
    assert sorted(call.text for call in script.calls[3 * DOCUMENTS :]) == sorted(in_flight)


async def answered(cluster):
    client = await cluster.server.connect()
    query = f"TaskQueue = '{cluster.server.queue}' AND ExecutionStatus = 'Completed'"
    return (await client.count_workflows(query)).count
