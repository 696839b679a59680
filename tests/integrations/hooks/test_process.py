import json
import subprocess
import sys

import pytest


def run(*args, stdin=b"{}", python=("-m", "consensus")):
    done = subprocess.run([sys.executable, *python, "hook", *args], input=stdin, capture_output=True)
    assert done.returncode == 0
    return done


@pytest.mark.parametrize(
    ("args", "stdin"),
    [
        (["stop", "--nonsense"], b"{}"),
        (["start", "--config"], b"{}"),
        (["stop", "--deadline", "0"], b"{}"),
        (["stop"], b""),
        (["stop"], b"\xff\xfe\xfd"),
        (["stop"], b"[" * 10_000),
        (["plan"], b'{"tool_input": 3}'),
    ],
    ids=range(7),
)
def test_bad_usage_and_input_only_warn(agent, args, stdin):
    assert list(json.loads(run(*args, stdin=stdin).stdout)) == ["systemMessage"]


@pytest.mark.parametrize("started", [True, False])
def test_a_turn_that_changed_nothing_imports_nothing_heavy(agent, started):
    if started:
        agent.harm()
        agent.hook("start")
    done = run("stop", stdin=b'{"session_id": "one"}', python=("-X", "importtime", "-m", "consensus"))
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.stdout == b"" and "consensus.files.git" in imported
    assert not imported & {"typer", "pydantic", "rich", "litellm", "langgraph", "asyncio"}


@pytest.mark.parametrize(
    ("body", "said"),
    [("sys.exit(2)", "SystemExit"), ("1 / 0", "ZeroDivision"), ("time.sleep(60)", "out of time")],
)
def test_noise_crashes_and_hangs_still_give_one_object(project, body, said):
    program = (
        "import os, sys, time; from consensus.integrations.hooks import process; process.MARGIN = 0; "
        f"process.handlers.stop = lambda *_: (print('noise'), os.write(1, b'noise'), {body}); "
        "from consensus.__main__ import main; main()"
    )
    assert said in json.loads(run("stop", "--deadline=1", python=("-c", program)).stdout)["systemMessage"]


def test_help_is_still_help(project):
    assert b"--deadline" in run("stop", "--help").stdout
