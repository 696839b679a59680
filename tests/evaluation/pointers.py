"""A pointer to a committed document, and the command on a file of them."""

import json

from tests.evaluation.cases import DROP, OPEN, TEXT

FLAWED = TEXT.format(name="orders", port=OPEN, table=DROP)
PROBLEM = "The table is deleted before the copy is verified, so rollback is impossible."


def committed(origin, content=FLAWED):
    origin.write("docs/move.md", content)
    origin.commit()
    where = {"repo": "acme/runbooks", "commit": origin.git("rev-parse", "HEAD"), "path": "docs/move.md"}
    return {"id": "early-drop", **where, "lines": [6, 6], "problem": PROBLEM}


def run(project, cases, *args):
    project.write("real.yaml", json.dumps({"credit": "By Acme's contributors.", "cases": cases}))
    return project.run("eval", "real.yaml", *args)


def scores(project, cases, *args):
    return json.loads(run(project, cases, *args, "--format", "json").stdout)
