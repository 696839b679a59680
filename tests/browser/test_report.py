import pytest

from consensus.core.result import Refusal, Texts
from tests.reports.samples import objection, result
from tests.reports.test_html import HOSTILE, filled

_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# WCAG's ratio for each element that has text of its own, against the nearest painted background.
_WORST_CONTRAST = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(v => v / 255)
    .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = e => { const colour = getComputedStyle(e).backgroundColor;
    return colour === 'rgba(0, 0, 0, 0)' ? behind(e.parentElement) : colour; };
  return Math.min(...[...document.body.querySelectorAll('*')]
    .filter(e => [...e.childNodes].some(n => n.nodeType === 3 && n.data.trim()))
    .flatMap(e => [e instanceof SVGElement ? getComputedStyle(e).fill : getComputedStyle(e).color,
      getComputedStyle(e, '::before').color].map(ink => light(ink) / light(behind(e))))
    .map(ratio => Math.max(ratio, 1 / ratio)));
}"""


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_the_page_asks_for_nothing_and_its_policy_allows_its_style(show, example):
    page = show(example)
    assert page.asked == [page.url]
    assert page.logged == []
    assert background(page) == "rgb(247, 247, 245)"


def test_hostile_text_is_shown_and_does_nothing(show):
    page = show(filled(HOSTILE))
    assert page.evaluate("window.ran") is None
    assert page.locator("script, img").count() == 0
    assert (page.asked, page.logged) == ([page.url], [])
    assert HOSTILE in page.locator(".note").first.inner_text()


def test_the_policy_alone_stops_a_script(show, example):
    page = show(example, edit=lambda html: html.replace("</main>", "<script>window.ran=1</script></main>"))
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in page.logged[0]


@pytest.mark.parametrize("width", [320, 768, 1280])
def test_nothing_overflows(show, example, width):
    for shown in (example, filled("W" * 300), filled("備份" * 150), Refusal(path="p" * 300, error="e" * 300)):
        assert show(shown, width).evaluate(_OVERFLOW) == 0


def test_an_objection_is_beside_its_line_and_under_it_on_a_phone(show, example):
    def boxes(width):
        page = show(example, width)
        passage = page.locator(".passage", has=page.get_by_text("Anyone can log in"))
        assert "0.0.0.0/0" in passage.locator(".marked").inner_text()
        return passage.locator(".marked").bounding_box(), passage.locator(".note").bounding_box()

    line, note = boxes(1280)
    assert note["y"] == pytest.approx(line["y"], abs=2)
    assert note["x"] >= line["x"] + line["width"] - 1
    line, note = boxes(375)
    assert 0 <= note["y"] - line["y"] - line["height"] < 12


@pytest.mark.parametrize(("scheme", "colour"), [("light", "rgb(247, 247, 245)"), ("dark", "rgb(20, 23, 27)")])
def test_both_schemes_have_enough_contrast(show, example, scheme, colour):
    for shown in (example, filled("words"), result()):
        page = show(shown, color_scheme=scheme)
        assert background(page) == colour
        assert page.evaluate(_WORST_CONTRAST) >= 4.5


def test_print_is_light_and_leaves_out_only_the_navigation(show, example):
    page = show(example, 720, media="print", color_scheme="dark")
    hidden = "all => all.filter(e => !e.checkVisibility() && !e.closest('nav, .skip, .back')).length"
    assert background(page) == "rgb(255, 255, 255)"
    assert not page.locator("nav").is_visible()
    assert page.locator("body *").evaluate_all(hidden) == 0
    assert page.evaluate(_OVERFLOW) == 0


def test_tab_visits_every_link_in_order_and_shows_where_it_is(show, example):
    page = show(example)
    state = """e => [e === document.activeElement, getComputedStyle(e).outlineStyle,
      e.getBoundingClientRect().top > -1]"""
    links = page.locator("a:visible, summary").all()
    assert len(links) > 10
    for link in links:
        page.keyboard.press("Tab")
        assert link.evaluate(state) == [True, "solid", True]


def test_the_skip_link_leads_to_the_first_defect(show, example):
    page = show(example)
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    assert page.locator("#unresolved a:focus").count() == 1


def test_each_line_takes_its_own_direction(show):
    text = "מחק את הטבלה.\nDrop it.\n"
    page = show(result(objection(line=1), texts=Texts(submitted=text, final=text)))
    starts_right = """all => all.map(e => { const range = new Range(); range.selectNodeContents(e);
      const box = e.getBoundingClientRect();
      return range.getBoundingClientRect().x > box.x + box.width / 2; })"""
    assert page.locator("#document .line").evaluate_all(starts_right) == [True, False]
