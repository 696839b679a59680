import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from urllib.error import HTTPError

import pytest

from consensus.llm.backends.local.runtime import LocalModelError
from tests.llm.backends.local.client import chat, listening

PARENT = """
import asyncio, sys
from consensus.llm.backends.local.runtime import LocalRuntime

async def main():
    async with LocalRuntime(512, lambda line: None).serving(sys.argv[1]) as endpoint:
        print(endpoint.api_base, flush=True)
        await asyncio.to_thread(sys.stdin.read)

asyncio.run(main())
"""


async def test_the_server_is_private_and_ends_on_close(runtime, model, children):
    async with runtime.serving(str(model)) as endpoint:
        assert endpoint.api_base.startswith("http://127.0.0.1:")
        assert endpoint.api_key not in children[0].visible + repr(endpoint)
        with pytest.raises(HTTPError, match="401"):
            chat(replace(endpoint, api_key="wrong"), "hello")
    await runtime.aclose()
    assert children[0].returncode is not None
    assert not listening(endpoint.api_base)


async def test_replies_follow_the_schema_and_overflow_is_an_error(runtime, model):
    schema = {"type": "object", "properties": {"vote": {"enum": ["yes", "no"]}}, "required": ["vote"]}
    shape = {"type": "json_schema", "json_schema": {"schema": schema | {"additionalProperties": False}}}
    async with runtime.serving(str(model)) as endpoint:
        reply = chat(endpoint, "Vote.", response_format=shape, max_tokens=200)
        with pytest.raises(HTTPError, match="400"):
            chat(endpoint, "x" * 600)
    assert json.loads(reply["choices"][0]["message"]["content"]) in ({"vote": "yes"}, {"vote": "no"})


async def test_a_shared_prefix_is_read_once_even_with_a_call_between(runtime, model):
    document, reused = "x" * 300, []
    for prompt in (document + "architect", document + "security", "y" * 300, document + "plan"):
        async with runtime.serving(str(model)) as endpoint:
            reused.append(chat(endpoint, prompt)["usage"]["prompt_tokens_details"]["cached_tokens"])
    assert reused == [0, 300, 0, 300]


async def test_models_take_turns_and_one_is_loaded_at_a_time(runtime, model, tmp_path, children):
    async def use(path):
        async with runtime.serving(str(path)) as endpoint:
            await asyncio.to_thread(chat, endpoint, "hello")
            assert sum(child.returncode is None for child in children) == 1
            return endpoint.api_key

    keys = await asyncio.gather(use(model), use(model), use(shutil.copy(model, tmp_path / "ünï code.gguf")))
    assert keys[0] == keys[1] != keys[2]


async def test_a_server_that_died_is_started_again(runtime, model, children):
    async with runtime.serving(str(model)):
        children[0].kill()
        await children[0].wait()
    async with runtime.serving(str(model)) as endpoint:
        assert chat(endpoint, "hello")["usage"]["completion_tokens"] == 1


async def test_a_damaged_file_is_named(runtime, model, tmp_path, children):
    damaged = tmp_path / "damaged.gguf"
    damaged.write_bytes(model.read_bytes()[:20_000])
    with pytest.raises(LocalModelError, match=r"Cannot load.*damaged\.gguf is damaged") as raised:
        async with runtime.serving(str(damaged)):
            pass
    assert "Traceback" not in str(raised.value)
    assert children[0].returncode is not None


@pytest.mark.parametrize("ending", ["exit", "interrupt", "kill"])
def test_the_server_ends_with_a_parent_that_never_closed_it(model, ending):
    if ending == "interrupt" and os.name != "posix":
        pytest.skip("Ctrl-C is sent as a signal to a process group")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PARENT, model], start_new_session=True, **pipes) as parent:
        address = parent.stdout.readline().strip()
        assert listening(address)
        if ending == "interrupt":
            os.killpg(parent.pid, signal.SIGINT)
        elif ending == "kill":
            parent.kill()
    # The server cannot close its port except by exiting.
    for _ in range(600):
        if not listening(address):
            return
        time.sleep(0.05)
    pytest.fail("The server outlived its parent")


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="This system has no affinity masks")
def test_threads_follow_the_affinity_mask(tiny):
    from consensus.llm.backends.local.server import usable_cores

    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert usable_cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)
