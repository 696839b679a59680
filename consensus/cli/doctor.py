"""`consensus doctor`."""

from typing import Annotated

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import ConfigOption, ProfileOption, VerboseOption
from consensus.cli.output import logging_to_stderr, print_data


def doctor(
    config: ConfigOption = None,
    profile: ProfileOption = None,
    local: Annotated[bool, typer.Option("--local", help="Check the panel that --local would seat.")] = False,
    ping: Annotated[
        bool, typer.Option("--ping", help="Make one tiny call to each model. No document is sent.")
    ] = False,
    verbose: VerboseOption = False,
) -> None:
    """Check the configuration, keys, models and folders.

    Sends nothing without --ping. Exits 1 if a run would fail, and 0 otherwise.
    """
    with exit_on_failure(verbose=verbose), logging_to_stderr(verbose=verbose):
        from consensus.core.characters import one_line, visible
        from consensus.files.document import printable_name
        from consensus.llm.failures import without_keys
        from consensus.reports.escaping import escape_ci_commands
        from consensus.run.doctor import diagnose

        checks = diagnose({"config": config, "profile": profile, "local": local}, ping=ping)
        for check in checks:
            said = printable_name(without_keys(f"{check.subject}: {check.text}"))
            print_data(f"{check.level:<8} {escape_ci_commands(one_line(visible(said)))}")
        if problems := sum(check.level == "problem" for check in checks):
            print_data(f"\n{problems} problem{'s' * (problems > 1)}: a run would fail.")
            raise typer.Exit(1)
        untried = "" if ping else " No model was called: --ping tries each."
        print_data(f"\nNo problem found.{untried} Next: `consensus review FILE`.")
