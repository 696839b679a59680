"""`consensus init`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.output import print_data
from consensus.errors import ConfigError


def init(
    local: Annotated[
        bool, typer.Option("--local", help="Seat a small model on this machine, which needs no key.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace this folder's configuration.")] = False,
) -> None:
    """Write a consensus.yaml for the keys or CLIs that you have.

    No key is written, and nothing is sent.
    """
    from consensus.config.starter import starter
    from consensus.files.write import write_atomically
    from consensus.paths import CONFIG_NAMES

    with exit_on_failure(verbose=False):
        existing = next((name for name in CONFIG_NAMES if os.path.lexists(name)), None)
        if existing and not force:
            raise ConfigError(
                f"{existing} already exists. Check it with `consensus doctor`, or replace it with --force."
            )
        name, first = existing or CONFIG_NAMES[0], starter(local=local)
        try:
            write_atomically(Path(name), first.text.encode())
        except OSError as error:
            raise ConfigError(f"Cannot write {name}: {error.strerror}. Check the folder.") from None
        lines = [f"Wrote {name}:", *(f"  {role:<10} {model}" for role, model in first.seats.items())]
        lines += first.notes
        if os.environ.get("CONSENSUS_CONFIG"):
            lines.append("CONSENSUS_CONFIG is set, and wins over this file. Unset it.")
        print_data("\n".join([*lines, "Next: `consensus doctor`, then `consensus review FILE`."]))
