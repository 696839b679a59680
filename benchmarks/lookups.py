"""Time and memory of twelve look-ups among 50,000 tracked files: python benchmarks/lookups.py"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from consensus.core.lookups import Query
from consensus.evidence.repository import GitRepository

FILES = 50_000
LIMIT_SECONDS = 2
LIMIT_MB = 100
FUNCTION = 'def handle_{n}_{k}(request):\n    """Answers one request."""\n    return request.rows[{k}]\n\n\n'
USUAL = [
    *(("read", f"service{n}/part{n}/job_{n}.py") for n in (1, 2, 3)),
    ("read", "service1/jobs_4100.py"),
    *(("find", part) for part in ("job_777", "service7/", "backfil.sh")),
    *(
        ("search", text)
        for text in ("handle_4242_", "handle_77", "HANDLE_31337_2", "LANE_7 =", "drain_queue")
    ),
]
BATCHES = {
    "usual": USUAL,
    "with a string that every file holds": [*USUAL[1:], ("search", "request")],
}


def build(root):
    for n in range(FILES):
        file = root / f"service{n % 50}/part{n % 1000}/job_{n}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"LANE_{n % 500} = 1\n" + "".join(FUNCTION.format(n=n, k=k) for k in range(20)))
    names = "\n".join(file.relative_to(root).as_posix() for file in root.glob("service*/*/*.py"))
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    # Look-ups read the work tree, so no objects need be stored.
    add = ["git", "update-index", "--add", "--info-only", "--stdin"]
    subprocess.run(add, cwd=root, input=names.encode(), check=True)


def usage():
    own, git = resource.getrusage(resource.RUSAGE_SELF), resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = own.ru_utime + own.ru_stime + git.ru_utime + git.ru_stime
    return perf_counter(), cpu, own.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure(root):
    within, memory = True, usage()[2]
    for name, batch in BATCHES.items():
        before = usage()
        repository = GitRepository(root).for_document(None, "")
        repository.answer([Query(kind=kind, target=target) for kind, target in batch])
        after = usage()
        seconds, cpu, added = after[0] - before[0], after[1] - before[1], after[2] - memory
        print(f"{name:38}{seconds:6.2f} s, {cpu:5.2f} s of CPU with Git's, {added:4.0f} MB added")
        within &= seconds < LIMIT_SECONDS and added < LIMIT_MB
    return within


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
        sys.exit(not measure(Path(folder)))
