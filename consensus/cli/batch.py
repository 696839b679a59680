"""`consensus review` for several documents."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, aclosing
from typing import cast

from consensus.api.batch import Unreached, refusal, review_each
from consensus.cli.batch_output import BatchOutput, print_empty
from consensus.cli.batch_progress import BatchProgress
from consensus.cli.failures import REFUSED
from consensus.cli.options import Format
from consensus.cli.output import print_message, print_result
from consensus.cli.running import refuse_unless_for_estimates
from consensus.config.options import AnyOptions, ReviewOptions
from consensus.config.setup import Setup
from consensus.core.result import Refusal
from consensus.errors import InputError
from consensus.files.discover import Found
from consensus.files.document import Document, printable_name, read_document
from consensus.reports.batch import Tally
from consensus.run.engine import Engine
from consensus.run.session import Session
from consensus.store.batches import BatchFolder

_INTERRUPTED = "The batch was interrupted. Run it again: answered calls are not paid for twice."


def print_batch(
    found: Sequence[Found],
    options: ReviewOptions,
    format: Format,
    jobs: int | None = None,
    engine: Callable[[Setup], Engine] | None = None,
    *,
    verbose: bool = False,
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
                BatchOutput(format, tally, BatchFolder(options.get("out")), verbose=verbose)
            )
            with progress:
                async with aclosing(review_each(session, found, jobs, options.get("encoding"))) as ended:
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


def print_batch_estimate(found: Sequence[Found], options: ReviewOptions, format: Format) -> int:
    from consensus.run.estimate import estimate

    refuse_unless_for_estimates(format)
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

    summed = estimate(readable(), cast(AnyOptions, options), on_refusal=refuse)
    if summed.documents:
        print_result(summed, format)
    if refusals:
        print_message(f"The estimate leaves out {len(refusals):,} of {len(found):,}, which would be refused.")
    return REFUSED if refusals else 0
