"""Consoles that lack characters or colours, and keys in diagnostics."""

import logging
import os
import subprocess
import sys

import pytest

import consensus
from consensus.log import logger
from tests.cli.test_process import CHECKOUT
from tests.support.project import RUNBOOK

SCRIPTED = """
from consensus.__main__ import main
from consensus.llm.backends import router
from tests.support.fake import FakeBackend
from tests.support.script import Script, failure

script = Script().on("review", failure(400, "\\uac70\\ubd80 \\u2192"))
router.open_backend = lambda settings: FakeBackend(script)
main()
"""


def piped(project, *args, **env):
    """With one key, so that the default panel has disclosures."""
    project.config.unlink(missing_ok=True)
    project.write("계획.md", RUNBOOK)
    command = [sys.executable, "-c", SCRIPTED, "review", "계획.md", *args]
    env = os.environ | {"PYTHONPATH": str(CHECKOUT), "TERM": "xterm", "NO_COLOR": ""} | env
    return subprocess.run(command, env=env, capture_output=True, timeout=120)


@pytest.mark.parametrize(("args", "code"), [(["--dry-run"], 0), (["--verbose"], 3)])
def test_a_cp1252_pipe_gets_korean_and_arrows_in_plain_text(project, args, code):
    run = piped(project, *args, PYTHONIOENCODING="cp1252")
    assert run.returncode == code and b"\x1b" not in run.stdout + run.stderr
    assert rb"\uacc4\ud68d.md" in run.stdout and b" -> openai/" in run.stdout
    assert (rb"\uac70\ubd80" in run.stderr) == (code == 3)


def test_no_color(project):
    assert b"36m" in piped(project, "--dry-run", FORCE_COLOR="1").stdout
    plain = piped(project, "--dry-run", FORCE_COLOR="1", NO_COLOR="1").stdout
    assert b"DRY RUN" in plain and b"36m" not in plain and b"33m" not in plain


def test_no_key_reaches_a_log_or_a_traceback(project, monkeypatch):
    key = "-".join(["plain", "CANARY"])
    monkeypatch.setenv("GEMINI_API_KEY", key)

    def review(*args, **options):
        logger().info("ours", said=key)
        logging.getLogger("dependency").warning("theirs %s", key, exc_info=ValueError(key))
        raise RuntimeError(f"crashed {key}")

    monkeypatch.setattr(consensus, "review", review)
    log = project.run("review", "runbook.md", "--verbose").stderr
    assert "CANARY" not in log
    assert all(f"{words}[key]" in log for words in ("said=", "theirs ", "ValueError: ", "crashed "))
