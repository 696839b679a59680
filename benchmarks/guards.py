"""CPU time of placing and guarding a revision's edits: python benchmarks/guards.py"""

import sys
from itertools import count
from time import process_time

from consensus.core.replies import Edit
from consensus.edits.losses import ObjectionText
from consensus.edits.plan import plan_edits

SIZES = (500_000, 2_000_000)
LIMIT_SECONDS = 2
PROSE = "Write the time and the result in the change ticket, and tell whoever is on call.\n" * 5
STEP = "- REQ-{n}: Wait for job {n} to end.\n\n" + PROSE
SECTIONS = {
    "plan.md": "## Step {n}\n\n" + STEP + "\n```sh\nrun job-{n} --now\n```\n\n",
    "plan.rst": "Step {n}\n------------\n\n" + STEP + "\n.. code-block:: sh\n\n   run job-{n} --now\n\n",
    "plan.adoc": "== Step {n}\n\n" + STEP + "\n[source,sh]\n----\nrun job-{n} --now\n----\n\n",
    "plan.yaml": "step{n}:\n  note: Wait for job {n} to end.\n  command: run job-{n} --now\n  text: |\n"
    + "".join(f"    {line}\n" for line in PROSE.splitlines()),
}
_fresh = count(100_000, 10_000)


def seconds(name, size, bad):
    """Each document has numbers of its own, so that no cache has seen it."""
    first, sections = next(_fresh), size // len(SECTIONS[name].format(n=100_000))
    numbers = range(first, first + sections)
    text = "".join(SECTIONS[name].format(n=n) for n in numbers)
    chosen = numbers[:: sections // 10][:10]
    pairs = [(f"Wait for job {n} to end.", f"Wait for job {n} to succeed.") for n in chosen[bad:]]
    pairs += [(f"run job-{n} --now", f"'run job-{n} --now") for n in chosen[:bad]]
    edits = [Edit(objection_ids=["OBJ-00000000"], find=find, replace=replace) for find, replace in pairs]
    complaints = [ObjectionText(find) for find, _ in pairs]
    started = process_time()
    plan = plan_edits(text, edits, submitted=text, max_growth=0.5, complaints=complaints, name=name)
    elapsed = process_time() - started
    assert (len(plan.edits), len(plan.refused)) == (10 - bad, bad), plan.refused
    return elapsed


if __name__ == "__main__":
    slowest = 0
    print(f"{'Ten edits':24}" + "".join(f"{size / 1e6:7g} MB" for size in SIZES))
    for name in SECTIONS:
        seconds(name, 20_000, 1)  # Loads the parsers.
        for bad in (0, 1, 10):
            times = [seconds(name, size, bad) for size in SIZES]
            slowest = max(slowest, *times)
            print(f"{f'{name}, {bad} refused':24}" + "".join(f"{time:8.2f} s" for time in times))
    sys.exit(slowest >= LIMIT_SECONDS)
