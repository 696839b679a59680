"""`consensus waive`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import VerboseOption
from consensus.cli.output import print_data
from consensus.core.characters import one_line
from consensus.errors import InputError
from consensus.reports.escaping import escape_ci_commands

if TYPE_CHECKING:
    from consensus.core.waivers import Waiver


def waive(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="The defects, as in OBJ-1a2b3c4d.")
    ] = None,
    reason: Annotated[
        str | None, Option("--reason", metavar="TEXT", help="Why it can be lived with.")
    ] = None,
    until: Annotated[
        str | None, Option("--until", metavar="DATE", help="The last day that it counts: YYYY-MM-DD, in UTC.")
    ] = None,
    passage: Annotated[
        bool,
        Option("--passage", help="Also cover other objections to the quoted text, while it is unchanged."),
    ] = False,
    path: Annotated[
        str | None,
        Option(
            "--path", metavar="FILE", help="The document, if several have the id. - is a diff or piped text."
        ),
    ] = None,
    run: Annotated[
        str | None, Option("--run", metavar="RUN", help="Look only in this run: its id, or its --out folder.")
    ] = None,
    by: Annotated[
        str | None, Option("--by", metavar="NAME", help="Who decides, in place of Git's user.")
    ] = None,
    config: Annotated[
        Path | None,
        Option(
            "--config",
            metavar="FILE",
            readable=False,
            help="The review's configuration, whose masking rules keep secrets out of the reason.",
        ),
    ] = None,
    remove: Annotated[bool, Option("--remove", help="Take the waiver of each ID back.")] = False,
    listing: Annotated[bool, Option("--list", help="Show the project's waivers.")] = False,
    verbose: VerboseOption = False,
) -> None:
    """Overrule defects, on the record.

    Who, why and until when go into .consensus/waivers.yaml, which is meant to be committed.
    With several ids, all are waived or none. Needs no key and makes no call.
    """
    with exit_on_failure(verbose=verbose):
        from consensus.signoff.waiver_store import NAME, load_waivers, today

        has_details = passage or any(given is not None for given in (reason, until, run, by, config))
        if listing and (has_details or remove or ids or path):
            raise InputError("--list takes no id and no other option.")
        if remove and has_details:
            raise InputError("--remove takes only an id and --path.")
        if not listing and (not ids or (reason is None and not remove)):
            raise InputError(
                "Give an id and a reason: consensus waive ID --reason TEXT. Or --list, or ID --remove."
            )
        from consensus.signoff import waive as api

        if not ids:
            lines = [line for each in load_waivers() for line in _shown(each, today())] or ["No waivers."]
        elif remove:
            lines = [
                f"Removed the waiver of {_subject(each)} from {NAME}." for each in api.unwaive(ids, path)
            ]
        else:
            made = api.waive(
                ids, reason or "", until=until, passage=passage, path=path, run=run, by=by, config=config
            )
            again = sum(replaced for _, replaced in made)
            earlier = "the earlier one" if len(made) == 1 else f"{again:,} earlier"
            saved = f"Saved in {NAME}{f', in place of {earlier}' if again else ''}."
            lines = [line for waiver, _ in made for line in _shown(waiver, today())]
            lines.append(f"{saved} Run again for a verdict, and commit the file.")
        print_data("\n".join(map(escape_ci_commands, lines)))


def _subject(waiver: "Waiver") -> str:
    return f"{waiver.id} in {one_line(waiver.path or 'a diff or piped text')}"


def _shown(waiver: "Waiver", today: str) -> list[str]:
    from consensus.reports.wording import waiver_byline

    state = "EXPIRED; it was waived" if waiver.expired(today) else "waived"
    details = {
        "Claim": waiver.claim,
        "Also stated as": ", ".join(waiver.also),
        "Reason": waiver.reason,
        "Passage": waiver.quote * waiver.passage,
    }
    return [
        f"{_subject(waiver)}: {state} {one_line(waiver_byline(waiver))}",
        *(f"  {label}: {one_line(text)}" for label, text in details.items() if text),
    ]
