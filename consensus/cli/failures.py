"""Every way in which a command ends without a verdict: one message, and an exit code that is no verdict's."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

import typer

from consensus.cli.output import print_diagnostic, print_message
from consensus.errors import ConsensusError

REFUSED = 2
CRASHED = 70
SIGNALLED = 128


@contextmanager
def exit_on_failure(*, verbose: bool) -> Iterator[None]:
    """Wrap the whole body of a command in this."""
    received: list[int] = []
    try:
        with _termination_as_interrupt(received):
            yield
    except typer.Exit:
        raise
    except ConsensusError as error:
        print_message(f"Error: {error}")
        raise typer.Exit(REFUSED) from None
    except KeyboardInterrupt:
        print_message("Terminated." if received else "Interrupted.")
        raise typer.Exit(SIGNALLED + (received[0] if received else signal.SIGINT)) from None
    except BaseException as error:  # A dependency's `sys.exit(0)` must not read as PASS.
        _report_crash(error, verbose=verbose)
        raise typer.Exit(CRASHED) from None


def _report_crash(error: BaseException, *, verbose: bool) -> None:
    if verbose:
        import traceback

        print_diagnostic("".join(traceback.format_exception(error)).rstrip())
    # The error's own words can quote the document or a request, so they are shown only when asked for.
    cause = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
    hint = "" if verbose else " Run it again with --verbose to see where."
    print_message(f"Error: consensus stopped unexpectedly ({cause}). This is not a verdict.{hint}")


@contextmanager
def _termination_as_interrupt(received: list[int]) -> Iterator[None]:
    """SIGTERM takes the path of Ctrl-C, on which temporary files and child processes are cleaned up."""

    def interrupt(number: int, frame: FrameType | None) -> None:
        received.append(number)
        # While an event loop runs this is asyncio's handler, which cancels the run in good order.
        handler = signal.getsignal(signal.SIGINT)
        (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
