"""Answers `read` and `cite`: numbered lines of one file."""

import re

from consensus.core.lookups import Citation, Query, QueryResult
from consensus.core.quotes import QuoteIndex
from consensus.evidence.find import list_folder, nearest_paths, out_of_reach, typed_path
from consensus.evidence.shown import ShownFile, ShownFiles, answer_text, clipped, fitting, how_many
from consensus.evidence.tracked import ClosedFile

_LINES = 120
_WIDTH = 1_100
_AROUND = 3
_LONGEST_QUOTE = 10_000
_PLACE = re.compile(r"(?::|#L)(\d{1,9})(?:[-:]L?\d{1,9})?$")
_COPIED_NUMBER = re.compile(r"^[ \t]*+(?:[^\s:]++:)?\d++(?:[:|\t]| |$)", re.MULTILINE)


def read(files: ShownFiles, query: Query) -> QueryResult:
    file, first = _asked_for(files, query)
    if isinstance(file, str):
        return QueryResult(text=file)
    lines = file.lines
    if first > len(lines):
        end = f"has only {how_many(len(lines), 'line')}" if lines else "is empty"
        return QueryResult(text=f"{file.name} {end}.", passages=file.passages([range(1, 1)]))
    wanted = lines[first - 1 : first - 1 + _LINES]
    rows = fitting(f"{number}: {clipped(line, _WIDTH)}" for number, line in enumerate(wanted, first))
    last = first + len(rows) - 1
    rest = len(lines) - last
    cut = f"Cut short: {how_many(rest, 'more line')} not shown. Read on from line {last + 1}." if rest else ""
    return QueryResult(
        text=answer_text(f"{file.name}, lines {first}-{last} of {len(lines)}:", *rows, cut),
        passages=file.passages([range(first, last + 1)]),
    )


def cite(files: ShownFiles, query: Query) -> QueryResult:
    file, near = _asked_for(files, query)
    if isinstance(file, str):
        return QueryResult(text=file, citation=Citation(path=query.target, quote=query.quote))
    index, lines = QuoteIndex(file.text), file.lines
    forms = (query.quote, _COPIED_NUMBER.sub("", query.quote)) if len(query.quote) <= _LONGEST_QUOTE else ()
    quote = next(filter(index.holds, forms), None)
    if quote is None:
        unverified = Citation(path=file.name, quote=query.quote)
        return QueryResult(text=f"The quote was not found in {file.name}.", citation=unverified)
    line = min(index.lines_of(quote), key=lambda found: abs(found - near))
    first, last = max(line - _AROUND, 1), min(_last_line(lines, line, quote) + _AROUND, len(lines))
    opening = quote.strip().partition("\n")[0]
    wanted = [
        clipped(text, _WIDTH // 5 if number < line else _WIDTH // 2, text.find(opening))
        for number, text in enumerate(lines[first - 1 : last], first)
    ]
    rows = fitting(f"{number}: {text}" for number, text in enumerate(wanted, first))
    rest = len(wanted) - len(rows)
    cut = f"Cut short: {how_many(rest, 'more line')} not shown." if rest else ""
    excerpt = "\n".join(wanted[: len(rows)])
    return QueryResult(
        text=answer_text(f"The quote is at {file.name}:{line}:", *rows, cut),
        passages=file.passages([range(first, last + 1)]),
        citation=Citation(
            path=file.name, quote=quote.strip(), line=line, excerpt=excerpt, excerpt_line=first
        ),
    )


def _asked_for(files: ShownFiles, query: Query) -> tuple[ShownFile | str, int]:
    """The file, or else the answer that says why not, and the line."""
    tracked = files.tracked
    path, line = typed_path(query.target, tracked.document), max(query.line, 1)
    if path not in tracked.paths and (place := _PLACE.search(path)):
        path, line = path[: place.start()], line if line > 1 else max(int(place[1]), 1)
    if reason := out_of_reach(files, path):
        return reason, line
    real = tracked.resolved(path) if tracked.lies_in(path) else path
    if real is not None and real in tracked.folders:
        return list_folder(files, real), line
    if path not in tracked.paths and real not in tracked.paths:
        return answer_text("No tracked file has that path.", nearest_paths(files, path)), line
    try:
        return files.open(path), line
    except ClosedFile as closed:
        return f"{files.name(path)} exists, but is closed: {closed}.", line


def _last_line(lines: list[str], first: int, quote: str) -> int:
    wanted, seen = "".join(quote.split()), ""
    for number, line in enumerate(lines[first - 1 :], first):
        seen += "".join(line.split())
        if wanted in seen:
            return number
    return len(lines)
