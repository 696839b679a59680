"""What an author does with the page, at a desk and on a phone."""

from itertools import pairwise

import pytest

from consensus.core.result import Texts
from tests.reports.samples import REVISED, minor, objection, result

pytestmark = pytest.mark.parametrize("size", [(1280, 800), (375, 667)], ids=["desktop", "phone"])

_STEP = "Copy the rows of this table to the new server, and compare their counts before going on. "
_CLAIM = "The step deletes the only copy of the data before anyone has checked that the new one works. " * 3
# True if the element starts on the screen, with nothing over it.
_SEEN = """e => { const box = e.getClientRects()[0];
  return box.top >= 0 && box.bottom <= innerHeight
    && e.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2)); }"""


def crowded():
    """A long text, with eight defects on one line, one deep in a paragraph, and one on the last line."""
    lines = [_STEP * (number % 4) for number in range(1, 201)]
    lines[99] = "Then drop the old database."
    lines[149] = _STEP * 60 + "Remove the backup. " + _STEP * 20
    lines[199] = "Close the ticket."
    text = "\n".join(lines)
    found = [objection(n, line=100, quote="drop the old", claim=f"{n}. {_CLAIM}") for n in range(1, 9)]
    found += [objection(9, line=150, quote="Remove the backup."), minor(10, line=200, quote=lines[199])]
    return result(*found, texts=Texts(submitted=text, final=text))


def test_one_click_leads_to_the_quoted_words_and_one_back(show, size):
    run = crowded()
    page = show(run, *size)
    for each in (run.objections[0], *run.objections[-3:]):
        entry = page.locator(f"#{each.id}")
        entry.get_by_role("link", name=f"line {each.line}").click()
        quoted = page.locator(f"#document [data-n='{each.line}'] mark")
        assert quoted.inner_text() == each.quote
        assert quoted.evaluate(_SEEN)
        back = page.get_by_role("link", name="Back to")
        assert each.id in back.inner_text()
        assert back.evaluate(_SEEN)
        back.click()
        assert entry.locator(".claim").evaluate(_SEEN)
        assert back.count() == 0


def test_the_keyboard_leads_there_and_back(show, size):
    page = show(crowded(), *size)
    page.locator("#OBJ-00000008 .to-line").focus()
    for key, target in (("Enter", "at-OBJ-00000008"), ("Tab", "at-OBJ-00000008"), ("Enter", "OBJ-00000008")):
        page.keyboard.press(key)
        page.locator(f"#{target}:target").wait_for(state="attached")
    assert page.locator("#OBJ-00000008 .claim").evaluate(_SEEN)


def test_the_notes_of_one_line_do_not_overlap_and_each_leads_to_its_entry(show, size):
    page = show(crowded(), *size)
    notes = page.locator(".passage:has([data-n='100']) .note")
    boxes = [note.bounding_box() for note in notes.all()]
    assert len(boxes) == 8
    assert all(a["y"] + a["height"] <= b["y"] for a, b in pairwise(boxes))
    notes.nth(5).get_by_role("link").click()
    assert page.locator("#OBJ-00000006 .claim").evaluate(_SEEN)


def test_blockers_are_on_the_first_screen(show, size, example):
    assert show(example, *size).locator("#unresolved .question").evaluate(_SEEN)
    noisy = result(
        objection(1, claim=_CLAIM),
        path="docs/operations/databases/move-the-orders-database.md",
        disclosures=["[FALLBACK: gemini/gemini-2.0-flash → openai/gpt-4o]"] * 2,
        warnings=[_CLAIM] * 3,
        **REVISED,
    )
    assert show(noisy, *size).locator("#unresolved .claim").evaluate(_SEEN)


def test_a_change_shows_its_reason_and_its_changed_words(show, size, example):
    change = show(example, *size).locator(".change", has_text="0.0.0.0/0")
    assert "Anyone can log in with no password." in change.locator(".reasons").inner_text()
    assert change.locator("ins mark").all_inner_texts()[-1] == "scram-sha-256"
    assert change.locator("del mark").all_inner_texts()[-1] == "trust"
    colours = "e => [e, e.parentElement].map(each => getComputedStyle(each).backgroundColor)"
    mark, line = change.locator("ins mark").first.evaluate(colours)
    assert mark not in (line, "rgba(0, 0, 0, 0)")
