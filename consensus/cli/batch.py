"""`consensus review` for several documents."""

import asyncio
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, aclosing, nullcontext
from pathlib import Path
from typing import Any, Self, cast
from urllib.parse import quote

from consensus.api.batch import Unreached, refusal, review_each
from consensus.cli.batch_progress import BatchProgress
from consensus.cli.failures import REFUSED
from consensus.cli.options import Format
from consensus.cli.output import append_job_summary, print_data, print_message, print_result, print_text
from consensus.cli.running import require_estimate_format
from consensus.config.options import AnyOptions, ReviewOptions
from consensus.config.setup import Setup
from consensus.core.result import Refusal, Result
from consensus.errors import InputError
from consensus.files.discover import Found
from consensus.files.document import Document, printable_name, read_document
from consensus.reports import batch, github, gitlab, junit, sarif
from consensus.reports.batch import Tally
from consensus.reports.formats import render
from consensus.run.engine import Engine
from consensus.run.session import Session
from consensus.store.batches import BatchFolder
from consensus.store.record import display_path

_FRAGMENTS: dict[Format, Callable[[Result | Refusal], object]] = {
    Format.sarif: sarif.fragment,
    Format.junit: junit.fragment,
    Format.gitlab: gitlab.fragment,
}


class BatchOutput:
    def __init__(
        self, format: Format, tally: batch.Tally, folder: BatchFolder, *, verbose: bool, saving: bool = True
    ) -> None:
        """`saving` is False for a past batch."""
        self._saving = saving
        self._format, self._tally, self._folder = format, tally, folder
        self._verbose = verbose

    def __enter__(self) -> Self:
        # Reports that cover the whole batch wait on disk, so that they are printed whole or not at all.
        self._fragments = tempfile.TemporaryFile("w+", encoding="ascii")
        return self

    def __exit__(self, *_: object) -> None:
        self._fragments.close()

    def add(
        self, result: Result | Refusal, aside: Callable[[], AbstractContextManager[object]] = nullcontext
    ) -> None:
        """`aside` takes the progress bar out of the way."""
        format, reached = self._format, not isinstance(result, Unreached)
        if self._saving and isinstance(result, Result):
            self._folder.save_page(result)
        self._tally.add(
            result, self._folder.link(result) if isinstance(result, Result) else None, reached=reached
        )
        if fragment := _FRAGMENTS.get(format):
            self._fragments.write(json.dumps(fragment(result)) + "\n")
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
            if self._saving:
                self._folder.save(tally)
            summary += f"\nIndex: {display_path(self._folder.index)}"
        except OSError as error:
            print_message(f"Warning: {display_path(self._folder.index)} was not written: {error.strerror}.")
        self._fragments.seek(0)
        _print_envelope(format, map(json.loads, self._fragments))
        if format is Format.html:
            print_data(batch.index(tally, quote(Path(display_path(self._folder.path)).as_posix()) + "/"))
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


def print_past_batch(folder: BatchFolder, format: Format, *, verbose: bool) -> None:
    if not (manifest := folder.manifest()):
        index = f"Open {display_path(folder.index)}, or list" if folder.index.is_file() else "List"
        raise InputError(
            f"The batch in {display_path(folder.path)} has no readable list of its runs: it did not end, "
            f"is damaged, or is from another version. {index} its runs with `consensus runs`."
        )
    tally = Tally(len(manifest.records) + len(manifest.refused) + len(manifest.unreached))
    with BatchOutput(format, tally, folder, verbose=verbose, saving=False) as output:
        for result in folder.results(manifest):
            output.add(result)
        for path, why in manifest.unreached.items():
            output.add(Unreached(path=path, error=why))
        output.finish()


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
    elif format is Format.gitlab:
        pieces = gitlab.envelope(fragments)
    for piece in pieces:
        print_data(piece.lstrip("\n"))


_INTERRUPTED = "The batch was interrupted. Run it again: answered calls are not paid for twice."


def print_batch(
    found: Sequence[Found],
    options: ReviewOptions,
    format: Format,
    jobs: int | None = None,
    engine: Callable[[Setup], Engine] | None = None,
    *,
    verbose: bool = False,
    siblings: Sequence[Found] = (),
) -> int:
    """Reviews the documents, prints each verdict and the summary, and gives the exit code."""
    if not found:
        print_empty(format)
        return 0
    tally = Tally(len(found))
    progress = BatchProgress(tally)
    output: BatchOutput | None = None

    async def run(stack: ExitStack) -> None:
        nonlocal output
        watched = cast(AnyOptions, {**options, "on_event": progress.hear})
        async with Session(watched, engine=engine, batch=True) as session:
            output = stack.enter_context(
                BatchOutput(format, tally, BatchFolder.prepare(options.get("out")), verbose=verbose)
            )
            with progress:
                async with aclosing(
                    review_each(session, found, jobs, options.get("encoding"), siblings, progress.compared)
                ) as ended:
                    async for result in ended:
                        output.add(result, progress.aside)
                        progress.advance()

    with ExitStack() as stack:
        try:
            asyncio.run(run(stack))
        except KeyboardInterrupt:
            if output:
                ended = {row.path for row in tally.rows}
                for name in (printable_name(each.path) for each in found):
                    if name not in ended:
                        output.add(Unreached(path=name, error=_INTERRUPTED))
                output.finish()
            raise
        cast(BatchOutput, output).finish()
    return tally.exit_code


def print_batch_estimate(
    found: Sequence[Found], options: ReviewOptions, format: Format, siblings: Sequence[Found] = ()
) -> int:
    from consensus.run.estimate import estimate

    require_estimate_format(format)
    if not found:
        print_empty(format)
        return 0
    refusals: list[Refusal] = []

    def refuse(path: str, error: str) -> None:
        refusals.append(refusal(path, error))
        print_result(refusals[-1], format)

    def readable() -> Iterator[Document]:
        for path, problem in found:
            if problem:
                refuse(path, problem)
                continue
            try:
                yield read_document(path, options.get("encoding"))
            except InputError as error:
                refuse(path, str(error))

    summed = estimate(
        readable(), cast(AnyOptions, options), on_refusal=refuse, reviewed=found, siblings=siblings
    )
    if summed.documents:
        print_result(summed, format)
    if refusals:
        print_message(f"The estimate leaves out {len(refusals):,} of {len(found):,}, which would be refused.")
    return REFUSED if refusals else 0
