from consensus.evidence.excerpts import fitted
from consensus.evidence.related import relatives, with_unreviewed


def test_shared_terms_and_links_relate_documents_and_common_words_do_not():
    documents = {
        "a.md": "The gateway issues the tokens.",
        "b.md": "The app caches TOKENS.",
        "sub/c.rst": "Read :doc:`this <../d>` first.",
        "d.md": "Invoices are exported.",
        "e.md": "The printer has paper.",
    }
    chosen = {"a.md": ["b.md"], "b.md": ["a.md"], "sub/c.rst": ["d.md"], "d.md": ["sub/c.rst"], "e.md": []}
    assert relatives(documents.items()) == chosen


def test_text_without_spaces_is_related_too():
    assert relatives([("a", "会话令牌十五分钟后过期"), ("b", "应用缓存会话令牌")])["a"] == ["b"]


def test_at_most_five_are_chosen_and_ties_go_by_path():
    chosen = relatives((f"{n}.md", "Identical words.") for n in range(9))
    assert chosen["2.md"] == ["0.md", "1.md", "3.md", "4.md", "5.md"]


def test_reviewed_document_also_takes_the_unreviewed_that_chose_it():
    chosen = {"a": ["b"], "b": [], "c": ["a"], "d": ["a"]}
    assert with_unreviewed(chosen, {"a", "d"}) == {"a": ["b", "c"], "d": ["a"]}


def test_long_sibling_gives_its_closest_sections_with_their_own_line_numbers():
    filler = "".join(f"# Part {n}\n\n{'Invoices are exported. ' * 20}\n\n" for n in range(50))
    long = f"{filler}# Tokens\n\nSession tokens last a day.\n\n{filler}"
    cut, short = fitted("Session tokens expire.", {"long.md": long, "short.md": "Brief.\n"}, 3000)
    assert (cut.whole, short.whole) == (False, True)
    assert sum(len(each.text) for sibling in (cut, short) for each in sibling.excerpts) <= 3000
    assert cut.cite("Session tokens last a day.").line == 203
