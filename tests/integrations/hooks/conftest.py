import json
import subprocess

import pytest

from consensus.integrations.hooks.process import respond
from tests.support import replies

HARM = "DELETE FROM users"
CLAIM = "No WHERE clause."


class Agent:
    """Works in a committed project, whose `plan` seat objects to HARM."""

    def __init__(self, project):
        self.project = project
        self.git("init", "-q")
        self.commit()
        found = replies.finding(HARM, CLAIM)
        project.script.on("review", lambda call: replies.review(*[found] * (HARM in call.text)), model="plan")

    def git(self, *args):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", *identity, *args], cwd=self.project.root, check=True, capture_output=True)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "Work")

    def harm(self, more=""):
        self.project.write("job.py", f"def purge(db):\n    db.execute('{HARM}')\n{more}")

    def hook(self, name, *flags, **event):
        return respond(name, flags, json.dumps({"session_id": "one", **event}).encode)

    def stop(self, *flags, **event):
        return self.hook("stop", *flags, **event)

    def plan(self, text):
        return self.hook("plan", tool_name="ExitPlanMode", tool_input={"plan": text})


@pytest.fixture(autouse=True)
def no_agent_around(monkeypatch):
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)


@pytest.fixture
def agent(project):
    return Agent(project)
