"""Shows on stderr what each seat is doing: live on a terminal, otherwise as plain lines."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import replace
from threading import Lock
from time import monotonic
from typing import NamedTuple

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from consensus.cli.output import print_message
from consensus.core.characters import one_line
from consensus.core.events import TAKING_OVER, Event, Listener
from consensus.reports.escaping import encodable, escape_ci_commands

_SECONDS_BETWEEN_NOTES = 10
_FRAMES_A_SECOND = 8
_Key = tuple[str, int, str, str]
_live: ContextVar[tuple[ExitStack, Callable[[], Live]] | None] = ContextVar("live", default=None)


@contextmanager
def show_progress() -> Iterator[Listener]:
    """The listener may be called from any thread."""
    console = Console(stderr=True)
    # isatty as well: CI jobs set FORCE_COLOR, and their logs cannot be redrawn.
    if not (console.file.isatty() and console.is_interactive):
        yield _Board(lambda line: print_message(escape_ci_commands(line.plain)), log_notes=True).hear
        return
    board = _Board(lambda line: console.print(_fit(line, console), soft_wrap=True), log_notes=False)

    def live() -> Live:
        return Live(
            console=console,
            get_renderable=lambda: Group(*(_fit(line, console) for line in board.running(console))),
            refresh_per_second=_FRAMES_A_SECOND,
            transient=True,
            # Results belong on stdout, wherever that leads.
            redirect_stdout=False,
        )

    with ExitStack() as shown:
        shown.enter_context(live())
        token = _live.set((shown, live))
        try:
            yield board.hear
        finally:
            _live.reset(token)


@contextmanager
def pause_progress() -> Iterator[None]:
    """A redraw would erase what a person is typing."""
    if (display := _live.get()) is None:
        yield
        return
    shown, live = display
    shown.close()
    yield
    # A new one: the old remembers its height, and would erase as many lines.
    shown.enter_context(live())


class _Call(NamedTuple):
    latest: Event
    since: float
    started: bool
    """False when only notes were heard of it, as of a download before the first call."""


class _Board:
    def __init__(self, write: Callable[[Text], None], *, log_notes: bool) -> None:
        self._write, self._log_notes = write, log_notes
        self._calls: dict[_Key, _Call] = {}
        self._noted: dict[tuple[str, str], tuple[float, str]] = {}
        self._paths: set[str] = set()
        self._lock = Lock()

    def hear(self, event: Event) -> None:
        with self._lock:
            line = self._record(event, monotonic())
        # Outside the lock: printing redraws the live lines, which takes it again.
        if line:
            self._write(line)

    def running(self, console: Console) -> list[Text]:
        now = monotonic()
        frames = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏" if console.encoding.startswith("utf") else "-\\|/"
        spinner = Text(frames[int(now * _FRAMES_A_SECOND) % len(frames)], "cyan")
        lines = []
        with self._lock:
            for event, since, _ in self._calls.values():
                line = self._line(event, spinner, now - since)
                if event.detail and line.cell_len > console.width:
                    lines.append(self._line(replace(event, detail=""), spinner, now - since))
                    line = Text(f"  {one_line(event.detail)}")
                lines.append(line)
        return lines

    def _record(self, event: Event, now: float) -> Text | None:
        key = (event.path, event.round, event.step, event.seat)
        self._paths.add(event.path)
        if event.state == "started":
            self._calls = {other: call for other, call in self._calls.items() if call.started}
            self._calls[key] = _Call(event, now, started=True)
            return None
        call = self._calls.get(key, _Call(event, now, started=False))
        if event.state == "note":
            self._calls[key] = call._replace(latest=event)
            due = self._log_notes and self._note_is_due(event.model, event.detail, now)
            return self._line(event, Text("after"), now - call.since) if due else None
        self._calls.pop(key, None)
        state = Text("done in", "green") if event.state == "done" else Text("failed after", "red")
        return self._line(event, state, now - call.since)

    def _note_is_due(self, model: str, detail: str, now: float) -> bool:
        """A note that differs from an earlier one only in its figures waits. A fallback is told once."""
        kind = model, re.sub(r"[\d.,\s]+", "", detail)
        if kind in self._noted:
            when, said = self._noted[kind]
            if now - when < _SECONDS_BETWEEN_NOTES or (said == detail and detail.startswith(TAKING_OVER)):
                return False
        self._noted[kind] = now, detail
        return True

    def _line(self, event: Event, state: Text, seconds: float) -> Text:
        minutes, rest = divmod(int(seconds), 60)
        return Text.assemble(
            (f"round {event.round} {event.step:6} ", "dim"),
            f"{one_line(event.path)} " if len(self._paths) > 1 else "",
            (f"{one_line(event.seat):9} ", "bold"),
            (f"{one_line(event.model)} ", "dim"),
            state,
            f" {minutes}m{rest:02}s" if minutes else f" {rest}s",
            f": {detail}" if (detail := one_line(event.detail)) else "",
        )


def _fit(line: Text, console: Console) -> Text:
    if (plain := encodable(line.plain, console.encoding)) != line.plain:
        line = Text(plain)
    line.no_wrap, line.overflow = True, "crop" if console.options.ascii_only else "ellipsis"
    return line
