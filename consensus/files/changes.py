"""A working tree's changes as one document.

Git compares decoded copies of the files, outside the repository, where no attribute can hide one.
"""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from consensus.core.inline_data import inline_data
from consensus.errors import InputError
from consensus.files import git
from consensus.files.base import base_of
from consensus.files.blobs import Content, blobs
from consensus.files.credentials import is_credential_file
from consensus.files.document import MAX_BYTES, Document, named_encoding, printable_name
from consensus.files.generated import generated
from consensus.files.git import NoChanges, snapshot
from consensus.files.patterns import typed_patterns

__all__ = ["NoChanges", "changes_since", "snapshot"]

CONTEXT_LINES = 10
MAX_CHANGE_BYTES = 10 * 1024 * 1024

_ABSENT = "000000"
_NESTED = "a submodule or nested repository"
CREDENTIALS = "a credential file, never sent"
_EXCLUDED = "left out by --exclude"
_TOO_LARGE = "over the limit of 2 MB for one file"
_NAMED = 40
_RAW = ("-z", "--raw", "--no-abbrev", "--ignore-submodules=none")
_COPY = re.compile(rb"^diff --git a/old/(\d+) b/new/\d+\n(?:[^@].*\n)*", re.MULTILINE)


@dataclass
class _Change:
    old_mode: str
    new_mode: str
    old_id: str
    new_id: str
    old_path: str
    path: str
    unread: str | None = None
    escaped: bool = False
    hunks: str = ""
    generated: bool = False


def changes_since(
    ref: str,
    cwd: git.Folder | None = None,
    encoding: str | None = None,
    leave_out: Iterable[Path] = (),
    *,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
) -> Document:
    """One unified diff of the whole working tree against a tree, or against its merge base with a commit.

    `include` brings back generated files, and `exclude` drops any. NoChanges if there is no difference.
    """
    top = git.root(cwd)
    base = base_of(ref, top)
    left_out = {Path(os.path.realpath(path)) for path in leave_out}
    changes = [change for change in _listed(top, base.tree) if top / change.path not in left_out]
    if not changes:
        raise NoChanges(
            f"Nothing has changed since {ref}, so nothing was audited. "
            "To audit work that is committed, name an earlier commit, as in `--diff HEAD~1`."
        )
    _set_aside(changes, top, base.tree, include, exclude)
    _compare(top, changes, encoding)
    shown = [change for change in changes if change.unread != _EXCLUDED]
    warnings = (*base.warnings, *_warnings(changes))
    # A deletion can be judged by its name alone.
    if all(change.unread and change.new_mode != _ABSENT for change in shown):
        raise InputError(
            f"No change can be read, so nothing was audited. {' '.join(warnings)} Check them yourself"
            + (", or run an audit inside the submodule." if any(c.unread == _NESTED for c in shown) else ".")
        )
    parts = [_header(change) + change.hunks for change in shown]
    _refuse_large({change.path: len(part.encode()) for change, part in zip(shown, parts, strict=True)})
    text, name = "".join(parts), printable_name(f"changes since {ref}")

    def reread() -> bytes:
        return changes_since(base.tree, top, encoding, left_out, include=include, exclude=exclude).data

    return Document(
        name,
        None,
        text.encode(),
        text,
        "utf-8",
        editable=True,
        warnings=warnings,
        reread=reread,
        gap=_gap(shown),
        project=top.resolve(),
    )


def _set_aside(
    changes: list[_Change], top: Path, base: str, include: Sequence[str], exclude: Sequence[str]
) -> None:
    included, excluded = typed_patterns(include, "--include"), typed_patterns(exclude, "--exclude")
    kinds = generated(top, base, {path for change in changes for path in (change.old_path, change.path)})
    for change in changes:
        # A file is not hidden by being moved to a name that is left out.
        names = (change.old_path, change.path)
        if all(map(excluded.match_file, names)):
            change.unread = _EXCLUDED
        elif any(map(is_credential_file, names)):
            change.unread = CREDENTIALS
        elif all(name in kinds and not included.match_file(name) for name in names):
            change.unread, change.generated = kinds[change.path], True


def _listed(top: Path, base: str) -> list[_Change]:
    with git.staged(top) as index:
        compare = ("diff-index", "--cached", "--find-renames", *_RAW, base, "--", ".", git.NOT_RECORDS)
        changes = list(_parsed(git.run(top, *compare, variables=index)))
        # Uncommitted work in a submodule is in no index.
        edited = git.run(top, "diff-files", *_RAW, variables=index)
    known = {change.path for change in changes}
    return changes + [c for c in _parsed(edited) if c.new_mode == git.GITLINK and c.path not in known]


def _parsed(raw: bytes) -> Iterator[_Change]:
    fields = (field.decode(errors="backslashreplace") for field in raw.split(b"\0")[:-1])
    for entry in fields:
        old_mode, new_mode, old_id, new_id, status = entry.removeprefix(":").split()
        old_path = next(fields)
        path = next(fields) if status.startswith("R") else old_path
        yield _Change(old_mode, new_mode, old_id, new_id, old_path, path)


def _compare(top: Path, changes: list[_Change], encoding: str | None) -> None:
    least: dict[str, int] = {}
    total = differing = 0
    with (
        tempfile.TemporaryDirectory(prefix="consensus-") as scratch,
        blobs(top, named_encoding(encoding or "utf-8")) as read,
    ):

        def side(mode: str, blob: str) -> Content:
            if mode == git.GITLINK:
                return Content(unread=_NESTED)
            return Content() if mode == _ABSENT else read(blob)

        for folder in ("old", "new"):
            Path(scratch, folder).mkdir()
        for number, change in enumerate(changes):
            if change.unread or (change.old_id == change.new_id and change.new_mode != git.GITLINK):
                continue
            old, new = side(change.old_mode, change.old_id), side(change.new_mode, change.new_id)
            # Text that replaces something unreadable is shown whole.
            change.unread = new.unread or (None if new.text else old.unread)
            growth = abs(len(new.text) - len(old.text))
            if growth > MAX_CHANGE_BYTES or (
                growth > MAX_BYTES and abs(_size(new.text) - _size(old.text)) > MAX_BYTES
            ):
                change.unread = _TOO_LARGE
            if change.unread:
                continue
            differing += old.text != new.text
            change.escaped = old.escaped or new.escaped
            least[change.path] = growth
            total += growth
            if total <= MAX_CHANGE_BYTES:
                Path(scratch, "old", str(number)).write_bytes(old.text.encode(errors="backslashreplace"))
                Path(scratch, "new", str(number)).write_bytes(new.text.encode(errors="backslashreplace"))
        _refuse_large(least)
        pieces = _COPY.split(_diff_of_copies(scratch))
    if len(pieces) // 2 != differing:
        raise InputError("Git did not show every changed file. Audit a saved diff instead.")
    for copy, hunks in zip(pieces[1::2], pieces[2::2], strict=True):
        # Git cuts the function name in a hunk's header by bytes.
        change, text = changes[int(copy)], hunks.decode(errors="replace")
        if len(hunks) > MAX_CHANGE_BYTES or (len(hunks) > MAX_BYTES and _size(text) > MAX_BYTES):
            change.unread = _TOO_LARGE
        else:
            change.hunks = text


def _size(text: str) -> int:
    """In bytes, without the inline data that masking takes out."""
    return len(text.encode(errors="replace")) - sum(end - start for start, end in inline_data(text))


def _diff_of_copies(scratch: str) -> bytes:
    unconfigured = {**git.UNCONFIGURED, "GIT_CEILING_DIRECTORIES": str(Path(scratch).parent)}
    settings = ("-c", f"core.attributesFile={os.devnull}", "-c", "core.autocrlf=false")
    plain = ("--text", "--no-ext-diff", "--no-textconv", "--no-color", "--no-renames")
    shape = ("--src-prefix=a/", "--dst-prefix=b/", f"--unified={CONTEXT_LINES}")
    command = (*settings, "diff", "--no-index", *plain, *shape, "old", "new")
    return git.run(scratch, *command, variables=unconfigured, accept=(0, 1))


def _header(change: _Change) -> str:
    old, new = _quoted(f"a/{change.old_path}"), _quoted(f"b/{change.path}")
    lines = [f"diff --git {old} {new}"]
    if change.old_mode == _ABSENT:
        lines.append(f"new file mode {change.new_mode}")
        old = "/dev/null"
    elif change.new_mode == _ABSENT:
        lines.append(f"deleted file mode {change.old_mode}")
        new = "/dev/null"
    elif change.old_mode != change.new_mode:
        lines += [f"old mode {change.old_mode}", f"new mode {change.new_mode}"]
    if change.old_path != change.path:
        lines += [f"rename from {_quoted(change.old_path)}", f"rename to {_quoted(change.path)}"]
    if change.unread == CREDENTIALS:
        # Guesses at a short file could be tried against its id.
        lines.append(f"Contents not shown: {change.unread}")
    elif change.unread:
        lines.append(f"Contents not shown: {change.unread} ({change.old_id[:12]}..{change.new_id[:12]})")
    elif change.hunks:
        lines += [f"--- {old}", f"+++ {new}"]
    elif len(lines) == 1:
        lines.append("Only the encoding or the byte order mark changed")
    return "".join(f"{line}\n" for line in lines)


def _quoted(path: str) -> str:
    """As Git quotes it, so that no name can pass for a line of the diff."""
    if path.isprintable() and path == path.strip() and not {'"', "\\"} & set(path):
        return path
    return '"' + "".join(_escaped(char) for char in path) + '"'


def _escaped(char: str) -> str:
    if char in '"\\':
        return f"\\{char}"
    return char if char.isprintable() else "".join(f"\\{byte:03o}" for byte in char.encode())


def _refuse_large(sizes: Mapping[str, int]) -> None:
    if sum(sizes.values()) <= MAX_CHANGE_BYTES:
        return
    largest = sorted(sizes, key=lambda path: -sizes[path])[:5]
    named = ", ".join(f"{_quoted(path)} ({sizes[path] / 1024:,.0f} KB)" for path in largest)
    raise InputError(
        f"The changes are over the limit of 10 MB. The largest: {named}. "
        "Leave files out with --exclude or .gitignore, or commit a linguist-generated mark for them first."
    )


def _gap(changes: list[_Change]) -> str | None:
    large = [change.path for change in changes if change.unread == _TOO_LARGE and change.new_mode != _ABSENT]
    if not large:
        return None
    return f"Not read, being {_TOO_LARGE}: {_names(large)}. Leave it out with --exclude or .gitignore."


def _warnings(changes: list[_Change]) -> Iterator[str]:
    for reason in dict.fromkeys(change.unread for change in changes if change.unread):
        unread = [change for change in changes if change.unread == reason]
        yield unread_warning(reason, [change.path for change in unread], generated=unread[0].generated)
    if names := _names([change.path for change in changes if change.escaped]):
        yield f"Bytes that could not be decoded were shown as \\xNN in: {names}. --encoding names another."


def unread_warning(reason: str, paths: Sequence[str], *, generated: bool) -> str:
    remedy = " --include brings one back." if generated else ""
    return f"Changed but not read ({reason}), so the verdict does not cover: {_names(paths)}.{remedy}"


def _names(paths: Sequence[str]) -> str:
    rest = f" and {len(paths) - _NAMED:,} more" if len(paths) > _NAMED else ""
    return ", ".join(map(_quoted, paths[:_NAMED])) + rest
