import io
import sys

import pytest

from consensus.cli import progress as module
from consensus.cli.progress import show_progress
from consensus.core.events import Event


def event(state, detail="", seat="plan", path="runbook.md"):
    return Event(path, 1, "review", seat, "openai/gpt", state, detail)


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(module, "monotonic", lambda: now[0])
    return now


class Terminal(io.StringIO):
    def isatty(self):
        return True


def terminal(monkeypatch):
    for name in ("TTY_COMPATIBLE", "TTY_INTERACTIVE", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    return screen


def test_a_log_gets_one_plain_line_for_each_ended_call(capsys, clock, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    with show_progress() as hear:
        hear(event("started"))
        hear(event("started", seat="security"))
        clock[0] = 4
        hear(event("done", "2 objections"))
        clock[0] = 65
        hear(event("failed", "[/red]\x1b\n::error::x", seat="security"))
    out, err = capsys.readouterr()
    assert not out
    assert err.splitlines() == [
        "round 1 review plan      openai/gpt done in 4s: 2 objections",
        "round 1 review security  openai/gpt failed after 1m05s: [/red]\ufffd ::error::x",
    ]


def test_notes_are_throttled_but_a_new_kind_is_not(capsys, clock):
    with show_progress() as hear:
        for percent in range(100):
            clock[0] = percent / 4
            hear(event("note", f"Downloading {percent}%"))
        hear(event("note", "Converting"))
    notes = [line.split(": ")[1] for line in capsys.readouterr().err.splitlines()]
    assert notes == ["Downloading 0%", "Downloading 40%", "Downloading 80%", "Converting"]


def test_documents_are_named_once_there_are_several(capsys):
    with show_progress() as hear:
        hear(event("started", path="a.md"))
        hear(event("started", path="b.md"))
        hear(event("done", path="a.md"))
    assert " a.md " in capsys.readouterr().err


def test_a_terminal_shows_running_seats_and_leaves_stdout_alone(monkeypatch, capsys):
    screen, note = terminal(monkeypatch), "Downloading a model with a very long name: 1.2 of 2.5 GB"
    with show_progress() as hear:
        hear(event("started", seat="security"))
        hear(event("note", note, seat="security"))
        hear(event("started"))
        hear(event("done", "no objections"))
        print("result")
    assert all(words in screen.getvalue() for words in ("security", note, "no objections"))
    assert capsys.readouterr().out == "result\n"


def test_an_interrupt_gives_the_cursor_back(monkeypatch):
    screen = terminal(monkeypatch)
    with pytest.raises(KeyboardInterrupt), show_progress() as hear:
        hear(event("started"))
        raise KeyboardInterrupt
    assert screen.getvalue().rfind("\x1b[?25h") > screen.getvalue().rfind("\x1b[?25l") >= 0


def test_going_on_after_a_pause_erases_no_line_above(monkeypatch):
    screen = terminal(monkeypatch)
    with show_progress() as hear:
        hear(event("started", seat="security"))
        hear(event("started"))
        with module.pause_progress():
            screen.write("typed\n")
        hear(event("done", "no objections"))
    before, found, _ = screen.getvalue().partition("typed\n")[2].partition("round 1")
    assert found
    assert "\x1b[1A" not in before


def test_a_log_tells_of_a_fallback_once(capsys, clock):
    with show_progress() as hear:
        for seat in ("plan", "security", "reviser"):
            hear(event("note", "Taking over from openai/other", seat=seat))
            clock[0] += 60
    assert capsys.readouterr().err.count("Taking over") == 1
