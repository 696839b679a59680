import json

import pytest

from consensus.evaluation.corpus import load_corpus
from consensus.evaluation.document_sets import load_conflicts
from consensus.paths import shipped
from tests.support import replies
from tests.support.script import failure

SHORT, LONG = "Session tokens expire after 15 minutes.", "Session tokens stay valid for 24 hours."
ISSUES, CACHES = "The gateway issues session tokens.", "The app caches session tokens from the gateway."
SPECS = {
    "specs/login.md": f"# Login\n\n{SHORT}\n{ISSUES}\n",
    "specs/mobile.md": f"# Mobile\n\n{CACHES}\n{LONG}\n",
    "specs/export.md": "# Export\n\nInvoices are written as CSV.\n",
}


def pair(id, a, b, **more):
    sides = {key: {"path": f"specs/{name}.md", "lines": [n, n]} for key, (name, n) in (("a", a), ("b", b))}
    return {"id": id, "folder": "specs", **sides, "problem": "Only the labels say this.", **more}


LIFETIME = pair("lifetime", ("login", 3), ("mobile", 4))


def states(project, **by_title):
    """Each document's seat reports these pairs of its own quote and a sibling's."""

    def review(call):
        own = call.text.partition("Another document")[0]
        pairs = [each for title, pairs in by_title.items() if f"# {title}" in own for each in pairs]
        found = [
            replies.finding(quote, claim=f"<b>Against</b> {cited}", severity="high")
            | {"evidence": [{"path": "other.md", "quote": cited}]}
            for quote, cited in pairs
        ]
        return {"objections": found}

    project.script.on("review", review)
    project.script.on("check", replies.check(holds=True))


@pytest.fixture
def specs(project):
    for path, text in SPECS.items():
        project.write(path, text)
    return project


def run(project, cases, *args, **more):
    project.write("known.yaml", json.dumps({"cases": cases, **more}))
    return project.run("eval", "known.yaml", *args)


def scores(project, cases, *args, **more):
    return json.loads(run(project, cases, *args, "--format", "json", **more).stdout)


@pytest.mark.parametrize(
    "seen",
    [
        {"Login": [(SHORT, LONG)]},
        {"Mobile": [(LONG, SHORT)]},
        {"Login": [(SHORT, LONG)], "Mobile": [(LONG, SHORT)]},
    ],
)
def test_conflict_counts_once_from_either_side_and_only_its_seat_is_asked(specs, seen):
    states(specs, **seen)
    report = scores(specs, [LIFETIME])
    assert (report["exit_code"], report["recall"], report["unlabelled"]) == (0, 1, 0)
    assert len(report["sets"][0]["conflicts"][0]["reported"]) == 1
    reviews = [call for call in specs.script.calls if call.step == "review"]
    assert ["Another document" in call.text for call in reviews] == [True, True]
    assert not any("Only the labels" in call.text for call in specs.script.calls)


@pytest.mark.parametrize("quotes", [(ISSUES, LONG), (SHORT, CACHES), (SHORT, "Tokens never expire at all.")])
def test_right_documents_at_a_wrong_place_are_a_miss_and_unlabelled(specs, quotes):
    states(specs, Login=[quotes])
    report = scores(specs, [LIFETIME])
    assert (report["recall"], report["unlabelled"]) == (0, 1)


def test_reports_name_near_misses_and_pairs_that_were_never_compared(specs):
    states(specs, Login=[(SHORT, LONG), (ISSUES, CACHES)])
    cases = [LIFETIME, pair("distant", ("login", 4), ("export", 3))]
    done = run(specs, cases, "--out", "scores", near_misses=[pair("caching", ("login", 4), ("mobile", 3))])
    text, page = " ".join(done.stdout.split()), (specs.root / "scores/evaluation.html").read_text()
    for words in ("1 of 2 known conflicts found, 1 unlabelled", "near miss caching", "never read beside"):
        assert words in text
        assert words in page
    assert "<b>Against" not in page


def test_failed_comparison_is_counted_apart(specs):
    specs.script.on("review", failure(400))
    report = scores(specs, [LIFETIME])
    assert (report["exit_code"], report["recall"], report["recall_counts"]["apart"]) == (3, None, 1)


def test_review_together_shares_the_journal_and_leaves_nothing_else_to_the_evaluation(specs):
    states(specs, Login=[(SHORT, LONG)])
    specs.script.on("review", replies.review(), model="security")
    specs.run("review", "specs", "--together", "--no-revise")
    paid = len(specs.script.calls)
    assert scores(specs, [LIFETIME])["recall"] == 1
    assert len(specs.script.calls) == paid


def test_dry_run_prices_one_review_for_each_document_with_a_relative(specs):
    steps = scores(specs, [LIFETIME], "--dry-run")["low"]["steps"]
    assert [(step["seat"], step["calls"]) for step in steps] == [("consistency", 2)]
    assert not specs.script.calls


def test_folder_is_fetched_and_a_missing_commit_is_counted_apart(project, origin):
    for path, text in SPECS.items():
        origin.write(path, text)
    origin.commit()
    states(project, Mobile=[(LONG, SHORT)])
    real = LIFETIME | {"repo": "acme/runbooks", "commit": origin.git("rev-parse", "HEAD")}
    report = scores(project, [real, real | {"id": "gone", "commit": "1" * 40}])
    assert (report["exit_code"], report["recall"], report["not_fetched"]) == (3, 1, ["gone"])


@pytest.mark.parametrize(
    ("change", "args", "words"),
    [
        ({"b": {"path": "specs/gone.md", "lines": [1, 1]}}, (), "not one of the documents"),
        ({"b": {"path": "specs/mobile.md", "lines": [4, 9]}}, (), "blank or missing"),
        ({"b": LIFETIME["a"]}, (), "same document"),
        ({"folder": "other"}, (), "not in the folder"),
        ({"repo": "acme/runbooks"}, (), "both repo and commit"),
        ({}, ("--context", "known.yaml"), "the answers"),
        ({}, ("--repo",), "Leave out --repo"),
    ],
)
def test_bad_input_stops_before_any_call(specs, change, args, words):
    done = run(specs, [LIFETIME | change], *args)
    assert (done.exit_code, specs.script.calls) == (2, [])
    assert words in " ".join(done.stderr.split())


def test_shipped_specs_have_their_labels_elsewhere_and_are_no_case_of_the_default_corpus():
    (found,) = load_conflicts(shipped("corpus") / "planted.yaml", (), None, print).sets
    assert (len(found.documents), len(found.conflicts), len(found.near_misses)) == (22, 10, 7)
    assert len(list((shipped("corpus") / "specs").iterdir())) == 22
    assert "specs" not in [case.name for case in load_corpus(None).cases]
