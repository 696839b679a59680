import json
import os
import signal
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

from tests.support.project import DEFECT, FIXED, RUNBOOK

# The command, with an audit that writes to stdout in every way and then waits to be cancelled.
NOISY = """
import asyncio, atexit, os, subprocess, sys
import consensus.integrations.mcp.server
from consensus.__main__ import main

async def noisy(*_, **options):
    print("noise: buffered", end="")
    os.write(1, b"noise: descriptor")
    subprocess.run([sys.executable, "-c", "print('noise: child')"])
    atexit.register(print, "noise: exit")
    try:
        print("waiting", file=sys.stderr, flush=True)
        await asyncio.sleep(200)
    finally:
        await asyncio.sleep(0.05)
        print("cleaned up", file=sys.stderr, flush=True)

consensus.integrations.mcp.server.aaudit = noisy
main()
"""
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
MESSAGES = [
    {"id": 1, "method": "initialize", "params": HELLO},
    {"method": "notifications/initialized"},
    {"id": 2, "method": "tools/call", "params": {"name": "audit_multi", "arguments": {"text": "A plan."}}},
]


async def test_a_review_over_stdio(project, script, server):
    script.defect("plan", DEFECT, FIXED)
    named = project.config.rename(project.root / "panel.yaml")
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "consensus", "mcp", "--config", str(named)],
        env=os.environ | server.environment(),
        cwd=project.root,
    )
    heard = []

    async def hear(progress, total, message):
        heard.append(message)

    async with Client(command) as client:
        reply = await client.call_tool("review", {"text": RUNBOOK}, progress_callback=hear)
    assert reply.content[-1].text == RUNBOOK.replace(DEFECT, FIXED)
    assert any("reviser" in message for message in heard)


@pytest.mark.parametrize("ending", [None, signal.SIGTERM], ids=["end of input", "SIGTERM"])
def test_stdout_holds_only_the_protocol_and_the_end_is_orderly(tmp_path, ending):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", NOISY, "mcp"], cwd=tmp_path, text=True, **pipes) as process:
        try:
            process.stdin.writelines(json.dumps({"jsonrpc": "2.0", **sent}) + "\n" for sent in MESSAGES)
            process.stdin.flush()
            assert any("waiting" in line for line in process.stderr)
            process.send_signal(ending) if ending else process.stdin.close()
            assert process.wait(30) == (128 + ending if ending else 0)
        finally:
            process.kill()
        assert "cleaned up" in process.stderr.read()
        written = process.stdout.read()
    assert "noise" not in written and json.loads(written.splitlines()[0])["id"] == 1


def test_a_missing_extra_is_named(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    run = project.run("mcp")
    assert (run.exit_code, run.stdout) == (2, "") and 'pip install ".[mcp]"' in run.stderr
