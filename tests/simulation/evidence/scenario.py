"""Reviews of one document in a Git repository, whose code and context change between and during them."""

import json
from functools import cache

import consensus
from consensus.files import git
from tests.simulation.evidence.files import CONTEXT, SCRIPTS, TAKES, UNRELATED, path_of, text_of
from tests.simulation.evidence.models import BATCHES, LookingModels
from tests.simulation.evidence.oracle import EvidenceOracle, Present
from tests.simulation.scenario import Scenario

RUNS = 8
_EVENTS = (*["code"] * 5, *["unrelated"] * 2, "context", "switch repo", "switch context", "edit", "adopt")


class ChangingEvidence(Scenario):
    def __init__(self, seed, folder, tally, patch):
        super().__init__(seed, folder, tally, patch)
        self.models = LookingModels(seed, self.chance)
        self.oracle = EvidenceOracle(self.models)
        self.given = {
            name for name, odds in (("repo", 0.85), ("context", 0.4)) if self.chance.random() < odds
        }
        self.takes, self.during = {}, {}
        """Each file's take, and all that it has had in the current run."""
        self.options, self.result, self.skipped = {}, None, False
        for name in (*SCRIPTS, CONTEXT, UNRELATED):
            self._change(name)
        git.run(folder, "init", "-q", "--template=")
        git.run(folder, "add", "--", self.path.name, *map(path_of, self.takes))
        _list_the_files_once(patch)
        patch.setattr("asyncio.to_thread", _in_this_thread)

    async def play(self):
        last, event = None, None
        for run in range(RUNS):
            repeating = event == "unrelated" and last is not None
            options = self.options = {**self.options, "fresh": False} if repeating else self._options()
            self.during = {name: {take} for name, take in self.takes.items()}
            self.result = None
            final = await self._run(run, options)
            self._check_files()
            if last and self.result:
                self._compare(last, event)
            last = self.result if self._is_settled() else None
            event = self._between_runs(final)

    def _is_settled(self):
        """The run left nothing for the next to ask, if the evidence stays as it is."""
        changed = any(len(takes) > 1 for name, takes in self.during.items() if name != UNRELATED)
        self.tally["code changed during the run"] += changed
        if changed or self.result is None or self.options["revise"]:
            return False
        warned = any("failed" in warning for warning in self.result.warnings)
        return not (warned or self.skipped or any(seat.error for seat in self.result.seats))

    def _compare(self, last, event):
        if event == "unrelated" and all(len(self.during[name]) == 1 for name in SCRIPTS):
            assert self.result.usage.calls == 0, "an unrelated change cost a call"
            assert {*self.result.unresolved} == {*last.unresolved}, "an unrelated change moved the verdict"
            self.tally["unrelated change, no call"] += 1
        elif event in ("code", "context") and self.result.verdict != last.verdict:
            self.tally[f"verdict turned by evidence: {self.result.verdict}"] += 1

    def _change(self, name):
        take = self.takes[name] = self.chance.choice([t for t in TAKES if t != self.takes.get(name)])
        self.during.setdefault(name, set()).add(take)
        (self.folder / path_of(name)).write_text(text_of(name, take))

    def _happenings(self, task):
        return [(lambda: self._change(self.chance.choice(list(self.takes))), 0.25, 5), (task.cancel, 0.1, 6)]

    def _configure(self):
        pick = self.chance.choice
        self.gates = dict.fromkeys(list(self.gates)[:2], "required")
        engine = {
            "max_rounds": pick([2, 3]),
            "retry_policy": {"max_attempts": pick([1, 2]), "base_delay_ms": 0},
            "reviewers": [{"role": seat, "gate": "required", **self._model(seat)} for seat in self.gates],
            "triage": {"auto_accept_severity": pick(["high", "none", "none"]), **self._model("triage")},
            "reviser": self._model("reviser"),
            "evidence": {"batches": BATCHES},
        }
        (self.folder / "panel.yaml").write_text(json.dumps({"consensus_engine": engine}))

    def _options(self):
        return {
            **super()._options(),
            "fresh": self.chance.random() < 0.1,
            "revise": self.chance.random() < 0.25,
            "budget": None,
            "out": None,
            "repo": "repo" in self.given,
            "context": [self.folder / path_of(CONTEXT)] * ("context" in self.given),
        }

    def _between_runs(self, final):
        event = "switch repo" if "repo" not in self.given and self.chance.random() < 0.4 else None
        event = event or self.chance.choice(_EVENTS)
        self.tally[f"between runs: {event}"] += 1
        if event.startswith("switch"):
            self.given ^= {event.removeprefix("switch ")}
        elif event == "adopt" and final is not None:
            self._save(final)
        elif event in ("edit", "adopt"):
            self._edit_by_hand()
        else:
            self._change(
                {"context": CONTEXT, "unrelated": UNRELATED}.get(event) or self.chance.choice(SCRIPTS)
            )
        return event

    async def _review(self, run, options):
        submitted, skips = self.files[self.path], self.models.faults["skip"]
        result = await consensus.areview(self.path, **options)
        now = Present(run, frozenset(self.given), self.during)
        final = self.oracle.judge(result, submitted, self.gates, now)
        self._check_result(result, submitted, final, options)
        self.tally["blocker without its evidence"] += any("--repo" in (s.error or "") for s in result.seats)
        self.result, self.skipped = result, self.models.faults["skip"] > skips
        return final

    def _check_calls(self, models, options):
        super()._check_calls(models, options)
        assert not any(f"# {UNRELATED}," in text for text in models.sent), "a file was sent unasked"


def _list_the_files_once(patch):
    """The same files stay tracked, so only a search can get another answer from Git."""
    run, remembered = git.run, cache(git.run)
    patch.setattr(
        git, "run", lambda root, *args, **how: (run if "grep" in args else remembered)(root, *args, **how)
    )


async def _in_this_thread(function, *args, **options):
    """Threads would end in an order that the seed does not decide."""
    return function(*args, **options)
