"""Finds a reviewer's quote in a unified diff, and the file and line that it stands for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from consensus.core.quotes import QuoteIndex
from consensus.core.result import Objection

# It must open as one: a plan that shows a diff is still a plan, and all of it is under review.
_OPENING = re.compile(
    r"\s*(?:diff -|--- .*\n\+\+\+ |Index: .*\n===|Only in |# HG changeset|(?:From|commit) [0-9a-f]{7,64}\b)"
)
_BODY = re.compile(r"^(?:diff --git |\+\+\+ .*\n@@ -\d)", re.MULTILINE)
_HUNK = re.compile(r"@@ -\d+(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@")
_HUNK_LINE = re.compile(r"[-+ \\]|$")
_BINARY_LINE = re.compile(r"(?:(?:literal|delta) \d+|[A-Za-z]\S+)?$")
_PREFIX = re.compile(r"^[abciow12]/")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|.)")
_LETTERS = dict(zip(b"abtnvfr", b"\a\b\t\n\v\f\r", strict=True))

# In order of preference: the kinds of line to search, and those that a quote may skip over.
_VIEWS = (("+", "-"), ("-", "+"), ("+ ", "-"), ("- ", "+"), ("+- ", ""))


class Position(NamedTuple):
    line: int | None
    """In the diff. None if several lines have the quote."""
    file: str | None
    file_line: int | None
    """On the new side. None in a header, and in a deleted file."""


class _Row(NamedTuple):
    kind: str
    """The first column in a hunk, else `header`."""
    text: str
    file: str | None
    file_line: int | None = None


def is_diff(text: str) -> bool:
    return bool(_OPENING.match(text) and _BODY.search(text))


class Patch:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._rows = list(_rows(self._lines))
        self._indexes = [*(QuoteIndex(self._view(*view)) for view in _VIEWS), QuoteIndex(text)]

    def position(self, quote: str) -> Position | None:
        """The quote may have the +/- column or not. Added lines come first."""
        marked = quote.startswith(("+", "-"))
        lines = [number for number, line in enumerate(self._lines, 1) if line == quote] if marked else []
        lines = lines or next(filter(None, (list(index.lines_of(quote)) for index in self._indexes)), [])
        if not lines:
            return None
        row = self._rows[lines[0] - 1]
        if len(lines) == 1:
            return Position(lines[0], row.file, row.file_line)
        one_file = all(self._rows[line - 1].file == row.file for line in lines)
        return Position(None, row.file if one_file else None, None)

    def placed(self, objection: Objection) -> Objection:
        found = self.position(objection.quote)
        if found is None:
            return objection
        place = {**found._asdict(), "final_line": found.line, "quote_repeated": found.line is None}
        return objection.model_copy(update=place)

    def _view(self, shown: str, skipped: str) -> str:
        """Line for line as the diff. No quote reaches across a NUL."""
        return "\n".join(
            row.text if row.kind in shown else "" if row.kind in f"{skipped}\\" else "\0"
            for row in self._rows
        )


@dataclass
class FileDiff:
    """One file's part of a diff."""

    names: list[str] = field(default_factory=list)
    """Each name that its header gives, the new one last."""
    contents: list[int] = field(default_factory=list)
    """The lines, from 0, that show or hash what the file holds."""
    deleted: bool = False


def file_diffs(diff: str) -> list[FileDiff]:
    lines = [line.removesuffix("\r") for line in diff.split("\n")]
    found: list[FileDiff] = []
    in_header = False
    body: re.Pattern[str] | None = None
    for number, (row, (line, following)) in enumerate(zip(_rows(lines), pairwise([*lines, ""]), strict=True)):
        names = row.kind == "header" and line.startswith("--- ") and following.startswith("+++ ")
        if line.startswith("diff ") or (names and not in_header):
            found.append(FileDiff([row.file] if row.file and not names else []))
            in_header, body = True, None
        if not found:
            continue
        section = found[-1]
        if names:
            sides = [_unquoted(side[4:].partition("\t")[0].rstrip()) for side in (line, following)]
            section.names += [_PREFIX.sub("", side) for side in sides if side != "/dev/null"]
            section.deleted = sides[1] == "/dev/null"
        elif in_header and line.startswith(("rename from ", "copy from ")):
            section.names.insert(0, _unquoted(line.split(" ", 2)[2]))
        elif in_header and line.startswith("index "):
            section.contents.append(number)
        elif line.startswith("@@") or (in_header and line == "GIT binary patch"):
            in_header, body = False, _HUNK_LINE if line.startswith("@@") else _BINARY_LINE
            section.contents.append(number)
        elif body and body.match(line):
            section.contents.append(number)
        else:
            body = None
    return found


def _rows(lines: list[str]) -> Iterator[_Row]:
    file: str | None = None
    in_hunk = unprefixed = False
    old_left = new_left = number = last = 0
    for line, following in pairwise([*lines, ""]):
        kind = line[:1] or " "  # Editors trim the space of an empty context line.
        # Inside a hunk, the removal of an SQL comment looks like this too.
        names = line.startswith("--- ") and following.startswith("+++ ") and max(old_left, new_left) <= 0
        if in_hunk and kind in "+- \\" and not names:
            nearest = min(number, last) if kind in "-\\" else number
            yield _Row(kind, line[1:], file, max(nearest, 1) if last or kind == "+" else None)
            old_left -= kind in "- "
            new_left -= kind in "+ "
            number += kind in "+ "
            continue
        hunk = _HUNK.match(line)
        in_hunk = bool(hunk)
        if hunk:
            old_left, number, new_left = (int(figure or 1) for figure in hunk.groups())
            last = number + max(new_left - 1, 0)
            yield _Row("header", line, file)
            continue
        old_left = new_left = 0
        if line.startswith("diff --git "):
            file, unprefixed = _git_name(line.removeprefix("diff --git "))
        elif line.startswith("diff "):
            file, unprefixed = None, False
        elif line.startswith("rename to "):
            file = _unquoted(line.removeprefix("rename to "))
        elif names:
            old, new = (_unquoted(side[4:].partition("\t")[0].rstrip()) for side in (line, following))
            name = old if new == "/dev/null" else new
            file = name if unprefixed or old == new else _PREFIX.sub("", name)
        yield _Row("header", line, file)


def _git_name(both: str) -> tuple[str, bool]:
    """The file, and whether it is written with no prefix. Names may hold spaces."""
    old, new = both[: len(both) // 2], both[len(both) // 2 + 1 :]
    if old == new:
        return _unquoted(new), True
    if old.lstrip('"')[2:] != new.lstrip('"')[2:]:
        new = both[max(both.rfind(" b/"), both.rfind(' "b/')) + 1 :]
    return _PREFIX.sub("", _unquoted(new)), False


def _unquoted(name: str) -> str:
    if not (name.startswith('"') and name.endswith('"')):
        return name
    return _ESCAPE.sub(_byte, name[1:-1].encode()).decode(errors="backslashreplace")


def _byte(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    return bytes([int(code, 8) if len(code) == 3 else _LETTERS.get(code[0], code[0])])
