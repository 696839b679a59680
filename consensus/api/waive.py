"""Overrules a defect, on the record."""

import os
from datetime import date
from typing import overload

from consensus.config.options import StrPath
from consensus.config.schema import Config
from consensus.core.waivers import Waiver
from consensus.signoff.waive import waive as waive_defects


@overload
def waive(
    id: str,
    reason: str,
    *,
    until: date | str | None = None,
    passage: bool = False,
    path: StrPath | None = None,
    run: StrPath | None = None,
    by: str | None = None,
    config: Config | StrPath | None = None,
) -> Waiver: ...


@overload
def waive(
    id: list[str] | tuple[str, ...],
    reason: str,
    *,
    until: date | str | None = None,
    passage: bool = False,
    path: StrPath | None = None,
    run: StrPath | None = None,
    by: str | None = None,
    config: Config | StrPath | None = None,
) -> list[Waiver]: ...


def waive(
    id: str | list[str] | tuple[str, ...],
    reason: str,
    *,
    until: date | str | None = None,
    passage: bool = False,
    path: StrPath | None = None,
    run: StrPath | None = None,
    by: str | None = None,
    config: Config | StrPath | None = None,
) -> Waiver | list[Waiver]:
    """Save a waiver for the defect that has the objection `id`, in place of any earlier one.

    A list of ids gives a list, with a waiver for each defect. They count from the next run.
    No model is called. With `InputError`, nothing was saved.
    """
    ids = id if isinstance(id, list | tuple) else [id]
    if not all(isinstance(each, str) for each in (*ids, reason)):
        raise TypeError("waive takes an id and a reason as strings, such as waive(objection.id, 'A copy.')")
    made = waive_defects(
        ids,
        reason,
        until=f"{until:%Y-%m-%d}" if isinstance(until, date) else until,
        passage=passage,
        path=None if path is None else os.fspath(path),
        run=None if run is None else os.fspath(run),
        by=by,
        config=config,
    )
    return made[0][0] if isinstance(id, str) else [waiver for waiver, _ in made]
