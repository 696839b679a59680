"""Makes the README's picture: `python -m tests.browser.screenshot`."""

from playwright.sync_api import sync_playwright

from consensus.reports.html.report import render
from tests.browser import chromium
from tests.browser.example import ROOT, reviewed


def main():
    html = render(reviewed())
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 800})
        page.set_content(html)
        last = page.locator(".change").nth(1).bounding_box()
        clip = {"x": 0, "y": 0, "width": 1200, "height": last["y"] + last["height"] + 8}
        page.screenshot(path=ROOT / "docs/images/report.png", full_page=True, clip=clip)


if __name__ == "__main__":
    main()
