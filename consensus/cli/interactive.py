"""`review --interactive`: asks on standard error, and reads the answers from standard input."""

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar, cast

from consensus.cli.output import print_message
from consensus.cli.progress import pause_progress
from consensus.config.options import AnyOptions, ReviewOptions
from consensus.config.setup import config_for, mask_rules
from consensus.core.characters import one_line
from consensus.core.person import Acceptance, Dilemma
from consensus.core.result import Objection, Result
from consensus.core.waivers import Waiver
from consensus.errors import InputError
from consensus.files.document import Document, read_document
from consensus.paths import place_of
from consensus.reports.escaping import printable_line
from consensus.reports.evidence import citation_notes
from consensus.reports.outline import history
from consensus.reports.wording import place
from consensus.run.inputs import files_read_for
from consensus.run.session import Session
from consensus.signoff import waive
from consensus.signoff.waiver_store import NAME, save_waiver

T = TypeVar("T")
_MENU = "[a]ccept, [w]aive, a[n]swer or [s]kip?"
_CHOICES = {"a": "accept", "w": "waive", "n": "answer", "s": "skip", "": "skip"}
_AROUND, _WIDEST = 2, 300


def review_with_person(file: str, options: ReviewOptions) -> Result:
    document = read_document(file, options.get("encoding"))

    async def run() -> Result:
        async with Session(cast(AnyOptions, options), person=_Terminal(document, options)) as session:
            return await session.run(document)

    return asyncio.run(run())


class _Terminal:
    def __init__(self, document: Document, options: ReviewOptions) -> None:
        assert document.path
        self._root, self._path = place_of(document.path)
        self._files = files_read_for(document, options)
        self._encoding = options.get("encoding")
        self._rules = mask_rules(config_for(cast(AnyOptions, options)))
        self._ended = False

    async def __call__(self, dilemma: Dilemma) -> Acceptance | Waiver | None:
        if self._ended:
            return None
        with pause_progress():
            print_message("\n".join(_shown(dilemma)))
            while True:
                try:
                    return await self._decision(dilemma)
                except _Back:
                    continue
                except InputError as error:
                    print_message(f"Error: {error}")
                except EOFError:
                    self._ended = True
                    print_message("No more input, so this blocker and any others are skipped.")
                    return None

    async def _decision(self, dilemma: Dilemma) -> Acceptance | Waiver | None:
        choice = await _ask(_MENU, _choice)
        if choice == "accept":
            return Acceptance(waive.author())
        if choice == "answer":
            answer = await _ask("Your answer, for the reviser only (empty to go back):", self._words)
            return Acceptance(waive.author(), answer)
        if choice == "waive":
            reason = await _ask("Reason (empty to go back):", self._words)
            waiver = waive.new_waiver(
                dilemma.objection, self._path, reason, waive.author(), also=dilemma.also
            )
            save_waiver(waiver, self._root)
            print_message(f"Saved in {NAME}. To set an end date or cover rewordings, use `consensus waive`.")
            return waiver
        return None

    def _words(self, typed: str) -> str:
        if not typed:
            raise _Back
        return waive.redact(typed, self._files, self._encoding, self._rules)


class _Back(Exception):
    pass


def _choice(typed: str) -> str:
    choice = _CHOICES.get(typed.lower(), typed.lower())
    if choice not in _CHOICES.values():
        raise InputError("Type a, w, n or s.")
    return choice


def _shown(dilemma: Dilemma) -> list[str]:
    objection = dilemma.objection
    where = place(objection, revised=dilemma.revised)
    facts = f"{objection.severity}; {where}; from {', '.join(objection.seats)}"
    state = "needs the author" if objection.question else objection.status
    said = [objection.claim, f"Consequence: {objection.consequence}"]
    said += [f"Quote: {objection.quote}"] if objection.quote.strip() else []
    said += [f"{label}: {quote}" for label, quote in citation_notes([objection, *dilemma.others])]
    past = [f"{line.label}: {line.text}" for line in history(objection)]
    if not dilemma.may_revise:
        past.append("This run can make no more edits, so an acceptance or an answer is kept for the next.")
    return [
        "",
        one_line(f"{objection.id} {state} ({facts})"),
        *(f"  {one_line(line)}" for line in said),
        *_excerpt(objection, dilemma.text),
        *(f"  {one_line(line)}" for line in past),
    ]


def _excerpt(objection: Objection, text: str) -> list[str]:
    if (at := objection.final_line) is None:
        return []
    start = max(at - 1 - _AROUND, 0)
    lines = text.removesuffix("\n").split("\n")[start : at + _AROUND]
    return [
        f"  {'>' if number == at else ' '}{number:5} | {printable_line(line[:_WIDEST])}".rstrip()
        for number, line in enumerate(lines, start + 1)
    ]


async def _ask(prompt: str, read: Callable[[str], T]) -> T:
    print_message(prompt)
    line: Future[str] = Future()
    line.set_running_or_notify_cancel()
    # A daemon, which `asyncio.to_thread` is not: after Ctrl-C nothing may wait for a line that never comes.
    threading.Thread(target=lambda: line.set_result(_line()), daemon=True).start()
    typed = await asyncio.wrap_future(line)
    if not typed:
        raise EOFError
    return read(typed.removeprefix("\ufeff").strip())


def _line() -> str:
    with suppress(OSError, ValueError, AttributeError):
        # Unbuffered: Python aborts at exit if a daemon thread holds the buffer's lock.
        stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        return stream.readline().decode(sys.stdin.encoding or "utf-8", "replace")
    return ""
