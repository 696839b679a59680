import pytest

from tests.docs.references import GENERATED


@pytest.mark.parametrize("path", GENERATED, ids=lambda path: path.name)
def test_a_generated_page_is_up_to_date(path):
    assert path.read_text(encoding="utf-8") == GENERATED[path](), "Run `python -m tests.docs.references`."
