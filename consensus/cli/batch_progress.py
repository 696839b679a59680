"""Shows on stderr how far a batch is: a bar on a terminal, otherwise a plain line now and then."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic
from typing import Self

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from consensus.cli.output import print_message
from consensus.core.characters import one_line
from consensus.core.events import Event
from consensus.reports.batch import Tally
from consensus.reports.escaping import encodable
from consensus.reports.wording import dollars

_SECONDS_BETWEEN_LINES = 10


class BatchProgress:
    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._started = self._printed = monotonic()
        self._note = ""
        self._comparing: tuple[int, int] | None = None
        self._console = Console(stderr=True)
        self._live: Live | None = None

    def __enter__(self) -> Self:
        # isatty as well: CI jobs set FORCE_COLOR, and their logs cannot be redrawn.
        if self._console.file.isatty() and self._console.is_interactive:
            self._start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()

    def hear(self, event: Event) -> None:
        """Only notes are shown: they say why nothing moves, as in a download or a wait to retry."""
        if event.state == "note":
            self._note = one_line(f"{event.model}: {event.detail}")
            self._print_if_due()

    def compared(self, done: int, of: int) -> None:
        """The comparisons of --together come first, and have a count and a time of their own."""
        self._comparing, self._note = (done, of), ""
        self._print_if_due()
        if done == of:
            self._comparing, self._started = None, monotonic()

    def advance(self) -> None:
        self._comparing = None
        self._note = ""
        self._print_if_due()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """A redraw would erase a result that was printed to the same terminal."""
        live = self._live if sys.stdout and sys.stdout.isatty() else None
        if live:
            live.stop()
        yield
        if live:
            self._start()

    def _start(self) -> None:
        # A new one each time: one that is started again erases the line above it.
        self._live = Live(
            console=self._console, get_renderable=self._bar, transient=True, redirect_stdout=False
        )
        self._live.start(refresh=True)

    def _print_if_due(self) -> None:
        if not self._live and monotonic() - self._printed >= _SECONDS_BETWEEN_LINES:
            self._printed = monotonic()
            print_message(self._line())

    def _count(self) -> tuple[int, int]:
        return self._comparing or (len(self._tally.rows), self._tally.documents)

    def _line(self) -> str:
        tally, (done, of) = self._tally, self._count()
        if self._comparing:
            parts = [f"compared {done:,}/{of:,}"]
        else:
            parts = [f"{done:,}/{of:,}", tally.outcome, f"cost {dollars(tally.spend.cost_usd)}"]
        if done:
            left = (monotonic() - self._started) / done * (of - done)
            parts.append(f"{timedelta(seconds=round(left))} left")
        return " | ".join(filter(None, [*parts, self._note]))

    def _bar(self) -> Group:
        line = Text(encodable(self._line(), self._console.encoding), no_wrap=True, overflow="crop")
        done, of = self._count()
        return Group(line, ProgressBar(of, done, width=60))
