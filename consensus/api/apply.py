"""Writes a recorded run's revision to its file."""

import os
from collections.abc import Sequence
from pathlib import Path

from consensus.config.options import StrPath, as_list
from consensus.core.objection import Frozen
from consensus.core.result import Result
from consensus.run.apply import apply as apply_run


class ApplyResult(Frozen):
    """What `apply` did."""

    result: Result
    """The run, as it was recorded."""
    path: str
    written: bool
    """False if the file already held the text."""
    passed: bool
    """Whether the file now holds the text that passed. False if only some edits were chosen."""
    edit_count: int
    """How many of `result.edits` the file now holds."""
    fixed: list[str]
    """The ids of the defects whose fixes were chosen. Empty if `passed`."""
    left_out: dict[str, str]
    """For each defect whose edits could not be written, by id: why not."""


def apply(
    run: Result | StrPath,
    path: StrPath | None = None,
    *,
    partial: bool = False,
    only: str | Sequence[str] = (),
) -> ApplyResult:
    """Write the revision that `run` passed, or with `partial` or `only` the edits that were checked.

    `run` is the result of a run with `record`, a run's id, "last", or a record's folder. No model is
    called. With `InputError`, the file is as it was.
    """
    file = None if path is None else Path(path)
    ref = run.run_id if isinstance(run, Result) else os.fspath(run)
    result, name, written, chosen = apply_run(ref, file, partial=partial, only=as_list(only))
    return ApplyResult(
        result=result,
        path=name,
        written=written,
        passed=chosen is None,
        edit_count=len(chosen.edits if chosen else result.edits),
        fixed=[defect.id for defect in chosen.defects] if chosen else [],
        left_out=chosen.left_out if chosen else {},
    )
