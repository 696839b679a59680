"""`consensus hook`. The process answers `start`, `stop` and `plan` before Typer: here is their help."""

import shutil
from enum import StrEnum
from typing import Annotated

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import ConfigOption, LocalOption, RepoOption, VerboseOption
from consensus.cli.output import print_message
from consensus.errors import InputError

hook = typer.Typer(
    name="hook",
    help="Audit a coding agent's changes and review its plans.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

_LOCAL_DEADLINE = 1740
_HELP = {
    "start": "Record the working tree and the panel when a session starts.",
    "stop": "Audit the agent's changes, and block its stop on a FAIL.",
    "plan": "Review a plan before the agent leaves plan mode.",
}

DeadlineOption = Annotated[
    int | None,
    typer.Option(
        "--deadline",
        metavar="SECONDS",
        min=1,
        max=86_400,
        help="How long a hook waits for the panel. By default 540; `install --local` sets 1740.",
    ),
]


class Agent(StrEnum):
    claude = "claude"
    codex = "codex"


@hook.command()
def install(
    agent: Annotated[
        Agent, typer.Option("--agent", case_sensitive=False, help="Whose settings to change.")
    ] = Agent.claude,
    undo: Annotated[bool, typer.Option("--undo", help="Take the hooks out again.")] = False,
    config: ConfigOption = None,
    local: LocalOption = False,
    repo: RepoOption = None,
    deadline: DeadlineOption = None,
    verbose: VerboseOption = False,
) -> None:
    """Add the hooks to the project's settings, keeping what is there."""
    with exit_on_failure(verbose=verbose):
        from consensus.integrations.hooks import install
        from consensus.integrations.hooks.call import DEADLINE, Flags
        from consensus.paths import project_root

        root = project_root()
        path = root / install.FILES[agent]
        if undo:
            changed = install.install(root, agent, None)
            print_message(f"Removed the hooks from {path}." if changed else f"No hooks of ours in {path}.")
            return
        if repo and not (root / ".git").exists():
            raise InputError(f"{root} is not a Git repository, so --repo has no files to open. Run git init.")
        named = install.shareable(config, root) if config else None
        flags = Flags(named, local, deadline or (_LOCAL_DEADLINE if local else DEADLINE), repo)
        changed = install.install(root, agent, flags)
        print_message(f"Added the hooks to {path}." if changed else f"The hooks are already in {path}.")
        trust = "Trust them with /hooks in Codex, then start" if agent == Agent.codex else "Start"
        print_message(f"{trust} a new session in {root}.")
        if not (root / ".git").exists():
            print_message("Warning: this is not a Git repository, so no change can be audited. Run git init.")
        if not shutil.which("consensus"):
            print_message("Warning: `consensus` is not on PATH. Add it, or the agent will skip the hooks.")


def _event(
    context: typer.Context,
    config: ConfigOption = None,
    local: LocalOption = False,
    repo: RepoOption = None,
    deadline: DeadlineOption = None,
) -> None:
    from consensus.integrations.hooks.call import REPO_FLAGS
    from consensus.integrations.hooks.process import run

    given = {"--config": config, "--deadline": deadline}
    flags = [f"{flag}={value}" for flag, value in given.items() if value]
    run(str(context.info_name), flags + ["--local"] * local + REPO_FLAGS[repo])


for _name, _help in _HELP.items():
    hook.command(_name, help=f"{_help}\n\nReads the agent's event on stdin, and always exits 0.")(_event)
