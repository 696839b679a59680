"""What `--together` costs: the time and memory to choose relatives, and the calls that it adds.

python benchmarks/related.py [DOCUMENTS]

The documents are generated: 1,000 words each, from a shared Zipf vocabulary and one of a topic of five.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import accumulate
from pathlib import Path

import consensus
from consensus.evidence.related import relatives
from consensus.files.discover import discover
from consensus.files.document import read_document

WORDS = [f"word{n}" for n in range(200_000)]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
A_TOPIC = 5
PROVIDER = Path(__file__).resolve().with_name("provider.py")


def write_documents(folder: Path, count: int) -> None:
    chance = random.Random(0)
    folder.mkdir()
    for n in range(count):
        topic = [f"topic{n // A_TOPIC}term{k}" for k in range(30)]
        words = chance.choices(WORDS, cum_weights=ZIPF, k=960) + chance.choices(topic, k=40)
        lines = (" ".join(words[at : at + 20]) for at in range(0, len(words), 20))
        (folder / f"{n}.md").write_text("\n\n".join(lines) + "\n")


def measure_choice(count: int) -> None:
    write_documents(Path("large"), count)
    started, before = time.perf_counter(), time.process_time()
    chosen = relatives((each.path, read_document(each.path).text) for each in discover(["large"]))
    seconds, cpu = time.perf_counter() - started, time.process_time() - before
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    topics = {path: int(Path(path).stem) // A_TOPIC for path in chosen}
    right = sum(topics[other] == topics[path] for path, others in chosen.items() for other in others)
    print(f"{count:,} documents: {seconds:.1f} s ({cpu:.1f} s of CPU), {peak:.0f} MB at the peak")
    print(f"Chosen: {right:,} of the {count * (A_TOPIC - 1):,} that share a document's topic")


def count_calls(count: int) -> None:
    """With a provider that finds nothing, an open repository, and one unrelated document."""
    write_documents(Path("small"), count)
    Path("small/alone.md").write_text("Nothing here resembles anything else.\n")
    subprocess.run(["git", "init", "--quiet"], check=True)
    with subprocess.Popen([sys.executable, PROVIDER, "0"], stdout=subprocess.PIPE, text=True) as provider:
        try:
            address = f"http://127.0.0.1:{provider.stdout.readline().strip()}"
            seats = [{"role": "plan", "model": "openai/any", "api_base": address}]
            Path("panel.json").write_text(json.dumps({"consensus_engine": {"reviewers": seats}}))
            for together in (False, True):
                results = consensus.review_many(
                    "small", together=together, config="panel.json", repo=True, fresh=True
                )
                calls = Counter(result.usage.calls for result in results if result.passed)
                print(
                    f"together={together}:", ", ".join(f"{n} passed in {c} call(s)" for c, n in calls.items())
                )
        finally:
            provider.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ |= {"CONSENSUS_HOME": scratch, "OPENAI_API_KEY": "unused"}
        measure_choice(int(sys.argv[1]) if sys.argv[1:] else 10_000)
        count_calls(50)
