"""The README and the pages under docs/, parsed."""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
INDEX = ROOT / "docs/README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    """Indented blocks too: they name no language, so they are refused rather than missed."""
    return [token for token in tokens(page) if token.type in ("fence", "code_block")]


def links(found):
    for token in found:
        if token.type in ("link_open", "image"):
            yield token.attrs.get("href", token.attrs.get("src"))
        yield from links(token.children or ())


def anchors(page):
    """The headings' ids, as GitHub makes them."""
    found, ids = tokens(page), set()
    for index, token in enumerate(found):
        if token.type == "heading_open":
            title = "".join(child.content for child in found[index + 1].children)
            slug = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            candidates = [slug, *(f"{slug}-{number}" for number in range(1, len(ids) + 1))]
            ids.add(next(each for each in candidates if each not in ids))
    return ids
