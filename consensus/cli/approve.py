"""`consensus approve`."""

from typing import Annotated

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import ConfigOption, ProfileOption, VerboseOption
from consensus.cli.output import print_data, print_message
from consensus.cli.verify import AllowInheritedOption, LocalPanelOption, rendered
from consensus.errors import InputError


def approve(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A document that verifies.")],
    by: Annotated[
        str | None, typer.Option("--by", metavar="NAME", help="Who approves. By default, your Git identity.")
    ] = None,
    config: ConfigOption = None,
    profile: ProfileOption = None,
    local: LocalPanelOption = False,
    allow_inherited: AllowInheritedOption = False,
    verbose: VerboseOption = False,
) -> None:
    """Record your approval of the bytes that are now in a file.

    An edit or a later FAIL voids it. Exits with 1, and records nothing, if the file does not verify.
    """
    with exit_on_failure(verbose=verbose):
        from consensus.signoff import verify as api

        found = api.approve(
            file,
            _approver(by),
            {"config": config, "profile": profile, "local": local},
            allow_inherited=allow_inherited,
        )
        print_data(rendered(found))
        print_message(
            "Commit .consensus/receipts to share it." if found.verified else "Nothing was approved."
        )
        raise typer.Exit(0 if found.verified else 1)


def _approver(by: str | None) -> str:
    from consensus.files import git
    from consensus.files.document import printable_name

    if name := " ".join(printable_name(git.identity() if by is None else by).split()):
        return name
    raise InputError("There is no name to record. Give --by NAME, or set Git's user.name.")
