"""The command, against the dev server and a worker in this process."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from consensus.core.job import Job
from consensus.core.panel import Model
from consensus.errors import InputError
from consensus.files.document import read_document
from consensus.integrations.temporal import payloads
from consensus.integrations.temporal.engine import TemporalEngine
from consensus.integrations.temporal.workflows import CALL, REVIEW
from consensus.llm.backend import CallError
from consensus.run.session import Session
from tests.integrations.temporal.cluster import wait_until
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK, seat
from tests.support.script import Answer, failure, in_turn
from tests.support.server import KEY

OF_THE_RUN = {"run_id", "started_at", "final_path"}


def comparable(result):
    return {key: value for key, value in result.items() if key not in OF_THE_RUN}


def test_the_json_is_that_of_a_local_run_and_so_is_a_second_run(cluster, script, monkeypatch, tmp_path):
    script.defect("plan", DEFECT, FIXED)
    local = [cluster.project.json() for _ in range(2)]
    paid = len(script.calls)
    monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "another"))
    with cluster.worker():
        remote = [cluster.review("runbook.md")[0] for _ in range(2)]
    assert list(map(comparable, remote)) == list(map(comparable, local))
    assert (remote[0]["exit_code"], remote[0]["rounds"], remote[1]["usage"]["calls"]) == (4, 2, 0)
    assert len(script.calls) == 2 * paid


def test_a_rerun_asks_only_what_failed_and_fresh_asks_everything(cluster, script):
    script.on("review", in_turn(failure(503), replies.review()), model="plan")
    with cluster.worker():
        results = [cluster.review("runbook.md", *flags)[0] for flags in ([], [], ["--fresh"], ["--fresh"])]
    seen = [(r["exit_code"], r["usage"]["calls"], r["usage"]["cached_calls"]) for r in results]
    assert seen == [(3, 3, 0), (0, 1, 2), (0, 3, 0), (0, 3, 0)]
    assert len(script.calls) == 10


def test_a_blocker_in_an_unusable_reply_stands(cluster, script):
    script.on("review", Answer(replies.review(replies.finding(DEFECT)), finish_reason="length"), model="plan")
    with cluster.worker():
        (result,) = cluster.review("runbook.md")
    assert (result["exit_code"], [o["quote"] for o in result["objections"]]) == (1, [DEFECT])


def test_a_revision_that_is_known_to_fail_does_not_pass(cluster, script):
    project = cluster.project
    project.write("failed.md", RUNBOOK.replace(DEFECT, FIXED))
    script.on("review", replies.review(replies.finding(FIXED)), model="security")
    assert project.run("review", "failed.md", "--no-revise").exit_code == 1
    script.on("review", replies.review(), model="security")
    script.defect("plan", DEFECT, FIXED)
    with cluster.worker():
        (result,) = cluster.review("runbook.md", "--write")
    assert (result["verdict"], result["rounds"]) == ("FAIL", 2)
    assert project.runbook.read_text() == RUNBOOK


async def test_a_second_client_picks_up_what_the_first_left_waiting(cluster, script, monkeypatch):
    monkeypatch.setattr("consensus.integrations.temporal.engine.WATCH_SECONDS", 0.2)
    script.on("review", Answer(replies.review(), delay=0.5))
    told = asyncio.Queue()

    async def review():
        async with Session({}, engine=lambda _: TemporalEngine(cluster.server, told.put_nowait)) as session:
            return await session.run(read_document(cluster.project.runbook, None))

    first = asyncio.create_task(review())
    assert "no worker is polling" in await asyncio.wait_for(told.get(), 30)
    first.cancel()
    second = asyncio.create_task(review())
    await asyncio.wait_for(told.get(), 30)
    with cluster.worker():
        result = await second
    assert (result.verdict, result.usage.cached_calls, len(script.calls)) == ("PASS", 3, 3)


def test_history_holds_no_key_and_no_secret(cluster):
    secret = "hT7qLw92Zx4vNp8r"
    cluster.project.write("runbook.md", f"{RUNBOOK}\nUse postgres://app:{secret}@db.internal/orders\n")
    with cluster.worker():
        assert cluster.review("runbook.md")[0]["verdict"] == "PASS"
    deadline = time.monotonic() + 20
    # The list of workflows lags a little.
    while (history := asyncio.run(cluster.histories())).count(b"db.internal") < 8:
        assert time.monotonic() < deadline
    assert secret.encode() not in history
    assert KEY.encode() not in history


def test_an_endpoint_is_called_only_if_the_workers_own_config_has_it(cluster, script):
    project = cluster.project
    project.configure(reviewers=[seat("plan", api_base="http://127.0.0.1:9/v1")])
    with cluster.worker(project.write("other.yaml", "consensus_engine: {max_rounds: 2}")):
        refused = cluster.refusal("--config", project.config)
    assert "refuses openai/plan, which sets api_base" in refused
    assert not script.calls
    with cluster.worker(project.config):
        assert cluster.review("runbook.md", "--config", project.config)[0]["verdict"] == "PASS"


def test_the_client_needs_no_key_and_a_worker_names_the_one_it_lacks(cluster, monkeypatch):
    cluster.project.config.unlink()
    monkeypatch.delenv("OPENAI_API_KEY")
    with cluster.worker():
        refused = cluster.refusal()
    assert "On the worker: An API key is missing. Set OPENAI_API_KEY" in refused


def test_a_wrong_key_stops_the_batch_and_not_the_worker(cluster, script, monkeypatch):
    def rejected(call):
        raise CallError("The key was rejected.", fatal=True)

    monkeypatch.setattr("consensus.integrations.temporal.worker.FORGET_SECONDS", 0)
    script.on("review", rejected, model="plan")
    for number in range(10):
        cluster.project.write(f"specs/{number}.md", f"{RUNBOOK}\nTicket {number}\n")
    with cluster.worker():
        results = cluster.review("specs", "--jobs", 1)
        assert len(script.calls) == 3
        assert all(result["verdict"] != "PASS" for result in results)
        script.on("review", replies.review(), model="plan")
        assert cluster.review("specs/0.md")[0]["verdict"] == "PASS"


def test_a_job_past_temporals_limit_is_compressed_or_refused_by_name(cluster, monkeypatch):
    async def run(text):
        async with Session({}, engine=lambda _: TemporalEngine(cluster.server, print)) as session:
            job = Job(name="big.md", text=text, panel=session.setup.panel)
            return await session.engine.run(job, lambda _: (), None)

    with cluster.worker():
        assert asyncio.run(run("Take a backup.\n" * 150_000)).judgement.verdict == "PASS"
    with pytest.raises(InputError, match=r"big\.md is too large for Temporal"):
        asyncio.run(run(random.Random(0).randbytes(1_100_000).hex()))


async def test_a_worker_refuses_a_newer_payload_and_a_call_that_skips_the_review(cluster, script):
    client = await cluster.server.connect()

    async def submit(workflow, data, kind):
        queue = cluster.server.queue
        result = await client.execute_workflow(workflow, data, id=queue, task_queue=queue, result_type=bytes)
        return payloads.unpack(kind, result)

    question = payloads.CallRequest(
        run="r",
        step="review",
        seat="plan",
        models=(Model(id="cli/claude"),),
        messages=({"role": "user", "content": "Hello"},),
        blocking_severity="high",
        ids=(),
        text="",
        required=True,
        round_note="",
    )
    with cluster.worker():
        assert "has format 3" in (await submit(REVIEW, b"consensus 3\n", payloads.JobResponse)).refusal
        response = await submit(CALL, payloads.pack(question, ""), payloads.CallResponse)
    assert "refuses cli/claude" in response.error
    assert not script.calls


def test_an_unknown_namespace_is_named(cluster):
    assert "elsewhere" in cluster.refusal("--temporal-namespace", "elsewhere")


def test_a_worker_that_is_stopped_finishes_its_calls_and_hands_back_the_document(cluster, script):
    script.on("review", Answer(replies.review(), delay=1))
    with ThreadPoolExecutor(1) as client:
        with cluster.worker():
            reviewing = client.submit(cluster.review, "runbook.md")
            wait_until(lambda: len(script.calls) == 3)
        with cluster.worker():
            (result,) = reviewing.result(60)
    assert (result["verdict"], result["usage"]["calls"], len(script.calls)) == ("PASS", 3, 3)
