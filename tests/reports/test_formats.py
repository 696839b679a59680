import io
import json
from typing import get_args

import pytest
from rich.console import Console
from rich.text import Text

from consensus.core.objection import Status
from consensus.core.result import Refusal, Texts
from consensus.reports.formats import FORMATS, render
from consensus.reports.tagged_copy import tagged_copy
from consensus.reports.text import print_report
from tests.reports.samples import REVISED, everywhere, minor, objection, result

FALLBACK = "[FALLBACK: openai/plan → openai/spare]"
LONG = result(objection(claim="a long-winded claim " * 30), minor(2), disclosures=[FALLBACK], **REVISED)


def printed(run, encoding="utf-8", **options):
    file = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="")
    print_report(run, Console(file=file, **{"_environ": {}, "legacy_windows": False} | options))
    file.seek(0)
    return file.read()


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_verdict_and_every_disclosure_are_on_the_first_line(format):
    disclosures = [FALLBACK, "[FALLBACK: a_b/*c* → local/" + "x" * 90 + "]"]
    first = render(result(disclosures=disclosures), format).splitlines()[0]
    assert all(words in first for words in ["PASS", "runbook.md", *disclosures])


# GitLab's array has no place for a closed defect: it would show each as open.
@pytest.mark.parametrize("format", [name for name in FORMATS if name != "gitlab"])
def test_no_defect_is_left_out_whatever_its_status(format):
    found = [objection(n, status=s, claim=f"claim{n}.") for n, s in enumerate(get_args(Status))]
    found += [minor(20, claim="deferred."), minor(21, "dismissed", claim="dismissed.")]
    found += [objection(22, duplicate_of="OBJ-00000001", claim="twin.")]
    report = render(result(*found), format, verbose=True)
    assert all(o.id in report for o in found) and all(o.claim in report for o in found[:-1])
    # SARIF gives a restatement's id, and only the words of the objection that speaks for the defect.
    assert ("twin." in report) == (format != "sarif")


@pytest.mark.parametrize("format", FORMATS)
def test_a_refusal_gives_its_cause(format):
    report = render(Refusal(path="a.md", error="It is empty."), format)
    assert "a.md" in report and "It is empty." in report and "PASS" not in report


def test_unknown_format_names_the_known_ones():
    with pytest.raises(ValueError, match="text, json, markdown"):
        render(result(), "pdf")


def test_json_is_one_ascii_line_that_loses_nothing():
    run = everywhere("é\u2028\n\x1b\\##[error]")
    line = render(run, "json")
    assert line.isascii() and line.count("\n") == 1
    assert json.loads(line) == json.loads(run.model_dump_json())


def test_a_clean_pass_is_short():
    assert len(render(result(), "text").splitlines()) <= 10


def test_a_pipe_gets_80_columns_no_padding_and_whole_paths():
    report = printed(LONG, width=30)
    assert report == render(LONG, "text")
    first, *rest = report.splitlines()
    assert all(line == line.rstrip() for line in [first, *rest])
    assert [line for line in rest if len(line) > 80] == [f"      Revision: {REVISED['final_path']}"]
    assert report.count("long-winded") == 30


def test_colour_adds_nothing_to_the_words_and_obeys_no_color():
    terminal = {"force_terminal": True, "width": 80, "color_system": "standard"}
    coloured = printed(LONG, **terminal)
    assert "31m" in coloured and Text.from_ansi(coloured).plain.rstrip() == render(LONG, "text").rstrip()
    assert "31m" not in printed(LONG, _environ={"NO_COLOR": "1"}, **terminal)


def test_a_cp1252_console_shows_what_it_can_and_escapes_the_rest():
    report = printed(result(objection(claim="café 表"), disclosures=[FALLBACK]), "cp1252")
    assert "openai/plan -> openai/spare" in report and "café \\u8868" in report


def test_rich_markup_is_not_obeyed():
    words = "[/bold][red]x:smile:"
    assert printed(everywhere(words)) == render(everywhere(words), "text")
    assert f"Warning: {words}" in printed(everywhere(words))


def test_tags_follow_their_line_and_unanchored_ones_lead():
    found = objection(1, final_line=2, seats=["plan", "code"]), objection(2, final_line=None), minor(3)
    assert tagged_copy(result(*found, texts=Texts(final="a\u2028a\nb\nc"))).split("\n") == [
        "[UNRESOLVED OBJ-00000002 (high, plan): No backup is taken first.]",
        "a\u2028a",
        "b",
        "[UNRESOLVED OBJ-00000001 (high, plan, code): No backup is taken first.]",
        "c",
    ]


def test_a_claim_cannot_leave_its_tag():
    tag = tagged_copy(result(objection(final_line=None, claim="a](b)\n<i>\\"))).split("\n")[0]
    assert tag.endswith(r": a\](b) \<i>\\]")


def test_a_text_with_nothing_unresolved_is_unchanged():
    assert tagged_copy(result()) == result().texts.final
