"""CPU time of masking: python benchmarks/masking.py"""

import random
import string
from pathlib import Path
from time import process_time

from consensus.masking.mask import mask

LIMIT = 2_000_000
chance = random.Random(1)


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(chance.choices(alphabet, k=length))


def filled(piece, size=LIMIT):
    return "".join(piece() for _ in range(size // len(piece()) + 1))[:size]


def report(name, text, repeats=1):
    started = process_time()
    for _ in range(repeats):
        mask(text, name)
    print(f"{name:42}{(process_time() - started) / repeats * 1000:9.1f} ms")


if __name__ == "__main__":
    runbook = (Path(__file__).parents[1] / "examples/runbook.md").read_text(encoding="utf-8")
    report("11 KB runbook", filled(lambda: runbook, 11_000), 200)
    report("First token, which loads the scanner", f"ghp_{noise(36)}")
    report("11 KB with a token", filled(lambda: runbook, 11_000) + f" ghp_{noise(36)}", 200)
    report("2 MB runbook", filled(lambda: runbook))
    report("2 MB on one line", filled(lambda: runbook).replace("\n", " "))
    report("2 MB of commit ids", filled(lambda: f"commit {noise(40, '0123456789abcdef')}\n"))
    for size in (LIMIT // 4, LIMIT):
        report(f"{size / 1e6:g} MB of passwords", filled(lambda: f"PGPASSWORD={noise(14)} psql\n", size))
        report(f"{size / 1e6:g} MB of tokens", filled(lambda: f"use ghp_{noise(36)}\n", size))
    for piece in (
        "password",
        "password=",
        "pass: a ",
        "mysql -u a \\\n",
        "curl -u ",
        "a:5432:",
        "echo ",
        "://a:",
    ):
        report(f"2 MB of {piece!r}", piece * (LIMIT // len(piece)))
