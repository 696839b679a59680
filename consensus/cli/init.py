"""`consensus init`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.output import print_data
from consensus.errors import ConfigError

_OFFER = "Reviewers can check documents against the files that Git tracks. What they read goes to the models."


def init(
    local: Annotated[
        bool, typer.Option("--local", help="Seat a small model on this machine, which needs no key.")
    ] = False,
    repo: Annotated[
        bool | None,
        typer.Option(
            "--repo/--no-repo",
            show_default=False,
            help="Let reviewers look things up in the files that Git tracks. In a terminal, you are asked.",
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace this folder's configuration.")] = False,
) -> None:
    """Write a consensus.yaml for the keys, CLIs or Ollama that you have.

    No key is written, and no model is called.
    """
    from consensus.config.starter import starter
    from consensus.files.write import write_atomically
    from consensus.paths import CONFIG_NAMES, project_root

    with exit_on_failure(verbose=False):
        existing = next((name for name in CONFIG_NAMES if os.path.lexists(name)), None)
        if existing and not force:
            raise ConfigError(
                f"{existing} already exists. Check it with `consensus doctor`, or replace it with --force."
            )
        in_git = (project_root() / ".git").exists()
        if repo and not in_git:
            raise ConfigError("This is not a Git repository, so --repo has no files to open. Run git init.")
        name, first = existing or CONFIG_NAMES[0], starter(local=local, repo=bool(repo))
        if repo is None and in_git and _at_a_terminal():
            repo = typer.confirm(f"{_OFFER}\nAllow that?", default=False)
            first = starter(local=local, repo=repo)
        try:
            write_atomically(Path(name), first.text.encode())
        except OSError as error:
            raise ConfigError(f"Cannot write {name}: {error.strerror}. Check the folder.") from None
        lines = [f"Wrote {name}:", *(f"  {role:<10} {model}" for role, model in first.seats.items())]
        lines += first.notes
        if repo:
            lines.append("The repository is open to reviewers. `--dry-run` shows what they could read.")
        elif repo is None and in_git:
            lines.append(f"{_OFFER} To allow that, set evidence.repository: true, or review with --repo.")
        if os.environ.get("CONSENSUS_CONFIG"):
            lines.append("CONSENSUS_CONFIG is set, and wins over this file. Unset it.")
        print_data("\n".join([*lines, "Next: `consensus doctor`, then `consensus review FILE`."]))


def _at_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
