"""The report as GitHub-flavoured Markdown, for a file or a pull request."""

import re
from collections.abc import Iterator

from consensus.core.characters import one_line
from consensus.core.estimate import Estimate
from consensus.core.result import Refusal, Result, SeatResult
from consensus.reports import estimate as dry_run
from consensus.reports import wording
from consensus.reports.escaping import CODE_SPAN, diff_lines, escape_ci_commands, printable_line
from consensus.reports.evidence import files_read
from consensus.reports.outline import Item, Table, sections, spending

# GitHub links addresses, mentions and issue numbers even when they are escaped, but never in code.
_LINKED = re.compile(r"@|://|www\.|#\d|GH-\d", re.IGNORECASE)
_SYNTAX = re.compile(r"[\\`*\[\]<>&|~$]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(\d+(?=[.)])|(?=[-+#=:]))")


def render(result: Result | Refusal | Estimate, *, verbose: bool = False) -> str:
    if isinstance(result, Estimate):
        lines = _estimate(result)
    else:
        lines = _refusal(result) if isinstance(result, Refusal) else _result(result, verbose=verbose)
    return "".join(escape_ci_commands(line) + "\n" for line in lines)


def _refusal(refusal: Refusal) -> Iterator[str]:
    yield from (f"### NOT REVIEWED {code(refusal.path)}", "", prose(refusal.error))


def _estimate(estimate: Estimate) -> Iterator[str]:
    disclosures = "".join(f" {code(one_line(disclosure))}" for disclosure in estimate.disclosures)
    subject, summary = code(dry_run.subject(estimate)), prose(dry_run.summary(estimate))
    yield f"### {dry_run.TITLE} {subject}: {summary}{disclosures}"
    yield from ("", *table_lines(dry_run.panel(estimate)))
    for title, lines in dry_run.lists(estimate).items():
        yield from ("", f"#### {title}", "", *(f"- {prose(line)}" for line in lines))


def _result(result: Result, *, verbose: bool) -> Iterator[str]:
    head, step = wording.headline(result), wording.next_step(result, questions=False)
    disclosures = "".join(f" {code(one_line(disclosure))}" for disclosure in head.disclosures)
    yield f"### {head.verdict} {code(head.path)}: {head.summary}{disclosures}"
    yield from ("", f"**Next:** {step.advice}")
    details = [f"- {prose(detail)}" for detail in step.details]
    if step.revision:
        details.append(f"- Revision: {code(step.revision)}")
    if details:
        yield from ("", *details)
    for warning in result.warnings:
        yield from ("", f"> **Warning:** {prose(warning)}")
    for title, items in sections(result, verbose=verbose).items():
        yield from ("", f"#### {title}", "")
        for item in items:
            yield from _item(item)
    if result.diff:
        fence = backticks(result.diff, at_least=3)
        yield from ("", "#### Diff", "", f"{fence}diff", *diff_lines(result.diff), fence)
    yield from ("", "| Seat | Model | Gate | Vote |", "|---|---|---|---|", *map(_seat, result.seats))
    if read := files_read(result, verbose=verbose):
        yield from ("", prose(read))
    if verbose and result.usage.steps:
        yield from ("", "#### Cost", "", *table_lines(spending(result)))
    yield from ("", wording.cost_line(result.usage))


def table_lines(table: Table) -> Iterator[str]:
    yield f"| {' | '.join(table.header)} |"
    yield "|" + "---|" * (len(table.header) - table.figures) + "--:|" * table.figures
    for row in table.rows:
        names = (code(name).replace("|", r"\|") for name in row[: table.names])
        # Two dollar signs in a cell would open a formula.
        rest = (cell.replace("$", r"\$") for cell in row[table.names :])
        yield f"| {' | '.join((*names, *rest))} |"


def _seat(seat: SeatResult) -> str:
    model = code(seat.model)
    if served := wording.substitute_model(seat):
        model += f", served by {code(served)}"
    cells = (code(seat.name), model, seat.gate, seat.vote)
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _item(item: Item) -> Iterator[str]:
    severity = f"{item.severity}; " if item.severity else ""
    yield f"- **{prose(item.name)}** {severity}{prose(item.facts)}"
    for label, text, quoted in item.lines:
        body = code(one_line(text)) if quoted else prose(text)
        # An empty bullet would turn the line above into a heading.
        if label or body:
            yield f"  - {prose(label)}: {body}" if label else f"  - {body}"


def prose(text: str) -> str:
    """Shows `text` as it is. Only its own `code spans` are kept as markup."""
    out = ""
    for number, part in enumerate(CODE_SPAN.split(one_line(text))):
        piece = code(part) if number % 2 else " ".join(map(_word, part.split(" ")))
        # Backticks that touch would read as one longer delimiter.
        out += f" {piece}" if out.endswith("`") and piece.startswith("`") else piece
    return _BLOCK_START.sub(r"\1\\", out)


def _word(word: str) -> str:
    return code(word) if _LINKED.search(word) else _SYNTAX.sub(r"\\\g<0>", word)


def code(text: str) -> str:
    text = printable_line(text) or " "
    ticks, pad = backticks(text, at_least=1), " " if "`" in text else ""
    return f"{ticks}{pad}{text}{pad}{ticks}"


def backticks(text: str, *, at_least: int) -> str:
    """A delimiter that nothing in `text` can close."""
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])
