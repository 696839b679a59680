import json
import os
import select
import signal
import subprocess
import sys

import pytest

from consensus.signoff.waiver_store import load_waivers
from tests.signoff.waivers.conftest import FILE, FOUND, ID
from tests.signoff.waivers.test_waive import TOKEN
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK
from tests.support.server import ScriptedServer

MENU = "[a]ccept"
OTHER = replies.finding("Stop the order workers.", "Nobody is told.")


def review(project, typed, *args):
    run = project.run("review", "runbook.md", "--interactive", "--format", "json", *args, input=typed)
    return json.loads(run.stdout), run.stderr


def stuck(script, how):
    script.defect("plan", DEFECT, FIXED)
    if how == "question":
        edit, ask = replies.revision((DEFECT, FIXED)), replies.revision(question="For how long?")
        script.on("revise", lambda call: edit if "author_says" in call.text else ask)
    else:
        script.on("triage", replies.triage(how))


@pytest.mark.parametrize("how", ["defer", "dismiss", "question"])
@pytest.mark.parametrize("earlier", [True, False])
def test_an_answer_reaches_the_reviser_only_and_nothing_is_paid_twice(project, script, how, earlier):
    stuck(script, how)
    if earlier:
        assert project.json()["stop_reason"] == "needs_human"
    result, shown = review(project, "n\nSeven whole days.\n")
    assert result["exit_code"] == 4 and shown.count(MENU) == 1 and f">    7 | 3. {DEFECT}" in shown
    assert [call.step for call in script.calls if "Seven whole days" in call.text] == ["revise"]
    requests = [(call.model, call.text) for call in script.calls]
    assert len(requests) == len(set(requests)) and len(script.asked("triage")) == 1


@pytest.mark.parametrize("how", ["defer", "dismiss"])
def test_accepting_has_it_mended(project, script, how):
    stuck(script, how)
    result, shown = review(project, "what?\nw\n\nACCEPT\r\n")
    assert result["objections"][0]["status"] == "fixed" and not load_waivers()
    assert "Type a, w, n or s" in shown and "Weighed by triage." in shown


@pytest.mark.parametrize("how", ["defer", "dismiss", "question"])
def test_a_waiver_counts_now_and_later(project, script, how):
    stuck(script, how)
    result, _ = review(project, "w\nIt is a copy.")
    assert (result["exit_code"], result["waivers"][0]["reason"]) == (0, "It is a copy.")
    assert project.review().passed and len(script.asked("review")) == 3


@pytest.mark.parametrize(("typed", "menus"), [("", 1), ("w\n", 1), ("s\n\n", 2)])
def test_skipping_and_the_end_of_input_leave_it_standing(project, script, typed, menus):
    script.on("review", replies.review(FOUND, OTHER)).on("triage", replies.triage("defer"))
    result, shown = review(project, typed)
    assert (result["stop_reason"], len(result["unresolved"]), shown.count(MENU)) == ("needs_human", 2, menus)


def test_accepting_a_question_without_an_answer_ends(project, script):
    stuck(script, "question")
    result, shown = review(project, "a\na\na\n")
    assert result["stop_reason"] == "needs_human" and shown.count(MENU) == 1


def test_an_answer_that_comes_too_late_is_kept_for_the_next_run(project, script):
    stuck(script, "defer")
    result, shown = review(project, "n\nSeven whole days.\n", "--no-revise")
    assert result["unresolved"] == [ID] and "kept for the next" in shown
    assert project.review().passed and "Seven whole days" in script.asked("revise")[0].text


def test_a_secret_in_an_answer_goes_nowhere(project, script):
    stuck(script, "question")
    result, _ = review(project, f"n\nUse token={TOKEN} there.\n")
    assert "token=[withheld] there" in script.asked("revise")[-1].text and TOKEN not in json.dumps(result)


def test_model_text_stays_text(project, script):
    script.on("review", replies.review(replies.finding(DEFECT, "::error::x \x1b[2J\n::error::y")))
    script.on("triage", replies.triage("defer"))
    _, shown = review(project, "")
    assert "\x1b" not in shown and not any(line.strip().startswith("::") for line in shown.splitlines())
    assert "error::y" in shown


def test_a_piped_document_is_refused(project, script):
    run = project.run("review", "-", "--interactive", input=RUNBOOK)
    assert run.exit_code == 2 and "Name a file" in run.stderr and not script.calls


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_on_a_terminal_progress_pauses_and_ctrl_c_keeps_the_waiver(project, script):
    script.on("review", replies.review(FOUND, OTHER)).on("triage", replies.triage("defer"))
    ours, theirs = os.openpty()

    def read_until(text):
        seen = b""
        while text.encode() not in seen:
            assert select.select([ours], [], [], 120)[0], seen
            seen += os.read(ours, 65536)

    command = [sys.executable, "-m", "consensus", "review", "runbook.md", "--interactive", "--write"]
    with ScriptedServer(script) as server:
        env = os.environ | server.environment() | {"TERM": "xterm"}
        child = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
        try:
            read_until("[s]kip?\r\n")
            os.write(ours, b"w\nIt is a copy.\n")
            read_until("[s]kip?\r\n")
            assert not select.select([ours], [], [], 0.4)[0]
            child.send_signal(signal.SIGINT)
            read_until("Interrupted.")
            assert child.wait(10) == 130
        finally:
            child.kill()
            child.wait()
            os.close(ours)
            os.close(theirs)
    assert "It is a copy." in (project.root / FILE).read_text() and project.runbook.read_text() == RUNBOOK
