from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.pages import INDEX, PAGES, README, ROOT, anchors, links, tokens


def resolves(page, link):
    url = urlsplit(link)
    if url.scheme:
        return True
    target = (page.parent / unquote(url.path)).resolve() if url.path else page
    if not (target.is_relative_to(ROOT) and target.exists()):
        return False
    return not url.fragment or unquote(url.fragment) in anchors(target)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_relative_links_and_anchors_resolve(page):
    assert [link for link in links(tokens(page)) if not resolves(page, link)] == []


@pytest.mark.parametrize("link", ["docs/none.md", "#none", "docs/reference/python-api.md#none", ".."])
def test_a_broken_link_is_noticed(link):
    assert not resolves(README, link)


def test_every_page_is_in_the_index():
    listed = {INDEX.parent / link for link in links(tokens(INDEX))}
    assert [page.name for page in PAGES if page not in {README, INDEX, *listed}] == []
