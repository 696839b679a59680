import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from consensus.cli import action
from consensus.signoff.waiver_store import save_waiver
from tests.signoff.test_verify import waiver
from tests.support import replies
from tests.support.project import DEFECT, RUNBOOK, seat
from tests.support.repository import Repository, add_script, after_looking, lookup

ACTION = YAML(typ="safe").load(Path(__file__).parents[2] / "action.yml")


@pytest.fixture
def repository(project):
    project.write("strict.md", "Be strict.\n")
    project.configure(reviewers=[{"role": "strict.md", "model": "openai/plan"}])
    made = Repository(project.root)
    made.commit()
    return made


@pytest.fixture
def run(repository, monkeypatch, capfd):
    """The script, with HEAD as the base and the working tree as the pull request."""

    def run(**inputs):
        with monkeypatch.context() as patch:
            for name, value in ({"files": "runbook.md", "base": "HEAD"} | inputs).items():
                patch.setenv(f"INPUT_{name.upper()}", value)
            return action.main(), "".join(capfd.readouterr())

    return run


def test_every_input_reaches_the_script_by_the_environment_only():
    steps = ACTION["runs"]["steps"]
    assert not any("${{" in step.get("run", "") for step in steps)
    assert steps[-1]["env"] == {"PYTHON": steps[1]["env"]["PYTHON"]} | {
        f"INPUT_{name.upper().replace('-', '_')}": f"${{{{ inputs.{name} }}}}" for name in ACTION["inputs"]
    }


def test_odd_names_verify_and_the_pull_requests_code_does_not_run(gate, project, repository):
    gate.passes()
    names = ["--help", "-", "my plan; $(echo x).md"]
    for name in names:
        project.write(name, RUNBOOK)
    project.write("consensus/__init__.py", "raise SystemExit(9)")
    _, *arguments = shlex.split(ACTION["runs"]["steps"][-1]["run"].splitlines()[-1])
    env = os.environ | {"INPUT_FILES": "\n".join(names), "INPUT_BASE": "HEAD"}
    done = subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("VERIFIED")) == (0, 3)


@pytest.mark.skipif(os.name == "nt", reason="The action needs a POSIX runner")
@pytest.mark.parametrize("step", ACTION["runs"]["steps"][1:], ids=["install", "run"])
@pytest.mark.parametrize("before", ["", "/other"])
def test_python_finds_its_library_and_never_in_the_working_folder(tmp_path, step, before):
    for folder in ("tool", "consensus-venv"):
        (python := tmp_path / folder / "bin/python").parent.mkdir(parents=True)
        python.write_text('#!/bin/sh\necho "$LD_LIBRARY_PATH"\n')
        python.chmod(0o755)
    env = {"PYTHON": f"{tmp_path}/tool/bin/python", "RUNNER_TEMP": str(tmp_path), "LD_LIBRARY_PATH": before}
    done = subprocess.run(["bash", "-ec", step["run"]], env=os.environ | env, capture_output=True, text=True)
    assert set(done.stdout.splitlines()) == {f"{tmp_path}/tool/lib:{before}".rstrip(":")}


def test_a_pull_request_cannot_soften_a_role(gate, project, run):
    project.write("strict.md", "Be kind.\n")
    gate.passes()
    assert gate.why() is None
    code, output = run(files="runbook.md\nstrict.md")
    assert code == 1 and "::error file=runbook.md" in output and "another panel" in output


def test_a_waiver_counts_once_it_is_on_the_base(gate, repository, run):
    save_waiver(waiver(gate.fails()))
    gate.passes()
    assert run()[0] == 1
    repository.commit()
    assert run()[0] == 0
    assert run(require_approval="true")[0] == 1


def test_a_pull_request_cannot_delete_a_revocation(gate, repository, run):
    gate.passes()
    gate.fails()
    repository.commit()
    (revocation,) = gate.files("fail-*")
    revocation.unlink()
    gate.another_machine()
    code, output = run()
    assert code == 1 and "A later run failed" in output


def test_a_review_checks_the_bases_revocation_against_an_edited_document(project, repository, run, server):
    project.configure(
        reviewers=[seat("plan", api_base=server.api_base("openai"))],
        triage={"model": None},
        reviser={"model": None},
    )
    shutil.copytree(Path(__file__).parent / "format2", project.root / ".consensus/receipts")
    repository.commit()
    shutil.rmtree(project.root / ".consensus")
    project.write("runbook.md", RUNBOOK + "\n")
    code, output = run(command="review", trust_config="true")
    assert code == 1 and "This step cannot be undone." in output


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"files": " \n"}, "files is empty"),
        ({"files": "link.md"}, "symbolic link"),
        ({"files": "../other.md"}, "not a document"),
        ({"files": ".consensus/waivers.yaml"}, "not a document"),
        ({"base": "unknown"}, "fetch-depth"),
        ({"config": "new.yaml"}, "Merge the configuration first"),
        ({"command": "apply"}, "verify or review"),
        ({"require_approval": "yes"}, "true or false"),
    ],
)
def test_bad_input_is_refused(project, run, inputs, words):
    (project.root / "link.md").symlink_to(project.runbook)
    code, output = run(**inputs)
    assert code == 2 and words in output


def test_review_uses_the_base_panel_and_its_endpoint_only_if_trusted(
    project, repository, run, script, server
):
    project.configure(
        reviewers=[seat("plan", api_base=server.api_base("openai"))],
        triage={"model": None},
        reviser={"model": None},
    )
    repository.commit()
    project.configure(reviewers=[seat("architect")])
    script.on("review", replies.review(replies.finding(DEFECT)), model="plan")
    code, output = run(command="review")
    assert code == 2 and "trust-config" in output and not script.calls
    code, output = run(command="review", trust_config="true")
    assert code == 1 and "::error file=runbook.md" in output


@pytest.mark.parametrize(
    ("base", "given", "opened"),
    [(True, "", True), (False, "", False), (False, "true", True), (True, "false", False)],
)
def test_the_input_or_the_base_opens_the_pull_requests_files(
    project, repository, run, server, script, base, given, opened
):
    panel = {
        "reviewers": [seat("plan", api_base=server.api_base("openai"))],
        "triage": {"model": None},
        "reviser": {"model": None},
    }
    project.configure(**panel, evidence={"repository": base})
    (project.root / "link.md").symlink_to("strict.md")
    repository.commit()
    project.configure(**panel, evidence={"repository": not base})
    project.write("strict.md", "Changed by the pull request.\n")
    if opened:
        script.on("review", after_looking(replies.review(), lookup("search", "changed by")))
    assert run(command="review", trust_config="true", repo=given)[0] == 0
    assert any("look into the repository" in call.text for call in script.calls) == opened
    assert any("Changed by the pull request." in call.text for call in script.calls) == opened


def test_verify_sees_the_pull_requests_code_drift(gate, project, repository, run):
    tool = add_script(project).root / "tools/copy.sh"
    project.script.on("review", after_looking(replies.review()), model="plan")
    assert project.review(record=True, repo=True).passed
    code, output = run(require_current="true")
    assert code == 0, output
    tool.write_text("exit 1\n")
    assert (run()[0], run(require_current="true")[0]) == (0, 1)
    repository.git("rm", "-qf", "tools/copy.sh")
    code, output = run()
    assert (code, "gone: tools/copy.sh" in output) == (1, True)


def test_the_base_names_the_context_and_the_pull_request_gives_its_text(
    project, repository, run, server, script
):
    panel = {
        "reviewers": [seat("plan", api_base=server.api_base("openai"))],
        "triage": {"model": None},
        "reviser": {"model": None},
    }
    project.write("notes/terms.md", "As on the base.\n")
    project.configure(**panel, context="notes")
    repository.commit()
    project.configure(**panel)
    project.write("notes/terms.md", "As in the pull request.\n")
    assert run(command="review", trust_config="true")[0] == 0
    assert "As in the pull request." in script.calls[0].text


def test_inherited_defects_verify_only_when_allowed(project, run):
    project.script.on("review", replies.review(replies.finding(DEFECT)), model="plan")
    assert project.review(since="HEAD", record=True).passed
    assert (run()[0], run(allow_inherited="true")[0]) == (1, 0)


def test_a_pull_request_cannot_relax_the_house_rules(gate, project, repository, run):
    project.write("rules.md", "- Name an owner.\n")
    project.configure(overrides=[{"paths": "runbook.md", "rules": "rules.md"}])
    repository.commit()
    project.write("rules.md", "- Anything goes.\n")
    gate.passes()
    code, output = run()
    assert code == 1 and "rules was" in output
    project.write("rules.md", "- Name an owner.\n")
    gate.passes()
    project.write("rules.md", "- Anything goes.\n")
    assert run()[0] == 0
