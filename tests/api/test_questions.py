"""`on_question`."""

import asyncio

import pytest

import consensus
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK


@pytest.fixture(autouse=True)
def reviser_asks(project, script):
    script.defect("plan", DEFECT, FIXED)
    edit, ask = replies.revision((DEFECT, FIXED)), replies.revision(question="For how long?")
    script.on("revise", lambda call: edit if "author_says" in call.text else ask)


def answer(objection):
    return {"For how long?": "Seven whole days."}[objection.question]


async def answer_later(objection):
    await asyncio.sleep(0)
    return answer(objection)


@pytest.mark.parametrize("callback", [answer, answer_later])
def test_an_answer_reaches_only_the_reviser(project, script, callback):
    assert project.review(on_question=callback).passed
    assert [call.step for call in script.calls if "Seven whole days" in call.text] == ["revise"]


@pytest.mark.parametrize("reply", [None, " \n"])
def test_without_an_answer_the_blocker_stands(project, reply):
    result = project.review(on_question=lambda _: reply)
    assert (result.stop_reason, len(result.unresolved)) == ("needs_human", 1)


def test_a_deferred_blocker_is_not_a_question(project, script):
    script.on("triage", replies.triage("defer"))
    assert project.review(on_question=answer).stop_reason == "needs_human"


def test_a_secret_of_the_text_is_masked_in_an_answer(project, script):
    secret = "Zk2Xw9RbV4nLc7Yd"
    text = f"{RUNBOOK}\nDB_PASSWORD={secret}\n"
    assert consensus.review(text=text, on_question=lambda _: f"Use {secret} there.").passed
    assert not any(secret in call.text for call in script.calls)


@pytest.mark.parametrize(("callback", "error"), [(lambda _: 1 / 0, ZeroDivisionError), (bool, TypeError)])
def test_a_faulty_callback_raises_and_the_blocker_is_kept(project, script, callback, error):
    with pytest.raises(error):
        project.review(on_question=callback)
    script.on("review", replies.review(), model="plan")
    assert project.review(fresh=True, revise=False).unresolved


def test_a_callback_that_is_not_a_function_is_refused_before_any_call(project, script):
    with pytest.raises(TypeError, match="on_question takes a function, not str"):
        project.review(on_question="Seven days.")
    assert script.calls == []
