import pytest

from tests.support import replies
from tests.support.project import DEFECT

FOUND = replies.finding(DEFECT)
ID = replies.id_of(FOUND)
FILE = ".consensus/waivers.yaml"


@pytest.fixture
def failed(project, script):
    """After a run in which `plan` raised FOUND."""
    script.on("review", replies.review(FOUND), model="plan")
    assert project.json("--no-revise")["unresolved"] == [ID]
    return project
