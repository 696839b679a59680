import json
import shutil

import pytest

from tests.evaluation.cases import ON_DROP
from tests.evaluation.pointers import committed, run, scores
from tests.support.replies import review
from tests.support.repository import SCRIPT, USAGE, after_looking, commit_all, lookup

CITING = ON_DROP | {"evidence": [{"path": "tools/copy.sh", "quote": USAGE}]}


@pytest.fixture
def pointer(origin):
    """To a commit whose script was changed later."""
    origin.write("tools/copy.sh", SCRIPT)
    found = committed(origin)
    origin.write("tools/copy.sh", "exit 0\n")
    origin.commit()
    return found


def test_the_models_look_into_that_commit_only_when_asked(project, script, pointer):
    project.configure(evidence={"repository": True})
    looking = after_looking(lambda call: review(*[CITING] * (USAGE in call.text)))
    script.on("review", lambda call: looking(call) if "lookups" in call.text else review(), model="plan")
    closed, opened = (scores(project, [pointer], "--no-revise", *flag) for flag in ([], ["--repo"]))
    assert (closed["repository"], closed["recall"], closed["exit_code"]) == (False, 0, 0)
    assert (opened["repository"], opened["recall"], opened["exit_code"]) == (True, 1, 0)
    flawed = opened["cases"][0]["flawed"]
    assert [(each["round"], each["raised"]) for each in flawed["blockers"]] == [(1, False)]
    assert flawed["first_reviews"]["plan"]["cost"]["answers"] == 2


def test_the_prompts_are_those_of_a_review_in_a_checkout(project, script, origin, pointer):
    script.on("review", after_looking(review(CITING), lookup(), lookup("find", "move")), model="plan")
    scores(project, [pointer], "--no-revise", "--repo")
    paid = len(script.calls)
    origin.git("checkout", "-q", pointer["commit"])
    again = project.run(
        "review", origin.root / pointer["path"], "--repo", "--no-revise", "--config", project.config
    )
    assert (again.exit_code, len(script.calls)) == (1, paid)


def test_a_blocker_in_a_provisional_reply_is_the_seats_own(project, script, pointer):
    script.on("review", after_looking(review(), provisional=review(CITING)), model="plan")
    report = scores(project, [pointer], "--no-revise", "--repo")
    assert (report["recall"], report["cases"][0]["flawed"]["blockers"][0]["raised"]) == (1, False)


@pytest.mark.parametrize("step", ["review", "triage"])
def test_look_ups_without_an_answer_are_counted_apart(project, script, pointer, step):
    script.on("review", review(CITING))
    script.on(step, {"objections" if step == "review" else "decisions": [], "lookups": [lookup()]})
    report = scores(project, [pointer], "--no-revise", "--repo")
    assert (report["exit_code"], report["recall"]) == (3, None)
    assert report["cases"][0]["flawed"]["first_reviews"]["plan"]["answered"] == (step != "review")


def test_the_checkout_outlives_the_repository(project, script, origin, pointer):
    assert "Checking out" in run(project, [pointer], "--repo", "--dry-run").stderr
    shutil.move(origin.root, origin.root.with_name("gone"))
    done = run(project, [pointer], "--repo", "--no-revise")
    assert done.exit_code == 0 and "with --repo" in done.stdout


def test_a_document_that_is_a_link_opens_no_other_project(project, script, origin):
    commit_all(project.root)
    (origin.root / "link.md").symlink_to(project.runbook)
    report = scores(project, [committed(origin) | {"path": "link.md", "lines": [1, 1]}], "--repo")
    assert "is a link" in report["no_result"][0] and not script.calls


def test_a_folder_of_cases_is_never_opened(project, script, corpus):
    done = project.run("eval", "cases", "--repo")
    assert done.exit_code == 2 and "pointers" in done.stderr and not script.calls


def test_the_shipped_set_is_known_by_name(project, origin):
    report = json.loads(project.run("eval", "repository", "--repo", "--format", "json").stdout)
    assert (report["exit_code"], len(report["not_fetched"])) == (3, 8)
