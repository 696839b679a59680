import pytest

import consensus
from tests.llm.asking import write_run


@pytest.fixture(autouse=True)
def pointed_at_the_server(server, monkeypatch):
    # The empty values are there to be restored: the product adds loopback to them.
    for name, value in (server.environment() | {"no_proxy": "", "NO_PROXY": ""}).items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def review(*seats, revise=True, **engine):
        runbook, config = write_run(tmp_path, reviewers=seats, **engine)
        return consensus.review(runbook, config=config, revise=revise)

    return review
