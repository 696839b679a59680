"""A batch's folder: the index, and the pages that it links to."""

import os
from pathlib import Path

from consensus.core.result import Result
from consensus.errors import InputError
from consensus.files.folders import ignore_in_git, make_writable, why_unwritable
from consensus.files.write import write_atomically
from consensus.paths import PROJECT_FOLDER, leads_outside, project_root
from consensus.reports.batch import plainly_passed
from consensus.reports.formats import render
from consensus.store.record import REPORT, display_path, new_run_id

_MARK = b'<h1 id="consensus-batch-1">'
_REMEDY = "Name another folder with --out."


class BatchFolder:
    def __init__(self, out: str | os.PathLike[str] | None) -> None:
        """Raises InputError, before anything is paid for, if the index could not go there."""
        batches = project_root() / PROJECT_FOLDER / "batches"
        self.path = Path(out).absolute() if out else batches / new_run_id()
        self.index = self.path / "index.html"
        if not out and leads_outside(batches, project_root()):
            raise InputError(
                f"{display_path(batches)} leads outside the project, through a symlink. {_REMEDY}"
            )
        try:
            make_writable(self.path)
            if not out:
                ignore_in_git(batches)
            if os.path.lexists(self.index):
                if not self.index.is_file() or _MARK not in self.index.read_bytes():
                    raise InputError(f"{display_path(self.index)} is not an earlier batch's index. {_REMEDY}")
                # If this batch is killed, the last one's verdicts must not pass for its own.
                self.index.unlink()
        except OSError as error:
            cause = why_unwritable(error)
            raise InputError(
                f"Nothing can be written to {display_path(self.path)}: {cause}. {_REMEDY}"
            ) from None

    def link(self, result: Result) -> str | None:
        """Where its report is, from the index. A plain pass is not worth a page of its own."""
        if not result.final_path:
            return None
        record = Path(result.final_path).absolute().parent
        report = record / REPORT
        if not plainly_passed(result):
            try:
                write_atomically(record / "report.html", render(result, "html").encode())
                report = record / "report.html"
            except OSError:
                pass  # The record's own report says the same.
        return Path(os.path.relpath(os.path.realpath(report), os.path.realpath(self.path))).as_posix()

    def save(self, index: str) -> None:
        write_atomically(self.index, index.encode())
