"""A project in Git whose runbook calls a script wrongly, and replies that look into it."""

import subprocess

from tests.support.replies import finding

STEP = "Run `tools/copy.sh --batch 500`."
MENDED = "Run `tools/copy.sh --rows 500`."
USAGE = "usage: copy.sh --rows N"
SCRIPT = f"#!/bin/sh\n# {USAGE}\necho copying\n"
WRONG_FLAG = finding(STEP, "The script has no --batch.", evidence=[{"path": "tools/copy.sh", "quote": USAGE}])


def commit_all(root):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init", "-q"], ["add", "-A", "--", ".", ":!.consensus"], ["commit", "-qm", "Save"]):
        subprocess.run(["git", *identity, *command], cwd=root, check=True)


def add_script(project):
    project.write("tools/copy.sh", SCRIPT)
    project.write("notes.txt", "Unrelated.\n")
    project.write("runbook.md", project.runbook.read_text().replace("Copy the rows to `orders_v2`.", STEP))
    commit_all(project.root)
    return project


def lookup(kind="read", target="tools/copy.sh", **fields):
    return {"kind": kind, "target": target, "line": 1, **fields}


def after_looking(answer, *lookups, provisional=None):
    """Asks for the look-ups, by default to read the script, and gives `answer` once it has them."""
    empty = {"review": ["objections"], "triage": ["decisions"], "check": ["rulings"]}

    def reply(call):
        if "Look-up 1:" in call.text:
            return answer
        lists = {key: [] for key in empty.get(call.step, ["edits", "needs_author"])}
        return {**lists, **(provisional or {}), "lookups": list(lookups or [lookup()])}

    return reply


class Repository:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        self.git("init", "-q")

    def git(self, *args):
        who = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
        done = subprocess.run(["git", *who, *args], cwd=self.root, capture_output=True, check=True)
        return done.stdout.decode().strip()

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "Work")
