import pytest

from tests.support.replies import review
from tests.support.repository import USAGE, add_script, after_looking

OPEN = {"repository": True}
EXCLUDED = {**OPEN, "exclude": ["*.sh"]}


@pytest.mark.parametrize(
    ("at_start", "edited", "shown"),
    [
        (OPEN, OPEN, True),
        ({}, OPEN, False),
        ({"misspelt": True}, OPEN, False),
        (OPEN, {}, False),
        (OPEN, EXCLUDED, False),
        (EXCLUDED, OPEN, False),
        (EXCLUDED, {**OPEN, "exclude": ["*.sh", "!copy.sh"]}, False),
    ],
)
async def test_an_edit_can_close_files_but_opens_none(project, script, connect, at_start, edited, shown):
    add_script(project).configure(evidence=at_start)
    looking = after_looking(review())
    script.on("review", lambda call: looking(call) if "look into the repository" in call.text else review())
    async with connect() as client:
        project.configure(evidence=edited)
        assert not (await client.call_tool("review", {"path": "runbook.md"})).is_error
    assert any(USAGE in call.text for call in script.calls) == shown
