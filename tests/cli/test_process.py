"""What only a real process shows: its imports, its streams and its exit."""

import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
WITH_A_SET_RESULT = """
import consensus
from consensus.__main__ import main
from tests.reports import samples

result = samples.result(exit_code=4, warnings=["caf\\xe9 \\ub2f4\\ub2f9"], **samples.REVISED)
consensus.review = lambda *args, **options: result
main()
"""


def python(*args, stdout=subprocess.PIPE, **env):
    command = [sys.executable, *args]
    return subprocess.run(
        command, cwd=CHECKOUT, env=os.environ | env, stdout=stdout, stderr=subprocess.PIPE, timeout=120
    )


def report(format, **options):
    return python("-c", WITH_A_SET_RESULT, "review", "runbook.md", "--format", format, **options)


def test_help_imports_nothing_heavy():
    run = python("-X", "importtime", "-m", "consensus", "review", "--help")
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.decode().splitlines()}
    assert run.returncode == 0 and b"--max-rounds" in run.stdout and "typer" in imported
    assert not imported & {"pydantic", "structlog", "litellm", "langgraph", "rich"}


def test_version():
    run = python("-m", "consensus", "--version")
    assert (run.returncode, run.stdout.decode()) == (0, f"consensus {version('consensus-review')}\n")


@pytest.mark.parametrize(("format", "shown"), [("text", b"caf\xe9"), ("markdown", "café 담당".encode())])
def test_a_cp1252_console_gets_the_report(format, shown):
    run = report(format, PYTHONIOENCODING="cp1252")
    assert (run.returncode, run.stderr) == (4, b"")
    assert shown in run.stdout


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_reader_that_left_does_not_change_the_exit_code(format):
    reading, writing = os.pipe()
    os.close(reading)
    run = report(format, stdout=writing)
    os.close(writing)
    assert (run.returncode, run.stderr) == (4, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_report_that_was_lost_is_no_verdict():
    with Path("/dev/full").open("wb") as full:
        run = report("json", stdout=full)
    assert run.returncode == 2 and len(run.stderr.splitlines()) == 1
    assert b"output could not be written: No space left" in run.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_a_full_disk_is_not_blamed_on_the_installation(flag):
    with Path("/dev/full").open("wb") as full:
        run = subprocess.run([sys.executable, "-m", "consensus", flag], stdout=full, stderr=subprocess.PIPE)
    assert run.returncode == 2
    assert run.stderr == b"Error: The output could not be written: No space left on device.\n"
