import re
import sys
from html import unescape
from pathlib import Path

import pytest

from consensus.core.gate import NOT_IN_FILE
from consensus.core.result import Refusal, Round, StepSpend, Texts, Usage
from consensus.core.revisions import AppliedEdit
from consensus.core.waivers import Waiver
from consensus.reports.html.defects import defect_views
from consensus.reports.html.listing import listing
from consensus.reports.html.report import render
from consensus.store.record import load_run
from tests.reports.samples import AFTER, BEFORE, RAISED, REVISED, change, everywhere, minor, objection, result
from tests.support.project import DEFECT, FIXED

HOSTILE = "\"'></title></style><script>window.ran=1</script><img src=x onerror=window.ran=1>{{7*7}}&amp;"


def filled(words):
    """`everywhere`, and the places that only this format shows."""
    base = everywhere(words)
    text = f"{words}\n" * 4
    waiver = Waiver(
        id=words, path=words, quote=words, claim=words, passage=True, reason=words, by=words, at=words
    )
    # On lines of their own, so that the grouping does not depend on the words.
    apart = [each.model_copy(update={"line": line}) for line, each in enumerate(base.objections, 1)]
    update = {
        "objections": [*apart, objection(9, line=None, quote=words, file=words, file_line=1)],
        "texts": Texts(submitted=text, final=text),
        "waivers": [waiver],
        "usage": Usage(steps=[StepSpend(step="review", seat=words, model=words)]),
        "round_log": [Round(number=1, standing=2, diff=""), Round(number=2, standing=0, diff=base.diff)],
        "edits": [AppliedEdit(objection_ids=["OBJ-00000001"], start=0, end=1, replacement=f"new {words}")],
    }
    return base.model_copy(update=update)


def words(html, tag="body", id=None):
    inner = re.search(f"<{tag}{f' id=.{id}.[^>]*' if id else ''}>(.*?)</{tag}>", html, re.DOTALL)[1]
    return " ".join(unescape(re.sub("<[^>]*>", "", inner)).split())


def test_the_heading_has_the_verdict_and_the_disclosures():
    html = render(result(objection(question="Which backup?"), disclosures=["[FALLBACK: a → b]"]))
    assert words(html, "h1") == "FAIL runbook.md 1 unresolved defect, 1 round [FALLBACK: a → b]"
    assert "Next: Fix the unresolved defect" in words(html, "section", "next")
    assert "Question: Which backup?" in words(html, "section", "unresolved")
    assert html.count("Which backup?") == 1


def test_a_pass_that_is_not_in_the_file_is_not_green():
    assert '"verdict good">PASS<' in render(result())
    assert '"verdict warn">PASS (revision only)<' in render(result(exit_code=NOT_IN_FILE, **REVISED))


def test_a_line_that_only_the_revision_mends_is_not_green():
    fixed = objection(status="fixed", history=[change("check", "fixed", "No longer holds.", round=2)])
    html = render(result(fixed, **REVISED))
    assert "fixed in the revision" in words(html, "section", "document")
    assert '"line marked plain" data-n="3"' in html


def test_a_refusal_says_why():
    assert "NOT REVIEWED a.md It is empty." in words(render(Refusal(path="a.md", error="It is empty.")))


@pytest.mark.parametrize("text", [HOSTILE, f"`{HOSTILE}`", "a\x1b[2J\u202e\ud800\x00", "a\n::error::##[b]"])
def test_text_stays_text(text):
    def tags(html):
        return [
            tag for tag in re.findall(r"<(\w+)", html) if tag not in ("code", "div", "ins", "del", "mark")
        ]

    html = render(filled(text.replace("\ud800", "")).model_copy(update={"warnings": [text], "path": text}))
    assert tags(html) == tags(render(filled("plain")))
    assert html.isascii()
    assert not re.search(r"[\x00\x1b]|&#(8238|55296);|##\[|^\s*::", html, re.MULTILINE)


def test_every_defect_has_one_entry_and_every_link_a_target():
    found = [
        objection(1),
        objection(2, line=3, line_in_revision=True, quote="Take a backup."),
        objection(3, line=2, line_in_revision=True, final_line=None, quote="Since removed."),
        objection(4, line=None, quote=""),
        objection(5, line=99, duplicate_of="OBJ-ffffffff"),
        minor(6, line=4, claim="Vague."),
        minor(7, "dismissed", line=4, claim="Wordy."),
    ]
    run = result(*found, texts=Texts(submitted=BEFORE, final=AFTER), **REVISED)
    submitted, revision = listing(run, defect_views(run))
    assert [line for passage in submitted for line in passage.lines] == BEFORE.splitlines()
    assert (submitted[1].lines[0], submitted[1].entries[0].lead) == ("1. Drop the orders table.", found[0])
    assert (revision[1].lines[0], revision[1].entries[0].lead) == ("0. Take a backup.", found[1])
    html = render(run)
    ids = re.findall(' id="(.*?)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall('href="#(.*?)"', html)) <= set(ids)
    assert re.findall('id="(.*?)" class="defect"', html) == [each.id for each in found]
    assert "line 2 of an earlier revision" in words(html, "section", "unresolved")
    assert "Vague." in words(html, "section", "residual-risk")
    assert "Wordy." in words(html, "section", "set-aside")


def test_the_claims_of_one_defect_are_one_entry_and_one_note():
    same = {"duplicate_of": "OBJ-00000001"}
    html = render(
        result(
            objection(1, line=None, quote=""),
            objection(2, seats=["security"], claim="Nothing is saved.", line=None, **same),
            minor(3, seats=["architect"], claim="A copy would help.", **same),
        )
    )
    assert (html.count('class="defect"'), html.count('class="note ')) == (1, 1)
    entry = words(html, "section", "unresolved")
    assert "line 3 seen by plan, security, architect" in entry
    assert "Nothing is saved." in entry and "A copy would help." in entry
    assert "Residual risk" not in html


def test_a_raised_defect_says_why_before_its_history():
    history = [RAISED, change("triage", "accepted", "Raised from medium: every order is lost.")]
    entry = words(render(result(objection(history=history))), "section", "unresolved")
    assert "Triage: Raised from medium: every order is lost. Decisions" in entry


def test_only_a_dispute_is_called_one():
    assert not re.search("disagree|dispute", render(result(objection(), disagreement_flag=True)))
    html = render(result(objection(status="disputed"), disagreement_flag=True))
    assert '"tag bad">disputed<' in html and "<details open>" in html


def test_commands_and_flags_in_the_advice_are_code():
    html = render(result(exit_code=NOT_IN_FILE, project_path="runbook.md", **REVISED))
    assert '<code dir="auto">consensus apply ' in html and "`" not in html
    assert '<code dir="auto">--no-revise</code>' in render(result(objection()))


def test_a_record_with_no_edits_shows_its_diff_and_gives_no_reason():
    run = load_run(Path(__file__).parents[1] / "store/format1/record")
    assert run.diff and not run.edits
    html = render(run)
    assert "does not say which defect" in words(html, "section", "changes")
    assert re.search("<ins[^\n]*<mark>", html)
    assert html.count('class="defect"') == len(run.defects)


def test_a_long_text_keeps_its_line_numbers():
    text = "".join(f"{number}\n" for number in range(1, 351))
    html = render(result(objection(line=120), texts=Texts(submitted=text, final=text)))
    assert re.findall(r'data-n="(\d+)">(?:<span.*</span>)?(\d+)<', html) == [
        (number, number) for number in text.split()
    ]


def test_the_command_prints_the_page(project, script):
    script.defect("plan", DEFECT, FIXED)
    html = project.run("review", "runbook.md", "--format", "html").stdout
    assert html.startswith("<!doctype html>")
    assert DEFECT in words(html, "section", "document")
    assert FIXED in words(html, "section", "changes")
    assert "fixed in the revision" in words(html, "section", "changes")


def test_an_audit_names_the_file_and_line_beside_the_diff():
    html = render(result(objection(file="src/a.py", file_line=12), mode="audit"))
    assert "src/a.py:12" in words(html, "section", "document")


def test_a_waiver_says_who_why_and_until_when():
    said = {"reason": "A copy exists.", "by": "tester", "at": "2026-01-01T12:00:00Z", "until": "2026-02-01"}
    waiver = Waiver(id="OBJ-00000001", path="runbook.md", quote="q", claim="No backup.", **said)
    same = objection(2, status="waived", duplicate_of=waiver.id)
    waivers = [waiver, waiver.model_copy(update={"id": same.id})]
    html = render(result(objection(status="waived"), same, waivers=waivers))
    terms = "Waived by tester on 2026-01-01, until 2026-02-01: A copy exists."
    assert words(html, "section", "waivers").count(terms) == 1
    assert html.count("<h2>Waivers") == 1


def test_the_history_the_chart_and_the_last_run_are_in_words():
    first = Round(number=1, standing=5, standing_defects=3, diff="")
    log = [first, Round(number=2, standing=1, diff=REVISED["diff"])]
    html = render(result(objection(previously="accepted"), round_log=log, **REVISED))
    assert "3 defects stood after round 1, 1 after round 2." in words(html, "section", "rounds")
    assert "accepted Round 1, triage The step cannot be undone." in words(html, "section", "unresolved")
    assert "still standing" in words(html, "section", "unresolved")
    assert words(html, "section", "changes").count("0. Take a backup.") == 1


def test_the_work_grows_in_step_with_the_document():
    def calls(lines):
        text = "Copy the rows to the new table, and count them all.\n" * lines
        found = [objection(line, line=line) for line in range(1, lines, 50)]
        run, events = result(*found, texts=Texts(submitted=text, final=text)), []
        sys.setprofile(lambda *event: events.append(None))
        try:
            render(run)
        finally:
            sys.setprofile(None)
        return len(events)

    render(result())
    assert calls(8000) < 4.2 * calls(2000)
