"""What `review` and `audit` do alike around the library call."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import Format
from consensus.cli.output import logging_to_stderr, print_message, print_result
from consensus.errors import ConfigError, ConsensusError, InputError

if TYPE_CHECKING:
    from consensus import Estimate
    from consensus.core.events import Listener
    from consensus.core.result import Result

STDIN = "-"
_FOR_CI = (Format.sarif, Format.junit, Format.github, Format.gitlab)


@contextmanager
def report_failures(name: str, format: Format, config: Path | None, *, verbose: bool) -> Iterator[None]:
    """Logs and failures go to standard error. Bad input also gets a report, in a format for programs."""
    with exit_on_failure(verbose=verbose), logging_to_stderr(verbose=verbose):
        try:
            yield
        except ConsensusError as error:
            # CI would take a missing report for a clean one, so there a bad configuration gets one too.
            if format in _FOR_CI or (format in (Format.json, Format.html) and isinstance(error, InputError)):
                _print_refusal(name, error, format)
            if advice := _keyless_advice(error, config):
                raise ConfigError(f"{error}\n{advice}") from None
            raise


def _keyless_advice(error: ConsensusError, named: Path | None) -> str | None:
    """Only the command looks around the machine: the library and the hooks just refuse."""
    from consensus.config.keys import NoKeyError

    if not isinstance(error, NoKeyError):
        return None
    from consensus.config.load import find_config
    from consensus.config.starter import keyless_advice

    found = find_config(named)
    return keyless_advice(found[0] if found else None)


def print_run(run: Callable[["Listener | None"], "Result"], format: Format, *, verbose: bool) -> int:
    from consensus.cli.progress import show_progress

    with show_progress() as on_event:
        result = run(on_event)
    print_result(result, format, verbose=verbose)
    return result.exit_code


def print_estimate(estimate: Callable[[], "Estimate"], format: Format) -> int:
    require_estimate_format(format)
    print_result(estimate(), format)
    return 0


def require_estimate_format(format: Format) -> None:
    from consensus.reports.formats import FOR_ESTIMATES

    if format not in FOR_ESTIMATES:
        raise InputError(
            f"--dry-run gives no verdict, so it has no {format} report. Use --format text, json or markdown."
        )


def path_or_stdin(file: str) -> tuple[str | None, bytes | None]:
    """A path, or the bytes of standard input."""
    return (None, _read_stdin()) if file == STDIN else (file, None)


def _read_stdin() -> bytes:
    from consensus.files.document import MAX_BYTES

    if sys.stdin is None:
        raise InputError("Standard input is closed. Pipe the document in, or name a file.")
    if sys.stdin.isatty():
        end = "Ctrl-Z, then Enter" if sys.platform == "win32" else "Ctrl-D"
        print_message(f"Reading the document from the terminal. End it with {end}.")
    # One byte more than the limit is enough to be refused for it.
    return sys.stdin.buffer.read(MAX_BYTES + 1)


def _print_refusal(file: str, error: ConsensusError, format: Format) -> None:
    from consensus.core.result import Refusal
    from consensus.files.document import printable_name

    print_result(Refusal(path=printable_name(file), error=printable_name(str(error))), format)
