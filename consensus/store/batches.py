"""A batch's folder: the index, the pages that it links to, and the list of its records."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Literal, Self

from pydantic import ValidationError

from consensus.core.objection import Frozen
from consensus.core.result import Refusal, Result
from consensus.errors import InputError
from consensus.files.folders import ignore_in_git, make_writable, why_unwritable
from consensus.files.write import write_atomically
from consensus.paths import PROJECT_FOLDER, leads_outside, project_root
from consensus.reports import batch
from consensus.store.record import REPORT, display_path, load_run, new_run_id

_INDEX, _PAGE = "index.html", "report.html"
# Not batch.json, which a user may well redirect the output to.
_MANIFEST = "consensus-batch.json"
_MARK = b'<h1 id="consensus-batch-1">'
_REMEDY = "Name another folder with --out."


class Manifest(Frozen):
    format: Literal[1] = 1
    started_at: str
    headline: str
    exit_code: int
    standing_defects: int
    cost_usd: float | None
    records: dict[str, str]
    """For each document's path, the folder of its record, from the batch's."""
    refused: dict[str, str]
    """For the path of each document that has no record, why."""
    unreached: dict[str, str]
    """The same, for those that the batch stopped before."""

    @property
    def run_ids(self) -> list[str]:
        return [PurePosixPath(folder).name for folder in self.records.values()]


def _batches_folder() -> Path:
    return project_root() / PROJECT_FOLDER / "batches"


class BatchFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.index = self.path / _INDEX
        self._opened_at = datetime.now(UTC).isoformat(timespec="seconds")

    @classmethod
    def prepare(cls, out: str | os.PathLike[str] | None) -> Self:
        """Raises InputError, before anything is paid for, if the index could not go there."""
        batches = _batches_folder()
        folder = cls(Path(out) if out else batches / new_run_id())
        if not out and leads_outside(batches, project_root()):
            raise InputError(
                f"{display_path(batches)} leads outside the project, through a symlink. {_REMEDY}"
            )
        try:
            make_writable(folder.path)
            if not out:
                ignore_in_git(batches)
            folder._remove_earlier()
        except OSError as error:
            cause = why_unwritable(error)
            raise InputError(
                f"Nothing can be written to {display_path(folder.path)}: {cause}. {_REMEDY}"
            ) from None
        return folder

    def _remove_earlier(self) -> None:
        """If this batch is killed, the last one's verdicts must not pass for its own."""
        if os.path.lexists(self.index) and not (self.index.is_file() and _MARK in self.index.read_bytes()):
            raise InputError(f"{display_path(self.index)} is not an earlier batch's index. {_REMEDY}")
        manifest = self.path / _MANIFEST
        if os.path.lexists(manifest) and not self.manifest():
            raise InputError(f"{display_path(manifest)} is not as an earlier batch left it. {_REMEDY}")
        self.index.unlink(missing_ok=True)
        manifest.unlink(missing_ok=True)

    def save_page(self, result: Result) -> None:
        from consensus.reports.html.report import render

        if result.final_path:
            record = Path(result.final_path).absolute().parent
            # The record's own report says the same.
            with suppress(OSError):
                write_atomically(record / _PAGE, render(result, _way(record, self.index)).encode())

    def link(self, result: Result) -> str | None:
        """Where its report is, from the index."""
        if not result.final_path:
            return None
        record = Path(result.final_path).absolute().parent
        return _way(self.path, record / (_PAGE if os.path.lexists(record / _PAGE) else REPORT))

    def save(self, tally: batch.Tally) -> None:
        write_atomically(self.index, batch.index(tally).encode())
        rows = tally.worst_first()
        lacking = {
            row.path: row.summary
            if row.exit_code == 2
            else f"Its record was not saved. It was: {row.verdict}."
            for row in rows
            if not row.link
        }
        manifest = Manifest(
            started_at=self._opened_at,
            headline=tally.headline,
            exit_code=tally.exit_code,
            standing_defects=tally.standing_defects,
            cost_usd=tally.spend.cost_usd,
            records={row.path: str(PurePosixPath(row.link).parent) for row in rows if row.link},
            refused={path: why for path, why in lacking.items() if why not in tally.unreached},
            unreached={path: why for path, why in lacking.items() if why in tally.unreached},
        )
        write_atomically(self.path / _MANIFEST, manifest.model_dump_json().encode())

    def manifest(self) -> Manifest | None:
        """None if it is damaged, or if the batch was killed or is from a version that wrote none."""
        path = self.path / _MANIFEST
        with suppress(OSError, ValidationError):
            if path.is_file():
                return Manifest.model_validate_json(path.read_bytes())
        return None

    def results(self, manifest: Manifest) -> Iterator[Result | Refusal]:
        """One at a time, without the unreached. A record that is gone gives a refusal, never a gap."""
        yield from (Refusal(path=path, error=why) for path, why in manifest.refused.items())
        for path, record in manifest.records.items():
            try:
                yield load_run(Path(os.path.realpath(self.path / record)))
            except (InputError, ValueError) as error:
                yield Refusal(path=path, error=str(error))


def _way(folder: Path, file: Path) -> str:
    return Path(os.path.relpath(os.path.realpath(file), os.path.realpath(folder))).as_posix()


def recent_batches() -> list[BatchFolder]:
    """The project's, in no order. Where they cannot be listed, their runs still can."""
    with suppress(OSError):
        return [BatchFolder(path) for path in _batches_folder().iterdir()]
    return []


def find_batch(ref: str) -> BatchFolder | None:
    """By its folder, its id or the unique start of one."""
    if not (typed := ref.strip().casefold()):
        return None
    if os.path.lexists(Path(ref) / _MANIFEST):
        return BatchFolder(Path(ref))
    matches = [each for each in recent_batches() if each.path.name.casefold().startswith(typed)]
    return matches[0] if len(matches) == 1 else None
