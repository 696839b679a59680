import json
import subprocess

import pytest

import consensus
from consensus.core.conflicts import conflicts_in, distinct_conflicts
from tests.support import replies
from tests.support.project import seat
from tests.support.script import failure

SHORT, LONG = "Session tokens expire after 15 minutes.", "Session tokens stay valid for 24 hours."
LOGIN = f"# Login\n\n{SHORT}\nThe gateway issues session tokens.\n"
MOBILE = f"# Mobile\n\nThe app caches session tokens from the gateway.\n{LONG}\n"
BOTH = ["specs/login.md", "specs/mobile.md"]


def compares(call):
    return "Another document of the same set" in call.text


def is_about(call, title):
    return f"# {title}" in call.text.partition("Another document")[0]


def conflict(quote=SHORT, cited=LONG, path="specs/mobile.md", claim="Two lifetimes for one token."):
    found = replies.finding(quote, claim=claim, severity="high")
    return {"objections": [found | {"evidence": [{"path": path, "quote": cited}]}]}


def seen_from_login(call):
    sees = compares(call) and is_about(call, "Login") and SHORT in call.text and LONG in call.text
    return conflict() if sees else replies.review()


@pytest.fixture
def specs(project):
    """Only the login's seat sees the conflict, and a check finds it while the documents have it."""
    login, mobile = project.write(BOTH[0], LOGIN), project.write(BOTH[1], MOBILE)
    project.write("specs/export.md", "# Export\n\nInvoices are written as CSV.\n")
    project.script.on("review", seen_from_login)
    project.script.on(
        "check", lambda _: replies.check(holds=SHORT in login.read_text() and LONG in mobile.read_text())
    )
    return project


def together(**options):
    return {result.path: result for result in consensus.review_many("specs", together=True, **options)}


def codes(results):
    return [results[path].exit_code for path in BOTH]


def conflicts(results):
    return distinct_conflicts(each for result in results.values() for each in conflicts_in(result))


def commit():
    for command in ("init -q", "add -A", "-c user.name=a -c user.email=a@example.com commit -qm first"):
        subprocess.run(["git", *command.split()], check=True)


def test_conflict_that_one_side_saw_stands_against_both_and_is_not_edited(specs):
    results = together(write=True, record=True)
    assert (codes(results), results["specs/export.md"].exit_code) == ([1, 1], 0)
    (mirror,) = results[BOTH[1]].objections
    assert (mirror.quote, mirror.line, mirror.evidence[0].place) == (LONG, 4, "specs/login.md:3")
    (found,) = conflicts(results)
    assert [side.place for side in found.sides] == ["specs/login.md:3", "specs/mobile.md:4"]
    assert [path for path, _ in found.defects] == BOTH
    assert not specs.script.asked("revise")
    (triage,) = specs.script.asked("triage")
    assert "The app caches" in triage.text and not compares(triage)
    assert [specs.run("verify", path).exit_code for path in (*BOTH, "specs/export.md")] == [1, 1, 0]


def test_two_wordings_of_a_conflict_are_one(specs):
    back = conflict(LONG, SHORT, "login.md", "The lifetimes differ.")
    specs.script.on("review", lambda c: back if compares(c) and is_about(c, "Mobile") else seen_from_login(c))
    results = together()
    assert [len(results[path].objections) for path in BOTH] == [1, 1]
    assert len(conflicts(results)) == 1


def test_seat_adds_one_call_and_leaves_the_other_questions_as_they_were(specs):
    commit()
    specs.script.on("review", replies.review())
    consensus.review_many("specs", repo=True)
    specs.script.calls.clear()
    results = together(repo=True)
    assert [compares(call) and "lookups" not in call.text for call in specs.script.calls] == [True, True]
    assert [result.usage.calls for result in results.values()] == [0, 1, 1]
    assert all(specs.run("verify", path).exit_code == 1 for path in BOTH)
    together(record=True)
    assert specs.run("verify", "specs").exit_code == 0


def test_running_again_costs_nothing_and_clears_nothing(specs):
    specs.write("specs/gateway.md", "# Gateway\n\nSee [login](login.md). It issues session tokens.\n")
    together()
    specs.script.calls.clear()
    assert (codes(together()), specs.script.calls) == ([1, 1], [])
    specs.script.on("review", replies.review()).on("check", replies.check(holds=False))
    assert codes(together(fresh=True)) == [1, 1]


@pytest.mark.parametrize("path", BOTH)
def test_mending_either_side_clears_both_through_a_check(specs, path):
    together(record=True)
    file = specs.root / path
    file.write_text(file.read_text().replace(SHORT, LONG) if path == BOTH[0] else MOBILE.replace(LONG, SHORT))
    results = together(record=True)
    assert [[o.status for o in results[each].objections] for each in BOTH] == [["fixed"], ["fixed"]]
    assert [compares(call) for call in specs.script.asked("check")] == [True, True]
    assert specs.run("verify", "specs").exit_code == 0
    file.write_text(file.read_text() + "More.\n")
    assert consensus.review(path).passed


def test_conflict_stands_while_either_check_finds_it(specs):
    together()
    specs.write(BOTH[0], LOGIN + "More.\n")
    specs.script.on("review", replies.review())
    specs.script.on("check", lambda call: replies.check(holds=is_about(call, "Mobile")))
    assert codes(together()) == [1, 1]


def test_deleting_one_side_clears_the_other(specs):
    together()
    (specs.root / BOTH[1]).unlink()
    specs.script.on("check", replies.check(holds=False))
    assert together()[BOTH[0]].passed


def test_leaving_one_side_out_does_not_clear_the_other(specs):
    together()
    specs.write(BOTH[0], LOGIN + "More.\n")
    specs.script.on("check", replies.check(holds=False))
    result = together(exclude="mobile.md")[BOTH[0]]
    assert not result.passed and "Review a folder that has both" in result.seats[-1].error


@pytest.mark.parametrize("text", [LOGIN, LOGIN + "More.\n"])
def test_plain_review_keeps_the_conflict_and_names_the_remedy(specs, text):
    together()
    specs.write(BOTH[0], text)
    specs.script.on("check", replies.check(holds=False))
    run = specs.run("review", BOTH[0])
    assert run.exit_code in (1, 3) and "--together" in run.stdout
    assert not specs.script.asked("check") and not specs.script.asked("revise")


def test_conflict_travels_in_a_revocation(specs, tmp_path, monkeypatch):
    consensus.review_many("specs", record=True)
    together(record=True)
    monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "another machine"))
    specs.write(BOTH[0], LOGIN + "More.\n")
    specs.script.on("check", replies.check(holds=False))
    assert "--together" in specs.run("review", BOTH[0]).stdout


def test_refuted_conflict_fails_neither(specs):
    specs.script.on("triage", replies.triage("dismiss")).on("check", replies.check(holds=False))
    results = together()
    assert (codes(results), [o.status for o in results[BOTH[0]].objections]) == ([0, 0], ["withdrawn"])


def test_unverified_quote_is_marked_and_kept_where_it_was_raised(specs):
    invented = conflict(cited="Tokens never expire.")
    specs.script.on(
        "review", lambda c: invented if compares(c) and is_about(c, "Login") else replies.review()
    )
    results = together()
    assert (codes(results), results[BOTH[0]].objections[0].evidence[0].line) == ([1, 0], None)
    assert '"verified": false' in specs.script.asked("triage")[0].text


def test_failed_comparison_is_no_pass(specs):
    specs.script.on("review", lambda call: failure() if compares(call) else replies.review())
    assert codes(together()) == [3, 3]


def test_secret_of_a_sibling_reaches_no_model(specs):
    specs.write(BOTH[1], MOBILE + "password: hunter2-Xk29fjq8\n")
    results = together()
    assert codes(results) == [1, 1]
    assert "hunter2" not in "".join(
        [*(c.text for c in specs.script.calls), results[BOTH[0]].model_dump_json()]
    )


def test_unchanged_document_is_still_a_sibling(specs):
    commit()
    specs.write(BOTH[0], LOGIN + "More.\n")
    assert {path: result.exit_code for path, result in together(changed="HEAD").items()} == {BOTH[0]: 1}


def test_old_conflict_is_inherited(specs):
    commit()
    specs.write(BOTH[0], LOGIN + "More.\n")
    results = together(since="HEAD")
    assert (codes(results), [len(results[path].inherited) for path in BOTH]) == ([0, 0], [1, 1])


def test_waiver_in_each_document_accepts_the_conflict(specs):
    for id in [together(record=True)[path].unresolved[0] for path in BOTH]:
        assert specs.run("waive", id, "--reason", "Two kinds of token.", "--by", "Owner").exit_code == 0
    assert codes(together()) == [0, 0]


OLD, NEW, CACHED = "The gateway issues", "The proxy issues", "from the gateway"


@pytest.fixture
def revised(specs):
    """The login is revised for another defect. `answer` sets what the seat says of that revision."""
    specs.script.defect("plan", OLD, NEW)
    specs.script.on(
        "check",
        lambda c: replies.check(holds=compares(c) and all(each in documents(c) for each in (NEW, CACHED))),
    )

    def answer(reply):
        specs.script.on(
            "review",
            lambda c: reply if compares(c) and is_about(c, "Login") and NEW in c.text else replies.review(),
        )

    return answer


def documents(call):
    """The prompt, less the claims, which quote the documents as they were."""
    return call.text.partition("OBJ-")[0]


def brought(call):
    return conflict(NEW, CACHED, claim="Two issuers.") if CACHED in call.text else replies.review()


def test_seat_reads_the_revision_beside_the_same_siblings(specs, revised):
    commit()
    revised(replies.review())
    assert codes(together(write=True, repo=True)) == [0, 0]
    (again,) = [c for c in specs.script.calls if compares(c) and is_about(c, "Login") and NEW in c.text]
    assert LONG in again.text and "lookups" not in again.text


@pytest.mark.parametrize("repo", [False, True])
def test_conflict_that_a_revision_brings_stands_against_it_and_is_not_edited(specs, revised, repo):
    commit()
    revised(brought)
    results = together(write=True, record=True, repo=repo)
    assert (codes(results), results[BOTH[0]].stop_reason) == ([1, 0], "needs_human")
    assert (specs.root / BOTH[0]).read_text() == LOGIN and len(specs.script.asked("revise")) == 1
    triage = specs.script.asked("triage")[-1].text
    assert "says that the two conflict" in triage and "The app caches" in triage
    assert codes(together(write=True, repo=repo)) == [1, 0]
    assert not consensus.review(BOTH[0], write=True, repo=repo).passed


def test_conflict_of_a_revision_is_checked_once_the_sibling_changes(specs, revised):
    revised(brought)
    together()
    specs.write(BOTH[1], MOBILE.replace(CACHED, "from the proxy"))
    assert codes(together(write=True)) == [0, 0]
    assert NEW in (specs.root / BOTH[0]).read_text()


def test_two_revisions_that_conflict_with_each_other_are_not_both_written(specs):
    fixes = {OLD: NEW, CACHED: "from the broker"}

    def fix(call):
        return replies.revision(*(each for each in fixes.items() if each[0] in call.text))

    def review(call):
        if not (compares(call) and all(each in call.text for each in fixes.values())):
            return replies.review()
        ours, theirs = list(fixes.values())[:: 1 if is_about(call, "Login") else -1]
        return conflict(ours, theirs, path="")

    specs.script.on("review", review).on("revise", fix).on("check", replies.check(holds=False))
    specs.script.on(
        "review", lambda c: replies.review(*(replies.finding(q) for q in fixes if q in c.text)), model="plan"
    )
    results = together(write=True)
    assert sorted(codes(results)) == [0, 1]
    assert sum(new in (specs.root / path).read_text() for new in fixes.values() for path in BOTH) == 1
    assert sum(result.usage.calls for result in results.values()) == len(specs.script.calls)


def test_revision_that_the_seat_could_not_read_is_not_written(specs, revised):
    revised(failure())
    assert codes(together(write=True)) == [3, 0]
    assert (specs.root / BOTH[0]).read_text() == LOGIN


def test_inherited_conflict_is_checked_beside_its_sibling_after_a_revision(specs):
    commit()
    specs.write(BOTH[1], MOBILE + "Retry forever.\n")
    specs.script.defect("plan", "Retry forever.", "Retry twice.")
    specs.script.on("check", replies.check(holds=True))
    specs.script.on("check", replies.check(holds=False), model="plan")
    result = together(since="HEAD")[BOTH[1]]
    assert (result.exit_code, len(result.inherited)) == (4, 1)
    assert any(compares(call) and "Retry twice." in call.text for call in specs.script.asked("check"))


def test_progress_counts_the_comparisons(specs, monkeypatch):
    monkeypatch.setattr("consensus.cli.batch_progress._SECONDS_BETWEEN_LINES", 0)
    counts = [
        line.partition(" |")[0] for line in specs.run("review", "specs", "--together").stderr.split("\n")
    ]
    assert counts[:7] == [*(f"compared {n}/3" for n in range(4)), "1/3", "2/3", "3/3"]


@pytest.mark.parametrize("profile", ["quick", "spec"])
def test_rules_and_overrides_keep_their_seats_beside_the_comparison(specs, profile):
    specs.write("specs/rules.md", "# Rules\n\n- Session tokens have an owner.\n")
    specs.write("specs/mobile-rules.md", "# Rules\n\n- The app names its cache.\n")
    override = {"paths": "mobile.md", "profile": profile, "rules": "specs/mobile-rules.md"}
    specs.configure(rules="specs/rules.md", overrides=[override | {"reviewers": [seat("scope")]}])
    results = together(record=True)
    assert (len(results), codes(results), len(conflicts(results))) == (3, [1, 1], 1)
    assert [each.name for each in results[BOTH[1]].seats][-2:] == ["rules", "consistency"]
    assert {c.model for c in specs.script.calls if compares(c)} == {"architect", "scope"}
    assert not any("an owner" in call.text and "its cache" in call.text for call in specs.script.calls)
    assert specs.run("review", "specs", "--together", "--dry-run").exit_code == 0
    specs.write(BOTH[1], MOBILE.replace(LONG, SHORT))
    assert codes(together(record=True)) == [0, 0]
    assert specs.run("verify", "specs").exit_code == 0


def test_breach_and_conflict_stand_side_by_side(specs):
    rule = "Session tokens have an owner."
    specs.write("rules.md", f"{rule}\n")
    specs.configure(rules="rules.md", rules_reviewer={"model": "openai/rules"})
    breach = replies.finding(OLD, evidence=[{"path": "rules.md", "quote": rule}])
    specs.script.on("review", lambda call: replies.review(*[breach] * (OLD in call.text)), model="rules")
    results = together()
    assert {o.evidence[0].place for o in results[BOTH[0]].objections} == {"rules.md:1", "specs/mobile.md:4"}
    assert len(conflicts(results)) == 1 and not specs.script.asked("revise")


def test_override_that_lacks_a_key_stops_only_its_documents(specs, monkeypatch):
    monkeypatch.delenv("MISTRAL_API_KEY", raising=False)
    keyless = seat("scope", model="mistral/large")
    specs.configure(overrides=[{"paths": "mobile.md", "reviewers": [keyless]}])
    results = together()
    assert (codes(results), results["specs/export.md"].exit_code) == ([1, 2], 0)


def test_dry_run_prices_the_seat(specs):
    def calls(*flags):
        run = specs.run("review", "specs", "--dry-run", "--format", "json", *flags)
        return json.loads(run.stdout)["low"]["calls"]

    assert (calls(), calls("--together"), specs.script.calls) == (9, 11, [])


def test_one_file_and_a_seat_of_the_same_name_are_refused(specs):
    assert "Name their folder" in specs.run("review", BOTH[0], "--together").stderr
    specs.configure(reviewers=[{**seat("plan"), "name": "consistency"}])
    assert "another name" in specs.run("review", "specs", "--together").stderr
