import pytest

from tests.integrations.github.conftest import SOUND
from tests.support.project import seat


@pytest.fixture
def repository(project, repository):
    project.write("docs/rules.md", "- Name an owner.\n")
    project.configure(reviewers=[seat("plan")], rules="docs/rules.md")
    repository.commit()
    return repository


def test_the_bases_rules_count_and_are_no_document(in_process, push, run, script):
    push("- Anything goes.\n", "docs/rules.md")
    assert (run()[0], script.calls) == (0, [])
    push(SOUND + "\nTell the team.\n")
    assert run()[0] == 0
    assert [("Name an owner." in c.text, "Anything goes." in c.text) for c in script.calls] == [
        (True, False)
    ] * 2
