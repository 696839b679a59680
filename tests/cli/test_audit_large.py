import base64
import json
import random

import pytest

from consensus.masking.mask import mask
from consensus.run import parts
from tests.support.project import DEFECT, FIXED, RUNBOOK
from tests.support.replies import finding, review
from tests.support.repository import Repository
from tests.support.script import failure

PICTURE = base64.b64encode(random.Random(1).randbytes(3000)).decode()


@pytest.fixture
def large(project, monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 2000)
    Repository(project.root).commit()
    for name in "abc":
        project.write(f"{name}.py", "".join(f"{name}_{n} = {n}\n" for n in range(120)))


def audited(project, *flags):
    run = project.run("audit", "--diff", "HEAD", "--format", "json", *flags)
    return run.exit_code, json.loads(run.stdout)


def test_every_file_is_read_once_by_every_seat(project, script, large):
    _, estimate = audited(project, "--dry-run")
    code, result = audited(project)
    assert code == 0 and any("3 parts" in note for note in result["disclosures"])
    read = sorted("".join(n for n in "abc" if f"+{n}_119" in call.text) for call in script.asked("review"))
    assert read == list("aaabbbccc") and result["usage"]["calls"] == estimate["low"]["calls"] == 9


def test_one_failing_part_fails_the_change_and_an_outage_loses_nothing(project, script, large):
    def answer(call):
        return (
            failure(400) if "+a_7" in call.text else review(*[finding("c_77 = 77")] * ("+c_7" in call.text))
        )

    script.on("review", answer, model="plan")
    code, result = audited(project)
    (objection,) = result["objections"]
    assert (code, objection["file"], objection["file_line"]) == (1, "c.py", 78)
    assert result["unresolved"] == [objection["id"]]
    assert any("Part 1 of 3" in (seat["error"] or "") for seat in result["seats"])


def test_a_part_with_no_result_is_no_pass(project, script, large):
    script.on("review", lambda call: failure(400) if "+b_7" in call.text else review(), model="plan")
    code, result = audited(project)
    assert (code, result["stop_reason"]) == (3, "incomplete")


def test_the_primary_verdict_counts_once(project, large, tmp_path):
    verdict = tmp_path / "verdict.json"
    verdict.write_text(json.dumps({"verdict": "FAIL", "findings": [{"claim": "Bad.", "quote": "b_5 = 5"}]}))
    code, result = audited(project, "--primary", str(verdict))
    assert code == 1 and [objection["file"] for objection in result["objections"]] == ["b.py"]


def test_a_file_too_large_to_read_is_no_pass_until_it_is_excluded(project, large):
    project.write("data.csv", "row,row\n" * 300_000)
    code, result = audited(project)
    assert code == 3 and "data.csv" in result["seats"][0]["error"]
    assert audited(project, "--exclude", "*.csv")[0] == 0


def test_patterns_need_a_diff(project):
    run = project.run("audit", "runbook.md", "--exclude", "*.csv")
    assert run.exit_code == 2 and "--diff" in run.stderr


def test_a_picture_does_not_swamp_a_change(project, script):
    Repository(project.root).commit()
    project.write("plot.ipynb", f'{{"image/png": "{PICTURE * 600}",\n"source": "drop()"}}\n')
    code, result = audited(project)
    assert code == 0 and any("inline binary data" in warning for warning in result["warnings"])
    assert all("drop()" in call.text and len(call.text) < 20_000 for call in script.asked("review"))


def test_a_picture_is_not_sent_and_survives_an_edit(project, script):
    text = f"{RUNBOOK}\n![Layout](data:image/png;base64,{PICTURE})\n"
    project.write("runbook.md", text)
    script.defect("plan", DEFECT, FIXED)
    assert project.run("review", "runbook.md", "--write").exit_code == 0
    assert (project.root / "runbook.md").read_text() == text.replace(DEFECT, FIXED)
    assert not any(PICTURE[:40] in call.text for call in script.calls)


def test_only_binary_data_gives_way():
    encoded = base64.b64encode("rm -rf /srv/données\n".encode() * 50).decode()
    for text in (f"echo {encoded} | base64 -d", f"data:text/html;base64,{encoded}", "x" * 900):
        assert mask(text, "a").text == text
    marker = "[[HIDDEN-1: inline binary data]]"
    assert mask(f"data:image/svg+xml;base64,{encoded}", "a").text.endswith(f",{marker}")
    assert mask(f"@@\n+{PICTURE}\n", "a").text == f"@@\n+{marker}\n"
