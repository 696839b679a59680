"""The record of one run: a folder that holds the result, the report, the final text and the diff."""

import hashlib
import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath
from typing import Literal, TypeVar

from pydantic import ValidationError

from consensus.core.objection import Frozen
from consensus.core.result import Result, Texts
from consensus.errors import InputError
from consensus.files.document import printable_name
from consensus.files.folders import ignore_in_git, make_writable, why_unwritable
from consensus.files.write import write_atomically
from consensus.paths import PROJECT_FOLDER, leads_outside, project_root
from consensus.reports.formats import render
from consensus.reports.tagged_copy import tagged_copy

RESULT, REPORT, DIFF, REVIEWED = "result.json", "report.md", "changes.diff", "reviewed.json"
FINAL, ANNOTATED = "final", "annotated"

_SUFFIX = re.compile(r"\.[\w+-]{1,20}")
_REMEDY = "Name another folder with --out."
_Model = TypeVar("_Model", bound=Frozen)


class _ReviewedTexts(Texts):
    format: Literal[1] = 1
    submitted: str
    final: str


def new_run_id() -> str:
    now = datetime.now(UTC)
    return f"{now:%Y%m%d-%H%M%S}-{now.microsecond // 1000:03d}-{secrets.token_hex(3)}"


def runs_folder() -> Path:
    return project_root() / PROJECT_FOLDER / "runs"


def prepare_folder(folder: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Make sure, before anything is paid for, that a record can go into `folder` and harm nothing.

    `inputs` are the files that the run reads, which may themselves be part of an earlier record.
    A new folder is removed again, so that a run which is refused or killed leaves no empty one.
    """
    runs = runs_folder()
    is_default = folder.parent == runs
    if is_default and leads_outside(folder, project_root()):
        raise InputError(f"{display_path(runs)} leads outside the project, through a symlink. {_REMEDY}")
    is_new = not os.path.lexists(folder)
    try:
        make_writable(folder)
        if is_default:
            ignore_in_git(runs)
        _files_to_replace(folder, inputs)
    except OSError as error:
        raise _unwritable(folder, error) from None
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def save_run(result: Result, final: bytes, folder: Path) -> Result:
    """Write the record in place of any earlier one, and give back `result` with its `final_path`."""
    final_name = _file_name(FINAL, result)
    result = result.model_copy(update={"final_path": display_path(folder / final_name)})
    files = {final_name: final} | {name: text.encode() for name, text in _text_files(result).items()}
    written: list[Path] = []
    is_new = not os.path.lexists(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for stale in _files_to_replace(folder, [Path(result.path)]):
            stale.unlink()
        for name, data in files.items():
            written.append(folder / name)
            write_atomically(folder / name, data, private=name == final_name)
    except BaseException as error:
        # Half a record would pass for the user's own files, and bar the next run from this folder.
        for path in written:
            with suppress(OSError):
                path.unlink()
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        if isinstance(error, OSError):
            raise _unwritable(folder, error) from None
        raise
    return result


def load_result(folder: Path) -> Result:
    """The recorded result without its `texts`. Its `final_path` holds from the current folder."""
    result = _load(Result, folder / RESULT)
    return result.model_copy(update={"final_path": display_path(folder / _file_name(FINAL, result))})


def load_run(folder: Path) -> Result:
    """The recorded result, with its `texts`. The unmasked final text stays in the file at `final_path`."""
    result, reviewed = load_result(folder), _load(_ReviewedTexts, folder / REVIEWED)
    return result.model_copy(update={"texts": Texts(**reviewed.model_dump(exclude={"format"}))})


def final_bytes(result: Result, folder: Path) -> bytes:
    """The final document as the run left it, or InputError."""
    path = folder / _file_name(FINAL, result)
    with suppress(OSError):
        if path.is_file() and hashlib.sha256(data := path.read_bytes()).hexdigest() == result.final_sha256:
            return data
    raise InputError(
        f"{display_path(path)} is missing, or is not the text that the run ended on. Run the review again."
    )


def _load(model: type[_Model], path: Path) -> _Model:
    try:
        return model.model_validate_json(path.read_bytes())
    except OSError as error:
        raise InputError(
            f"{display_path(path.parent)} holds no whole record of a run ({error.strerror}). "
            f"Name a folder that has {RESULT} and {REVIEWED}."
        ) from None
    except ValidationError:
        raise InputError(
            f"The record in {display_path(path.parent)} is damaged, or from a newer version. "
            "Run the review again."
        ) from None


def _text_files(result: Result) -> dict[str, str]:
    pages = {
        REVIEWED: _ReviewedTexts(**result.texts.model_dump()).model_dump_json(),
        DIFF: result.diff,
        REPORT: render(result, "markdown", verbose=True),
    }
    if not result.passed:
        pages[_file_name(ANNOTATED, result)] = tagged_copy(result)
    # Last, so that a folder which has it is a whole record.
    return pages | {RESULT: render(result, "json")}


def _file_name(stem: str, result: Result) -> str:
    suffix = ".md" if result.converted and stem == ANNOTATED else PurePath(result.path).suffix
    return stem + suffix if _SUFFIX.fullmatch(suffix) else stem


def _files_to_replace(folder: Path, inputs: Iterable[Path | None]) -> list[Path]:
    """The files of an earlier record, its result first. InputError if any other file is in the way."""
    earlier = record_files(folder)
    for path in sorted(folder.iterdir()):
        name = PurePath(path.name.casefold())
        needed = name.name in (RESULT, REPORT, DIFF, REVIEWED) or name.stem in (FINAL, ANNOTATED)
        if needed and path not in earlier:
            raise InputError(
                f"{display_path(path)} has a name that the record uses, and is not as an earlier run "
                f"left it. It will not be overwritten. {_REMEDY}"
            )
    for source in inputs:
        if source and os.path.exists(source) and any(source.samefile(path) for path in earlier):  # noqa: PTH110
            raise InputError(
                f"The record would overwrite {display_path(source)}, which this run reads. {_REMEDY}"
            )
    return earlier


def record_files(folder: Path) -> list[Path]:
    if not (folder / RESULT).is_file():
        return []
    try:
        result = Result.model_validate_json((folder / RESULT).read_bytes())
    except ValidationError:
        return []
    names = [RESULT, REPORT, DIFF, REVIEWED] + ([] if result.passed else [_file_name(ANNOTATED, result)])
    # Once someone has edited the final text, it is their work.
    final = folder / _file_name(FINAL, result)
    if final.is_file() and hashlib.sha256(final.read_bytes()).hexdigest() == result.final_sha256:
        names.append(final.name)
    return [folder / name for name in names if (folder / name).is_file()]


def display_path(path: Path) -> str:
    path, here = path.absolute(), Path.cwd()
    return printable_name(str(path.relative_to(here) if path.is_relative_to(here) else path))


def _unwritable(folder: Path, error: OSError) -> InputError:
    cause = why_unwritable(error)
    return InputError(f"The record cannot be written to {display_path(folder)}: {cause}. {_REMEDY}")


LAST = "last"
_LISTED = 5
_FIND_REMEDY = "`consensus runs` lists them. For a run with --out, name its folder."


def recent_runs() -> Iterator[Path]:
    """The folders of the project's records, newest first. None is opened, so some may be damaged."""
    folder = runs_folder()
    try:
        with os.scandir(folder) as entries:
            # An id starts with its time.
            names = sorted((entry.name for entry in entries if entry.is_dir()), reverse=True)
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError(
            f"The runs in {printable_name(str(folder))} cannot be listed: {error.strerror}. "
            "Check that it is a folder which you may read."
        ) from None
    yield from (folder / name for name in names)


def find_run(ref: str) -> Path:
    """The folder of a record, given its id, the unique start of one, `last`, or the folder itself."""
    typed = ref.strip().casefold()
    if not typed:
        raise InputError(f"No run was named. Give its id, or `{LAST}`. {_FIND_REMEDY}")
    if typed != LAST and os.path.lexists(Path(ref) / RESULT):
        return Path(ref)
    runs = list(recent_runs())
    if typed == LAST:
        if not runs:
            raise InputError("This project has no recorded run. Start one with `consensus review FILE`.")
        return runs[0]
    named = [run for run in runs if run.name.casefold() == typed]
    matches = named or [run for run in runs if run.name.casefold().startswith(typed)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        examples = ", ".join(printable_name(run.name) for run in matches[:_LISTED])
        raise InputError(f"{len(matches)} runs start with {ref!r}, such as {examples}. Give more of the id.")
    raise InputError(f"{ref!r} is not one of this project's runs, nor a record's folder. {_FIND_REMEDY}")
