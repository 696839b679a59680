"""A `#` line is a heading in prose, and a comment in code."""

import pytest

import consensus

TEXT = "# Takes no backup\nrm -r /srv/orders\n"


@pytest.mark.parametrize(
    ("name", "start", "exit_code"),
    [
        ("purge.sh", "", 4),
        ("job.YAML", "", 4),
        ("main.tf", "", 4),
        ("ci/Dockerfile", "", 4),
        ("purge", "#!/bin/sh\n", 4),
        ("plan.md", "", 1),
        ("plan.v2", "", 1),
        ("-", "", 1),
    ],
)
def test_a_comment_may_be_edited_and_an_unquoted_heading_may_not(project, script, name, start, exit_code):
    script.defect("plan", "rm -r /srv/orders", "mv /srv/orders /srv/old")
    edit = {"find": TEXT, "replace": "# Keeps the orders until they are copied\nmv /srv/orders /srv/old\n"}
    script.on("revise", lambda call: {"edits": [{**edit, "objection_ids": call.ids}], "needs_author": []})
    assert consensus.review(text=start + TEXT, name=name).exit_code == exit_code
