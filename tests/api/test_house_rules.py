import json

import pytest

import consensus
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK, SEATS, seat
from tests.support.repository import Repository

RULE = "No step drops a table."
RULES = f"# Rules\n\n- {RULE}\n"


def breach(rule=RULE, severity="low"):
    return replies.finding(DEFECT, severity=severity, evidence=[{"path": "rules.md", "quote": rule}])


@pytest.fixture
def team(project):
    project.write("rules.md", RULES)
    project.configure(rules="rules.md", rules_reviewer={"model": "openai/rules"})
    return project


@pytest.fixture
def breached(team, script):
    script.on("review", lambda call: replies.review(*[breach()] * (DEFECT in call.text)), model="rules")
    return team


def places(result):
    return [cited.place for objection in result.objections for cited in objection.evidence]


def test_a_breach_blocks_however_the_seat_and_triage_rate_it(breached, script):
    script.on("triage", replies.triage("accept", severity="low"))
    result = breached.review(revise=False)
    assert [(o.status, o.severity) for o in result.objections] == [("accepted", "high")]
    assert (result.verdict, places(result)) == ("FAIL", ["rules.md:3"])
    for format in ("text", "markdown", "html", "github"):
        assert "rules.md:3" in breached.run("review", "runbook.md", "--no-revise", "--format", format).stdout


def test_a_rule_that_is_not_in_the_file_raises_nothing(team, script):
    script.on("review", replies.review(breach("Tables are sacred.")), model="rules")
    result = team.review()
    assert (result.verdict, places(result)) == ("PASS", ["rules.md"])


@pytest.mark.parametrize(("holds", "status"), [(True, "disputed"), (False, "withdrawn")])
def test_a_dismissed_breach_is_checked_but_not_weighed(breached, script, holds, status):
    script.on("triage", replies.triage("dismiss")).on("check", replies.check(holds=holds))
    assert [o.status for o in breached.review(revise=False).objections] == [status]
    assert "severity or worse" not in script.asked("check")[0].text


def test_every_step_sees_the_rules_masked_and_lines_keep_their_numbers(breached, script):
    key = (
        "-----BEGIN PRIVATE KEY-----\n"
        + "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7\n" * 2
        + "-----END PRIVATE KEY-----\n"
    )
    breached.write("rules.md", key + RULES)
    script.on("revise", replies.revision((DEFECT, FIXED))).on("check", replies.check(holds=False))
    result = breached.review()
    assert (result.verdict, places(result)) == ("PASS", ["rules.md:7"])
    assert {call.step for call in script.calls} == {"review", "triage", "revise", "check"}
    assert all(RULE in call.text and "MIIEvQ" not in call.text for call in script.calls)


@pytest.mark.parametrize("repo", [False, True])
def test_only_changed_rules_put_a_breach_to_a_check(breached, script, repo):
    Repository(breached.root)
    assert places(breached.review(revise=False, repo=repo)) == ["rules.md:3"]
    breached.write("rules.md", "\ufeff" + RULES.replace("\n", "\r\n"))
    assert places(breached.review(revise=False, repo=repo)) == ["rules.md:3"]
    assert not script.asked("check")
    breached.write("rules.md", "- Name an owner.\n")
    script.on("review", replies.review(), model="rules").on("check", replies.check(holds=False))
    assert breached.review(revise=False, repo=repo).passed
    assert len(script.asked("check", "rules")) == 1


def test_an_audit_applies_them_to_a_document_and_not_to_a_diff(breached):
    assert places(consensus.audit("runbook.md")) == ["rules.md:3"]
    assert not consensus.audit("runbook.md").passed
    diff = f"diff --git a/a.md b/a.md\n--- a/a.md\n+++ b/a.md\n@@ -1 +1 @@\n-Wait.\n+{DEFECT}\n"
    assert [each.name for each in consensus.audit(text=diff).seats] == list(SEATS)


def test_an_audit_of_a_diff_needs_no_key_for_the_seat(team, monkeypatch):
    monkeypatch.delenv("MISTRAL_API_KEY", raising=False)
    team.configure(rules="rules.md", rules_reviewer={"model": "mistral/large"})
    Repository(team.root).commit()
    team.write("runbook.md", RUNBOOK + "Tell the team.\n")
    assert consensus.audit(diff="HEAD").passed
    assert not consensus.estimate(diff="HEAD", mode="audit").obstacles
    with pytest.raises(consensus.ConfigError, match="MISTRAL_API_KEY"):
        consensus.audit("runbook.md")


def test_the_rules_are_a_document_only_when_named_alone(team):
    run = team.run("review", "rules.md", "runbook.md", "--format", "json")
    assert list(seats_by_path(run)) == ["runbook.md"] and "not reviewed: 'rules.md'" in run.stderr
    assert team.run("verify", "rules.md", "runbook.md").exit_code == 0
    assert [result.path for result in consensus.review_many("rules.md")] == ["rules.md"]


def test_a_closed_repository_keeps_back_what_a_stored_breach_cites_of_it(team, script):
    team.write("drop.sh", "# Only for the orders team.\npsql -f drop.sql\n")
    Repository(team.root).commit()
    found = breach()
    found["evidence"].append({"path": "drop.sh", "quote": "psql -f drop.sql"})
    script.on("review", replies.review(found), model="rules")
    assert places(team.review(repo=True, revise=False)) == ["rules.md:3", "drop.sh:2"]
    assert "orders team" in script.asked("triage")[0].text
    script.calls.clear()
    script.on("review", replies.review(), model="rules")
    assert places(team.review(repo=False)) == ["rules.md:3", "drop.sh:2"]
    assert '"at": "rules.md:3"' in script.asked("revise")[0].text
    assert not any("orders team" in call.text or "drop.sql" in call.text for call in script.calls)


def test_the_seat_borrows_a_model_and_outlasts_a_profile(team, script):
    team.configure(rules="rules.md")
    assert team.review(profile="quick").seats[-1].name == "rules"
    assert [call.model for call in script.calls] == ["architect"] * 2


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rules": "gone.md"}, "no rules file"),
        ({"rules": "empty.md"}, "is empty"),
        ({"rules": "consensus.yaml"}, "not a Markdown file"),
        ({"rules": "../rules.md"}, "outside the project"),
        ({"rules": "rules.md", "reviewers": [{**seat("plan"), "name": "Rules"}]}, "another name"),
        ({"overrides": [{"paths": "specs/", "rules": "gone.md"}]}, "no rules file"),
        ({"overrides": [{"paths": "specs/", "profile": "quik"}]}, "Unknown profile"),
        ({"overrides": [{"paths": []}]}, "matches no document"),
        ({"overrides": [{"paths": "../specs"}]}, "Expected a pattern"),
        ({"overrides": [{"profile": "quick"}]}, "paths"),
    ],
)
def test_a_bad_setting_is_refused_before_any_call(team, script, settings, words):
    team.write("empty.md", "\ufeff\r\n")
    team.configure(**settings)
    run = team.run("review", "runbook.md")
    assert (run.exit_code, script.calls) == (2, [])
    assert words in " ".join(run.stderr.split())


def test_a_receipt_is_bound_to_the_words_of_the_rules(team):
    assert team.run("review", ".").exit_code == 0
    team.write("rules.md", "\ufeff" + RULES.replace("\n", "\r\n"))
    assert [(each.path, each.verified) for each in consensus.verify(".")] == [("runbook.md", True)]
    team.write("rules.md", RULES + "- Name an owner.\n")
    assert [each.code for each in consensus.verify(".")] == ["other_panel"]


@pytest.fixture
def folders(team):
    for name in ("runbooks/a.md", "specs/b.md", "specs/old/c.md"):
        team.write(name, f"{RUNBOOK}\nThis is {name}.\n")
    team.write("specs/rules.md", "- Every spec has goals.\n")
    team.overrides = [
        {
            "paths": "./specs/",
            "rules": "specs/rules.md",
            "reviewers": [seat("scope")],
            "context": "runbooks/",
        },
        {"paths": ["specs/old/"], "profile": "quick"},
    ]
    team.configure(rules="rules.md", overrides=team.overrides)
    return team


def seats_by_path(run):
    results = map(json.loads, run.stdout.splitlines())
    return {r["path"]: ([s["name"] for s in r["seats"]], [e["path"] for e in r["evidence"]]) for r in results}


def test_each_document_of_a_batch_follows_its_last_override(folders):
    found = seats_by_path(folders.run("review", "runbooks", "specs", "--format", "json"))
    assert found == {
        "runbooks/a.md": ([*SEATS, "rules"], ["rules.md"]),
        "specs/b.md": (["scope", "rules"], ["runbooks/a.md", "specs/rules.md"]),
        "specs/old/c.md": (["auditor", "rules"], ["rules.md"]),
    }
    assert all(each.verified for each in consensus.verify(["runbooks", "specs"]))
    folders.configure(rules="rules.md", overrides=folders.overrides[:1])
    assert [each.verified for each in consensus.verify(["runbooks", "specs"])] == [True, True, False]


def test_an_override_holds_from_any_folder(folders, monkeypatch):
    monkeypatch.chdir(folders.root / "specs")
    assert [each.name for each in consensus.review("b.md").seats] == ["scope", "rules"]


def test_a_missing_key_stops_only_the_documents_that_need_it(folders, monkeypatch):
    monkeypatch.delenv("MISTRAL_API_KEY", raising=False)
    folders.configure(overrides=[{"paths": "specs/", "reviewers": [seat("scope", model="mistral/large")]}])
    assert consensus.review("runbooks/a.md").passed
    with pytest.raises(consensus.ConfigError, match="MISTRAL_API_KEY"):
        consensus.review("specs/b.md")
    assert not consensus.estimate("runbooks/a.md").obstacles
    estimate = consensus.estimate("specs/b.md")
    assert estimate.panel[0].model == "mistral/large" and "MISTRAL_API_KEY" in estimate.obstacles[0]
    doctor = folders.run("doctor")
    assert doctor.exit_code and "review of specs/" in doctor.stdout


def test_an_old_breach_of_a_new_rule_is_inherited(breached, script):
    breached.write("rules.md", "- Name an owner.\n")
    Repository(breached.root).commit()
    breached.write("rules.md", RULES)
    breached.write("runbook.md", RUNBOOK + "\nTell the team.\n")
    assert [o.status for o in breached.review(since="HEAD").objections] == ["inherited"]
    (check,) = script.asked("check")
    assert check.text.count(RULE) and "Name an owner" not in check.text
    assert "A claim that a house rule is breached holds" not in check.text


def test_the_base_is_read_with_the_documents_own_context(breached, script):
    breached.write("own.md", "Ours.\n")
    breached.write("other.md", "Theirs.\n")
    overrides = [{"paths": "specs/", "context": "other.md"}]
    breached.configure(context="own.md", overrides=overrides)
    Repository(breached.root).commit()
    breached.write("runbook.md", RUNBOOK + "\nTell the team.\n")
    script.on("review", replies.review(replies.finding(DEFECT)), model="plan")
    breached.review(since="HEAD")
    assert script.asked("check") and all("Ours." in c.text and "Theirs." not in c.text for c in script.calls)


def test_an_answer_does_not_give_away_a_secret_of_the_rules(breached, script):
    breached.write("rules.md", RULES + "- Never print DB_PASSWORD=Zq7vLx93Tkw in a step.\n")
    script.on("revise", replies.revision(question="What instead?"))
    breached.review(on_question=lambda _: "Archive it, as Zq7vLx93Tkw allows.")
    assert "Archive it" in script.asked("revise")[-1].text
    assert not any("Zq7vLx93Tkw" in call.text for call in script.calls)
