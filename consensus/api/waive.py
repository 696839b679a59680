"""Overrules a defect, on the record."""

import os
from datetime import date

from consensus.config.options import StrPath
from consensus.config.schema import Config
from consensus.core.waivers import Waiver
from consensus.signoff.waive import waive as waive_defect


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
) -> Waiver:
    """Save a waiver for the defect that has the objection `id`, in place of any earlier one.

    It counts from the next run. No model is called. With `InputError`, nothing was saved.
    """
    if not (isinstance(id, str) and isinstance(reason, str)):
        raise TypeError("waive takes an id and a reason as strings, such as waive(objection.id, 'A copy.')")
    waiver, _ = waive_defect(
        id,
        reason,
        until=f"{until:%Y-%m-%d}" if isinstance(until, date) else until,
        passage=passage,
        path=None if path is None else os.fspath(path),
        run=None if run is None else os.fspath(run),
        by=by,
        config=config,
    )
    return waiver
