import json

import pytest

from tests.evaluation.cases import write_case
from tests.support.repository import Repository


@pytest.fixture
def origin(tmp_path, monkeypatch):
    """Stands in for GitHub's `acme/runbooks`. Git is allowed no other protocol."""
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    repository = Repository(tmp_path / "hub" / "acme" / "runbooks")
    repository.git("config", "core.autocrlf", "false")
    settings = tmp_path / "gitconfig"
    settings.write_text(f'[url "{(tmp_path / "hub").as_uri()}/"]\n\tinsteadOf = https://github.com/\n')
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    return repository


@pytest.fixture
def corpus(project):
    for name in ("orders", "parcels"):
        write_case(project, name)
    return project.root / "cases"


@pytest.fixture
def evaluate(project, corpus):
    def run(*args):
        done = project.run("eval", "cases", *args, "--format", "json")
        report = json.loads(done.stdout)
        assert report["exit_code"] == done.exit_code
        return report

    return run
