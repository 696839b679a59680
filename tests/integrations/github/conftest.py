import json
import os
import subprocess
from contextlib import chdir
from types import SimpleNamespace

import pytest

from consensus.cli import action
from consensus.integrations.github import client
from tests.integrations.github.server import BOT, TOKEN, FakeGitHub
from tests.support.project import DEFECT, FIXED, RUNBOOK, seat
from tests.support.repository import Repository

PATH = "docs/runbook.md"
SOUND = RUNBOOK.replace(DEFECT, FIXED)


@pytest.fixture
def repository(project):
    project.write(PATH, SOUND)
    project.configure(reviewers=[seat("plan")])
    made = Repository(project.root)
    made.commit()
    return made


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=seconds.append, time=lambda: 1000))
    return seconds


@pytest.fixture
def github(repository, waits):
    with FakeGitHub(repository) as server:
        yield server
        server.shutdown()
    assert not server.invalid


@pytest.fixture
def in_process(project, monkeypatch):
    """The command that the Action starts runs here, where the scripted models are."""

    def run(command, cwd, stdout):
        assert TOKEN not in os.environ.values()
        with chdir(cwd):
            done = project.run(*command[command.index("review") :])
        return subprocess.CompletedProcess(command, done.exit_code, done.stdout_bytes)

    monkeypatch.setattr(action, "subprocess", SimpleNamespace(run=run, PIPE=subprocess.PIPE))


@pytest.fixture
def push(repository, github):
    def push(text, path=PATH):
        repository.write(path, text)
        repository.commit()
        github.push()

    return push


@pytest.fixture
def run(github, tmp_path, monkeypatch, capfd):
    def run(head=None, **inputs):
        event = tmp_path / "event.json"
        event.write_text(json.dumps({"pull_request": {"number": 7, "head": {"sha": head or github.head}}}))
        monkeypatch.setenv("GITHUB_EVENT_PATH", inputs.pop("event", str(event)))
        monkeypatch.setenv("GITHUB_REPOSITORY", "team/docs")
        monkeypatch.setenv("GITHUB_API_URL", github.url)
        usual = {
            "command": "pull-request",
            "files": "docs/",
            "base": github.base,
            "github_token": TOKEN,
            "bot": BOT,
        }
        for name, value in (usual | inputs).items():
            monkeypatch.setenv(f"INPUT_{name.upper()}", value)
        code, output = action.main(), "".join(capfd.readouterr())
        assert TOKEN not in output
        return code, output

    return run
