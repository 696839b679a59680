import asyncio
import os

import pytest

from consensus.errors import ConfigError
from consensus.llm.backends.local.catalog import require_extra
from consensus.llm.backends.local.runtime import LocalRuntime
from tests.llm.backends.local.hub import Hub


@pytest.fixture(scope="session")
def tiny():
    """The module that builds tiny models. Asking for it skips the test without the extra."""
    try:
        require_extra()
    except ConfigError as error:
        pytest.skip(str(error))
    from tests.llm.backends.local import tiny

    return tiny


@pytest.fixture(scope="session")
def source(tiny, tmp_path_factory):
    return tiny.write_source(tmp_path_factory.mktemp("source"), "granite")


@pytest.fixture(scope="session")
def model(tiny, source, tmp_path_factory):
    return tiny.converted(source, tmp_path_factory.mktemp("model") / "tiny.gguf")


@pytest.fixture
def lines():
    return []


@pytest.fixture
async def runtime(tiny, lines):
    runtime = LocalRuntime(512, lines.append)
    yield runtime
    await runtime.aclose()


@pytest.fixture
def children(monkeypatch):
    """Each real child process, with the arguments and environment that it was given."""
    started, start = [], asyncio.create_subprocess_exec

    async def record(*arguments, **options):
        process = await start(*arguments, **options)
        process.visible = repr((arguments, options["env"]))
        started.append(process)
        return process

    monkeypatch.setattr(asyncio, "create_subprocess_exec", record)
    return started


@pytest.fixture
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "cache"
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *name, **options: folder)
    return folder


@pytest.fixture
def hub(cache, monkeypatch):
    for name in [name for name in os.environ if name.startswith("HF_")]:
        monkeypatch.delenv(name)
    with Hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        yield hub
