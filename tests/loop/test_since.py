"""`--since` holds a change to account only for what it brought."""

import json
from xml.etree import ElementTree

import pytest

import consensus
from tests.support import replies
from tests.support.project import DEFECT, RUNBOOK
from tests.support.repository import SCRIPT, WRONG_FLAG, Repository, add_script, after_looking, lookup
from tests.support.script import failure

STEP, MENDED = "5. Delete the backups.", "5. Keep the backups."
OLD, NEW = replies.finding(DEFECT), replies.finding(STEP, "No copy is left.")
EDITED = RUNBOOK.replace("Move the", "Migrate the")
WORSE = RUNBOOK.replace("\n## Rollback", f"{STEP}\n\n## Rollback")


def is_base_check(call):
    return "is an earlier version" in call.text


def base_checks(script):
    return list(filter(is_base_check, script.asked("check")))


def artifact(call):
    return call.text.split("</artifact")[0]


def statuses(result):
    return {objection.quote: objection.status for objection in result.objections}


@pytest.fixture
def git(project, script):
    """The runbook is committed with its defect, and then edited. Each model goes by the artifact's words."""

    def check(call):
        found = (each for each in (OLD, NEW) if replies.id_of(each) in call.ids)
        return {"rulings": [replies.ruling(replies.id_of(f), f["quote"] in artifact(call)) for f in found]}

    made = Repository(project.root)
    made.commit()
    project.write("runbook.md", EDITED)
    script.on(
        "review", lambda c: replies.review(*(f for f in (OLD, NEW) if f["quote"] in c.text)), model="plan"
    )
    script.on("check", check)
    return made


def test_an_old_defect_is_reported_and_neither_blocks_nor_is_edited(project, script, git):
    result = project.review(since="HEAD")
    assert (result.exit_code, statuses(result), result.unresolved) == (0, {DEFECT: "inherited"}, [])
    assert (result.base.commit, result.base.path) == (git.git("rev-parse", "HEAD"), "runbook.md")
    (call,) = base_checks(script)
    assert call.model == "plan" and "# Move the" in artifact(call) and "+# Migrate the" in call.text
    assert not script.asked("revise")


def test_only_the_new_defect_is_revised_and_the_old_one_is_checked_again(project, script, git):
    project.write("runbook.md", WORSE)
    script.on("revise", replies.revision((STEP, MENDED)))
    result = project.review(since="HEAD", record=True)
    assert (result.exit_code, statuses(result)) == (4, {DEFECT: "inherited", STEP: "fixed"})
    assert script.asked("revise")[0].ids == [replies.id_of(NEW)]
    assert [f"+{MENDED}" in call.text for call in base_checks(script)] == [False, True]
    paid = len(script.calls)
    assert project.review(since="HEAD").exit_code == 4 and len(script.calls) == paid
    assert project.run("apply", result.run_id).exit_code == 0
    assert project.run("verify", "runbook.md", "--allow-inherited").exit_code == 0


def test_a_revision_that_makes_an_inherited_defect_worse_does_not_pass(project, script, git):
    project.write("runbook.md", WORSE)
    script.on("revise", replies.revision((STEP, MENDED)))
    old = replies.id_of(OLD)

    def check(call):
        holds = not (is_base_check(call) and MENDED in call.text)
        return {"rulings": [replies.ruling(id, holds and id == old) for id in call.ids]}

    script.on("check", check)
    result = project.review(since="HEAD", max_rounds=2)
    assert (result.exit_code, result.unresolved) == (1, [old])


@pytest.mark.parametrize(
    "answer",
    [
        failure(),
        {"rulings": []},
        replies.check(holds=False),
        {"rulings": [replies.ruling(replies.id_of(OLD), holds) for holds in (True, False, True)]},
    ],
    ids=["failed", "skipped", "worse", "both ways"],
)
def test_nothing_is_inherited_without_a_clear_ruling(project, script, git, answer):
    script.on("check", answer)
    result = project.review(since="HEAD", revise=False)
    assert (result.exit_code, statuses(result)) == (1, {DEFECT: "accepted"})


def test_every_seat_that_raised_it_must_find_it_old(project, script, git):
    script.on("review", replies.review(OLD), model="security")
    script.on("check", replies.check(holds=False), model="security")
    assert project.review(since="HEAD", revise=False).unresolved == [replies.id_of(OLD)]


def test_a_rerun_is_free_and_without_a_base_the_defect_stands(project, script, git):
    assert project.review(since="HEAD", record=True).passed
    paid = len(script.calls)
    assert project.review(since="HEAD", record=True).passed
    assert statuses(project.review(revise=False)) == {DEFECT: "accepted"}
    assert project.review(since="HEAD").passed
    assert len(script.calls) == paid


def test_the_base_is_where_the_branch_forked(project, script, git):
    fork = git.git("rev-parse", "HEAD")
    git.commit()
    git.git("branch", "trunk")
    git.git("reset", "-q", "--hard", fork)
    assert project.review(since="trunk").base.commit == fork


@pytest.mark.parametrize("steps", [[], ["add"], ["commit"]], ids=["not added", "staged", "committed"])
def test_a_rename_is_followed(project, git, steps):
    fork = git.git("rev-parse", "HEAD")
    project.write("docs/new name.md", EDITED)
    project.runbook.unlink()
    for step in steps:
        git.commit() if step == "commit" else git.git("add", "-A")
    result = consensus.review("docs/new name.md", since=fork)
    assert (result.exit_code, result.base.path) == (0, "runbook.md")


def test_in_a_batch_a_copy_is_new_and_inherits_nothing(project, script, git):
    project.write("copy.md", RUNBOOK)
    results = consensus.review_many(["copy.md", "runbook.md"], since="HEAD", revise=False)
    assert [(r.exit_code, r.base.path) for r in results] == [(1, None), (0, "runbook.md")]
    assert len(base_checks(script)) == 1


def test_a_base_with_a_mark_and_other_line_ends_reads_the_same(project, script, git):
    project.write("runbook.md", "\ufeff" + RUNBOOK.replace("\n", "\r\n"))
    git.commit()
    project.write("runbook.md", RUNBOOK)
    assert project.review(since="HEAD").passed
    assert "have changed since" in base_checks(script)[0].text


@pytest.mark.parametrize("ref", ["nowhere", "", "--all", "HEAD..HEAD"])
@pytest.mark.parametrize("paths", [["runbook.md"], ["runbook.md", "other.md"]])
def test_a_bad_ref_is_refused_once_before_any_call(project, script, git, ref, paths):
    project.write("other.md", RUNBOOK)
    run = project.run("review", *paths, f"--since={ref}")
    assert (run.exit_code, run.output.count("is not a commit"), script.calls) == (2, 1, [])


def test_a_shallow_clone_is_told_to_fetch(project, script, git, tmp_path):
    git.commit()
    git.git("clone", "-q", "--depth=1", project.root.as_uri(), str(tmp_path / "shallow"))
    with pytest.raises(consensus.InputError, match="git fetch --unshallow"):
        consensus.review(tmp_path / "shallow/runbook.md", since="HEAD~1")
    assert not script.calls


def test_it_needs_a_file_in_a_repository(project):
    with pytest.raises(consensus.InputError, match="no repository"):
        project.review(since="HEAD")
    with pytest.raises(consensus.InputError, match="Name a file"):
        consensus.review(text=RUNBOOK, since="HEAD")


def test_secrets_of_both_versions_are_masked_alike(project, script, git):
    kept, dropped = "Zq7vLx93Tkw", "Hn4bRt82Wqs"
    project.write("runbook.md", f"{RUNBOOK}\nold_password={dropped}\nnew_password={kept}\n")
    git.commit()
    project.write("runbook.md", f"{RUNBOOK}\nnew_password={kept}\n")
    assert project.review(since="HEAD").passed
    (call,) = base_checks(script)
    assert kept not in call.text and dropped not in call.text
    assert "\n-old_password=[[SECRET-2" in call.text and "\n new_password=[[SECRET-1" in call.text


def test_context_and_includes_are_those_of_the_base_and_their_changes_are_shown(project, script, git):
    project.write("runbook.md", f'{RUNBOOK}\n--8<-- "guard.txt"\n')
    project.write("guard.txt", "Take a backup.\n")
    project.write("facts.txt", "One region.\n")
    git.commit()
    project.write("guard.txt", "Go on.\n")
    project.write("facts.txt", "Two regions.\n")
    project.review(since="HEAD", context=["facts.txt"])
    (call,) = base_checks(script)
    assert "Take a backup." in artifact(call) and "One region." in artifact(call)
    assert "-Take a backup.\n+Go on." in call.text and "-One region.\n+Two regions." in call.text


def test_look_ups_and_citations_are_answered_from_the_base(project, script):
    project.write("tools/gone.sh", "echo only then\n")
    project.write(".env", "only then, and closed\n")
    add_script(project)
    (project.root / "tools/gone.sh").unlink()
    project.write("tools/copy.sh", f"# A new first line.\n{SCRIPT}")
    script.on("review", after_looking(replies.review(WRONG_FLAG)), model="plan")
    asked = lookup(), lookup("search", "only then"), lookup("find", "tools"), lookup(target=".env")
    script.on("check", after_looking(replies.check(holds=True), *asked))
    result = project.review(since="HEAD", repo=True, record=True)
    call = base_checks(script)[-1]
    answers = call.messages[-1]["content"]
    assert "tools/gone.sh:1: echo only then" in answers and "echo copying" in answers
    assert "new first line" not in answers and "and closed" not in answers
    assert '"earlier_evidence": [{"at": "tools/copy.sh:2"' in call.text and "tools/copy.sh:3" in call.text
    assert [file.path for file in result.evidence] == ["tools/copy.sh"]
    (found,) = consensus.verify("runbook.md", allow_inherited=True, require_current=True)
    assert found.verified
    assert not project.review(since="HEAD", repo=False, revise=False).passed


def test_a_batch_row_counts_inherited_defects_only_if_it_has_some(project, git):
    project.write("plan.md", "# Plan\n\n1. Take a backup.\n")
    shown = project.run("review", "runbook.md", "plan.md", "--since=HEAD", "--no-revise").stdout
    assert "1 inherited defect" in shown
    assert "plan.md" in shown
    assert "0 inherited" not in shown


def test_each_format_counts_the_inherited_and_shows_them_apart(project, git):
    project.write("runbook.md", WORSE)

    def report(format):
        return project.run("review", "runbook.md", "--since=HEAD", "--no-revise", "--format", format).stdout

    for format in ("text", "markdown", "github"):
        assert "1 unresolved defect, 1 inherited defect" in report(format).splitlines()[0]
    for format in ("text", "markdown", "html"):
        blocking, inherited = report(format).split("Inherited defects", 1)
        assert NEW["claim"] in blocking and OLD["claim"] not in blocking and OLD["claim"] in inherited
    assert "::notice file=runbook.md,line=7" in report("github")
    results = json.loads(report("sarif"))["runs"][0]["results"]
    assert [(r["level"], r["baselineState"]) for r in results] == [("error", "new"), ("note", "unchanged")]
    (suite,) = ElementTree.fromstring(report("junit"))
    assert (suite.get("failures"), suite.get("skipped")) == ("2", "1")


def test_a_dry_run_prices_the_checks(project, script, git):
    plain, since = (consensus.estimate("runbook.md", max_rounds=2, since=ref) for ref in (None, "HEAD"))
    assert (since.low.calls, since.high.calls) == (plain.low.calls, plain.high.calls + 3 * 2)
    assert since.high.input_tokens > plain.high.input_tokens and not script.calls


def test_an_old_breach_of_a_new_rule_is_inherited(project, script, git):
    rule = "Every runbook names its owner."
    project.write("rules.md", f"{rule}\n")
    project.configure(rules="rules.md")
    breach = replies.finding("", "No owner is named.", evidence=[{"path": "rules.md", "quote": rule}])
    script.on("review", replies.review(), model="plan")
    script.on("review", lambda call: replies.review(*[breach] * ('"evidence"' in call.text)))
    script.on("check", replies.check(holds=True))
    result = project.review(since="HEAD")
    assert (result.exit_code, [defect.seats for defect in result.inherited]) == (0, [["rules"]])
    assert rule in base_checks(script)[0].messages[0]["content"]


@pytest.mark.parametrize("was_there", [True, False])
def test_a_conflict_is_checked_with_the_other_side_as_it_was(project, script, git, was_there):
    short, long = "Session tokens expire after 15 minutes.", "Session tokens stay valid for 24 hours."
    project.write("specs/login.md", f"# Login\n\n{short}\nSee [mobile](mobile.md).\n")
    project.write("specs/mobile.md", f"# Mobile\n\n{long * was_there}\n")
    git.commit()
    project.write("specs/mobile.md", f"# The app\n\n{long}\n")
    conflict = replies.finding(short, "Two lifetimes.", evidence=[{"path": "specs/mobile.md", "quote": long}])

    def check(call):
        words = artifact(call) + call.text.partition('"earlier_evidence": ')[2]
        return replies.check(holds=short in words and long in words and '"verified": false' not in words)

    script.on("review", lambda c: replies.review(*[conflict] * (short in artifact(c) and long in c.text)))
    script.on("check", check)
    results = consensus.review_many("specs", together=True, since="HEAD")
    assert [(r.passed, len(r.inherited)) for r in results] == [(was_there, was_there)] * 2
    assert len(base_checks(script)) == 2
