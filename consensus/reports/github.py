"""For GitHub Actions: annotations as workflow commands, the text report for the log, and a job summary."""

from collections.abc import Iterator

from consensus.core.characters import one_line, visible
from consensus.core.lookups import REPO_HINT
from consensus.core.result import Refusal, Result
from consensus.reports import markdown, text
from consensus.reports.annotations import annotations_of, verdict_text

SUMMARY_BYTES = 1024 * 1024
"""GitHub drops a step's whole summary when it is larger."""

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_DATA = {"%": "%25", "\r": "%0D", "\n": "%0A", "\u2028": " ", "\u2029": " "}
_IN_DATA = str.maketrans(_DATA)
_IN_PROPERTY = str.maketrans(_DATA | {":": "%3A", ",": "%2C"})
_SHORTENED = "\n**This summary is cut to fit. The step's log has the whole report.**\n\n"


def render(result: Result | Refusal, *, verbose: bool = False) -> str:
    return "".join(_annotations(result)) + text.render(result, verbose=verbose)


def summary(result: Result | Refusal, room: int = SUMMARY_BYTES) -> str:
    """Markdown of at most `room` bytes. It is empty if not even the verdict fits."""
    whole = f"\n{markdown.render(result)}"
    if len(whole.encode()) <= room:
        return whole
    # Without the diff there is no fence that a cut could leave open.
    shorter = result.model_copy(update={"diff": ""}) if isinstance(result, Result) else result
    start = markdown.render(shorter).encode()[: max(0, room - len(_SHORTENED) - 2)]
    lines = start.rpartition(b"\n")[0].decode()
    return lines and f"\n{lines}\n{_SHORTENED}"


def error(message: str) -> str:
    return _command("error", one_line(message), title="consensus")


def warning(message: str) -> str:
    return _command("warning", one_line(message), title="consensus")


def _annotations(result: Result | Refusal) -> Iterator[str]:
    if isinstance(result, Refusal):
        yield _command("error", one_line(f"NOT REVIEWED {result.path}: {result.error}"), title="consensus")
        return
    # First, since GitHub shows only ten annotations of each level for a step.
    yield _command("error" if result.exit_code else "notice", verdict_text(result), title="consensus")
    for defect, _, level, file, line, message, _ in annotations_of(result):
        title = f"{defect.id} ({defect.severity})"
        yield _command(_COMMANDS[level], message, file=file, line=file and line, title=title)
    for note in result.warnings:
        yield _command("notice" if note == REPO_HINT else "warning", one_line(note), title="consensus")


def _command(name: str, message: str, **properties: str | int | None) -> str:
    given = (f"{k}={visible(str(v)).translate(_IN_PROPERTY)}" for k, v in properties.items() if v)
    line = f"::{name} {','.join(given)}::{visible(message).translate(_IN_DATA)}\n"
    return line.replace("##[", r"##\[")
