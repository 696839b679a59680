"""Runs a reviewer that is not a model, so that nothing it does can pass a document or stop the run."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from traceback import format_exception_only
from typing import Any

from consensus.core.characters import one_line
from consensus.core.ledger import LedgerEntry, distinct
from consensus.core.objection import Severity, at_least, normalised, objection_id
from consensus.core.replies import CheckReply, ObjectionReply, ReviewReply, Ruling
from consensus.llm.ask import Answer
from consensus.reviewers.protocol import Draft, Finding, Reviewer

MAX_FINDINGS = 10_000
_LONGEST_ERROR = 500


@dataclass(frozen=True)
class GuardedReviewer:
    """One document's use of a reviewer: it has a deadline, and its words are validated and masked."""

    reviewer: Reviewer
    mask: Callable[[str], str]
    timeout_seconds: float
    blocking_severity: Severity
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def review(self, draft: Draft) -> Answer[ReviewReply]:
        found: list[ObjectionReply] = []
        async with self._one_at_a_time:
            running = _DaemonThreads().submit(self._run_in_thread, draft, found)
            try:
                failure = await asyncio.wait_for(asyncio.wrap_future(running), self.timeout_seconds)
            except TimeoutError:
                failure = self._too_slow
        if failure is None:
            return Answer(ReviewReply(objections=found))
        # As with a model's broken reply, a blocker that came before the failure still stands.
        blockers = [each for each in found[:] if at_least(each.severity, self.blocking_severity)]
        return Answer(error=one_line(self.mask(failure))[:_LONGEST_ERROR], salvaged=blockers)

    async def check(self, draft: Draft, held: Sequence[LedgerEntry]) -> Answer[CheckReply]:
        """Runs the reviewer again. A claim holds if it is repeated, or if its passage has a blocker."""
        again = await self.review(draft)
        if again.reply is None:
            return Answer(error=again.error)
        found = again.reply.objections
        ids = {objection_id(each.quote, each.claim) for each in found}
        quotes = {normalised(e.quote) for e in found if at_least(e.severity, self.blocking_severity)}
        rulings = []
        for entry in distinct(held):
            holds = entry.id in ids or normalised(entry.quote) in quotes
            reason = f"Run again, the reviewer {'objects' if holds else 'does not object'} to this."
            rulings.append(Ruling(id=entry.id, holds=holds, reason=reason))
        return Answer(CheckReply(rulings=rulings))

    @property
    def _too_slow(self) -> str:
        return f"The reviewer had not answered in {self.timeout_seconds:g} s. Raise timeout_seconds to wait."

    def _run_in_thread(self, draft: Draft, found: list[ObjectionReply]) -> str | None:
        """Adds to `found`, and returns what went wrong, if anything."""
        try:
            given: object = self.reviewer.review(draft)
            if inspect.isawaitable(given):
                # In a loop of its own, since a coroutine that blocks would otherwise stop every seat.
                given = asyncio.run(self._await(given))
            # An empty string or mapping would read as no findings.
            if isinstance(given, str | bytes | Mapping | Finding) or not isinstance(given, Iterable):
                return f"The reviewer returned {type(given).__name__}, not a list of Finding."
            failure = None
            for number, each in enumerate(given):
                if number == MAX_FINDINGS:
                    return f"The reviewer gave more than {MAX_FINDINGS:,} findings."
                if isinstance(each, Finding):
                    found.append(self._masked(each))
                else:
                    failure = f"The reviewer gave {type(each).__name__} in place of a Finding."
        except _OutOfTime:
            return self._too_slow
        except BaseException as error:  # A wrapped command's `sys.exit(0)` is no review either.
            return f"The reviewer raised {''.join(format_exception_only(error))}"
        return failure

    async def _await(self, pending: Awaitable[object]) -> object:
        """Cancels the coroutine at the deadline, so that it can clean up."""
        asyncio.get_running_loop().set_default_executor(_DaemonThreads())
        try:
            async with asyncio.timeout(self.timeout_seconds) as deadline:
                return await pending
        except TimeoutError:
            if deadline.expired():
                raise _OutOfTime from None
            raise

    def _masked(self, finding: Finding) -> ObjectionReply:
        return ObjectionReply(
            quote=self.mask(finding.quote),
            claim=self.mask(finding.claim),
            consequence=self.mask(finding.consequence),
            category=finding.category,
            severity=finding.severity,
        )


Guarded = Mapping[str, GuardedReviewer]
"""A run's reviewers that are not models, by the name of the seat."""


class _OutOfTime(Exception):
    """The run's deadline, as opposed to a `TimeoutError` of the reviewer's own."""


class _DaemonThreads(ThreadPoolExecutor):
    """Python waits at exit for an ordinary pool's threads, so one that hung would hold the process."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()

        def work() -> None:
            try:
                future.set_result(function(*args, **kwargs))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=work, name="consensus-reviewer", daemon=True).start()
        return future
