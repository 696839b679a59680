import pytest


@pytest.fixture
def broken(checkout):
    checkout.track(dict.fromkeys(("docs/setup.md", "docs/two words.md", "tools/copy.sh", ".env"), "text\n"))
    checkout.write({"docs/untracked.md": "text\n"})
    checkout.add_submodule("library", {"notes.txt": ""})
    return lambda text, name="guide.md": checkout.open(f"docs/{name}", text).access.broken_links


@pytest.mark.parametrize(
    "text",
    [
        "[a](setup.md#top) [b](../tools/copy.sh?raw=1) [c](../tools/) [d](guide.md) [e](../.env)",
        "[a](two%20words.md) [b](<two words.md>)",
        "[a](https://example.com/gone.md) [b](#top) [c](/gone) [d](mailto:a@example.com) [e]({{base}}/a)",
        "[a](../library/README.md) [b](../../elsewhere.md)",
        "[a](../setup/) [b](setup.html)",
        "`gone.md` `[a](gone.md)`\n\n```\n[a](gone.md)\n```\n\n<!-- <a href='gone.md'> -->\n",
        "A note[^1].\n\n[^1]: gone\n",
    ],
)
def test_these_are_not_broken(broken, text):
    assert broken(text) == ()


@pytest.mark.parametrize(
    ("name", "text", "link"),
    [
        ("guide.md", "[a](gone.md#top) [b](gone.md)", "gone.md"),
        ("guide.md", "\ufeff[a]: gone.md\r\n\r\nSee [a].\r\n", "gone.md"),
        ("guide.md", "![a](gone.png)", "gone.png"),
        ("guide.md", '<img alt="" src="gone.png">', "gone.png"),
        ("guide.md", "[a](untracked.md)", "untracked.md"),
        ("guide.md", "[a](Setup.md)", "Setup.md"),
        ("guide.md", "[a](tools/copy.sh)", "tools/copy.sh"),
        ("guide.rst", "`a <gone.rst>`_ :doc:`setup`::\n\n    `b <quoted.rst>`_\n", "gone.rst"),
        ("guide.adoc", "xref:gone.adoc[a]\n\n----\nlink:quoted.sh[b]\n----\n", "gone.adoc"),
    ],
)
def test_these_are_broken(broken, name, text, link):
    assert broken(text, name) == (link,)


def test_a_long_list_says_what_it_left_out(broken):
    assert broken(" ".join(f"[a](gone{n}.md)" for n in range(53)))[49:] == ("gone49.md", "(3 more not shown)")
