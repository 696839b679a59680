"""Options that mean the same in every command."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option


class Format(StrEnum):
    text = "text"
    json = "json"
    markdown = "markdown"
    html = "html"
    sarif = "sarif"
    junit = "junit"
    github = "github"
    gitlab = "gitlab"


_AMOUNT = re.compile(r"(?:US)?\$?\s*([0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)\s*(?:USD|\$)?", re.IGNORECASE)


def _amount(typed: str) -> float:
    if amount := _AMOUNT.fullmatch(typed.strip()):
        return float(amount[1])
    raise BadParameter(
        f"{typed!r} is not an amount in USD. Write it like 0.50, with a point and no comma. "
        "A shell replaces $0 unless it is in single quotes."
    )


def _profiles(incomplete: str) -> list[str]:
    from consensus.paths import shipped

    return sorted(path.stem for path in shipped("config").glob("profiles/*.yaml"))


# `readable=False` leaves the check to the library, whose messages name the remedy.
ConfigOption = Annotated[
    Path | None,
    Option(
        "--config",
        metavar="FILE",
        readable=False,
        help="The configuration to use, in place of the project's consensus.yaml or the default panel.",
    ),
]
ProfileOption = Annotated[
    str | None,
    Option(
        "--profile",
        metavar="NAME",
        autocompletion=_profiles,
        help="Adjust the panel's seats and rounds: quick, architecture, runbook, compliance or spec.",
    ),
]
LocalOption = Annotated[
    bool, Option("--local", help="Use a small model on this machine. Needs no key; downloads the model once.")
]
ContextOption = Annotated[
    list[Path] | None,
    Option(
        "--context",
        metavar="PATH",
        readable=False,
        help="A file, folder or quoted glob that reviewers read as background. May be repeated.",
    ),
]
RepoOption = Annotated[
    bool | None,
    Option(
        "--repo/--no-repo",
        show_default=False,
        help="Let reviewers look things up in the files that Git tracks. What they read goes to the "
        "providers. Overrides evidence.repository.",
    ),
]
FocusOption = Annotated[
    str | None,
    Option(
        "--focus",
        metavar="TEXT",
        help="What reviewers should look at most. Needs `strip_user_framing: false` in the configuration.",
    ),
]
EncodingOption = Annotated[
    str | None,
    Option(
        "--encoding",
        metavar="NAME",
        help="The encoding of files with no byte order mark, such as cp1252, in place of UTF-8. "
        "It applies to --context files too, so one in UTF-8 would be misread.",
    ),
]
BudgetOption = Annotated[
    float | None,
    Option(
        "--budget",
        metavar="USD",
        parser=_amount,
        help="The most to spend, such as 0.50. Checked before each call; every model needs a known price.",
    ),
]
FreshOption = Annotated[
    bool,
    Option("--fresh", help="Ask again what the journal could answer. Earlier blockers still stand."),
]
DryRunOption = Annotated[
    bool,
    Option(
        "--dry-run",
        help="Show the panel, where the text would go and a cost range. Sends nothing and needs no key.",
    ),
]
OutOption = Annotated[
    Path | None,
    Option(
        "--out",
        metavar="DIR",
        readable=False,
        help="The folder for the run's record, in place of .consensus/runs/ID.",
    ),
]
FormatOption = Annotated[
    Format, Option("--format", case_sensitive=False, help="How to print the result on standard output.")
]
VerboseReportOption = Annotated[
    bool,
    Option(
        "--verbose",
        "-v",
        help="Add every minor point, the history and the cost table to the report. "
        "Log each step, and any traceback, on standard error.",
    ),
]
VerboseOption = Annotated[
    bool, Option("--verbose", "-v", help="Log each step, and any traceback, on standard error.")
]
IncludeOption = Annotated[
    list[str] | None,
    Option(
        "--include",
        metavar="GLOB",
        help="In folders, take only what matches, such as '*.sql'. May be repeated.",
    ),
]
ExcludeOption = Annotated[
    list[str] | None,
    Option(
        "--exclude", metavar="GLOB", help="In folders, skip what matches, such as 'drafts/'. May be repeated."
    ),
]
ChangedOption = Annotated[
    str | None,
    Option(
        "--changed",
        metavar="REF",
        help="In folders, take only what differs from this Git revision, or is untracked.",
    ),
]
