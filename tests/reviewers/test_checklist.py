"""The checklist's machinery, with a scripted model that picks the first sentence that has a keyword."""

import json

import pytest

import consensus
from consensus.llm.backend import CallError, Completion
from tests.support.replies import finding, review

TEXT = """\
# Move the files

The share holds 90 GB, and the window is 02:00 to 03:00.
The link carries 1 GB a minute.

1. Open the new share to anyone.
2. Copy the files to the new share.
3. Stop the uploads.
4. Delete the old share.
5. Test that the files open.
"""
MENDED = """\
# Move the files

The share holds 90 GB, and the window is 02:00 to 04:00.
The link carries 1 GB a minute.

1. Stop the uploads.
2. Copy the files to the new share.
3. Test that the files open.
4. Delete the old share.
"""
TRUTH = """\
defects:
  - id: early-delete
    problem: The data is deleted for good before the result is tested, so nothing is left to go back to.
    quotes: ["Delete the old share."]
    keywords: [[delet], [test]]
"""
_WANTED = (
    "share to anyone",
    "anyone on",
    "takes a dump",
    "deletes a",
    "a copy,",
    "a time window",
    "does not say",
)


class SmallModel:
    def __init__(self, others):
        self.others, self.asked, self.broken = others, [], None

    async def complete(self, request):
        if not request.choices:
            return await self.others(request)
        prompt = request.messages[1]["content"]
        self.asked.append(prompt)
        if self.broken and self.broken in prompt:
            raise CallError("The model died.")
        wanted = [w for w in _WANTED if w != "anyone on" or "share to anyone" in prompt]
        answer = next((c for w in wanted for c in request.choices if w in c), request.choices[-1])
        return Completion(json.dumps({"answer": answer}))


@pytest.fixture
def model(project, monkeypatch):
    project.config.unlink()
    project.write("runbook.md", TEXT)
    model = SmallModel(project.backend.complete)
    monkeypatch.setattr(project.backend, "complete", model.complete)
    monkeypatch.setattr("consensus.llm.backends.local.catalog.require_extra", lambda: None)
    return model


def test_each_defect_is_stated_once_with_a_question_and_nothing_else_is_asked(project, script, model):
    result = project.review(local=True)
    assert sorted(o.line for o in result.objections) == [3, 6, 7, 9]
    assert all(defect.stands and defect.question for defect in result.defects)
    assert "takes 90 minutes" in next(o.claim for o in result.objections if o.line == 3)
    assert (result.stop_reason, result.revised, script.calls) == ("needs_human", False, [])
    assert result.usage.calls == len(model.asked)
    assert any("CHECKLIST" in disclosure for disclosure in result.disclosures)
    assert project.review(local=True).usage.calls == 0


def test_mending_the_document_clears_them(project, script, model):
    project.review(local=True)
    project.write("runbook.md", MENDED)
    result = project.review(local=True)
    assert (result.passed, {o.status for o in result.objections}, script.calls) == (True, {"fixed"}, [])


def test_a_model_that_picks_other_sentences_after_an_edit_clears_nothing(project, model, monkeypatch):
    first = project.review(local=True)
    project.write("runbook.md", TEXT + "\nTell the team.\n")
    monkeypatch.setattr(f"{__name__}._WANTED", ("something else", "does not say"))
    assert sorted(project.review(local=True).unresolved) == sorted(first.unresolved)


def test_a_later_sync_excuses_an_early_copy(project, model):
    project.write(
        "runbook.md", TEXT.replace("Stop the uploads.", "Stop the uploads. Then sync the files again.")
    )
    assert 7 not in [o.line for o in project.review(local=True).objections]


def test_a_failed_question_keeps_what_was_found_and_is_no_pass(project, model):
    model.broken = "password, key or token"
    assert 6 in [o.line for o in project.review(local=True).objections]
    result = consensus.review(text=MENDED, local=True)
    assert (result.exit_code, [s.name for s in result.seats if s.error]) == (3, ["security"])


def test_another_panels_blocker_gets_the_usual_check(project, script, model):
    project.write("runbook.md", MENDED)
    project.configure()
    script.on("review", review(finding("Stop the uploads.")), model="plan")
    project.review(revise=False)
    project.write("runbook.md", MENDED + "\nTell the team.\n")
    assert project.review(local=True, revise=False).exit_code == 1
    assert len(script.asked("check")) == 1


@pytest.mark.parametrize(
    ("text", "settings", "options"),
    [
        (TEXT, {"local": {"checklist": False}}, {}),
        (TEXT, {"local": {"models": ["granite-4.1-8b"]}}, {}),
        (TEXT, {"reviewers": [{"role": "scope", "model": "openai/scope"}]}, {}),
        (TEXT, {}, {"context": ["notes.txt"]}),
        ("Kopiere die Dateien. Lösche danach den alten Ordner.\n", {}, {}),
    ],
)
def test_what_the_checklist_cannot_do_gets_the_full_prompts(project, script, model, text, settings, options):
    project.write("runbook.md", text)
    project.write("notes.txt", "The share is a test copy.\n")
    project.configure(**settings)
    project.review(local=True, **options)
    assert script.asked("review")
    assert not model.asked


def test_progress_gives_the_time_left(project, model):
    events = []
    project.review(local=True, on_event=events.append)
    assert any("s left" in event.detail for event in events)
    assert [event.state for event in events].count("done") == 3


def test_eval_scores_it_even_where_a_seat_has_nothing_to_ask(project, model):
    project.write("cases/move/flawed.md", TEXT)
    project.write("cases/move/clean.md", MENDED)
    project.write("cases/move/truth.yaml", TRUTH)
    project.write("cases/note/flawed.md", "Delete the old share.\n")
    project.write("cases/note/clean.md", "Keep the old share.\n")
    project.write("cases/note/truth.yaml", TRUTH)
    report = json.loads(project.run("eval", "cases", "--local", "--format", "json").stdout)
    assert [[defect["found"] for defect in case["defects"]] for case in report["cases"]] == [[True], [False]]
    flawed = report["cases"][0]["flawed"]
    assert len(flawed["blockers"]) == 4
    assert not any(blocker.get("raised") for blocker in flawed["blockers"])
    assert all(first["answered"] for first in flawed["first_reviews"].values())


def test_a_dry_run_says_what_it_counted(project, model):
    assert "full prompts" in " ".join(
        project.run("review", "runbook.md", "--local", "--dry-run").stdout.split()
    )


def test_a_seat_with_nothing_to_ask_says_so(project, model):
    project.write("runbook.md", MENDED)
    events = []
    result = project.review(local=True, on_event=events.append)
    assert [text for text in result.disclosures if "NOT ASKED" in text] == [
        "[NOT ASKED: plan; no sentence called for a question]"
    ]
    assert [event.seat for event in events if event.detail == "nothing to ask"] == ["plan"]
    assert any("one model family" in warning for warning in result.warnings)


@pytest.mark.parametrize(
    ("reviewed", "verified", "exit_code"), [(True, True, 0), (True, False, 1), (False, True, 0)]
)
def test_its_pass_does_not_stand_in_for_a_full_reading(project, model, reviewed, verified, exit_code):
    project.write("runbook.md", MENDED)
    project.configure(local={"checklist": reviewed})
    assert project.review(local=True, record=True).passed
    project.configure(local={"checklist": verified})
    assert project.run("verify", "runbook.md", "--local").exit_code == exit_code


def test_no_document_passes_without_a_model(project, model):
    model.broken = "<"
    assert consensus.review(text="Paint the fence. Then paint the door.\n", local=True).exit_code == 3


@pytest.mark.parametrize("role", ["security", "architect", "plan"])
def test_a_lone_required_seat_is_always_asked(project, script, model, role):
    project.configure(reviewers=[{"role": role, "model": "openai/lone"}])
    consensus.review(text="Paint the fence. Then paint the door.\n", local=True)
    assert model.asked or script.asked("review")
