"""Prints a batch in one format: each document as it ends, then what covers them all."""

import json
import tempfile
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from consensus.api.batch import Unreached
from consensus.cli.options import Format
from consensus.cli.output import append_job_summary, print_data, print_message, print_text
from consensus.core.result import Refusal, Result
from consensus.reports import batch, github, junit, sarif
from consensus.reports.formats import render
from consensus.store.batches import BatchFolder
from consensus.store.record import shown


class BatchOutput:
    def __init__(self, format: Format, tally: batch.Tally, folder: BatchFolder, *, verbose: bool) -> None:
        self._format, self._tally, self._folder = format, tally, folder
        self._verbose = verbose

    def __enter__(self) -> Self:
        # SARIF and JUnit wait on disk, so that they are printed whole or not at all.
        self._fragments = tempfile.TemporaryFile("w+", encoding="ascii")
        return self

    def __exit__(self, *_: object) -> None:
        self._fragments.close()

    def add(
        self, result: Result | Refusal, aside: Callable[[], AbstractContextManager[object]] = nullcontext
    ) -> None:
        """`aside` takes the progress bar out of the way."""
        format, reached = self._format, not isinstance(result, Unreached)
        self._tally.add(
            result, self._folder.link(result) if isinstance(result, Result) else None, reached=reached
        )
        if format in (Format.sarif, Format.junit):
            fragment = sarif.fragment(result) if format is Format.sarif else junit.fragment(result)
            self._fragments.write(json.dumps(fragment) + "\n")
        if reached or format is Format.json:
            with aside():
                self._print(result)

    def _print(self, result: Result | Refusal) -> None:
        format = self._format
        if format is Format.json:
            print_data(render(result, "json"))
        elif format is Format.markdown:
            print_data(render(result, "markdown", verbose=self._verbose) + "\n")
        elif format is Format.github and not (isinstance(result, Result) and batch.plainly_passed(result)):
            print_data(render(result, "github", verbose=self._verbose))
        elif format in (Format.text, Format.github):
            print_text(batch.entry(result))
        else:
            print_message(batch.entry(result))

    def finish(self) -> None:
        format, tally = self._format, self._tally
        summary = batch.summary(tally)
        try:
            self._folder.save(batch.index(tally))
            summary += f"\nIndex: {shown(self._folder.index)}"
        except OSError as error:
            print_message(f"Warning: {shown(self._folder.index)} was not written: {error.strerror}.")
        self._fragments.seek(0)
        _print_envelope(format, map(json.loads, self._fragments))
        if format is Format.html:
            print_data(batch.index(tally, quote(Path(shown(self._folder.path)).as_posix()) + "/"))
        elif format is Format.markdown:
            print_data(batch.markdown_summary(tally, github.SUMMARY_BYTES))
        elif format is Format.github:
            for stop in tally.stops():
                print_data(github.error(stop))
            append_job_summary("this batch", lambda room: batch.markdown_summary(tally, room))
        if format in (Format.text, Format.github):
            print_text(f"\n{summary}")
        else:
            print_message(summary)


def print_empty(format: Format) -> None:
    """A CI job still expects its report."""
    print_message("No document has changed, so nothing was reviewed.")
    _print_envelope(format, [])


def _print_envelope(format: Format, fragments: Iterable[Any]) -> None:
    pieces: Iterable[str] = ()
    if format is Format.sarif:
        pieces = sarif.envelope(sarif.Fragment(*fragment) for fragment in fragments)
    elif format is Format.junit:
        pieces = junit.envelope(fragments)
    for piece in pieces:
        print_data(piece.lstrip("\n"))
