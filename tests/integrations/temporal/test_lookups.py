"""The client answers the look-ups, since only it has the repository."""

import asyncio
import os
import subprocess
import sys

import pytest

from consensus.core.objection import digest
from tests.integrations.temporal.test_reviews import comparable
from tests.support.replies import check, review, revision
from tests.support.repository import (
    MENDED,
    SCRIPT,
    STEP,
    USAGE,
    WRONG_FLAG,
    add_script,
    after_looking,
    lookup,
)

PASSWORD = "Zq7vLx93Tkw"


@pytest.fixture
def project(project):
    return add_script(project)


def test_every_step_looks_and_the_result_is_that_of_a_local_run(cluster, script, monkeypatch, tmp_path):
    def is_wrong(call):
        return STEP in call.text.split("</artifact")[0] and USAGE in call.text

    script.on("review", after_looking(lambda call: review(*[WRONG_FLAG] * is_wrong(call))), model="plan")
    script.on("review", after_looking(review(), lookup("search", "copying")), model="security")
    script.on("revise", after_looking(revision((STEP, MENDED)), lookup("find", "tools")))
    script.on("check", after_looking(lambda call: check(holds=is_wrong(call))))
    local = cluster.project.json("--repo")
    paid = len(script.calls)
    monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "another"))
    with cluster.worker():
        (remote,) = cluster.review("runbook.md", "--repo")
    assert comparable(remote) == comparable(local)
    assert (remote["exit_code"], remote["objections"][0]["evidence"][0]["line"]) == (4, 2)
    assert len(script.calls) == 2 * paid


def test_a_worker_in_an_empty_folder_gets_only_masked_answers(cluster, script, server, tmp_path):
    text = f"{SCRIPT}psql postgres://app:{PASSWORD}@db/orders\n"
    cluster.project.write("tools/copy.sh", text)
    script.on("review", after_looking(review(WRONG_FLAG)), model="plan")
    home = tmp_path / "worker"
    home.mkdir()
    own = {"HOME": str(home), "CONSENSUS_HOME": str(home), "PATH": str(home)}
    command = [sys.executable, "-m", "consensus", "worker", *cluster.flags]
    with subprocess.Popen(command, cwd=home, env=os.environ | server.environment() | own) as worker:
        try:
            (result,) = cluster.review("runbook.md", "--repo", "--no-revise")
        finally:
            worker.kill()
    assert (result["exit_code"], result["objections"][0]["evidence"][0]["line"]) == (1, 2)
    history = asyncio.run(cluster.histories()).decode(errors="replace")
    assert "echo copying" in history
    assert PASSWORD not in history
    assert digest(text) not in history


def test_a_rerun_pays_only_for_the_call_whose_answers_changed(cluster, script):
    script.on("review", after_looking(review()), model="plan")
    with cluster.worker():
        results = [cluster.review("runbook.md", "--repo")[0] for _ in range(2)]
        cluster.project.write("tools/copy.sh", f"{SCRIPT}echo done\n")
        results += cluster.review("runbook.md", "--repo")
    assert [(r["verdict"], r["usage"]["calls"]) for r in results] == [("PASS", 4), ("PASS", 0), ("PASS", 1)]
    assert "echo done" in script.calls[-1].text


def test_the_client_answers_for_the_base_too(cluster, project, script):
    project.write("tools/copy.sh", SCRIPT.replace("copying", "moving"))
    script.on("review", after_looking(review(WRONG_FLAG)), model="plan")
    script.on(
        "check", after_looking(lambda call: check(holds="echo moving" not in call.messages[-1]["content"]))
    )
    with cluster.worker():
        (remote,) = cluster.review("runbook.md", "--repo", "--since", "HEAD")
    assert (remote["exit_code"], remote["objections"][0]["status"]) == (0, "inherited")
