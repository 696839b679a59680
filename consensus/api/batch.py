"""Reviews many documents, through one session."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from contextlib import aclosing
from itertools import count
from pathlib import Path
from typing import Unpack, cast

from consensus.api.sync import make_sync
from consensus.config.options import AnyOptions, ReviewOptions, StrPath, as_list, refuse_unknown
from consensus.core.result import Refusal, Result
from consensus.errors import ConfigError, ConsensusError
from consensus.files import convert
from consensus.files.discover import Found, discover
from consensus.files.document import printable_name, read_document
from consensus.run.inputs import all_documents, without_context
from consensus.run.session import Session
from consensus.run.together import Together

JOBS = 4


class Unreached(Refusal):
    """Nothing is wrong with this document: the batch stopped before it had a verdict."""


async def areview_many(
    paths: StrPath | Iterable[StrPath],
    *,
    include: str | Sequence[str] = (),
    exclude: str | Sequence[str] = (),
    changed: str | None = None,
    together: bool = False,
    jobs: int | None = None,
    on_result: Callable[[Result | Refusal], object] | None = None,
    **options: Unpack[ReviewOptions],
) -> list[Result | Refusal]:
    """Review files, and the documents in folders. The results are in path order.

    With `together`, each is also read beside its closest relatives, and a conflict fails both.

    A document that cannot be reviewed gives a `Refusal`. `ConfigError` and `InputError` are raised
    before any call, for what bears on the whole batch.
    """
    refuse_unknown(options, ReviewOptions.__optional_keys__)
    if jobs is not None and jobs < 1:
        raise ConfigError(f"jobs must be 1 or more, not {jobs}.")
    named = as_list(paths)
    found = discover(
        named,
        include=as_list(include),
        exclude=as_list(exclude),
        changed=changed,
        skip=options.get("out"),
    )
    found = without_context(found, named, options, changed).documents
    if not found:
        return []
    siblings = all_documents(named, as_list(include), as_list(exclude), options) if together else ()
    results = []
    async with (
        Session(cast(AnyOptions, options), batch=True) as session,
        aclosing(review_each(session, found, jobs, options.get("encoding"), siblings)) as ended,
    ):
        async for result in ended:
            results.append(result)
            if on_result:
                on_result(result)
    places = {printable_name(each.path): place for place, each in enumerate(found)}
    return sorted(results, key=lambda result: places[result.path])


review_many = make_sync(areview_many)


async def review_each(
    session: Session,
    found: Sequence[Found],
    jobs: int | None = None,
    encoding: str | None = None,
    siblings: Sequence[Found] = (),
    on_compared: Callable[[int, int], object] = lambda _done, _of: None,
) -> AsyncGenerator[Result | Refusal, None]:
    """Yield each document's result as it ends, without holding on to it. Use it with `aclosing`.

    With `siblings`, every document is first compared with its relatives among those. `on_compared` is told
    how many have been, and of how many.
    """
    session.check_base(Path(each.path) for each in found if not each.problem)
    together = await _compare_all(session, found, siblings, jobs, encoding, on_compared) if siblings else None
    waiting = iter(found)
    ended: asyncio.Queue[Result | Refusal | asyncio.Task[None]] = asyncio.Queue()

    async def work() -> None:
        for each in waiting:
            ended.put_nowait(await _review(session, each, encoding, together))
            # So that results cannot pile up behind a slow reader.
            await ended.join()

    workers = [asyncio.create_task(work()) for _ in range(min(jobs or _default_jobs(session), len(found)))]
    for worker in workers:
        worker.add_done_callback(ended.put_nowait)
    try:
        running = len(workers)
        while running:
            item = await ended.get()
            if isinstance(item, asyncio.Task):
                running -= 1
                item.result()
            else:
                yield item
            ended.task_done()
    except asyncio.CancelledError:
        # These have ended, and with --write their files have changed.
        while not ended.empty():
            if not isinstance(item := ended.get_nowait(), asyncio.Task):
                yield item
        raise
    finally:
        for worker in workers:
            worker.cancel()
        await asyncio.gather(*workers, return_exceptions=True)


async def _compare_all(
    session: Session,
    found: Sequence[Found],
    siblings: Sequence[Found],
    jobs: int | None,
    encoding: str | None,
    on_compared: Callable[[int, int], object],
) -> Together:
    together = Together(session.setup, found, siblings, encoding)
    readable = [each for each in found if not each.problem]
    waiting, done = iter(readable), count(1)
    on_compared(0, len(readable))

    async def work() -> None:
        for each in waiting:
            if session.engine.halted:
                return
            try:
                await session.compare(await asyncio.to_thread(read_document, each.path, encoding), together)
            except Exception as error:
                together.note_failure(each.path, _reason(error))
            on_compared(next(done), len(readable))

    async with asyncio.TaskGroup() as workers:
        for _ in range(min(jobs or _default_jobs(session), len(found))):
            workers.create_task(work())
    return together


def refusal(path: str, error: str) -> Refusal:
    return Refusal(path=printable_name(path), error=printable_name(error))


def _default_jobs(session: Session) -> int:
    return 1 if any(model.provider == "local" for model in session.setup.models) else JOBS


async def _review(
    session: Session, found: Found, encoding: str | None, together: Together | None
) -> Result | Refusal:
    if found.problem:
        return refusal(found.path, found.problem)
    if halted := session.engine.halted:
        return Unreached(path=printable_name(found.path), error=f"The batch stopped early. {halted}")
    try:
        if convert.kind_of(found.path):
            # A conversion can take seconds, in which the other documents' deadlines would run.
            return await session.run(await asyncio.to_thread(read_document, found.path, encoding), together)
        return await session.run(read_document(found.path, encoding), together)
    except Exception as error:
        return refusal(found.path, _reason(error))


def _reason(error: Exception) -> str:
    if isinstance(error, ConsensusError):
        return str(error)
    # Its own words can quote the document or a request.
    return (
        f"consensus stopped unexpectedly ({type(error).__name__}). This is not a verdict. "
        "Review this file alone, with --verbose, to see where."
    )
