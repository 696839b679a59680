import pytest

from consensus.core.figures import figures, overrun


@pytest.mark.parametrize(
    ("sentence", "kind", "values"),
    [
        ("Move 1.5 TB, and 240 million rows.", "amount", [1.5e12, 240e6]),
        ("It runs at 6 GB a minute, or 5,000 rows/s.", "rate", [1e8, 5000]),
        ("It runs at 6 GB a minute for 20 minutes on port 5432.", "amount", []),
        ("Window: 23:30 to 01:00 UTC.", "duration", [5400]),
        ("A 2-hour window.", "duration", [7200]),
        ("From 11:00 to 1:00 pm.", "duration", []),
        ("It runs at 0 GB a minute.", "rate", []),
    ],
)
def test_figures_are_read_in_base_units(sentence, kind, values):
    assert [figure.value for figure in figures(sentence, kind)] == values


def test_an_overrun_shows_its_sum():
    said = overrun("It has 90 GB.", "We copy 1 GB per minute.", "Finish within 1 hour.")
    assert said == "90 GB at 1 GB per minute takes 90 minutes, and 1 hour gives 60 minutes."


@pytest.mark.parametrize(
    "sentences",
    [
        ("60 GB", "1 GB a minute", "1 hour"),
        ("9 million rows", "1 GB a minute", "1 hour"),
        ("90 GB", "1 GB a minute, or 3 GB a minute in parallel", "1 hour"),
        ("90 GB", "1 GB a minute", "5 minutes of downtime in 2 hours"),
    ],
)
def test_no_overrun_is_claimed_if_some_reading_fits(sentences):
    assert overrun(*sentences) is None
