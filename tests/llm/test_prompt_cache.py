import asyncio
import json
from dataclasses import replace

import pytest

import consensus
from consensus.core.panel import Model
from consensus.llm import cache_marks
from consensus.llm.backend import CallError, Completion, Request
from consensus.llm.prompt_cache import PromptCache
from tests.llm.asking import MODELS, write_run
from tests.support.replies import review
from tests.support.script import failure

DOCUMENT = "<artifact-0123456789ab>\n" + "Copy the rows.\n" * 1500 + "</artifact-0123456789ab>\n"
CONTEXT = "Background:\n<context-ba9876543210>\n<artifact-aaaaaaaaaaaa>\n</context-ba9876543210>\n"
OPENING = {(0, 6), (1, len(DOCUMENT))}


def request(task, model=MODELS["anthropic"], document=DOCUMENT, **fields):
    messages = ({"role": "system", "content": "Rubric"}, {"role": "user", "content": f"{document}\n{task}"})
    return Request(Model(id=model), "review", messages, **{"schema": {}, "timeout": 9, **fields})


class Provider:
    def __init__(self, failures=0):
        self.marks, self.events, self.failures = [], [], failures

    async def __call__(self, sent):
        sent.on_send()
        self.marks.append(sent.marks)
        self.events.append("sent")
        await asyncio.sleep(0.02)
        self.events.append("ended")
        if self.failures:
            self.failures -= 1
            raise CallError("down")
        return Completion("{}")


async def together(*requests, wait=5, failures=0):
    provider = Provider(failures)
    await asyncio.gather(*map(PromptCache(provider, wait).complete, requests), return_exceptions=True)
    return provider


async def test_the_first_call_writes_before_the_others_read():
    provider = await together(*map(request, "abc"))
    assert provider.events == ["sent", "ended", "sent", "sent", "ended", "ended"]
    assert provider.marks == [OPENING] * 3


async def test_the_others_wait_no_longer_than_the_head_start():
    assert (await together(*map(request, "ab"), wait=0.001)).events[:2] == ["sent", "sent"]


async def test_another_call_takes_the_lead_from_one_that_fails():
    assert (await together(*map(request, "abc"), failures=1)).events == ["sent", "ended"] * 3


@pytest.mark.parametrize(
    ("one", "other", "wait"),
    [
        ({}, {"model": MODELS["openai"]}, 5),
        ({}, {"schema": {"type": "object"}}, 5),
        ({}, {"document": DOCUMENT.replace("rows", "keys")}, 5),
        ({"model": "openai/unlisted"}, {"model": "openai/unlisted"}, 5),
        ({"document": DOCUMENT.replace("Copy the rows.\n", "", 1499)},) * 2 + (5,),
        ({}, {}, 0),
    ],
)
async def test_nothing_waits_or_is_written_without_a_reader(one, other, wait):
    provider = await together(request("a", **one), request("b", **other), wait=wait)
    assert provider.events[:2] == ["sent", "sent"]
    assert provider.marks == [set(), set()]


async def test_each_follow_up_reads_the_whole_prompt_before_it():
    provider = Provider()
    cache, asked, ends = PromptCache(provider, 5), request("a", continued=True), []
    for continued in (True, True, False):
        await cache.complete(replace(asked, continued=continued))
        ends.append((len(asked.messages) - 1, len(asked.messages[-1]["content"])))
        more = ({"role": "assistant", "content": "Show a.py"}, {"role": "user", "content": "x = 1"})
        asked = replace(asked, messages=(*asked.messages, *more))
    assert provider.marks == [{ends[0]}, {ends[0], ends[1]}, {ends[1]}]


def test_a_fence_inside_a_context_file_moves_no_cut():
    messages = request("task", document=CONTEXT + DOCUMENT).messages
    assert [text for _, text in cache_marks.blocks(messages)[1]] == [CONTEXT, DOCUMENT, "\ntask"]


def review_by_two_seats(folder, model):
    runbook, config = write_run(folder, reviewers=[{"role": r, "model": model} for r in ("plan", "security")])
    runbook.write_text("".join(f"{n}. Copy the rows of shard {n}.\n" for n in range(1, 600)))
    return consensus.review(runbook, config=config)


@pytest.mark.parametrize(
    ("model", "mark", "count"),
    [
        (MODELS["anthropic"], "cache_control", 2),
        (MODELS["openai"], "prompt_cache_breakpoint", 2),
        (MODELS["openrouter"], "prompt_cache_breakpoint", 2),
        ("openrouter/anthropic/claude-sonnet-5.5", "cache_control", 2),
        (MODELS["gemini"], "cache_control", 0),
        (MODELS["zai"], "cache_control", 0),
    ],
)
def test_marks_reach_the_wire(tmp_path, monkeypatch, script, model, mark, count):
    monkeypatch.chdir(tmp_path)
    assert review_by_two_seats(tmp_path, model).exit_code == 0
    assert [json.dumps(call.body).count(f'"{mark}"') for call in script.calls] == [count] * 2
    assert ("prompt_cache_options" in script.calls[0].body) == ("gpt" in model)


def test_a_gateway_that_rejects_marks_is_asked_without_them(tmp_path, monkeypatch, script):
    monkeypatch.chdir(tmp_path)
    refusal = failure(400, "Unknown parameter: 'prompt_cache_options'.")
    script.on("review", lambda call: refusal if "prompt_cache" in json.dumps(call.body) else review())
    result = review_by_two_seats(tmp_path, MODELS["openai"])
    assert result.exit_code == 0
    assert "rejects cache marks" in " ".join(result.disclosures)
