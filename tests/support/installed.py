"""Checks an installed copy, away from the checkout: python -m tests.support.installed VENV/bin"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.isolation import isolate
from tests.support.project import DEFECT, FIXED, RUNBOOK
from tests.support.script import Script
from tests.support.server import ScriptedServer

CHECKOUT = Path(__file__).parents[2]


def check_data(programs, folder):
    code = "from consensus.paths import shipped; print(shipped())"
    data = Path(subprocess.check_output([programs / "python", "-c", code], cwd=folder, text=True).strip())
    assert not data.is_relative_to(CHECKOUT), f"{programs} runs the checkout"
    corpus = (*CHECKOUT.glob("corpus/*/*.md"), *CHECKOUT.glob("corpus/**/*.yaml"))
    for original in (*CHECKOUT.glob("roles/*"), *corpus, CHECKOUT / "config/consensus.yaml"):
        assert (data / original.relative_to(CHECKOUT)).read_bytes() == original.read_bytes(), original


def check_review(programs, folder):
    """With no configuration, so on the default panel's three providers."""
    script = Script()
    script.defect(None, DEFECT, FIXED)
    runbook = folder / "runbook.md"
    runbook.write_text(RUNBOOK)
    with ScriptedServer(script) as server:
        command = [programs / "consensus", "review", runbook.name, "--write", "--format", "json"]
        output = subprocess.check_output(command, cwd=folder, env=os.environ | server.environment())
    result = json.loads(output)
    assert (result["verdict"], result["rounds"]) == ("PASS", 2), result
    assert runbook.read_text() == RUNBOOK.replace(DEFECT, FIXED)
    print(f"{programs}: fixed and passed the runbook in {len(script.calls)} scripted calls")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as monkeypatch:
        isolate(monkeypatch, Path(scratch, "home"))
        monkeypatch.delenv("PYTHONPATH", raising=False)
        for check in (check_data, check_review):
            check(Path(sys.argv[1]).absolute(), Path(scratch))
