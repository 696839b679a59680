"""Finds and reads the background files that `--context` and the `context` key name."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from consensus.errors import InputError
from consensus.evidence.project_files import ProjectFiles, as_text
from consensus.evidence.tracked import ClosedFile
from consensus.files import convert
from consensus.files.document import Document, converted_document, printable_name, read_document
from consensus.files.patterns import Ignores, typed_patterns
from consensus.paths import PROJECT_FOLDER

MAX_FILES, MAX_BYTES = 200, 1_000_000
"""For what folders and globs bring in, together."""

_WILDCARD = re.compile(r"[*?\[]")
_MOST_NAMED = 5


@dataclass
class Context:
    files: list[Document] = field(default_factory=list)
    """Not masked. Each has its real path."""
    warnings: list[str] = field(default_factory=list)


class _Entry(NamedTuple):
    label: str
    base: Path
    """The file or folder, or the folder before a glob's first wildcard."""
    pattern: str | None
    """Counts from `base`. None for a file."""
    configured: bool


def context_paths(given: Sequence[str], configured: Sequence[str], root: Path) -> list[Path]:
    """The real path of each file that is named, whether or not it can be read."""
    entries = _entries(given, configured, root)
    return [_real(path) for entry in entries for path in _matches(entry)]


def read_context(
    given: Sequence[str], configured: Sequence[str], files: ProjectFiles, encoding: str | None = None
) -> Context:
    """`given` counts from the current folder, and `configured` from the project's root.

    A file that a person gives by name is read wherever it is. What a configuration names may be missing,
    since otherwise deleting one file would switch off a hook.
    """
    read: dict[Path | None, Document] = {}
    warnings, count, size = [], 0, 0
    for entry in _entries(given, configured, files.root):
        if entry.pattern is None and not entry.configured:
            file = read_document(entry.base, encoding)
            read.setdefault(_real(entry.base), replace(file, path=_real(entry.base)))
            continue
        inside = entry.configured or any(
            base.is_relative_to(files.root) for base in (entry.base.absolute(), _real(entry.base))
        )
        home = files if inside and ".." not in entry.base.parts else _home_of(entry.base, files)
        skipped, matched = [], False
        for path in _matches(entry):
            try:
                file = _open(path, home, encoding)
            except ClosedFile as closed:
                skipped.append(f"{printable_name(path.name)} ({closed})")
                continue
            matched = True
            if file.path not in read and entry.pattern:
                count, size = count + 1, size + len(file.text.encode())
            if count > MAX_FILES or size > MAX_BYTES:
                raise InputError(
                    f"With {entry.label}, folders and globs give over {MAX_FILES} files or 1 MB of context. "
                    "Name fewer, or let the models look things up with --repo."
                )
            read.setdefault(file.path, file)
        if len(skipped) > _MOST_NAMED:
            skipped[_MOST_NAMED:] = [f"and {len(skipped) - _MOST_NAMED:,} more"]
        left_out = f" Left out: {', '.join(skipped)}." * bool(skipped)
        if not matched and not entry.configured:
            raise InputError(f"{entry.label} gives no file to read.{left_out} Check the path.")
        if skipped or not matched:
            warnings.append(
                f"{entry.label} gives {'only some of its files' if matched else 'no file'}.{left_out}"
            )
    return Context(list(read.values()), warnings)


def _entries(given: Sequence[str], configured: Sequence[str], root: Path) -> Iterator[_Entry]:
    for name in configured:
        yield _entry(f"The context key's {name}", root, Path(name), configured=True)
    for name in given:
        yield _entry(f"--context {printable_name(name)}", Path(), Path(name), configured=False)


def _entry(label: str, start: Path, path: Path, *, configured: bool) -> _Entry:
    wild = next((at for at, part in enumerate(path.parts) if _WILDCARD.search(part)), None)
    if os.path.isdir(start / path):  # noqa: PTH112 - never raises
        return _Entry(label, start / path, "**", configured)
    if wild is None or os.path.lexists(start / path):
        return _Entry(label, start / path, None, configured)
    return _Entry(label, start.joinpath(*path.parts[:wild]), "/".join(path.parts[wild:]), configured)


def _matches(entry: _Entry) -> Iterator[Path]:
    """In order of name, less what `.gitignore` covers. No link to a folder is followed."""
    if entry.pattern is None:
        yield entry.base
        return
    top, spec = _real(entry.base), typed_patterns([f"/{entry.pattern}"], "Context")
    depth = None if "**" in entry.pattern else entry.pattern.count("/")
    above = {top: Ignores.above(top)}
    for name, folders, names in os.walk(top):
        folder = Path(name)
        ignores, relative = above.pop(folder).within(folder), folder.relative_to(top)
        folders[:] = [
            each
            for each in sorted(folders)
            if len(relative.parts) != depth
            and each.casefold() not in (".git", PROJECT_FOLDER)
            and not ignores.covers(str(folder / each), is_folder=True)
        ]
        above.update((folder / each, ignores) for each in folders)
        for each in sorted(names):
            if spec.match_file(relative / each) and not ignores.covers(str(folder / each), is_folder=False):
                yield folder / each


def _home_of(base: Path, files: ProjectFiles) -> ProjectFiles:
    return files if _real(base).is_relative_to(files.root) else ProjectFiles(_real(base))


def _open(path: Path, files: ProjectFiles, encoding: str | None) -> Document:
    if not path.is_relative_to(files.root):
        raise ClosedFile("a link leads out of the project")
    stored = files.open(path.relative_to(files.root).as_posix())
    if stored is None:
        raise ClosedFile("it does not exist")
    if not (kind := convert.kind_of(stored.path)):
        return replace(as_text(stored, encoding), path=files.root / stored.path)
    try:
        return converted_document(files.root / stored.path, stored.data, printable_name(stored.path), kind)
    except InputError as error:
        raise ClosedFile(str(error)) from None


def _real(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError:
        raise InputError(f"{str(path)!r} is not a valid file name. Check the path.") from None
