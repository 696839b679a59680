import re

import pytest
from markdown_it import MarkdownIt

from tests.integrations.github.conftest import PATH, SOUND
from tests.integrations.github.server import DESCRIPTION, TOKEN, violations
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK
from tests.support.script import failure

pytestmark = pytest.mark.usefixtures("in_process")
LONG = RUNBOOK + "".join(f"\nNote {number}.\n" for number in range(10))


def objects(script, claim="This step cannot be undone.", quote=DEFECT, edits=((DEFECT, FIXED),), **fields):
    found = replies.finding(quote, claim, **fields)
    script.on("review", lambda call: replies.review(*[found] * (quote in call.text)))
    script.on("revise", replies.revision(*edits))
    script.on("check", lambda call: replies.check(holds=FIXED not in call.text)(call))


def committed(data, comment):
    """The file once the comment's suggestion is committed."""
    fence, text = re.search(r"(?s)\n(`{3,})suggestion\n(.*)\1\Z", comment["body"]).groups()
    assert fence not in text
    lines = data.splitlines(keepends=True)
    lines[comment.get("start_line", comment["line"]) - 1 : comment["line"]] = [text]
    return "".join(lines)


def summary(github):
    (comment,) = github.conversation
    return comment["body"]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_defect_gets_a_comment_whose_suggestion_gives_the_checked_text(script, github, push, run, ending):
    fix = f"{FIXED}\n\n   ```sh\n   echo kept\n   ```\n"
    objects(script, edits=[(DEFECT, fix)])
    push(text := RUNBOOK.replace("\n", ending))
    code, output = run()
    (comment,) = github.comments
    assert (code, len(github.reviews), comment["path"], comment["line"]) == (4, 1, PATH, 7)
    assert committed(text, comment) == RUNBOOK.replace(DEFECT, fix).replace("\n", ending)
    assert "FAIL" in summary(github) and "PASS" not in summary(github) and "::error" not in output


def test_fix_with_two_edits_is_one_suggestion(script, github, push, run):
    objects(script, edits=[(DEFECT, FIXED), ("Stop the order", "Pause the order")])
    push(RUNBOOK)
    run()
    (comment,) = github.comments
    assert (comment["start_line"], committed(RUNBOOK, comment)) == (5, SOUND.replace("Stop", "Pause"))


def test_fix_on_another_line_gets_its_own_comment_once(script, github, push, run):
    objects(script, edits=[("Start the order workers.", f"Start the order workers. {FIXED}")])
    script.on("review", lambda call: replies.review(*[replies.finding(DEFECT)] * (FIXED not in call.text)))
    push(RUNBOOK)
    run(), run()
    assert [(c["line"], "suggestion" in c["body"]) for c in github.comments] == [(7, False), (8, True)]


def test_fix_that_fails_its_check_is_not_offered(script, github, push, run):
    objects(script, edits=[(DEFECT, "Drop the table soon.")])
    script.on("check", replies.check(holds=True))
    push(RUNBOOK, "docs/new.md")
    assert run()[0] == 1
    assert "soon" not in github.comments[0]["body"] + summary(github)


def test_line_with_a_secret_gets_no_suggestion(script, github, push, run):
    objects(script)
    push(RUNBOOK.replace(DEFECT, f"{DEFECT} Use postgres://app:Zq81xLm40pTw@db/orders."))
    run()
    (comment,) = github.comments
    assert "```diff" in comment["body"] and "suggestion" not in comment["body"]
    assert "Zq81x" not in comment["body"] + summary(github)


def test_later_pushes_update_and_repeat_nothing(script, github, push, run):
    objects(script)
    push(RUNBOOK)
    run()
    github.requests.clear()
    run()
    assert {method for method, _ in github.requests} == {"GET"}
    objects(script, "Nothing brings the rows back.")
    push(RUNBOOK.replace("## Steps", "Ask first.\n\n## Steps"))
    run(suggestions="false")
    (comment,) = github.comments
    assert comment["line"] == 9 and "**Blocks" in comment["body"]
    push(SOUND + "\nDone.\n")
    assert run()[0] == 0
    assert "No longer reported" in comment["body"] and "suggestion" not in comment["body"]
    assert (len(github.reviews), "consensus: PASS" in summary(github)) == (1, True)


def test_reworded_claim_on_an_edited_line_keeps_its_comment(script, github, push, run, monkeypatch, tmp_path):
    objects(script)
    push(RUNBOOK)
    run()
    monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "another runner"))
    objects(script, "Nothing brings the rows back.")
    push(RUNBOOK.replace(DEFECT, f"{DEFECT} Be quick."))
    run()
    outdated, fix = github.comments
    assert "Nothing brings" in outdated["body"] and "suggestion" not in outdated["body"]
    assert "**Blocks" not in fix["body"] and f"{FIXED} Be quick." in fix["body"]


@pytest.mark.parametrize("user", [None, "release-account"])
def test_only_own_markers_count_on_any_page(script, github, push, run, user):
    github.user = user
    objects(script)
    push(RUNBOOK)
    run()
    for comments in (github.comments, github.conversation):
        comments[0]["user"] = {"login": "visitor"}
        comments += [comments[0] | {"id": 100 + n, "user": None} for n in range(4)]
    run(), run()
    assert (len(github.comments), len(github.conversation), len(github.reviews)) == (6, 6, 2)


def test_outage_closes_no_comment(script, github, push, run):
    objects(script)
    push(RUNBOOK)
    run()
    script.on("review", failure(400))
    push(RUNBOOK + "\nMore.\n")
    assert run()[0] != 0
    assert "No longer" not in github.comments[0]["body"] and "No result from" in summary(github)


def test_old_defect_is_inherited_and_only_in_the_summary(script, github, push, run):
    objects(script)
    push(RUNBOOK)
    github.base = github.head
    push(RUNBOOK.replace("Stop the", "Pause the"))
    assert (run()[0], github.comments) == (0, [])
    assert "Line 7, inherited" in summary(github)


def test_defect_outside_the_diff_is_whole_in_the_summary(script, github, push, run):
    push(LONG + "\nA snapshot is kept.\n")
    github.base = github.head
    objects(script)
    script.on("check", replies.check(holds=False))
    push(LONG)
    assert (run(suggestions="false")[0], github.comments) == (1, [])
    assert "Line 7. **Blocks" in summary(github) and "Orders are lost." in summary(github)


def test_test_merge_onto_a_newer_base(script, repository, github, push, run):
    objects(script)
    push(RUNBOOK)
    repository.git("checkout", "-q", github.base)
    repository.write(PATH, "Owner: orders\n\n" + SOUND)
    repository.write("docs/theirs.md", RUNBOOK)
    repository.commit()
    repository.git("merge", "-q", "--no-edit", github.head)
    run()
    (comment,) = github.comments
    assert committed(RUNBOOK, comment) == SOUND and "theirs" not in summary(github)


def test_folders_and_globs_choose_among_the_changed(repository, github, push, run):
    for name in ("docs/a b.md", "docs/drafts/c.md", "docs/logo.png", "specs/x/d.rst", "specs/e.md"):
        repository.write(name, f"Text of {name}.\n")
    repository.git("add", "-A")
    push("docs/\n", ".gitignore")
    assert run(files="docs/\n!docs/drafts/\nspecs/**/*.rst")[0] == 0
    assert re.findall("#### PASS `(.*?)`", summary(github)) == ["docs/a b.md", "specs/x/d.rst"]


def test_no_changed_document_passes_in_silence(script, github, push, run):
    push("print()\n", "tool.py")
    assert (run(files=".")[0], script.calls, github.conversation) == (0, [], [])


def test_merge_queue_gets_annotations_and_no_revision(script, github, push, run):
    objects(script)
    push(RUNBOOK)
    code, output = run(event="")
    assert (code, github.requests, f"::error file={PATH},line=7" in output) == (1, [], True)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"files": "dcos/"}, "matches no document"),
        ({"head": "1" * 40}, "lacks"),
        ({"event": ""}, "checked out"),
    ],
)
def test_setup_that_would_always_pass_is_refused(run, inputs, words):
    code, output = run(**inputs)
    assert code == 2 and words in output


def test_model_text_stays_text(script, github, push, run):
    words = "/merge\n/lgtm @team/all, #12, team/docs#3 https://example.com/x <img src=x> ```suggestion -->"
    objects(script, words, consequence=words, edits=())
    push(RUNBOOK)
    run()
    for body in (github.comments[0]["body"], summary(github)):
        assert "lgtm" in body and not re.search(r"(?m)^\s*/", body)
        _, *blocks = MarkdownIt().parse(body)
        tokens = [*blocks, *(child for block in blocks for child in block.children or [])]
        assert not {"fence", "html_inline", "html_block", "link_open"} & {token.type for token in tokens}
        assert not re.search(r"@|#\d|://", "".join(t.content for t in tokens if t.type == "text"))


def test_many_long_defects_stay_within_the_limits(script, github, push, run):
    steps = [f"Erase shard {number} now." for number in range(40)]
    found = [replies.finding(step, f"{step} {'語 ' * 450}", consequence="語 " * 450) for step in steps]
    script.on("review", replies.review(*found))
    push("\n\n".join(steps), "docs/one.md")
    push("\n\n".join(reversed(steps)), "docs/two.md")
    assert run(suggestions="false")[0] == 1
    assert len(github.comments) == 50 and "cut to fit" in summary(github)


@pytest.mark.parametrize("text", [RUNBOOK, SOUND + "\nDone.\n"], ids=["fail", "pass"])
@pytest.mark.parametrize(
    "answer", [(403, {"message": f"No: {TOKEN}"}), (502, {}), (429, {}, {"Retry-After": "900"})]
)
def test_failure_to_post_keeps_the_verdict_and_annotates(script, github, push, run, answer, text):
    objects(script)
    push(text)
    github.interfere = lambda method, path: answer if method == "POST" else None
    code, output = run(suggestions="false")
    assert (code, f"::error file={PATH},line=7" in output) == (int(text == RUNBOOK), text == RUNBOOK)
    assert "Not every comment was posted" in output
    posts = [request for request in github.requests if request[0] == "POST"]
    assert len(posts) == len(set(posts))


def test_refused_review_leaves_its_defects_to_the_summary(script, github, push, run):
    objects(script)
    push(RUNBOOK)
    github.interfere = lambda method, path: (422, {}) if path.endswith("reviews") else None
    run()
    assert "Line 7. **Blocks" in summary(github) and f"+3. {FIXED}" in summary(github)


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        ((429, {}, {"Retry-After": "7"}), 7),
        ((403, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1030"}), 31),
        ((403, {"message": "You have exceeded a secondary rate limit."}), 60),
    ],
)
def test_rate_limit_is_waited_out(github, push, run, waits, answer, seconds):
    push(SOUND + "\nDone.\n")
    answers = iter([answer])
    github.interfere = lambda method, path: next(answers, None) if method == "POST" else None
    run()
    assert waits == [seconds] and "PASS" in summary(github)


def test_overtaken_run_posts_nothing(github, push, run):
    push(SOUND + "\nDone.\n")
    head, github.head = github.head, "2" * 40
    assert (run(head=head)[0], github.conversation) == (0, [])


@pytest.mark.skipif(not DESCRIPTION, reason="OPENAPI_DESCRIPTION does not name GitHub's API description")
def test_the_server_notices_requests_that_the_description_forbids():
    reviews = "/repos/team/docs/pulls/7/reviews"
    for body in ({"event": "SHOUT"}, {"comments": [{"path": "a"}]}, {"commit": "1"}):
        assert violations("POST", reviews, {}, body)
    assert violations("PATCH", reviews, {}, {}) and violations("GET", reviews, {"size": "1"}, {})
