import pytest

from tests.support.documents import pdf

reader = pytest.importorskip("consensus.files.pdf", reason="needs the documents extra")


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (b"[(Stop) -220 (the) -220 (w) 20 (orkers)] TJ", "Stop the workers"),
        (b"(10) Tj /F 7 Tf 4 Ts (6) Tj /F 10 Tf 0 Ts ( rows) Tj", "10<sup>6</sup> rows"),
        (b"(10) Tj 4 Ts (6) Tj 0 Ts ( rows) Tj", "10<sup>6</sup> rows"),
        (b"(CO) Tj /F 7 Tf -2 Ts (2) Tj", "CO<sub>2</sub>"),
        (b"(Title) Tj T* /F 7 Tf (small print) Tj", "Title\nsmall print"),
        (b"(use --dry-) Tj T* (run first) Tj", "use --dry-\nrun first"),
    ],
)
def test_text_is_read_as_it_is_drawn(drawn, expected):
    assert reader.read(pdf(drawn)) == (expected, [])


def test_words_that_run_together_are_noted():
    _, notes = reader.read(pdf("Fine.", "stoptheworkersbeforeyoudropthetable"))
    assert notes == ["has words that may have lost their spaces on page 2"]
