"""An evaluation in each format, and the folder that keeps them."""

import json
from pathlib import Path

from consensus.errors import InputError
from consensus.evaluation.outline import sheet, standing
from consensus.evaluation.plot import plot
from consensus.evaluation.result import Evaluation
from consensus.files.folders import make_writable, why_unwritable
from consensus.files.write import write_atomically
from consensus.reports.html.page import page
from consensus.reports.sheet import as_markdown, as_text

_SAVED = {"evaluation.json": "json", "evaluation.html": "html"}


def render(evaluation: Evaluation, format: str) -> str:
    if format == "json":
        # A CI runner obeys "##[" anywhere in a line. The escape reads back as the same text.
        return json.dumps(evaluation.model_dump()).replace("##[", r"#\u0023[") + "\n"
    content = sheet(evaluation)
    if format == "html":
        chart = plot(evaluation.comparison)
        return page("evaluation.html", evaluation=evaluation, sheet=content, plot=chart, standing=standing)
    return as_markdown(content) if format == "markdown" else as_text(content)


def prepare(folder: Path) -> None:
    """Raises InputError, before anything is paid for, if the reports could not go there."""
    try:
        make_writable(folder)
    except OSError as error:
        cause = why_unwritable(error)
        raise InputError(f"Nothing can be written to {folder}: {cause}. Name another --out.") from None


def save(evaluation: Evaluation, folder: Path) -> None:
    for name, format in _SAVED.items():
        write_atomically(folder / name, render(evaluation, format).encode())
