from tests.integrations.github.conftest import PATH
from tests.support import replies
from tests.support.project import DEFECT, RUNBOOK, seat


def test_real_command_comments_under_the_bases_panel(project, script, server, github, push, run):
    project.configure(
        reviewers=[seat("plan", api_base=server.api_base("openai"))],
        triage={"model": None},
        reviser={"model": None},
    )
    push("Unrelated.\n", "notes.txt")
    github.base = github.head
    project.configure(reviewers=[seat("architect")])
    script.on("review", replies.review(replies.finding(DEFECT)), model="plan")
    script.on("check", replies.check(holds=False))
    push(RUNBOOK)
    code, output = run(trust_config="true", suggestions="false")
    assert (code, [(c["path"], c["line"]) for c in github.comments]) == (1, [(PATH, 7)]), output
