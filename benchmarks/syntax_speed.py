"""CPU time of the syntax guard: python benchmarks/syntax_speed.py [CASE...]"""

import subprocess
import sys
from time import process_time

from consensus.edits.syntax import broken_structure

PROSE = "Check that the replica has caught up before you go on, and tell the person on call if it has not.\n"
# A file name, the file's start, a part that is repeated with its number for @, and the file's end.
CASES = {
    "md": ("a.md", "", f"## Step @\n\n{PROSE}\n```sh\nmake step-@ wait\n```\n\n", ""),
    "md-list": ("a.md", "", f"1. {PROSE}   ```sh\n   make step-@ wait\n   ```\n", ""),
    "rst": ("a.rst", "", f"Step @\n==========\n\n{PROSE}\n.. code:: sh\n\n   make step-@ wait\n\n", ""),
    "rst-flat": ("a.rst", "", f"- Step @: wait. {PROSE}", ""),
    "adoc": ("a.adoc", "", f"== Step @\n\n{PROSE}\n[source,sh]\n----\nmake step-@ wait\n----\n\n", ""),
    "yaml": ("a.yaml", "", "step-@:\n  run: make wait\n  ports: [80, 443]\n", ""),
    "json": ("a.json", "[", '{"step": @, "run": "make wait", "ports": [80, 443]},\n', "0]"),
    "toml": ("a.toml", "", '[step-@]\nrun = "make wait"\nports = [80, 443]\n', ""),
    "sh": ("a.sh", "", 'if test -f "$HOME/step-@"; then\n  make wait | tee log\nfi\n', ""),
    "sql": ("a.sql", "", "UPDATE steps SET state = 'wait' WHERE id = @;\n", ""),
}


def measure(case, size, damage):
    """Ten edits spread over the file. With damage, the last leaves a quote open."""
    name, start, part, end = CASES[case]
    parts = [part.replace("@", str(n)) for n in range(size // (len(part) + 4))]
    before = start + "".join(parts) + end
    for n in range(0, len(parts), len(parts) // 10 + 1):
        parts[n] = parts[n].replace("wait", "rest")
    if damage:
        parts[-1] = parts[-1].replace("wait", "wait: \"' ``a")
    after = start + "".join(parts) + end
    started = process_time()
    answer = broken_structure(name, before, after)
    print(f"{process_time() - started:8.2f} s {'refused ' if answer else 'accepted'}", end="")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--once"]:
        measure(sys.argv[2], int(sys.argv[3]), sys.argv[4] == "True")
        sys.exit()
    print(f"{'':10}{'0.5 MB':>19}{'2 MB':>19}{'2 MB, damaged':>19}")
    for case in sys.argv[1:] or CASES:
        print(f"{case:10}", end="", flush=True)
        # A new process each time, so that imports count and no cache helps.
        for size, damage in ((500_000, False), (2_000_000, False), (2_000_000, True)):
            subprocess.run([sys.executable, __file__, "--once", case, str(size), str(damage)], check=True)
        print()
