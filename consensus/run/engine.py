"""Where a job's graph runs: in this process, or on whatever else keeps this contract."""

from collections.abc import Sequence
from typing import Protocol

from consensus.config.options import AnyOptions
from consensus.config.setup import Setup
from consensus.core.events import Listener
from consensus.core.job import Job, Outcome
from consensus.core.lookups import Repository
from consensus.core.memory import Keep, Recall
from consensus.core.panel import CallSettings, Chain, Model
from consensus.core.person import Person
from consensus.llm.backends import router
from consensus.llm.budget import Budget
from consensus.llm.caller import ModelCaller
from consensus.reviewers.guarded import Guarded
from consensus.store.journal import SqliteJournal


class Engine(Protocol):
    @property
    def halted(self) -> str | None:
        """Why no further call can lead to a PASS: a required seat has no usable model left."""

    async def run(
        self,
        job: Job,
        recall: Recall,
        listener: Listener | None,
        keep: Keep | None = None,
        reviewers: Guarded | None = None,
        repository: Repository | None = None,
    ) -> Outcome: ...

    async def aclose(self) -> None: ...


class LocalEngine:
    def __init__(
        self, settings: CallSettings, budget: Budget | None, *, fresh: bool, person: Person | None = None
    ) -> None:
        self._person = person
        self._journal = SqliteJournal()
        self._backend = router.open_backend(settings)
        self._caller = ModelCaller(self._backend, settings, self._journal, budget, fresh=fresh)
        self._required: dict[Chain, None] = {}

    @property
    def halted(self) -> str | None:
        return next(filter(None, map(self._caller.fatal_error, self._required)), None)

    @property
    def caller(self) -> ModelCaller:
        return self._caller

    async def run(
        self,
        job: Job,
        recall: Recall,
        listener: Listener | None,
        keep: Keep | None = None,
        reviewers: Guarded | None = None,
        repository: Repository | None = None,
    ) -> Outcome:
        # Imported here, so that bad input is refused without the wait for LangGraph.
        from consensus.loop.graph import run_loop
        from consensus.loop.run import Run

        self._required.update(dict.fromkeys(seat.models for seat in job.panel.required))
        outcome = await run_loop(
            Run(job, self._caller, listener, recall, self._person, keep, reviewers or {}, repository)
        )
        if problem := self._journal.problem:
            return outcome.model_copy(update={"warnings": [*outcome.warnings, problem]})
        return outcome

    async def aclose(self) -> None:
        self._journal.close()
        await self._backend.aclose()


def open_engine(
    setup: Setup, options: AnyOptions, person: Person | None = None, *, extra_models: Sequence[Model] = ()
) -> LocalEngine:
    """`extra_models` are called beside the panel, from the same budget."""
    limit = options.get("budget")
    budget = None if limit is None else Budget(limit, [*setup.models, *extra_models])
    return LocalEngine(setup.calls, budget, fresh=options.get("fresh", False), person=person)
