"""The commands, put together."""

from typing import Annotated

import typer

from consensus.cli.apply import apply
from consensus.cli.approve import approve
from consensus.cli.audit import AuditCommand, audit
from consensus.cli.cache import cache
from consensus.cli.doctor import doctor
from consensus.cli.evaluate import evaluate
from consensus.cli.hook import hook
from consensus.cli.init import init
from consensus.cli.mcp import mcp
from consensus.cli.output import print_data
from consensus.cli.review import ReviewCommand, review
from consensus.cli.roles import roles
from consensus.cli.runs import runs
from consensus.cli.schema import schema
from consensus.cli.verify import verify
from consensus.cli.waive import waive
from consensus.cli.worker import worker

app = typer.Typer(
    name="consensus",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        # Typer imports pydantic to validate its own flags' default of None, but not for a bool.
        "default_map": {"help": False, "install_completion": False, "show_completion": False},
    },
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print_data(f"consensus {version('consensus-review')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Harden a runbook, plan or spec: cold reviews by several models, small edits, and a gate."""


app.command()(init)
app.command()(doctor)
app.command(cls=ReviewCommand)(review)
app.command(cls=AuditCommand)(audit)
app.command()(waive)
app.command()(apply)
app.command()(runs)
app.command()(schema)
app.command()(verify)
app.command()(approve)
app.command("eval")(evaluate)
app.command()(mcp)
app.command()(worker)
app.add_typer(hook)
app.add_typer(cache)
app.add_typer(roles)
