import pytest

from tests.support.fake import FakeBackend
from tests.support.isolation import isolate
from tests.support.project import Project
from tests.support.script import Script
from tests.support.server import KEY, ScriptedServer


def pytest_addoption(parser):
    parser.addoption(
        "--simulation-seeds",
        type=lambda text: range(*map(int, text.split(":"))),
        metavar="START:STOP",
        help="the scenarios to simulate, of ten runs on average",
    )


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    isolate(monkeypatch, folder)
    return folder


@pytest.fixture
def script():
    return Script()


@pytest.fixture
def server(script):
    with ScriptedServer(script) as running:
        yield running


@pytest.fixture
def backend(script, monkeypatch):
    """Answers every model call from `script`, in process."""
    fake = FakeBackend(script)
    monkeypatch.setattr("consensus.llm.backends.router.open_backend", lambda settings: fake)
    return fake


@pytest.fixture
def project(tmp_path, monkeypatch, script, backend):
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    return Project(root, script, backend)
