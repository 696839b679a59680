import pytest
from mcp import Client

from consensus.integrations.mcp.runner import ToolRunner
from consensus.integrations.mcp.server import build_server


@pytest.fixture
def connect(project):
    """The real client, on a server in this process. The arguments are the server's options."""
    return lambda **options: Client(build_server(ToolRunner(options)))


@pytest.fixture
def call(connect):
    async def call(tool, **arguments):
        async with connect() as client:
            return await client.call_tool(tool, arguments)

    return call
