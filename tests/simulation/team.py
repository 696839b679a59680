"""Two clones, each with its own data folder: audits, waivers, pulls and runs that overlap."""

import asyncio
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import consensus
from consensus.signoff.verify import verify
from consensus.signoff.waive import unwaive, waive
from tests.simulation.models import Models
from tests.simulation.oracle import Fail, Oracle
from tests.simulation.scenario import Scenario

RUNS = 15
OVERLAPS = 0.25
_RECEIPTS, _WAIVERS = ".consensus/receipts", ".consensus/waivers.yaml"


class Pass(NamedTuple):
    version: int
    knew: frozenset
    """The committed FAILs that its run had to answer."""
    waived: frozenset


@dataclass
class Clone:
    root: Path
    models: Models
    oracle: Oracle
    passes: set = field(default_factory=set)
    unresolved: list = field(default_factory=list)
    """Of its latest run."""


class Team(Scenario):
    def __init__(self, seed, folder, tally, patch):
        super().__init__(seed, folder, tally, patch)
        self.clones = [self._cloned(name, seed) for name in ("one", "two")]
        self._enter(self.clones[0])

    def _cloned(self, name, seed):
        root, models = self.folder / name, Models(seed, self.chance)
        (root / ".git").mkdir(parents=True)
        self.path = root / "runbook.md"
        self._save(1)
        models.faults = self.models.faults
        return Clone(root, models, Oracle(models))

    def _enter(self, clone):
        self.clone, self.models, self.oracle = clone, clone.models, clone.oracle
        self.path, self.home = clone.root / "runbook.md", self.folder / f"home-{clone.root.name}"
        self.patch.setenv("CONSENSUS_HOME", str(self.home))
        self.patch.chdir(clone.root)

    async def play(self):
        run = 0
        while run < RUNS:
            options = {**self._options(), "record": True}
            count = 2 if run < RUNS - 1 and self.chance.random() < OVERLAPS else 1
            # An audit can revoke only what has passed.
            audits = 0.5 if self._has_receipt(self.files[self.path]) else 0.1
            commands = [self._audit if self.chance.random() < audits else self._review for _ in range(count)]
            if count == 2:
                options["out"] = None
                self.tally["overlapping runs"] += count
            runs = (self._run(run + n, options, command) for n, command in enumerate(commands))
            for outcome in await asyncio.gather(*runs, return_exceptions=True):
                if isinstance(outcome, BaseException):
                    raise outcome
            run += count
            self._check_files()
            self._check_verify()
            self._between_runs()
            self._check_verify()

    async def _audit(self, run, options):
        version, start = self.files[self.path], self.oracle.start(run)
        given = {name: value for name, value in options.items() if name not in ("write", "revise")}
        result = await consensus.aaudit(self.path, **given)
        self.tally[f"audit: {result.verdict}"] += 1
        self._failed(
            run, version, self.oracle.judge_audit(start, result, self.path, version, fresh=options["fresh"])
        )
        self.clone.unresolved = result.unresolved

    def _reviewed(self, start, result, final):
        self.clone.unresolved = result.unresolved
        # A text that was revised loses its receipt too, even if the revision passes.
        for version, blockers in self.oracle.revised_for(result).items():
            self._failed(start.run, version, blockers)
        if not result.passed:
            self._failed(start.run, final, self.oracle.standing(result, final))
        elif not any(warning.startswith("No receipt") for warning in result.warnings):
            waived = frozenset(o.id for o in result.objections if o.status == "waived")
            self.clone.passes.add(Pass(final, frozenset(self.oracle.committed), waived))
            self.oracle.withdrawn |= {(final, o.id) for o in result.objections if o.status == "withdrawn"}

    def _has_receipt(self, version):
        return any(passed.version == version for passed in self.clone.passes)

    def _failed(self, run, version, blockers):
        if blockers and self._has_receipt(version):
            self.oracle.committed.add(Fail(run, version, frozenset(blockers)))
            self.tally["revoked"] += 1

    def _between_runs(self):
        if self.chance.random() < 0.4:
            self._pull()
        pulled = (id for fail in self.oracle.committed for _, id in fail.blockers)
        blockers = sorted({*self.clone.unresolved, *pulled} - self.oracle.waived)
        events = [
            "nothing",
            "edit",
            *["waive"] * 2 * bool(blockers),
            *["unwaive"] * 2 * bool(self.oracle.waived),
        ]
        event = self.chance.choice(events)
        self.tally[f"between runs: {event}"] += 1
        if event == "edit":
            self._edit_by_hand()
        elif event == "waive":
            for id in self.chance.sample(blockers, self.chance.randint(1, len(blockers))):
                self.oracle.waived |= {*waive([id], "We can live with it.", by="The owner")[0][0].ids}
        elif event == "unwaive":
            self.oracle.waived -= {*unwaive([self.chance.choice(sorted(self.oracle.waived))], None)[0].ids}

    def _pull(self):
        """The other clone takes this one's document, waivers and receipts, and goes on from there."""
        source, version = self.clone, self.files[self.path]
        self._enter(next(clone for clone in self.clones if clone is not source))
        self._save(version)
        if (source.root / _RECEIPTS).exists():
            shutil.copytree(source.root / _RECEIPTS, _RECEIPTS, dirs_exist_ok=True)
        if (source.root / _WAIVERS).exists():
            Path(_WAIVERS).parent.mkdir(exist_ok=True)
            shutil.copy(source.root / _WAIVERS, _WAIVERS)
        self.tally["pulled a FAIL"] += bool(source.oracle.committed - self.oracle.committed)
        self.clone.passes |= source.passes
        self.oracle.committed |= source.oracle.committed
        self.oracle.withdrawn |= source.oracle.withdrawn
        self.oracle.waived = {*source.oracle.waived}

    def _check_verify(self):
        if not verify([str(self.path)], {"config": self.folder / "panel.yaml"})[0].verified:
            return
        self.tally["verified"] += 1
        version, waived = self.files[self.path], self.oracle.waived
        passes = [passed for passed in self.clone.passes if passed.version == version]
        # Triage may have grouped them in the other clone. The oracle there saw to that.
        holding = (all(self.oracle.covered(id, grouped=True) for id in passed.waived) for passed in passes)
        assert any(holding), "verified without a PASS that holds"
        for fail in (fail for fail in self.oracle.committed if fail.version == version):
            answered = any(fail in passed.knew for passed in passes)
            assert answered or {id for _, id in fail.blockers} <= waived, f"verified after {fail}"
