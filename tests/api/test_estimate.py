"""`estimate`."""

import pytest

import consensus
from tests.support.project import RUNBOOK


def test_an_estimate_follows_the_options_and_sends_nothing(project, script):
    full, short = consensus.estimate("runbook.md"), consensus.estimate(text=RUNBOOK, revise=False)
    audit = consensus.estimate("runbook.md", mode="audit")
    assert full.low.calls == audit.high.calls == 3 < short.high.calls < full.high.calls
    assert not script.calls and not (project.root / ".consensus").exists()


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"mode": "reveiw"}, consensus.InputError),
        ({"diff": "HEAD"}, consensus.InputError),
        ({"gates": {}}, TypeError),
        ({"mode": "audit", "max_rounds": 2}, TypeError),
    ],
)
def test_what_the_run_would_refuse_is_refused(project, arguments, error):
    with pytest.raises(error):
        consensus.estimate("runbook.md", **arguments)
