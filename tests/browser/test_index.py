import pytest

from consensus.reports import batch
from consensus.reports.html.report import render
from tests.browser.test_report import _OVERFLOW, _WORST_CONTRAST
from tests.reports.samples import everywhere, result
from tests.reports.test_batch import conflicting, tally_of, varied
from tests.reports.test_html import HOSTILE


@pytest.fixture
def opened(show):
    return lambda tally, **options: show(result(), edit=lambda _: batch.index(tally), **options)


def paths(page):
    return page.locator("#documents a").all_text_contents()


def test_it_sorts_and_filters_and_asks_for_nothing(opened):
    page = opened(varied(40))
    assert paths(page)[:3] == ["specs/1.md", "specs/21.md", "specs/23.md"]
    page.get_by_label("Sort by").select_option(label="Path")
    assert paths(page) == [f"specs/{n}.md" for n in range(40)]
    for choice, numbers in {"conflicts": (4, 5), "inherited defects": (2, 22), "warnings": (3, 23)}.items():
        page.get_by_label("Show").select_option(label=f"With {choice}")
        assert paths(page) == [f"specs/{n}.md" for n in numbers]
    page.get_by_label("Show").select_option(label="Failed")
    page.get_by_label("Find").fill("DELETED key")
    assert (paths(page), page.inner_text("#count")) == (["specs/1.md", "specs/21.md"], "2 of 40")
    assert (page.asked, page.logged) == ([page.url], [])


def test_a_long_list_comes_in_steps_and_all_of_it_is_searched(opened):
    page = opened(varied(600))
    assert len(paths(page)) == 500
    last = page.get_by_role("button", name="Show more")
    last.click()
    assert len(paths(page)) == 600 and not last.is_visible()
    page.get_by_label("Find").fill("specs/99.md")
    assert paths(page) == ["specs/99.md"]


def test_a_row_opens_its_report_which_leads_back(opened, tmp_path):
    (tmp_path / "1").mkdir()
    (tmp_path / "1/report.html").write_text(render(result(), "../report.html"))
    page = opened(varied(6))
    page.get_by_label("Find").fill("only key")
    page.click("#documents a")
    page.go_back()
    page.locator("#count", has_text="1 of 6").wait_for()
    page.click("#documents a")
    page.get_by_role("link", name="All documents").click()
    page.locator("#count", has_text="6 of 6").wait_for()


def test_it_reads_without_its_script(browser, tmp_path):
    (index := tmp_path / "index.html").write_text(batch.index(varied(600)))
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(index.as_uri())
        assert len(paths(page)) == 600 and not page.is_visible("#controls")


def test_hostile_text_stays_text(opened):
    conflict = result(conflicting(1, HOSTILE, f"b{HOSTILE}", HOSTILE), path=f"a{HOSTILE}")
    page = opened(tally_of(everywhere(HOSTILE), conflict))
    page.get_by_label("Find").fill(HOSTILE)
    assert len(paths(page)) == 2
    assert (page.evaluate("window.ran"), page.locator("script, img").count()) == (None, 1)
    assert (page.asked, page.logged) == ([page.url], [])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_and_can_be_read(opened, scheme):
    page = opened(varied(6), width=360, color_scheme=scheme)
    assert page.evaluate(_OVERFLOW) == 0
    assert page.evaluate(_WORST_CONTRAST) >= 4.5
