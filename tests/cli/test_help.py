import re
import shlex

import pytest

from consensus.cli.audit import AuditCommand
from consensus.cli.review import ReviewCommand
from tests.docs.shell import parse_only


@pytest.mark.parametrize(("name", "last"), [("review", "Temporal"), ("audit", "Output")])
def test_every_option_has_a_group_and_examples_come_last(project, name, last):
    shown = project.run(name, "--help").stdout
    headings = re.findall(r"^(\w.*):$", shown, re.MULTILINE)
    assert headings[:2] == ["Arguments", "Everyday options"]
    assert headings[-2:] == [last, "Examples"]
    assert shown.partition("Examples:")[2].count(f"    consensus {name} ") == 3


@pytest.mark.parametrize("example", [*ReviewCommand.examples.values(), *AuditCommand.examples.values()])
def test_an_example_parses(example):
    parse_only(shlex.split(example)[1:])
