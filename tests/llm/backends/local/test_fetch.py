import asyncio

import pytest

from consensus.llm.backends.local.catalog import CATALOG, DEFAULT, FALLBACK, cached_path
from consensus.llm.backends.local.runtime import LocalModelError, LocalRuntime
from tests.llm.backends.local.client import chat

PUBLISHED = CATALOG[DEFAULT]


async def use(runtime, name):
    async with runtime.serving(name) as endpoint:
        return chat(endpoint, "hello")["usage"]["completion_tokens"]


def kept(cache):
    return [path for path in cache.rglob("*") if path.is_file() and path.suffix != ".lock"]


async def test_safetensors_become_one_file_quietly_and_once(runtime, hub, cache, source, lines, capfd):
    hub.files = {path.name: path.read_bytes() for path in source.iterdir()} | {"weights.bin": b"unwanted"}
    assert await use(runtime, FALLBACK) == 1
    assert kept(cache) == [cached_path(CATALOG[FALLBACK])]
    assert len(hub.downloads()) == len(hub.files) - 1
    assert {line.split()[0] for line in lines} == {"Downloading", "Converting", "Loading"}
    assert any(" GB (" in line for line in lines)
    assert capfd.readouterr() == ("", "")
    # With telemetry on, the client also names the tools around it.
    assert {part.split("/")[0] for agent in hub.agents for part in agent.split("; ")} <= {
        *("unknown", "hf_hub", "python")
    }
    await runtime.aclose()
    hub.requests.clear()
    assert await use(runtime, FALLBACK) == 1
    assert hub.requests == []


@pytest.mark.parametrize(("status", "cause"), [(403, "answered 403.*HF_TOKEN"), (503, "503.*try again")])
async def test_a_hub_that_refuses_is_asked_once(runtime, hub, cache, status, cause):
    hub.status = status
    for _ in range(2):
        with pytest.raises(LocalModelError, match=cause):
            await use(runtime, DEFAULT)
    assert len(hub.requests) == 1
    assert kept(cache) == []


async def test_a_model_too_big_for_the_disk_is_not_started(runtime, hub):
    hub.files, hub.claimed_size = {PUBLISHED.file: b"GGUF"}, 10**18
    with pytest.raises(LocalModelError, match="Free some space"):
        await use(runtime, DEFAULT)
    assert hub.downloads() == []


async def test_a_failed_conversion_leaves_no_model(runtime, hub, cache, source):
    hub.files = {path.name: path.read_bytes() for path in source.iterdir()} | {"tokenizer.json": b"{"}
    with pytest.raises(LocalModelError, match=r"Cannot prepare.*Delete"):
        await use(runtime, FALLBACK)
    assert not [path for path in kept(cache) if path.suffix in (".gguf", ".incomplete")]


async def test_an_interrupted_download_leaves_no_half_file(runtime, hub, cache, model, children):
    hub.files = {PUBLISHED.file: model.read_bytes()}
    hub.flowing.clear()
    task = asyncio.create_task(use(runtime, DEFAULT))
    assert await asyncio.to_thread(hub.half_sent.wait, 60)
    assert list(cache.rglob("*.incomplete"))
    task.cancel()
    await asyncio.wait([task])
    assert children[0].returncode is not None
    assert not [path for path in kept(cache) if path.suffix in (".gguf", ".incomplete")]
    hub.flowing.set()
    assert await use(runtime, DEFAULT) == 1


async def test_two_runs_share_one_download(runtime, hub, model):
    hub.files = {PUBLISHED.file: model.read_bytes()}
    hub.flowing.clear()
    first = asyncio.create_task(use(runtime, DEFAULT))
    assert await asyncio.to_thread(hub.half_sent.wait, 60)
    other = LocalRuntime(512, lambda line: line.startswith("Waiting") and hub.flowing.set())
    try:
        assert await asyncio.wait_for(asyncio.gather(first, use(other, DEFAULT)), 120) == [1, 1]
    finally:
        await other.aclose()
    assert len(hub.downloads()) == 1
    assert cached_path(PUBLISHED).read_bytes() == model.read_bytes()
