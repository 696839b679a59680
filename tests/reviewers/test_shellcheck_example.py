"""The example, with the real ShellCheck."""

import os
import runpy
import shutil
from pathlib import Path

import pytest

from tests.loop.helpers import only, votes
from tests.support.project import RUNBOOK
from tests.support.replies import revision

EXAMPLE = str(Path(__file__).parents[2] / "examples/shellcheck_reviewer.py")
ShellCheck = runpy.run_path(EXAMPLE)["ShellCheck"]
LOOP, QUOTED = "for f in $@; do echo ok; done", 'for f in "$@"; do echo ok; done'

pytestmark = pytest.mark.skipif(
    not (shutil.which("shellcheck") or os.environ.get("REQUIRE_SHELLCHECK")),
    reason="ShellCheck is not installed",
)


def test_an_error_in_a_block_is_found_and_its_fix_is_confirmed(project, script):
    text = f"{RUNBOOK}\n- Then:\n\n  ```Bash\n  {LOOP}\n  ```\n"
    project.write("runbook.md", text.replace("\n", "\r\n"))
    script.on("revise", revision((LOOP, QUOTED)))
    result = project.review(reviewers=[ShellCheck()])
    found = only(result)
    assert (found.claim[:6], found.line, found.status) == ("SC2068", text.count("\n") - 1, "fixed")
    assert result.verdict == "PASS"


def test_other_languages_and_masked_secrets_raise_nothing(project):
    blocks = f"```text\n{LOOP}\n```\n\n```\n{LOOP}\n```\n\n```sh\nexport DB_PASSWORD=hunter2-Zq81xLm4\n```\n"
    project.write("runbook.md", f"{RUNBOOK}\n{blocks}")
    result = project.review(reviewers=[ShellCheck()])
    assert (votes(result)["shellcheck"], result.objections) == ("PASS", [])


def test_in_a_transcript_only_the_commands_are_checked(project):
    block = "$ status\nCopied: 0; time: 41s(total)\n$ echo \\\n  $@\nok (done)\n"
    project.write("runbook.md", f"{RUNBOOK}\n```shell\n{block}```\n")
    found = only(project.review(reviewers=[ShellCheck()], revise=False))
    assert (found.claim[:6], found.quote) == ("SC2068", "$@")


def test_without_shellcheck_the_script_ends_incomplete(project, monkeypatch, capsys):
    project.write("runbook.md", f"{RUNBOOK}\n```sh\nls\n```\n")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("sys.argv", [EXAMPLE, "runbook.md"])
    with pytest.raises(SystemExit, match="3"):
        runpy.run_path(EXAMPLE, run_name="__main__")
    assert "shellcheck NO_RESULT The reviewer raised FileNotFoundError" in capsys.readouterr().out
