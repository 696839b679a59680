"""Input cost against an earlier commit, by the vendors' cache rules: python benchmarks/cost.py [COMMIT]

The real command reviews a 16 KB document with the default panel. One seat objects, and the fix passes.
Then, or alone with --lookups, one seat makes two batches of look-ups before it answers.
Exits 1 if a panel costs more than it did, if a report's cost is not the provider's bill, or if a call that
follows a look-up pays in full for any of the call before it.
"""

import json
import math
import os
import re
import subprocess
import sys
import threading
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from billing import VENDORS, BillingProvider

from consensus.llm.providers import CURRENT

ROOT = Path(__file__).resolve().parents[1]
PANELS = (["anthropic"], ["openai"], ["gemini"], ["anthropic", "openai"], list(VENDORS))
DEFECT, FIXED = "Drop the old table.", "Keep the old table for a week."
STEPS = "".join(f"{n}. Copy the rows of shard {n}, and check that the counts agree.\n" for n in range(1, 257))
DOCUMENT = f"# Move the orders\n\n{STEPS}\n{DEFECT}\n"
SCRIPTS = {f"shard{n}.sh": f"copy_rows --shard {n} --check\n" * 40 for n in range(8)}


def script():
    claim = {"claim": "It cannot be undone.", "consequence": "Orders are lost.", "category": "plan"}
    unraised = [{"quote": DEFECT, "severity": "high", **claim}]

    def answer(prompt):
        ids = list(dict.fromkeys(re.findall(r"OBJ-[0-9a-f]{8}", prompt)))
        if '"needs_author"' in prompt:
            edit = {"objection_ids": ids, "find": DEFECT, "replace": FIXED}
            return "revise", {"edits": [edit], "needs_author": []}
        if '"rulings"' in prompt:
            return "check", {"rulings": [{"id": id, "reason": "It is kept.", "holds": False} for id in ids]}
        if '"decisions"' in prompt:
            ruling = {"rationale": "True.", "action": "accept", "duplicate_of": None}
            if "- severity: critical" in prompt:  # Earlier commits do not ask triage for it.
                ruling["severity"] = "high"
            return "triage", {"decisions": [{"id": id, **ruling} for id in ids]}
        try:
            return "review", {"objections": [unraised.pop()]}
        except IndexError:
            return "review", {"objections": []}

    return answer


def look_twice(prompt):
    unread = [name for name in SCRIPTS if f"{name}, lines" not in prompt]
    lookups = [{"kind": "read", "target": name, "line": 1} for name in unread[:4]]
    return "review", {"objections": [], "lookups": lookups}


def add_repository(folder, vendor):
    for name, text in SCRIPTS.items():
        Path(folder, name).write_text(text)
    engine = {"reviewers": [{"role": "plan", "model": CURRENT[vendor]}], "evidence": {"repository": True}}
    Path(folder, "consensus.yaml").write_text(json.dumps({"consensus_engine": engine}))
    for command in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *command], cwd=folder, check=True)


def review(source, vendors, *, looking=False):
    """The provider's bills, and the usage in the report."""
    answer = look_twice if looking else script()
    with TemporaryDirectory() as folder, BillingProvider(answer, latency=1) as provider:
        threading.Thread(target=provider.serve_forever, daemon=True).start()
        Path(folder, "plan.md").write_text(DOCUMENT)
        if looking:
            add_repository(folder, *vendors)
        environment = {"PATH": os.environ["PATH"], "HOME": folder, "PYTHONPATH": str(source)}
        for vendor in vendors:
            environment[f"{vendor.upper()}_API_KEY"] = "scripted"
            environment[f"{vendor.upper()}_API_BASE"] = f"http://127.0.0.1:{provider.server_port}/{vendor}"
        command = [sys.executable, "-m", "consensus", "review", "plan.md", "--format", "json"]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        provider.shutdown()
    assert done.returncode == (0 if looking else 4), done.stdout[-2000:] + done.stderr[-2000:]
    return provider.bills, json.loads(done.stdout)["usage"]


def usd(bills):
    return sum(bill.usd for bill in bills)


def measure_lookups():
    sound = True
    for vendor in VENDORS:
        bills, reported = review(ROOT, [vendor], looking=True)
        uncached = usd(bill._replace(read=0, written=0) for bill in bills)
        calls = ", ".join(f"{bill.tokens:,} ({bill.read:,} cached)" for bill in bills)
        print(
            f"{vendor}, with look-ups: tokens {calls}. ${usd(bills):.4f}, and ${uncached:.4f} with no cache. "
            f"Ratio {usd(bills) / uncached:.2f}",
            flush=True,
        )
        sound &= len(bills) == 3 and all(then.read == first.tokens for first, then in pairwise(bills))
        sound &= math.isclose(reported["cost_usd"], usd(bills), abs_tol=1e-6)
    return sound


def compare(commit="3409370"):
    sound = True
    with TemporaryDirectory() as earlier:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", earlier], input=archive, check=True)
        for vendors in PANELS:
            (before, _), (now, reported) = review(earlier, vendors), review(ROOT, vendors)
            ratio, others = usd(now) / usd(before), usd(bill for bill in now if bill.step != "review")
            print(
                f"{' + '.join(vendors)}: ${usd(before):.4f} in {len(before)} calls, now ${usd(now):.4f} in "
                f"{len(now)} (reported: ${reported['cost_usd']:.4f}). Ratio {ratio:.3f}, of which "
                f"{others / usd(before):.2f} is triage, revision and check",
                flush=True,
            )
            sound &= ratio <= 1 and math.isclose(reported["cost_usd"], usd(now), abs_tol=1e-6)
    return sound


if __name__ == "__main__":
    compared = sys.argv[1:] == ["--lookups"] or compare(*sys.argv[1:])
    sys.exit(not (measure_lookups() and compared))
