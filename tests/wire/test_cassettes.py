import re

import pytest

from tests.support.server import KEY
from tests.wire import company, hosted, local
from tests.wire.tape import CASSETTES, label_of

FOUND = sorted(set(CASSETTES.rglob("*.yaml")) - set((local.TAPE / "inputs").rglob("*")))


def test_every_cassette_is_one_that_a_test_replays():
    scripted = [*map(hosted.cassette_of, hosted.MODELS), *map(company.cassette_of, company.SETUPS)]
    assert set(FOUND) <= {*scripted, local.TAPE / "run.yaml"}


@pytest.mark.parametrize("path", FOUND, ids=lambda path: path.name)
def test_a_cassette_is_labelled_and_holds_no_key_or_machine_header(path):
    assert label_of(path).keys() == {"Source", "Recorded", "Command"}
    text = path.read_text(encoding="utf-8")
    assert KEY not in text
    assert not re.findall(r"(?im)^ +(authorization|x-[\w-]+|user-agent|host|(?:set-)?cookie):$", text)
