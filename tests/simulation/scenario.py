"""A few runs on one document, with everything that a user, a provider or a machine can do in between."""

import asyncio
import contextvars
import hashlib
import json
import random
from pathlib import Path

import consensus
from tests.simulation.document import HIDDEN, Runbook
from tests.simulation.models import BACKEND, PRICE, Models
from tests.simulation.oracle import AUDITOR, Oracle

RUNS = 5
_ROLES = ("architect", "security", "plan")
_PRICED = {"input_cost_per_token": PRICE, "output_cost_per_token": PRICE}


class Scenario:
    def __init__(self, seed, folder, tally, patch):
        self.chance = chance = random.Random(seed)
        self.folder, self.tally = folder, tally
        self.runbook = Runbook(chance)
        self.models = Models(seed, chance)
        self.oracle = Oracle(self.models)
        self.gates = dict.fromkeys(chance.sample(_ROLES, chance.randint(1, 3)))
        self.spares = {name for name in (*_ROLES, "triage", "reviser") if chance.random() < 0.4}
        self.home = folder / "home"
        self.files = {}
        """The version that each path should hold."""
        self.path = folder / "runbook.md"
        self.patch = patch
        patch.setenv("CONSENSUS_HOME", str(self.home))
        patch.chdir(folder)
        self._save(0)
        self._configure()

    async def play(self):
        options = None
        for run in range(RUNS):
            options = options or self._options()
            final = await self._run(run, options)
            self._check_files()
            # After a kill, the same command is given again.
            if final is not None:
                options = None
                self._between_runs(run, final)

    def _save(self, version):
        self.files[self.path] = version
        self.path.write_bytes(self.runbook.data(version))

    def _edit_by_hand(self):
        self._save(self.chance.choice([v for v in range(9) if v != self.files[self.path]]))

    def _model(self, name):
        spares = [{"model": f"openai/{name}-spare", **_PRICED}] * (name in self.spares)
        return {"model": f"openai/{name}", "fallbacks": spares, **_PRICED}

    def _configure(self):
        pick = self.chance.choice
        self.gates = {seat: pick(["required", "required", "advisory", "off"]) for seat in self.gates}
        self.gates[pick(list(self.gates))] = "required"
        self.raising = pick([True, True, True, False])
        engine = {
            "max_rounds": pick([1, 2, 3, 4]),
            "retry_policy": {"max_attempts": pick([1, 2]), "base_delay_ms": 0},
            "reviewers": [{"role": s, "gate": gate, **self._model(s)} for s, gate in self.gates.items()],
            "triage": {
                "auto_accept_severity": pick(["critical", "high", "none"]),
                "raise_severity": self.raising,
                **self._model("triage"),
            },
            "reviser": self._model("reviser"),
            "audit": {"reviewers": [{"role": AUDITOR, **self._model(AUDITOR)}]},
            "artifact_isolation": {"include_round_metadata": pick([True, False])},
        }
        (self.folder / "panel.yaml").write_text(json.dumps({"consensus_engine": engine}))

    def _options(self):
        roll = self.chance.random
        return {
            "config": self.folder / "panel.yaml",
            "encoding": "cp1252" if self.runbook.encoding == "cp1252" else None,
            "fresh": roll() < 0.25,
            "write": roll() < 0.5,
            "revise": roll() < 0.85,
            "budget": roll() * 0.04 if roll() < 0.2 else None,
            "out": self.folder / f"record-{roll()}" if roll() < 0.1 else None,
        }

    def _between_runs(self, run, final):
        event = self.chance.choice(["nothing", "edit", "edit", "copy", "adopt", "return", "new panel"])
        self.tally[f"between runs: {event}"] += 1
        if event == "edit":
            self._edit_by_hand()
        elif event == "new panel":
            self._configure()
        elif event == "return":
            self.path = self.chance.choice(list(self.files))
        elif event != "nothing":
            self.path = self.folder / f"copy-{run}.md" if event == "copy" else self.path
            self._save(final)

    async def _run(self, run, options, command=None):
        """The final version, or None if the run was killed."""
        context = contextvars.copy_context()
        task = asyncio.create_task((command or self._review)(run, options), context=context)
        happenings = self._happenings(task)
        due = {self.chance.randint(1, by): act for act, odds, by in happenings if self.chance.random() < odds}
        models = self.models.begin(run, due)
        context.run(BACKEND.set, models)
        await asyncio.wait([task], timeout=60)
        assert task.done(), "the run hangs"
        self.tally["runs"] += 1
        self.tally["killed"] += task.cancelled()
        final = None if task.cancelled() else task.result()
        self._check_calls(models, options)
        return final

    def _happenings(self, task):
        """What may happen during a run, its odds, and the last call at which it can."""
        return [(self._edit_by_hand, 0.35, 4), (task.cancel, 0.25, 8)]

    async def _review(self, run, options):
        submitted, start = self.files[self.path], self.oracle.start(run)
        result = await consensus.areview(self.path, **options)
        final = self.oracle.judge(
            start, result, self.path, submitted, self.gates, fresh=options["fresh"], raising=self.raising
        )
        self._check_result(result, submitted, final, options)
        self._reviewed(start, result, final)
        return final

    def _reviewed(self, start, result, final):
        """Nobody else learns of one person's result."""

    def _check_files(self):
        for path, version in self.files.items():
            assert path.read_bytes() == self.runbook.data(version), f"{path.name} is damaged"

    def _check_calls(self, models, options):
        secret = self.runbook.secret
        assert options["fresh"] or not models.repeated, f"paid twice for {models.repeated}"
        assert options["budget"] is None or models.cost <= options["budget"], "over budget"
        assert not any(HIDDEN in text for text in models.sent), "invisible characters were sent"
        if secret:
            assert not any(secret in text for text in models.sent), "a secret was sent"
            stores = (path for path in self.home.rglob("*") if path.is_file())
            assert not any(secret.encode() in path.read_bytes() for path in stores), "a secret was stored"

    def _check_result(self, result, submitted, final, options):
        expected = self.runbook.data(final)
        assert result.final_sha256 == hashlib.sha256(expected).hexdigest(), "the revision is damaged"
        if options["out"]:
            assert Path(result.final_path).read_bytes() == expected, "the recorded revision is damaged"
        if self.runbook.secret:
            assert self.runbook.secret not in result.model_dump_json(), "a secret was reported"
        untouched = self.files[self.path] == submitted
        if result.passed and options["write"] and untouched:
            self.files[self.path] = final
        if not result.passed:
            assert result.exit_code == (1 if result.unresolved else 3)
        elif self.files[self.path] != final:
            assert result.exit_code == 4, "exit 0 for bytes that are not in the file"
        else:
            # Someone may have saved the very revision that passed, during the run.
            assert result.exit_code in ((0,) if untouched else (0, 4))
        self.tally.update([f"exit {result.exit_code}", f"stop: {result.stop_reason}"])
        self.tally.update({f"status: {objection.status}" for objection in result.objections})
        changes = (change for objection in result.objections for change in objection.history)
        self.tally["raised"] += any(change.reason.startswith("Raised from medium") for change in changes)
        self.tally["edited during the run"] += not untouched
        self.tally["written"] += result.written
        self.tally["PASS after a blocker"] += result.passed and any(
            objection.blocker and objection.required for objection in result.objections
        )
