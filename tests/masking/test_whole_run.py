import pytest

from consensus.edits.errors import EditError
from consensus.masking.mask import mask
from tests.core.builders import revised
from tests.masking.test_mask import AWS, GITHUB, KEY, KEY_LINES, PASSWORD
from tests.support.project import DEFECT, FIXED, RUNBOOK

OF_CONTEXT = "Qu1ll-and-9nk"
SECRETS = [AWS, GITHUB, PASSWORD, OF_CONTEXT, *KEY_LINES]
TEXT = RUNBOOK.replace(
    DEFECT, f"{DEFECT} Use `PGPASSWORD={PASSWORD}`, {AWS}, {GITHUB} and {OF_CONTEXT}.\n" + "\n".join(KEY)
).replace("\n", "\r\n")


@pytest.mark.parametrize("form", ["json", "markdown"])
def test_only_the_final_text_holds_the_secrets(project, script, home, form):
    project.write("runbook.md", TEXT)
    notes = project.write("notes.md", f"password: {OF_CONTEXT}\nThen type {PASSWORD}.\n")
    script.defect("plan", DEFECT, FIXED)
    run = project.run("review", "runbook.md", "--context", notes, "--write", "--format", form)
    final = TEXT.replace(DEFECT, FIXED).encode()
    assert (run.exit_code, project.runbook.read_bytes()) == (0, final)

    files = [path for root in (home, project.root) for path in root.rglob("*") if path.is_file()]
    stored = [path.read_bytes() for path in files if path != notes and path.read_bytes() != final]
    assert any(b"[[SECRET-" in data for data in stored)
    seen = [*stored, run.stdout.encode(), run.stderr.encode(), *(call.text.encode() for call in script.calls)]
    assert not [secret for secret in SECRETS for data in seen if secret.encode() in data]

    prompt = script.asked("review")[0].text
    assert "password: [[SECRET-1: password]]" in prompt and "and [[SECRET-1: password]]" in prompt
    assert "PGPASSWORD=[[SECRET-2: password]]" in prompt and "type [[SECRET-2: password]]" in prompt


def test_a_credential_can_be_replaced_with_a_variable(project, script):
    project.write("runbook.md", RUNBOOK + f"\nPGPASSWORD={PASSWORD} psql\n")
    script.defect("security", "PGPASSWORD=[[SECRET-1: password]]", "PGPASSWORD=$DB_PASSWORD")
    assert project.review().final_text == RUNBOOK + "\nPGPASSWORD=$DB_PASSWORD psql\n"


def test_a_marker_of_the_context_is_never_restored():
    context = mask(f"password: {OF_CONTEXT}", "notes.md")
    masked = mask(f"Use password={PASSWORD} now", "a.md", [context])
    [theirs], [ours] = context.originals, masked.originals
    assert theirs != ours
    with pytest.raises(EditError, match="placeholder"):
        revised(masked.text, (ours, theirs), masked=masked.originals)


def test_removing_a_marker_cannot_join_a_control_token():
    masked = mask("Say <|im_\u200bstart|> now", "a.md")
    with pytest.raises(EditError, match="chat-template"):
        revised(masked.text, (*masked.originals, ""), masked=masked.originals)
