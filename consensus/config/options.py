"""The keyword arguments that the public functions share."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from consensus.config.schema import Config
from consensus.core.events import Listener
from consensus.core.objection import Gate
from consensus.reviewers.protocol import Reviewer

StrPath = str | os.PathLike[str]


class Options(TypedDict, total=False):
    config: Config | StrPath | None
    """A configuration or its file. Without one, the usual places are searched."""
    profile: str | None
    """A shipped change to the panel's seats and rounds, such as `quick`."""
    local: bool
    context: Sequence[StrPath]
    """Files, folders and globs that every model reads as background."""
    repo: bool | None
    """Let models look into the tracked files, which sends code to the providers. None: as configured."""
    focus: str | None
    encoding: str | None
    """For files that have no byte order mark and are not UTF-8."""
    budget: float | None
    """The most to spend, in USD."""
    fresh: bool
    """Ask again what the journal could answer."""
    record: bool
    """Keep a run record under `.consensus/runs`."""
    out: StrPath | None
    """Keep the run record in this folder."""
    on_event: Listener | None
    reviewers: Sequence[Reviewer] | None
    """Your own reviewers, seated beside the panel's models."""


class ReviewOptions(Options, total=False):
    max_rounds: int | None
    revise: bool
    since: str | None
    """A Git ref. Defects that the document had at its merge base with HEAD do not block."""
    write: bool
    """Put a passing revision in the file."""


class AuditOptions(Options, total=False):
    primary: StrPath | Mapping[str, Any] | None
    """The asking agent's own verdict, or a JSON file that holds it."""
    gates: Mapping[str, Gate] | None
    """Other gates for some seats, by name."""
    include: Sequence[str]
    """With `diff`: patterns for generated and lock files to read after all."""
    exclude: Sequence[str]
    """With `diff`: patterns for files to leave out."""


class AnyOptions(ReviewOptions, AuditOptions, total=False):
    pass


def as_list(given: StrPath | Iterable[StrPath] | None) -> list[str]:
    """One path or pattern counts as a list of one."""
    return [os.fspath(each) for each in ([given] if isinstance(given, str | os.PathLike) else given or ())]


def refuse_unknown(options: Mapping[str, object], known: frozenset[str]) -> None:
    if unknown := sorted(options.keys() - known):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}; expected {', '.join(sorted(known))}")
