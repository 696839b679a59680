"""A report that is a headline, tables and lists, as plain text or Markdown."""

from typing import NamedTuple

from consensus.core.characters import one_line
from consensus.reports import markdown, text
from consensus.reports.escaping import escape_ci_commands
from consensus.reports.outline import Table

_WIDTH = 80


class Sheet(NamedTuple):
    title: str
    subject: str
    summary: str
    disclosures: list[str]
    warnings: list[str]
    parts: dict[str, Table | list[str]]
    """By title, in reading order."""
    leads: dict[str, str]
    """What to say under a title."""


def as_text(sheet: Sheet) -> str:
    head = (sheet.title, f"{sheet.subject}: {sheet.summary}", *sheet.disclosures)
    rows: list[text.Row] = [[("  ".join(map(one_line, head)), "")]]
    for warning in sheet.warnings:
        rows += text.wrapped([(f"Warning: {warning}", "")], _WIDTH, 0, 2)
    for title, part in sheet.parts.items():
        rows += [[], [(title, "")]]
        if isinstance(part, Table):
            rows += ([("  ", ""), *row] for row in text.table_rows(part, ""))
            part = [sheet.leads.get(title, "")]
        for line in part:
            rows += text.wrapped([(line, "")], _WIDTH, 2, 4)
    return "".join(escape_ci_commands("".join(piece for piece, _ in row)) + "\n" for row in rows)


def as_markdown(sheet: Sheet) -> str:
    disclosures = "".join(f" {markdown.code(one_line(each))}" for each in sheet.disclosures)
    lines = [f"### {sheet.title} {markdown.prose(f'{sheet.subject}: {sheet.summary}')}{disclosures}"]
    for warning in sheet.warnings:
        lines += ["", f"> **Warning:** {markdown.prose(warning)}"]
    for title, part in sheet.parts.items():
        lines += ["", f"#### {title}", ""]
        if title in sheet.leads:
            lines += [sheet.leads[title], ""]
        lines += (
            markdown.table_lines(part)
            if isinstance(part, Table)
            else (f"- {markdown.prose(x)}" for x in part)
        )
    return "".join(escape_ci_commands(line) + "\n" for line in lines)
