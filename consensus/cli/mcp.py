"""`consensus mcp`."""

import sys
from importlib.util import find_spec

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import BudgetOption, ConfigOption, LocalOption, RepoOption, VerboseOption
from consensus.cli.output import logging_to_stderr, print_message
from consensus.errors import ConsensusError

_INSTALL = 'In a checkout of consensus, run: pip install ".[mcp]"'


def mcp(
    config: ConfigOption = None,
    local: LocalOption = False,
    repo: RepoOption = None,
    budget: BudgetOption = None,
    verbose: VerboseOption = False,
) -> None:
    """Serve audit_multi and review to a coding agent, over MCP.

    The agent starts this in the project's folder, and talks to it on standard input and output.
    The options hold for every tool call, and --budget caps each call on its own.
    """
    with exit_on_failure(verbose=verbose), logging_to_stderr(verbose=verbose):
        # Version 1 of the SDK, which other tools install, has no `mcpserver`.
        if not (find_spec("mcp") and find_spec("mcp.server.mcpserver")):
            raise ConsensusError(f"The MCP server needs the extra `mcp`. {_INSTALL}")
        if sys.stdin is None or sys.stdout is None:
            raise ConsensusError("Standard input or output is closed. Let an MCP client start this command.")
        if repo:
            from consensus.evidence.repository import GitRepository
            from consensus.paths import project_root

            # Outside Git, this tells whoever starts the server, and not the agent at every call.
            GitRepository(project_root())
        from consensus.integrations.mcp.stdio import serve

        if sys.stdin.isatty():
            print_message("Waiting for an MCP client on standard input. Ctrl-C stops the server.")
        serve({"config": config, "local": local, "repo": repo, "budget": budget})
