"""One configuration, budget and set of connections, for any number of documents."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Self

from consensus.config.options import AnyOptions
from consensus.config.setup import Setup, config_for, setup_for
from consensus.core.job import Job, Outcome
from consensus.core.lookups import Repository
from consensus.core.memory import Keep, Recall
from consensus.core.person import Person
from consensus.core.result import Result
from consensus.errors import ConfigError, InputError
from consensus.files.document import Document
from consensus.reviewers.guarded import Guarded
from consensus.run.engine import Engine, open_engine
from consensus.run.finish import build_result, write_outputs
from consensus.run.memory import BlockerMemory
from consensus.run.parts import in_parts
from consensus.run.prepare import JobBuilder, Prepared
from consensus.run.reviewers import Reviewers
from consensus.run.together import Together
from consensus.signoff import record_verdict
from consensus.signoff.panel_binding import Bindings
from consensus.signoff.receipt_store import ReceiptStores
from consensus.store import record
from consensus.store.blockers import BlockerStore


class Session:
    def __init__(
        self,
        options: AnyOptions,
        setup: Setup | None = None,
        person: Person | None = None,
        engine: Callable[[Setup], Engine] | None = None,
        *,
        batch: bool = False,
    ) -> None:
        """With `engine` the models are called elsewhere, so no key is looked for here.

        In a `batch`, each record has a folder of its own under `out`.
        """
        self._batch = batch
        self._options = options
        # Only a review that is seated from `options` earns receipts: `verify` seats its panel the same way.
        self._bindings: Bindings | None = None
        if setup is None:
            config = config_for(options)
            setup = setup_for(options, config=config, check_keys=engine is None)
            if options.get("record") or options.get("out"):
                self._bindings = Bindings(options, config)
        self.setup = setup
        self._receipts = ReceiptStores()
        self._builder = JobBuilder(self.setup, options)
        self._reviewers = Reviewers(self.setup, options)
        self._blockers = BlockerStore()
        self.engine = engine(setup) if engine else open_engine(setup, options, person)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._blockers.close()
        await self.engine.aclose()

    def check_base(self, paths: Iterable[Path]) -> None:
        """Raises for a bad `since`, which would otherwise refuse a batch's documents one by one."""
        if self._builder.base:
            self._builder.base.check(paths)

    async def compare(self, document: Document, together: Together) -> None:
        prepared = self._prepare(document)
        memory = BlockerMemory(prepared.job, document.path, self._blockers)
        earlier = memory.conflicts(self._receipts.committed_blockers(document))
        question, outcome = together.question(document, prepared, earlier), None
        if question.job.siblings or question.job.earlier:
            outcome = await self.engine.run(question.job, lambda _: (), self._options.get("on_event"))
        together.note(document, question, outcome)

    async def run(self, document: Document, together: Together | None = None) -> Result:
        """With `together`, every document of the batch has been through `compare`."""
        write = self._options.get("write", False)
        if write and document.path is None:
            raise InputError("--write needs a file. Name one, or take the revision from the run record.")
        run_id, started = record.new_run_id(), datetime.now(UTC)
        prepared = self._seated(document, together)
        folder = self._record_folder(run_id, document)
        mode, stores = self.setup.panel.mode, self._receipts.of(document.path)
        outcome = await self._judge(document, prepared)
        while together and together.overtaken(document, outcome):
            together.note_spend(document, outcome)
            prepared = self._seated(document, together)
            outcome = await self._judge(document, prepared)
        if together:
            outcome = together.accounted(document, outcome)
        outcome = outcome.model_copy(update={"warnings": [*prepared.warnings, *outcome.warnings]})
        result, final = build_result(outcome, document, prepared.artifact, run_id, started, mode)
        result = result.model_copy(update={"evidence": prepared.evidence, "base": prepared.since})
        earns_receipt = bool(self._bindings and document.path)
        for store in stores:
            result = record_verdict.write_revocations(
                result,
                outcome,
                document,
                prepared.artifact,
                prepared.redact,
                store,
                receipt_follows=earns_receipt and store is stores[0],
            )
        if result.passed and self._bindings and document.path:
            result = record_verdict.write_receipt(
                result,
                final,
                document.path,
                prepared.job,
                prepared.passages,
                self._bindings.of(document.path),
                stores[0],
            )
        return write_outputs(result, final, document, folder, write=write)

    def _seated(self, document: Document, together: Together | None) -> Prepared:
        prepared = self._prepare(document)
        return together.seated(document, prepared).with_conflicts_at_base() if together else prepared

    async def _judge(self, document: Document, prepared: Prepared) -> Outcome:
        memory = BlockerMemory(prepared.job, document.path, self._blockers, prepared.repository)
        loop = partial(self._loop, self._reviewers.guarded(prepared), prepared.repository)
        if self.setup.panel.mode == "audit":
            return await memory.audit(in_parts(loop, self.setup.calls, document.gap))
        return await memory.review(loop, self._receipts.committed_blockers(document))

    def _prepare(self, document: Document) -> Prepared:
        if obstacle := self.setup.scope_of(document.path).obstacle:
            raise ConfigError(obstacle)
        return self._builder.prepare(document)

    async def _loop(
        self, reviewers: Guarded, repository: Repository | None, job: Job, recall: Recall, keep: Keep
    ) -> Outcome:
        return await self.engine.run(job, recall, self._options.get("on_event"), keep, reviewers, repository)

    def _record_folder(self, run_id: str, document: Document) -> Path | None:
        out = self._options.get("out")
        if not (out or self._options.get("record")):
            return None
        folder = Path(out) if out else record.runs_folder() / run_id
        if out and self._batch:
            folder /= run_id
        record.prepare_folder(folder, [document.path, *self._builder.context_paths])
        return folder
