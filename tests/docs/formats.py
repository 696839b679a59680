"""Blocks of data, each given to the code that would read it."""

import asyncio
import json
import tomllib

from mcp import Client
from ruamel.yaml import YAML

from consensus.config.load import load_config
from consensus.config.setup import resolve
from consensus.evaluation.corpus import load_corpus
from consensus.evaluation.labels import ConflictLabels, Pointers
from consensus.integrations.mcp.runner import ToolRunner
from consensus.integrations.mcp.server import build_server
from consensus.run.primary_file import read_primary
from consensus.signoff.waiver_store import load_waivers
from tests.docs.pages import ROOT
from tests.docs.shell import parse_only

PARSERS = {"yaml": YAML(typ="safe").load, "json": json.loads, "toml": tomllib.loads}


def _configuration(project, text, data):
    resolve(load_config(project.write("example.yaml", text)), check_keys=False)


def _waivers(project, text, data):
    file = project.write(".consensus/waivers.yaml", text)
    assert len(load_waivers()) == len(data["waivers"])
    file.unlink()


def _labels(project, text, data):
    project.write("cases/orders/truth.yaml", text)
    load_corpus(project.root / "cases")


def _pointers(project, text, data):
    model = ConflictLabels if "folder" in data["cases"][0] else Pointers
    model.model_validate(YAML(typ="base").load(text))


def _primary_verdict(project, text, data):
    read_primary(project.write("example.json", text))


def _tool_call(project, text, data):
    async def call():
        async with Client(build_server(ToolRunner({}))) as client:
            return await client.call_tool(data["name"], data["arguments"])

    reply = asyncio.run(call())
    assert not reply.is_error, reply.content


def _mcp_servers(project, text, data):
    (servers,) = data.values()
    for server in servers.values():
        assert server["command"] == "consensus"
        parse_only(server["args"])


def _pre_commit(project, text, data):
    offered = {hook["id"]: hook for hook in PARSERS["yaml"](ROOT / ".pre-commit-hooks.yaml")}
    for hook in (hook for repo in data["repos"] for hook in repo["hooks"]):
        hook = offered[hook["id"]] | hook
        parse_only([*hook["entry"].split()[1:], *hook["args"], "runbook.md"])


# By a top-level key that tells the format.
READERS = {
    "consensus_engine": _configuration,
    "waivers": _waivers,
    "defects": _labels,
    "cases": _pointers,
    "verdict": _primary_verdict,
    "arguments": _tool_call,
    "mcpServers": _mcp_servers,
    "mcp_servers": _mcp_servers,
    "repos": _pre_commit,
}


def check(project, language, text):
    data = PARSERS[language](text)
    if data is None:  # Only comments.
        return
    key = next((key for key in READERS if key in data), None)
    assert key, f"No format has the keys {list(data)}. See READERS in tests/docs/formats.py"
    READERS[key](project, text, data)
