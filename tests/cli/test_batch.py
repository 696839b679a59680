import asyncio
import io
import json
import re
import shutil
import signal
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

import consensus
from consensus.cli.batch_progress import BatchProgress
from consensus.llm.backend import CallError
from consensus.reports.batch import Tally
from consensus.run.session import Session
from consensus.signoff.waiver_store import load_waivers
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK, SEATS, seat
from tests.support.repository import Repository
from tests.support.script import Answer


def sound(project, count):
    for n in range(count):
        project.write(f"specs/{n:02}.md", RUNBOOK.replace(DEFECT, FIXED) + f"\nNumber {n}.\n")


@pytest.fixture
def mixed(project, script):
    sound(project, 2)
    project.write("specs/risky.md", RUNBOOK)
    project.write("specs/<b> empty.md", "")
    script.defect("plan", DEFECT, FIXED)
    return project


def codes(run):
    return {Path(r["path"]).name: r["exit_code"] for r in map(json.loads, run.stdout.splitlines())}


def test_each_document_has_a_verdict_and_the_summary_is_worst_first(mixed):
    run = mixed.run("review", "specs", "gone.md", "--no-revise", "--format", "json")
    assert codes(run) == {"00.md": 0, "01.md": 0, "risky.md": 1, "<b> empty.md": 2, "gone.md": 2}
    assert run.exit_code == 2
    assert "5 documents: 2 not reviewed, 1 failed, 2 passed" in run.stderr
    assert run.stderr.index("gone.md") < run.stderr.index("risky.md")
    assert run.stderr.count("Warning: openai/plan is not in") == 1


@pytest.mark.parametrize("out", [[], ["--out", "specs/out"]])
def test_the_index_links_to_reports_and_the_printed_apply_command_works(mixed, out):
    for _ in range(2):
        run = mixed.run("review", "specs", *out)
    assert "4 documents" in run.stdout
    index = Path(re.search(r"Index: (.*)", run.stdout)[1])
    links = re.findall(r'<a href="([^#"]+)"', index.read_text())
    assert [Path(link).name for link in links] == ["report.html"] * 3
    assert all((index.parent / unquote(link)).is_file() for link in links)
    for report in (index.parent / unquote(link) for link in links):
        back = re.search(r'class="up"><a href="(.*?)"', report.read_text())[1]
        assert index.samefile(report.parent / unquote(back))
    assert "<b> empty" not in index.read_text()
    assert mixed.run(*re.search(r"`consensus (apply .*?)`", run.stdout)[1].split()).exit_code == 0
    assert FIXED in Path("specs/risky.md").read_text()


def test_runs_waive_and_verify_know_a_batch(mixed):
    select = ("specs", "--exclude", "*empty.md")
    run = mixed.run("review", *select, "--no-revise")
    assert run.exit_code == mixed.run("verify", *select).exit_code == 1
    assert mixed.run("runs").stdout.count("specs") == 1
    blocker = re.search(r"OBJ-\w+", run.stdout)[0]
    assert mixed.run("waive", blocker, "--reason", "It is a copy.", "--by", "Test").exit_code == 0
    assert mixed.run("review", *select, "--no-revise").exit_code == 0
    verified = mixed.run("verify", *select)
    assert (verified.exit_code, verified.stdout.count("VERIFIED")) == (0, 3)
    assert verified.stdout.splitlines()[-1] == "3 documents: 3 verified"


def test_verify_gives_each_remedy_once_and_its_json_stays_a_line_for_each_file(project):
    sound(project, 6)
    project.run("review", "specs/00.md")
    run = project.run("verify", "specs")
    assert (run.exit_code, run.stdout.count("Run `consensus review`")) == (1, 1)
    assert "For specs/01.md, specs/02.md, specs/03.md and 2 more: Run" in run.stdout
    assert run.stdout.splitlines()[-1] == "6 documents: 1 verified, 5 not verified"
    lines = project.run("verify", "specs", "--format", "json").stdout.splitlines()
    assert [bool(json.loads(line)["remedy"]) for line in lines] == [False] + [True] * 5


def test_runs_shows_a_batch_again_and_its_json_list_is_still_of_runs(mixed, script):
    first = mixed.run("review", "specs", "--no-revise", "--format", "json")
    index = Path(re.search(r"Index: (.*)", first.stderr)[1])
    id, calls, written = index.parent.name, len(script.calls), index.stat().st_mtime_ns
    _, row = mixed.run("runs").stdout.splitlines()
    assert row.startswith(id) and "specs/ (batch of 4 documents: 1 not reviewed, 1 failed, 2 passed)" in row
    listed = list(map(json.loads, mixed.run("runs", "--format", "json").stdout.splitlines()))
    assert [(each["batch_id"], each["path"][:6]) for each in listed] == [(id, "specs/")] * 3
    again = mixed.run("runs", id, "--format", "json")
    assert (again.exit_code, sorted(again.stdout.splitlines())) == (0, sorted(first.stdout.splitlines()))
    assert (len(script.calls), index.stat().st_mtime_ns) == (calls, written)
    shutil.rmtree(".consensus/runs")
    assert "4 documents: 4 not reviewed" in mixed.run("runs", id).stdout


def test_a_batch_with_only_an_index_has_its_runs_listed_and_its_folder_reused(mixed):
    index = Path(re.search(r"Index: (.*)", mixed.run("review", "specs", "--no-revise").stdout)[1])
    index.with_name("consensus-batch.json").unlink()
    assert mixed.run("runs").stdout.count("specs/") == 3
    assert f"Open {index}" in " ".join(mixed.run("runs", index.parent.name).stderr.split())
    mixed.write("site/index.html", '<h1 id="consensus-batch-1">')
    mixed.run("review", "specs", "--no-revise", "--out", "site")
    assert "4 documents" in mixed.run("runs", "site").stdout


def test_several_ids_are_waived_all_or_none(project, script):
    quotes = {name: f"Delete all of volume {name}." for name in "ab"}
    for name, quote in quotes.items():
        project.write(f"specs/{name}.md", f"# Plan\n\n{quote}\n")
    script.on(
        "review",
        lambda call: replies.review(*(replies.finding(q) for q in quotes.values() if q in call.text)),
        model="plan",
    )
    ids = sorted(set(re.findall(r"OBJ-\w+", project.run("review", "specs", "--no-revise").stdout)))
    assert len(ids) == 2
    assert project.run("waive", *ids, "OBJ-00000000", "--reason", "Copies.").exit_code == 2
    assert load_waivers() == []
    assert [waiver.id for waiver in consensus.waive([*ids, ids[0].lower()], "Copies.")] == ids
    assert project.run("review", "specs", "--no-revise").exit_code == 0
    assert project.run("waive", *ids, "OBJ-00000000", "--remove").exit_code == 2
    assert "in place of 2 earlier" in project.run("waive", *ids, "--reason", "Still copies.").stdout
    assert project.run("waive", *ids, "--remove").exit_code == 0
    assert load_waivers() == []


def test_one_report_covers_the_batch(mixed, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary := tmp_path / "summary.md"))

    def printed(format):
        return mixed.run("review", "specs", "--no-revise", "--format", format).stdout

    assert len(json.loads(printed("sarif"))["runs"][0]["properties"]["documents"]) == 4
    assert len(ElementTree.fromstring(printed("junit"))) == 4
    links = re.findall(r'<a href="([^#"]+)"', printed("html"))
    assert [Path(link).is_file() for link in links] == [True] * 3
    assert "## 4 documents" in printed("markdown")
    assert "::error file=specs/risky.md" in printed("github")
    assert summary.read_text().count("## ") == 1


def test_a_users_own_index_is_kept(mixed, script):
    index = mixed.write("site/index.html", "mine")
    assert mixed.run("review", "specs", "--out", "site").exit_code == 2
    assert (index.read_text(), script.calls) == ("mine", [])


@pytest.mark.parametrize("extra", ["-", "--interactive"])
def test_what_needs_one_document_is_refused(mixed, script, extra):
    run = mixed.run("review", "specs", extra)
    assert (run.exit_code, script.calls) == (2, [])
    assert "one" in run.stderr


def test_a_dry_run_sums_what_can_be_read(mixed, script):
    run = mixed.run("review", "specs", "--dry-run", "--format", "json")
    refusal, estimate = map(json.loads, run.stdout.splitlines())
    assert (run.exit_code, refusal["exit_code"], estimate["low"]["calls"], script.calls) == (2, 2, 9, [])


@pytest.mark.parametrize("command", ["review", "verify"])
def test_nothing_changed(mixed, command):
    Repository(mixed.root).commit()
    run = mixed.run(command, "specs", "--changed", "HEAD")
    assert (run.exit_code, run.stdout) == (0, "")
    assert "No document has changed" in run.stderr


def test_jobs_are_in_flight_and_a_crash_stops_nothing(project, monkeypatch):
    sound(project, 9)
    run, flying, peaks, heard = Session.run, set(), [], []

    async def watched(self, document, together):
        flying.add(document.name)
        peaks.append(len(flying))
        await asyncio.sleep(0.1 if "00" in document.name else 0)
        try:
            if "04" in document.name:
                raise KeyError("words of the document")
            return await run(self, document, together)
        finally:
            flying.remove(document.name)

    monkeypatch.setattr(Session, "run", watched)
    results = consensus.review_many("specs", jobs=3, on_result=heard.append)
    assert [r.exit_code for r in results] == [0, 0, 0, 0, 2, 0, 0, 0, 0]
    assert results == sorted(heard, key=lambda r: r.path) != heard
    assert isinstance(results[4], consensus.Refusal)
    assert "words" not in results[4].error
    assert max(peaks) == 3
    assert not Path(".consensus").exists()


def test_the_budget_covers_the_batch(project, script):
    sound(project, 8)
    price = {"input_cost_per_token": 1e-5, "output_cost_per_token": 1e-5}
    project.configure(reviewers=[seat(name, **price) for name in SEATS], triage=price, reviser=price)
    script.on("review", Answer(replies.review(), input_tokens=1000, output_tokens=1000))
    run = project.run("review", "specs", "--budget", "0.2", "--jobs", "1", "--format", "json")
    results = list(map(json.loads, run.stdout.splitlines()))
    assert (run.exit_code, len(results), results[0]["exit_code"]) == (3, 8, 0)
    assert (results[-1]["exit_code"], results[-1]["stop_reason"]) == (3, "budget")
    assert sum(r["usage"]["cost_usd"] for r in results) <= 0.2


def test_a_wrong_key_stops_the_batch_and_nothing_looks_clean(project, script):
    sound(project, 20)

    def rejected(call):
        raise CallError("The key was rejected.", fatal=True)

    script.on("review", rejected)
    run = project.run("review", "specs", "--jobs", "2", "--format", "junit")
    assert [suite.get("errors") for suite in ElementTree.fromstring(run.stdout)] == ["1"] * 20
    assert (run.exit_code, run.stderr.count("The batch stopped early")) == (2, 1)
    assert len(script.calls) <= 6


def test_ctrl_c_reports_what_finished_and_a_rerun_resumes(project, script, monkeypatch):
    sound(project, 4)
    run = Session.run

    async def interrupted(self, document, together):
        if "02" in document.name:
            signal.raise_signal(signal.SIGINT)
            await asyncio.sleep(30)
        return await run(self, document, together)

    with monkeypatch.context() as patch:
        patch.setattr(Session, "run", interrupted)
        stopped = project.run("review", "specs", "--jobs", "1", "--format", "json")
    assert (stopped.exit_code, list(codes(stopped).values())) == (130, [0, 0, 2, 2])
    assert (project.run("review", "specs").exit_code, len(script.calls)) == (0, 12)


def test_the_bar_does_not_erase_a_verdict(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stdout", screen := Terminal())
    monkeypatch.setattr("sys.stderr", screen)
    with BatchProgress(Tally(2)) as progress, progress.aside():
        screen.write("PASS a.md\n")
    before_the_bar, found, _ = screen.getvalue().partition("PASS a.md\n")[2].partition("0/2")
    assert found
    assert "\x1b[1A" not in before_the_bar
