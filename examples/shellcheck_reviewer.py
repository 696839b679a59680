"""Seats ShellCheck beside the models. Usage: python shellcheck_reviewer.py RUNBOOK"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator

from markdown_it import MarkdownIt

import consensus
from consensus import Draft, Finding

SHELLS = {"sh": "sh", "bash": "bash", "shell": "bash", "dash": "dash", "ksh": "ksh"}
# A block is a fragment: its variables may be set or used in another one.
ACROSS_BLOCKS = "SC2034,SC2154"


class ShellCheck:
    name = "shellcheck"
    gate = "required"

    def review(self, draft: Draft) -> Iterator[Finding]:
        for block in MarkdownIt().parse(draft.text):
            language = (block.info.lower().split() or [""])[0]
            if block.type == "fence" and language in SHELLS:
                yield from check(commands(block.content), SHELLS[language])


def commands(block: str) -> str:
    """A block that opens with a `$ ` prompt is a transcript, so its other lines are output."""
    if not block.lstrip().startswith("$ "):
        return block
    return "".join(re.findall(r"^ *\$ ((?:.*[\\|]\n)*.*\n?)", block, re.MULTILINE))


def check(script: str, shell: str) -> Iterator[Finding]:
    # A masked secret reads as the start of a test, so a plain word takes its place.
    plain = re.sub(r"\[\[(SECRET|HIDDEN)-\d+:[^\]\n]*\]\]", "masked", script)
    command = ["shellcheck", "--norc", "--format=json1", "--severity=warning", f"--exclude={ACROSS_BLOCKS}"]
    done = subprocess.run(
        [*command, f"--shell={shell}", "-"], input=plain, capture_output=True, encoding="utf-8", timeout=60
    )
    if done.returncode > 1:  # 1 only says that there are comments.
        raise RuntimeError(done.stderr)
    lines = script.split("\n")
    for comment in json.loads(done.stdout)["comments"]:
        yield Finding(
            quote=lines[comment["line"] - 1].strip(),
            claim=f"SC{comment['code']}: {comment['message']}",
            consequence="The command may fail, or do something other than what the step says.",
            severity="high" if comment["level"] == "error" else "medium",
        )


if __name__ == "__main__":
    result = consensus.review(sys.argv[1], reviewers=[ShellCheck()])
    for objection in result.objections:
        print(objection.status, objection.claim)
    for seat in result.seats:
        print(seat.name, seat.vote, seat.error or "")
    sys.exit(result.exit_code)
