"""Times `verify` on a folder of documents, before and after the code that they describe has changed.

Run `python benchmarks/drift.py [DOCUMENTS]`. Each document has five passages of 120 lines, in a script
of 600 lines that it shares with three others.
"""

import hashlib
import os
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import consensus
from consensus.config.setup import config_for
from consensus.core.lookups import Passage
from consensus.core.objection import digest
from consensus.files import git
from consensus.signoff.panel_binding import binding_for
from consensus.signoff.receipt_store import ReceiptStore
from consensus.signoff.receipts import Receipt

LINES = [f"copy_rows --table orders --part {number}" for number in range(600)]
SCRIPT = "\n".join(LINES)


def build(root: Path, count: int) -> None:
    git.run(root, "init", "-q")
    store, panel = ReceiptStore(root), binding_for({}, config_for({}))
    for folder in ("docs", "tools"):
        (root / folder).mkdir()
    hashes = {start: digest("\n".join(LINES[start : start + 120])) for start in range(0, 600, 120)}
    for number in range(count):
        script, path = f"tools/{number // 4}.sh", f"docs/{number}.md"
        text = f"# Runbook {number}\n\nRun `{script}`.\n"
        (root / script).write_text(SCRIPT)
        (root / path).write_bytes(text.encode())
        receipt = Receipt(
            format=2,
            path=path,
            sha256=hashlib.sha256(text.encode()).hexdigest(),
            text_sha256=digest(text),
            panel=panel,
            served=[],
            waivers=[],
            disclosures=[],
            after=[],
            at="",
            passages=[
                Passage(path=script, line=start + 1, lines=120, sha256=sha256, file_sha256=digest(SCRIPT))
                for start, sha256 in hashes.items()
            ],
            named=[script],
        )
        store.add(text.encode(), receipt)


def measure(label: str) -> None:
    start, cpu = time.perf_counter(), time.process_time()
    found = consensus.verify("docs")
    print(
        f"{label}: {time.perf_counter() - start:.1f} s ({time.process_time() - cpu:.1f} s of CPU), "
        f"{sum(each.verified for each in found):,} verified, {sum(each.stale for each in found):,} stale"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        root = Path(scratch).resolve()
        os.environ["CONSENSUS_HOME"] = str(root / "home")
        build(root, int(sys.argv[1]) if sys.argv[1:] else 2_000)
        measure("Nothing changed")
        for script in (root / "tools").iterdir():
            script.write_text(SCRIPT.replace("--part 599", "--part all"))
        measure("Every script changed")


if __name__ == "__main__":
    main()
