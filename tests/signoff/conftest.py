import itertools
import json

import pytest

from tests.support import replies
from tests.support.project import DEFECT


class Gate:
    """A project, with short ways to pass, fail and verify its runbook."""

    def __init__(self, project, monkeypatch, homes):
        self.project, self._monkeypatch, self._homes = project, monkeypatch, homes

    def lucky(self, **options):
        """A review in which no seat finds anything."""
        self.project.script.on("review", replies.review(), model="plan")
        return self.project.review(record=True, fresh=True, **options)

    def passes(self, **options):
        result = self.lucky(**options)
        assert result.passed
        return result

    def fails(self):
        self.project.script.on("review", replies.review(replies.finding(DEFECT)), model="plan")
        (blocker,) = self.project.review(fresh=True, revise=False).unresolved
        return blocker

    def why(self, *args, file="runbook.md"):
        """None if the file verifies, else the code of the problem."""
        run = self.project.run("verify", "--format", "json", *args, "--", file)
        found = json.loads(run.stdout)
        assert run.exit_code == (0 if found["verified"] else 1)
        return found["code"]

    def another_machine(self):
        self._monkeypatch.setenv("CONSENSUS_HOME", str(next(self._homes)))

    def files(self, pattern="*"):
        return {p: p.read_bytes() for p in self.project.root.glob(f".consensus/receipts/*/{pattern}")}


@pytest.fixture
def gate(project, monkeypatch, tmp_path):
    return Gate(project, monkeypatch, (tmp_path / f"machine-{n}" for n in itertools.count()))
