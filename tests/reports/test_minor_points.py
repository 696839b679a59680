from consensus.reports.formats import render
from tests.reports.samples import REVISED, change, minor, result


def point(number, round, word):
    history = [change("review", "open", "Raised as medium.", round)]
    found = minor(number, claim=f"{word} point.", line=number, final_line=number)
    return found.model_copy(update={"history": history})


def test_the_latest_ten_are_shown_and_verbose_has_the_rest():
    run = result(*(point(n, 1, "Early") for n in range(1, 7)), *(point(n, 2, "Late") for n in range(7, 13)))
    text = render(run, "text")
    assert (text.count("Late point"), text.count("Early point")) == (6, 4)
    assert "Not shown: 2 points. `--verbose` lists all." in text
    assert render(run, "text", verbose=True).count("Early point. (medium; plan)") == 6


def test_each_takes_one_line():
    (line,) = [x for x in render(result(minor(1, claim="word\n" * 99)), "text").splitlines() if "word" in x]
    assert line.startswith("  line 3: word word") and line.endswith("... (medium; plan)") and len(line) < 200


def test_what_was_refuted_or_edited_away_is_only_counted():
    refuted = minor(1, "dismissed", "Refuted: step 0 does it.", claim="Wrong.")
    trivial = minor(3, "dismissed", "Below medium.", claim="Trivial.")
    run = result(refuted, minor(2, claim="Stale.", final_line=None), trivial, **REVISED)
    text, whole = render(run, "text"), render(run, "text", verbose=True)
    assert "Trivial." in text and "2 points (2 refuted or edited away)" in text
    assert all(claim in whole and claim not in text for claim in ("Wrong.", "Stale."))
