import pytest

from consensus.core.replies import WITH_LOOKUPS
from consensus.llm.schema import schema_of
from tests.support.project import SEATS, seat
from tests.support.replies import check, finding, id_of, review, revision, triage
from tests.support.repository import (
    MENDED,
    SCRIPT,
    STEP,
    USAGE,
    WRONG_FLAG,
    add_script,
    after_looking,
    commit_all,
    lookup,
)
from tests.support.script import failure, in_turn


@pytest.fixture
def project(project):
    return add_script(project)


def is_wrong(call):
    return STEP in call.text.split("</artifact")[0] and f"2: # {USAGE}" in call.text


@pytest.fixture
def failed(project, script):
    script.on("review", after_looking(lambda call: review(*[WRONG_FLAG] * is_wrong(call))), model="plan")
    script.on("check", after_looking(lambda call: check(holds=is_wrong(call))))
    result = project.review(repo=True, revise=False)
    assert result.unresolved == [id_of(WRONG_FLAG)]
    return result


def test_a_citation_is_placed_and_shown_to_triage_but_to_no_other_seat(failed, script):
    (cited,) = failed.objections[0].evidence
    assert (cited.place, cited.excerpt) == ("tools/copy.sh:2", SCRIPT.strip())
    assert "echo copying" in script.asked("triage")[0].text
    assert USAGE not in script.asked("review", "security")[0].text


def test_a_follow_up_begins_with_the_first_prompt(project, script):
    project.configure(artifact_isolation={"include_round_metadata": True})
    script.on("review", after_looking(review()), model="plan")
    assert project.review(repo=True).usage.calls == 4
    first, second = script.asked("review", "plan")
    assert second.messages[:2] == first.messages


def test_a_closed_repository_takes_no_look_ups(project, script):
    project.configure(evidence={"repository": True})
    script.on("review", after_looking(review()), model="plan")
    assert project.review(repo=False).exit_code == 3
    assert not any(USAGE in call.text for call in script.calls)
    assert project.review().passed


def test_the_reviser_mends_from_the_evidence_and_keeps_its_look_ups_on_a_retry(project, script, failed):
    script.on("revise", after_looking(in_turn(revision(("No such words", "x")), revision((STEP, MENDED)))))
    result = project.review(repo=True)
    assert result.passed
    assert MENDED in result.final_text
    first, second, retry = script.asked("revise")
    assert "tools/copy.sh:2" in first.text
    assert retry.messages[:4] == second.messages


def test_an_unrelated_change_costs_no_call(project, failed):
    project.write("notes.txt", "Still unrelated.\n")
    again = project.review(repo=True, revise=False)
    assert (again.unresolved, again.usage.calls) == (failed.unresolved, 0)


def test_mending_the_code_puts_the_blocker_to_a_check_that_sees_the_new_code(project, script, failed):
    project.write("tools/copy.sh", SCRIPT.replace("--rows", "--batch"))
    result = project.review(repo=True)
    assert (result.passed, result.objections[0].status) == (True, "fixed")
    assert '"verified": false' in script.asked("check")[0].text
    assert len(script.asked("review", "security")) == 1

    project.write("tools/copy.sh", SCRIPT)
    assert project.review(repo=True, revise=False).unresolved == failed.unresolved


def test_a_withdrawn_blocker_is_checked_again_when_what_triage_read_changes(project, script):
    script.on("review", review(finding(STEP)), model="plan").on("check", check(holds=False))
    script.on("triage", after_looking(triage("dismiss")))
    assert project.review(repo=True).passed
    script.on("check", after_looking(check(holds=True)))
    assert project.review(repo=True).usage.calls == 0
    project.write("tools/copy.sh", "exit 1\n")
    assert not project.review(repo=True, revise=False, fresh=True).passed


def test_closing_the_repository_does_not_clear_its_blockers(project, script, failed):
    script.on("review", review(), model="plan").on("check", check(holds=False))
    project.write("runbook.md", project.runbook.read_text() + "\n")
    result = project.review()
    assert result.unresolved == failed.unresolved
    assert "--repo" in next(s.error for s in result.seats if s.name == "plan")


def test_a_broken_link_is_listed_and_its_blocker_checked_once_the_file_exists(project, script):
    project.write("runbook.md", project.runbook.read_text() + "\nSee [the plan](plan.md).\n")
    found = finding("[the plan](plan.md)")
    script.on("review", lambda call: review(*[found] * ('["plan.md"]' in call.text)), model="plan")
    assert project.review(repo=True, revise=False).unresolved == [id_of(found)]
    project.write("plan.md", "# Plan\n")
    commit_all(project.root)
    script.on("check", check(holds=False))
    assert project.review(repo=True).passed


@pytest.mark.parametrize(
    "then", [review(), failure(500), "not json", {"objections": [], "lookups": [lookup()]}]
)
def test_a_blocker_in_a_provisional_reply_is_not_lost(project, script, then):
    script.on("review", after_looking(then, provisional=review(WRONG_FLAG)), model="plan")
    result = project.review(repo=True, revise=False)
    assert result.unresolved == [id_of(WRONG_FLAG)]
    assert result.objections[0].evidence[0].line == 2


def test_a_model_that_never_answers_has_no_result_and_is_asked_again_next_time(project, script):
    script.on("review", {"objections": [], "lookups": [lookup()]}, model="plan")
    assert project.review(repo=True).exit_code == 3
    assert len(script.asked("review", "plan")) == 3
    script.on("review", review(), model="plan")
    result = project.review(repo=True)
    assert (result.passed, result.usage.calls) == (True, 1)


def test_wrong_and_surplus_look_ups_end_nothing(project, script):
    project.configure(evidence={"batch_size": 3})
    lookups = [
        lookup("grep"),
        lookup(target="gone.sh"),
        lookup("READ", line=None, why="x"),
        lookup("find", "notes"),
    ]
    script.on("review", after_looking({"objections": [], "lookups": None}, *lookups), model="plan")
    assert project.review(repo=True).passed
    answers = script.asked("review", "plan")[-1].messages[-1]["content"]
    assert all(part in answers for part in ("kind is one of", "No tracked file", USAGE, "over the limit"))
    assert "notes.txt" not in answers.split("Look-up 3")[1]


def test_an_invented_citation_is_marked_and_its_blocker_stands(project, script):
    invented = {**WRONG_FLAG, "evidence": [{"path": "tools/copy.sh", "quote": "rm -rf everything"}]}
    script.on("review", review(invented), model="plan")
    result = project.review(repo=True, revise=False)
    assert (result.exit_code, result.objections[0].evidence[0].line) == (1, None)


def test_the_fallback_that_asked_gets_the_answers(project, script):
    project.configure(reviewers=[seat(SEATS[0], fallbacks=["openai/spare"])])
    script.on("review", failure(500), model=SEATS[0]).on("review", after_looking(review()), model="spare")
    assert project.review(repo=True).passed
    assert [call.model for call in script.calls] == [SEATS[0], "spare", "spare"]


@pytest.mark.parametrize("form", WITH_LOOKUPS.values())
def test_the_schemas_suit_strict_modes(form):
    def objects(node):
        if isinstance(node, dict):
            yield from [node] * ("properties" in node)
            for child in node.values():
                yield from objects(child)

    for each in objects(schema_of(form)):
        assert (each["required"], each["additionalProperties"]) == (list(each["properties"]), False)
        assert "description" not in each


def test_a_check_that_went_by_the_citation_lapses_when_the_cited_line_returns(project, script):
    script.on("review", review(WRONG_FLAG), model="plan")
    assert project.review(repo=True, revise=False).exit_code == 1
    script.on("review", review(), model="plan")
    script.on("check", lambda call: check(holds='"verified": true' in call.text))
    project.write("tools/copy.sh", SCRIPT.replace("--rows", "--batch"))
    assert project.review(repo=True).passed
    project.write("tools/copy.sh", SCRIPT)
    assert project.review(repo=True, revise=False).unresolved == [id_of(WRONG_FLAG)]


def test_a_citation_of_a_repeated_line_keeps_its_place_and_costs_no_call(project, script):
    project.write("tools/copy.sh", SCRIPT + "\n" * 20 + f"# {USAGE}\n")
    found = {**WRONG_FLAG, "evidence": [{"path": "tools/copy.sh:24", "quote": USAGE}]}
    script.on("review", review(found), model="plan")
    project.review(repo=True, revise=False)
    again = project.review(repo=True, revise=False)
    assert (again.objections[0].evidence[0].line, again.usage.calls) == (24, 0)
