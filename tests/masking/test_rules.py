"""What the configuration says about secrets, and what follows from a value that nobody sees."""

import pytest

from consensus.core.masking import MaskRules
from consensus.masking.mask import mask
from tests.masking.test_mask import GITHUB, PASSWORD
from tests.support.project import RUNBOOK

WITH_PASSWORD = RUNBOOK + f"\nPGPASSWORD={PASSWORD} psql\n"


@pytest.mark.parametrize(
    ("rules", "text", "masked"),
    [
        ({"secrets": ["acme_live_*"]}, "Use acme_live_7fq2, not acme_test_1.", ["acme_live_7fq2"]),
        ({"secrets": ["open(sesame"]}, "Say open(sesame twice.", ["open(sesame"]),
        ({"secret_names": ["pin"]}, "DOOR_PIN=4821 --pin 7730 spin=900, pin down", ["4821", "7730"]),
        ({"secret_names": ["pin"]}, "PIN=$PIN", []),
        ({"not_secrets": [PASSWORD, GITHUB]}, f"password={PASSWORD} {GITHUB} password=other1", ["other1"]),
        ({"secrets": [PASSWORD], "not_secrets": [PASSWORD]}, f"password={PASSWORD}", [PASSWORD]),
    ],
)
def test_rules(rules, text, masked):
    assert list(mask(text, "a", rules=MaskRules(**rules)).originals.values()) == masked


def test_no_rule_reveals_a_key_from_the_environment(monkeypatch):
    monkeypatch.setenv("ZAI_API_KEY", PASSWORD)
    assert PASSWORD not in mask(PASSWORD, "a", rules=MaskRules(not_secrets=[PASSWORD])).text


def test_configured_rules_decide_what_reviewers_read(project, script):
    project.configure(masking={"secret_names": ["DOOR_PIN"], "not_secrets": [PASSWORD]})
    project.write("runbook.md", WITH_PASSWORD + "DOOR_PIN=4821\n")
    project.review()
    prompt = script.asked("review")[0].text
    assert f"PGPASSWORD={PASSWORD}" in prompt and "DOOR_PIN=[[SECRET-1: configured secret]]" in prompt


@pytest.mark.parametrize("secret", ["*", "a*", "DROP TABLE", "ab*cdef"])
def test_a_rule_that_could_hide_anything_is_refused_and_not_repeated(project, script, secret):
    project.configure(masking={"secrets": [secret]})
    run = project.run("review", "runbook.md")
    assert "masking.secrets" in run.stderr and "DROP" not in run.stderr and not script.calls


def test_a_receipt_is_bound_to_the_rules_that_hid_text(project):
    project.configure(masking={"secrets": ["--force*"]})
    assert project.run("review", "runbook.md").exit_code == 0
    assert project.run("verify", "runbook.md").exit_code == 0
    project.configure()
    assert project.run("verify", "runbook.md").exit_code == 1
    project.run("review", "runbook.md")
    project.configure(masking={"secret_names": ["PIN"], "not_secrets": ["sample1"]})
    assert project.run("verify", "runbook.md").exit_code == 0


@pytest.mark.parametrize("changed", ["runbook.md", "notes.md"])
def test_a_changed_masked_value_is_reviewed_anew(project, script, changed):
    for name in ("runbook.md", "notes.md"):
        project.write(name, WITH_PASSWORD.replace(PASSWORD, PASSWORD + name[0]))

    def calls():
        before = len(script.calls)
        assert project.run("review", "runbook.md", "--context", "notes.md").exit_code == 0
        return len(script.calls) - before

    first = calls()
    assert first > 0 and calls() == 0
    project.write(changed, WITH_PASSWORD)
    if changed == "runbook.md":
        assert project.run("verify", "runbook.md").exit_code == 1
    assert calls() == first


def test_the_author_is_told_when_an_edit_drops_a_masked_value(project, script):
    project.write("runbook.md", WITH_PASSWORD)
    script.defect("security", "PGPASSWORD=[[SECRET-1: password]]", "PGPASSWORD=$DB_PASSWORD")
    result = project.review()
    assert "@@ removes masked text: [[SECRET-1: password]]\n" in result.diff
    assert any("no model saw: [[SECRET-1: password]]" in warning for warning in result.warnings)
