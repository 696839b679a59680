"""Answers `search`. Git names the files, and only their masked text decides what matches."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from rapidfuzz import fuzz

from consensus.core.artifact import PLACEHOLDER
from consensus.core.lookups import QueryResult
from consensus.evidence.shown import ShownFile, ShownFiles, answer_text, clipped, fitting, how_many
from consensus.evidence.tracked import ClosedFile

_LINES = 50
_WIDTH = 200
# Masking is slow, so a search for a common string stops at either of these.
_FILES = 30
_CHARACTERS = 400_000
_NEAREST = 6
_LIKENESS = 65
_SHORTEST_PART = 4

_NAME = re.compile(r"[\w-]{3,}")
_PATTERN = re.compile(r"\.[*+]|\\[.bsdw(]|\w\|\w|^\^")
_VENDORED = re.compile(
    r"(?:^|/)(?:vendor|node_modules|third_party|dist)/|[.-]lock\b|\.(?:min\.\w+|sum|svg|map)$"
)
_PROSE = re.compile(r"\.(?:md|markdown|mdx|rst|adoc|txt|po)$")
_TEST = re.compile(r"(?:^|[/_.-])(?:tests?|spec|testdata|fixtures|e2e)[/_.-]")


class _Hit(NamedTuple):
    file: ShownFile
    line: int
    row: str


class _Matches(NamedTuple):
    by_file: list[list[_Hit]]
    unopened: int | None
    """How many files were left when the search stopped. None if it reached the end."""


def search(files: ShownFiles, targets: Collection[str]) -> dict[str, QueryResult]:
    """Takes all of a batch's searches, because they share Git's passes over the files."""
    answers = {target: QueryResult(text=problem) for target in targets if (problem := _problem(target))}
    strings = {target: target.strip("\r\n") for target in targets if target not in answers}
    holding = files.tracked.holding(set(strings.values()))
    for target, string in strings.items():
        for any_case in (False, True):
            matches = _matches(files, holding[string], string, any_case=any_case)
            if matches.by_file:
                answers[target] = _listed(matches, "No exact match. In other letter case, " * any_case)
                break
    missed = {target: _parts(string) for target, string in strings.items() if target not in answers}
    holding = files.tracked.holding({part for parts in missed.values() for part in parts})
    for target, parts in missed.items():
        hint = " A search is for a literal string, not a pattern." * bool(_PATTERN.search(target))
        said = f"No match, in any letter case. Closed files and the document itself are not searched.{hint}"
        answers[target] = QueryResult(text=answer_text(said, *_nearest_names(files, parts, holding)))
    return answers


def _problem(target: str) -> str | None:
    if not target.strip():
        return "Give a string to search for."
    if "\n" in (string := target.strip("\r\n")) or "\r" in string:
        return "A search matches within one line. Give a part of one line."
    if PLACEHOLDER.search(target):
        return "What a marker stands for cannot be searched for. Search for the text beside it."
    return None


def _matches(files: ShownFiles, paths: Sequence[str], string: str, *, any_case: bool) -> _Matches:
    """A file that matches only in a masked value counts for nothing, or a search could guess the value."""
    pattern = re.compile(re.escape(string), re.IGNORECASE if any_case else re.NOFLAG)
    by_file, size = [], 0
    for done, path in enumerate(sorted(paths, key=_rank), 1):
        try:
            if not pattern.search(files.tracked.opened(path)[1]):
                continue
            file = files.open(path)
        except ClosedFile:
            continue
        if hits := list(_hits(file, pattern)):
            by_file.append(hits)
            size += len(file.text)
            if len(by_file) == _FILES or size > _CHARACTERS:
                return _Matches(by_file, len(paths) - done)
    return _Matches(by_file, None)


def _hits(file: ShownFile, pattern: re.Pattern[str]) -> Iterator[_Hit]:
    for number, line in enumerate(file.lines, 1):
        if pattern.search(line) and (found := pattern.search(_without_markers(line))):
            text = line.lstrip()
            text = clipped(text.rstrip(), _WIDTH, found.start() - len(line) + len(text))
            yield _Hit(file, number, f"{file.name}:{number}: {text}")


def _without_markers(line: str) -> str:
    return PLACEHOLDER.sub(lambda marker: "\0" * len(marker[0]), line)


def _rank(path: str) -> tuple[int, int, str]:
    """Code, then tests, then prose, then what others wrote or a tool made."""
    name = path.lower()
    kind = 3 if _VENDORED.search(name) else 2 if _PROSE.search(name) else 1 if _TEST.search(name) else 0
    return kind, path.count("/"), path


def _listed(matches: _Matches, preface: str) -> QueryResult:
    # Each file's first match comes before any file's second.
    in_turn = (hit for turn in zip_longest(*matches.by_file) for hit in turn if hit)
    chosen = list(islice(in_turn, _LINES))
    rows = set(fitting(hit.row for hit in chosen))
    shown = [kept for hits in matches.by_file if (kept := [hit for hit in hits if hit.row in rows])]
    total = sum(map(len, matches.by_file))
    left = [f"{how_many(total - len(rows), 'more line')} not shown"] if total > len(rows) else []
    if matches.unopened is not None:
        # Rounded, because these files are not masked yet: an exact number could tell of a masked value.
        left.append(f"up to {(matches.unopened // 50 + 1) * 50:,} more files may match")
    return QueryResult(
        text=answer_text(
            f"{preface}{how_many(total, 'line')} in {how_many(len(matches.by_file), 'file')}:",
            *(hit.row for hits in shown for hit in hits),
            f"Cut short: {', and '.join(left)}. Search for a longer string, or read a file." if left else "",
        ),
        passages=tuple(
            passage
            for hits in shown
            for passage in hits[0].file.passages(range(hit.line, hit.line + 1) for hit in hits)
        ),
    )


def _parts(string: str) -> list[str]:
    """The longest name in `string`, then its halves: one slip leaves a half as it should be."""
    name = max(_NAME.findall(string), key=len, default="").strip("-_")
    half = max(len(name) // 2, _SHORTEST_PART)
    return list(dict.fromkeys((name, name[:half], name[-half:]))) if len(name) >= _SHORTEST_PART else []


def _nearest_names(files: ShownFiles, parts: list[str], holding: dict[str, list[str]]) -> list[str]:
    places: dict[str, str] = {}
    for part in parts:
        for hits in _matches(files, holding[part], part, any_case=True).by_file:
            lines = hits[0].file.lines
            for file, line, _ in hits:
                for name in _NAME.findall(_without_markers(lines[line - 1])):
                    places.setdefault(name, f"{file.name}:{line}")
    ranked = sorted((-fuzz.ratio(parts[0].lower(), name.lower().strip("-_")), name) for name in places)
    rows = fitting(f"{name} ({places[name]})" for score, name in ranked[:_NEAREST] if -score >= _LIKENESS)
    return ["The nearest names:", *rows] if rows else []
