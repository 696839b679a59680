"""The report formats, by name. A renderer is imported only when it is asked for."""

from importlib import import_module

from consensus.core.estimate import Estimate
from consensus.core.result import Refusal, Result

_MODULES = {
    "text": "text",
    "json": "json_line",
    "markdown": "markdown",
    "html": "html.report",
    "sarif": "sarif",
    "junit": "junit",
    "github": "github",
    "gitlab": "gitlab",
}
FORMATS = tuple(_MODULES)
FOR_ESTIMATES = ("text", "json", "markdown")
_BRIEF = ("text", "markdown", "github")


def render(result: Result | Refusal | Estimate, format: str, *, verbose: bool = False) -> str:
    """The report, ending in one line feed. `verbose` adds the history, in the formats that leave it out."""
    if format not in _MODULES:
        raise ValueError(f"Unknown format {format!r}: use one of {', '.join(FORMATS)}.")
    if isinstance(result, Estimate) and format not in FOR_ESTIMATES:
        raise ValueError(f"An estimate has no {format} form: use one of {', '.join(FOR_ESTIMATES)}.")
    options = {"verbose": verbose} if format in _BRIEF else {}
    report: str = import_module(f"consensus.reports.{_MODULES[format]}").render(result, **options)
    return report
