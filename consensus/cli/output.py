"""Results on stdout and messages on stderr, whatever their encoding and whoever stopped reading."""

import errno
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, cast

from consensus.cli.options import Format
from consensus.core.characters import visible
from consensus.errors import ConsensusError
from consensus.reports.escaping import encodable, escape_ci_commands

if TYPE_CHECKING:
    from consensus.core.estimate import Estimate
    from consensus.core.result import Refusal, Result

# Windows reports a closed pipe as EINVAL.
_READER_LEFT = (errno.EPIPE, errno.EINVAL)


def print_result(result: "Result | Refusal | Estimate", format: Format, *, verbose: bool = False) -> None:
    if format is Format.text:
        _print_for_terminal(result, verbose=verbose)
    else:
        from consensus.reports.formats import render

        print_data(render(result, format.value, verbose=verbose))
    if format is Format.github:
        from consensus.reports.github import summary

        ended = cast("Result | Refusal", result)
        append_job_summary(ended.path, lambda room: summary(ended, room))


def append_job_summary(subject: str, within: Callable[[int], str]) -> None:
    """`within` gives a summary that fits so many bytes. A failure only warns, to keep the exit code."""
    from consensus.reports.github import SUMMARY_BYTES

    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    try:
        with Path(path).open("ab") as stream:
            if not stream.write(within(SUMMARY_BYTES - stream.tell()).encode()):
                print_message(f"Warning: the job summary is full, so {subject} is only in the log.")
    except OSError as error:
        print_message(f"Warning: the job summary was not written to {path}: {error.strerror}.")


def print_data(text: str) -> None:
    """As UTF-8 with line feeds on every system, since a program or a file is at the other end."""
    if sys.stdout is None:
        return
    with _writing(sys.stdout):
        sys.stdout.flush()
        sys.stdout.buffer.write(text.removesuffix("\n").encode() + b"\n")


def print_text(text: str) -> None:
    """Inert lines for a person, in the terminal's own encoding."""
    if sys.stdout is not None:
        with _writing(sys.stdout):
            sys.stdout.write(encodable(text, sys.stdout.encoding.lower()) + "\n")


def print_message(text: str) -> None:
    """Plain text on stderr. It can quote a file or a provider, so it is escaped first."""
    if sys.stderr is None:
        return
    with suppress(ConsensusError), _writing(sys.stderr):
        sys.stderr.write("".join(escape_ci_commands(line) + "\n" for line in visible(text).split("\n")))


def print_diagnostic(text: str) -> None:
    """A log line or a traceback, which can quote a request and its key."""
    from consensus.llm.failures import without_keys

    print_message(without_keys(text))


def _print_for_terminal(result: "Result | Refusal | Estimate", *, verbose: bool) -> None:
    from rich.console import Console

    from consensus.reports.text import print_report

    class ReportConsole(Console):
        def on_broken_pipe(self) -> None:
            # Rich would exit with 1, which means FAIL.
            self.quiet = True
            _discard(sys.stdout)

    if sys.stdout is None:
        return
    with _writing(sys.stdout):
        print_report(result, ReportConsole(), verbose=verbose)


@contextmanager
def _writing(stream: TextIO) -> Iterator[None]:
    try:
        yield
        stream.flush()
    except OSError as error:
        _discard(stream)
        if error.errno not in _READER_LEFT:
            raise ConsensusError(
                f"The output could not be written: {error.strerror}. Free some space, or send it elsewhere."
            ) from error


def _discard(stream: TextIO) -> None:
    """Python flushes again as it exits, and a second failure would replace the exit code with 120."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


class _Stderr(logging.Handler):
    """Looks stderr up for each line, because the live display stands in for it while it runs."""

    def emit(self, record: logging.LogRecord) -> None:
        print_diagnostic(self.format(record))


@contextmanager
def logging_to_stderr(*, verbose: bool) -> Iterator[None]:
    """Our own errors; with `verbose`, all of our log and the warnings of our dependencies."""
    root, ours, handler = logging.getLogger(), logging.getLogger("consensus"), _Stderr()
    if not verbose:
        handler.addFilter(logging.Filter(ours.name))
    level = ours.level
    ours.setLevel(logging.DEBUG if verbose else logging.ERROR)
    root.addHandler(handler)
    try:
        yield
    finally:
        root.removeHandler(handler)
        ours.setLevel(level)
