"""The report for a terminal or a pipe. It is built from segments, so Rich never parses a word of it."""

import re
import sys
from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from consensus.core.characters import one_line
from consensus.core.estimate import Estimate
from consensus.core.gate import NOT_IN_FILE
from consensus.core.result import Refusal, Result, SeatResult
from consensus.reports import estimate as dry_run
from consensus.reports import wording
from consensus.reports.escaping import diff_lines, encodable, escape_ci_commands, printable_line
from consensus.reports.evidence import files_read
from consensus.reports.outline import MINOR, Item, Table, sections, spending

Row = list[tuple[str, str]]
"""One line of output, as pieces of text with their styles."""

_PIPE_WIDTH, _WIDEST = 80, 100
_VOTES = {"PASS": "green", "FAIL": "red", "NO_RESULT": "yellow", "OFF": "dim"}
_SEVERITIES = {"critical": "bold red", "high": "red", "medium": "yellow", "low": "dim"}
_WORD = re.compile(r"(?:`[^`]{1,70}`|\S)+")
_DIFF = {"+": "green", "-": "red", "@": "cyan"}


def render(result: Result | Refusal | Estimate, *, verbose: bool = False) -> str:
    rows = _report(result, _PIPE_WIDTH, verbose=verbose)
    return "".join("".join(text for text, _ in row) + "\n" for row in rows)


def print_report(result: Result | Refusal | Estimate, console: Console, *, verbose: bool = False) -> None:
    width = min(console.width, _WIDEST) if console.is_terminal else _PIPE_WIDTH
    encoding, segments = console.encoding, []
    for row in _report(result, width, verbose=verbose):
        segments += [Segment(encodable(text, encoding), Style.parse(style)) for text, style in row]
        segments.append(Segment.line())
    console.print(Segments(segments), soft_wrap=True)


def _report(result: Result | Refusal | Estimate, width: int, *, verbose: bool) -> Iterator[Row]:
    if isinstance(result, Estimate):
        rows = _estimate(result, width)
    else:
        rows = _refusal(result) if isinstance(result, Refusal) else _result(result, width, verbose=verbose)
    for row in rows:
        plain = "".join(text for text, _ in row)
        yield row if (safe := escape_ci_commands(plain)) == plain else [(safe, "")]


def _refusal(refusal: Refusal) -> Iterator[Row]:
    yield [("NOT REVIEWED", "bold red"), (f"  {printable_line(refusal.path)}", "bold")]
    yield from ([(printable_line(line).rstrip(), "")] for line in refusal.error.splitlines())


def _estimate(estimate: Estimate, width: int) -> Iterator[Row]:
    yield [
        (dry_run.TITLE, "bold cyan"),
        (f"  {printable_line(dry_run.subject(estimate))}", "bold"),
        (f": {dry_run.summary(estimate)}", ""),
        *((f"  {one_line(disclosure)}", "yellow") for disclosure in estimate.disclosures),
    ]
    yield []
    yield from table_rows(dry_run.panel(estimate), "")
    for title, lines in dry_run.lists(estimate).items():
        yield from ([], [(title, "bold underline")])
        for line in lines:
            yield from wrapped([(line, "")], width, 2, 4)


def _result(result: Result, width: int, *, verbose: bool) -> Iterator[Row]:
    head, step = wording.headline(result), wording.next_step(result, questions=False)
    colour = "yellow" if result.exit_code == NOT_IN_FILE else _VOTES[result.verdict]
    yield [
        (head.verdict, f"bold {colour}"),
        (f"  {printable_line(head.path)}", "bold"),
        (f": {head.summary}", ""),
        *((f"  {one_line(disclosure)}", "yellow") for disclosure in head.disclosures),
    ]
    yield from wrapped([("Next:", "bold"), (step.advice, "")], width, 0, 6)
    for detail in step.details:
        yield from wrapped([(detail, "")], width, 6, 8)
    if step.revision:
        yield [("      Revision: ", ""), (printable_line(step.revision), "cyan")]
    if result.warnings:
        yield []
    for warning in result.warnings:
        yield from wrapped([("Warning:", "yellow"), (warning, "")], width, 0, 2)
    for title, items in sections(result, verbose=verbose).items():
        yield from ([], [(title, "bold underline")])
        for number, item in enumerate(items):
            if number and len(items[number - 1].lines) > 1:
                yield []
            # A minor point is one line, which a terminal may fold.
            yield from _item(item, sys.maxsize if title == MINOR else width)
    if result.diff:
        yield from ([], [("Diff", "bold underline")])
        yield from (
            [(line if line.strip() else "", _DIFF.get(line[:1], ""))] for line in diff_lines(result.diff)
        )
    yield []
    yield from _matrix(result.seats)
    yield []
    yield from wrapped([(files_read(result, verbose=verbose), "dim")], width, 0, 2)
    if verbose and result.usage.steps:
        yield from table_rows(spending(result, compact=True), "dim")
    yield [(wording.cost_line(result.usage), "dim")]


def table_rows(table: Table, style: str) -> Iterator[Row]:
    rows = [[one_line(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    words = len(widths) - table.figures
    for number, row in enumerate(rows):
        cells = [
            *map(set_cell_size, row[:words], widths),
            *map(str.rjust, row[words:], widths[words:]),
        ]
        yield [("  ".join(cells).rstrip(), style if number else f"bold {style}")]


def _matrix(seats: list[SeatResult]) -> Iterator[Row]:
    table = [("Seat", "Model", "Gate"), *((one_line(s.name), one_line(s.model), s.gate) for s in seats)]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*table, strict=True)]
    header, *rows = ("".join(map(set_cell_size, cells, widths)) for cells in table)
    yield [(f"{header}Vote", "bold")]
    for row, seat in zip(rows, seats, strict=True):
        yield [(row, ""), (seat.vote, _VOTES[seat.vote])]
        if served := wording.substitute_model(seat):
            yield [(f"{'':{widths[0]}}served by {one_line(served)}", "dim")]


def _item(item: Item, width: int) -> Iterator[Row]:
    severity = [(f"{item.severity};", _SEVERITIES[item.severity])] if item.severity else []
    yield from wrapped([(item.name, "bold"), *severity, (item.facts, "")], width, 2, 6)
    for label, text, quoted in item.lines:
        row = [(label and f"{label}:", "dim"), (text, "cyan" if quoted else "")]
        yield from wrapped(row, width, 4, 6 if label else 4)


def wrapped(pieces: Row, width: int, first_indent: int, indent: int) -> Iterator[Row]:
    """Breaks at spaces only, so that a path, an id or a short command stays whole."""
    row: Row = []
    used = 0
    for text, style in pieces:
        run = ""
        for word in _WORD.findall(one_line(text)):
            size = cell_len(word)
            gap = " " if used else " " * first_indent
            if used and used + 1 + size > width:
                yield [*row, (run, style)]
                row, run, used, gap = [], "", 0, " " * indent
            run += gap + word
            used += len(gap) + size
        row.append((run, style))
    if used:
        yield row
