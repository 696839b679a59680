"""Our own CPU time by size of document and of reply: python benchmarks/size.py

Models answer at once and in process. Exits 1 if a case is over the limit or grows faster than its input.
"""

import gc
import json
import os
import random
import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import consensus
from consensus.llm.backend import Completion
from consensus.reports.formats import render

LIMIT_SECONDS = 2
LINEAR = 1.5
"""How much more a unit may cost at the largest size than at the smallest."""
REPEATS = 3
MB = 1024 * 1024
SEATS = ("architect", "security", "plan")
WORDS = re.findall(r"\w+", "copy the rows from each replica and check that every order worker has stopped")


def document(size):
    """A runbook of numbered steps, with a token in every hundredth section. No two lines are alike."""
    chance, sections, length = random.Random(0), [], 0
    while length < size:
        n = len(sections)
        steps = (f"{i}. Then {' '.join(chance.choices(WORDS, k=12))} (`job-{n}-{i}`).\n" for i in range(1, 5))
        token = "" if n % 100 else f"\n    export GITHUB_TOKEN=ghp_{chance.randbytes(18).hex()}\n"
        sections.append(f"## Shard {n}\n\n{''.join(steps)}5. Drop table t{n} now.\n{token}\n")
        length += len(sections[-1])
    # Room for the fixes, below the largest file that is accepted.
    return "".join(sections)[: size - 1024]


class Models:
    """One seat objects to `count` steps that are spread over the text, and the reviser mends them all."""

    def __init__(self, text, count):
        steps = re.findall(r"Drop table t\d+ now\.", text)
        self.quotes = [steps[i * len(steps) // count] for i in range(count)]

    async def complete(self, request):
        return Completion(json.dumps(getattr(self, request.step)(request)), served_model=request.model.name)

    async def aclose(self):
        pass

    def review(self, request):
        objects = request.model.name == "plan" and "Keep table" not in request.messages[-1]["content"]
        rest = {"consequence": "Orders are lost.", "category": "plan", "severity": "high"}
        found = [{"quote": quote, "claim": f"No backup precedes: {quote}", **rest} for quote in self.quotes]
        return {"objections": found if objects else []}

    def triage(self, request):
        rest = {"rationale": "It is so.", "severity": "high", "action": "accept", "duplicate_of": None}
        return {"decisions": [{"id": id, **rest} for id in request.ids]}

    def revise(self, request):
        edits = [
            {"objection_ids": [id], "find": quote, "replace": quote.replace("Drop", "Keep")}
            for id, quote in zip(request.ids, self.quotes, strict=True)
        ]
        return {"edits": edits, "needs_author": []}

    def check(self, request):
        return {"rulings": [{"id": id, "reason": "It is kept.", "holds": False} for id in request.ids]}


def seconds(size, objections):
    """From reading the file to the text report, with an empty journal and a run record."""
    text = document(size)
    models = Models(text, objections)
    with TemporaryDirectory() as scratch:
        path, config = Path(scratch, "runbook.md"), Path(scratch, "panel.yaml")
        path.write_text(text)
        panel = [{"role": seat, "model": f"openai/{seat}"} for seat in SEATS]
        config.write_text(json.dumps({"consensus_engine": {"reviewers": panel}}))
        with (
            patch.dict(os.environ, CONSENSUS_HOME=str(Path(scratch, "home")), OPENAI_API_KEY="never-sent"),
            patch("consensus.llm.backends.router.open_backend", lambda settings: models),
        ):
            gc.collect()
            start = time.process_time()
            result = consensus.review(path, config=config, out=Path(scratch, "record"), write=True)
            render(result, "text")
            spent = time.process_time() - start
    assert (result.exit_code, result.rounds) == (0, 2 if objections else 1), result.warnings
    assert [objection.status for objection in result.objections] == ["fixed"] * objections
    assert "ghp_" not in result.texts.submitted, "the tokens were not masked"
    return spent


def main():
    sizes, counts = [MB // 4, MB // 2, MB, 2 * MB], [62, 125, 250, 500]
    series = {
        "Sound document": {f"{size / MB:g} MB": (size, 0) for size in sizes},
        "Document with 10 fixes": {f"{size / MB:g} MB": (size, 10) for size in sizes},
        "Objections, all fixed, in 0.25 MB": {str(count): (MB // 4, count) for count in counts},
    }
    seconds(10_000, 1)  # Pays for the imports.
    failed = False
    for name, cases in series.items():
        times = [min(seconds(*case) for _ in range(REPEATS)) for case in cases.values()]
        within = times[-1] < LIMIT_SECONDS and times[-1] < times[0] * 8 * LINEAR
        failed |= not within
        figures = ", ".join(f"{label}: {spent:.2f} s" for label, spent in zip(cases, times, strict=True))
        print(f"{name}: {figures}{'' if within else '  OVER'}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
