import shutil

import pytest

import consensus
from consensus.cli import init
from consensus.config.load import load_config
from consensus.config.setup import resolve
from consensus.core.lookups import REPO_HINT
from consensus.evidence.shown import ANSWER_BYTES
from consensus.paths import user_config_folder
from consensus.run.consent import lookup_limits
from tests.support.project import RUNBOOK, SEATS, seat
from tests.support.replies import review
from tests.support.repository import USAGE, add_script, after_looking, commit_all, lookup

OPEN = {"repository": True}
PRICE = {"input_cost_per_token": 1e-6, "output_cost_per_token": 1e-5}


@pytest.fixture
def tracked(project):
    return add_script(project)


def looked(script):
    assert script.calls
    return any("look into the repository" in call.text for call in script.calls)


@pytest.mark.parametrize(
    "command", [("review", "runbook.md"), ("review", "."), ("review", "-"), ("audit", "-")]
)
def test_the_flag_opens_the_repository(tracked, script, command):
    script.on("review", after_looking(review()))
    assert tracked.run(*command, "--repo", input=RUNBOOK).exit_code == 0
    assert any(USAGE in call.text for call in script.calls)


@pytest.mark.parametrize(("flags", "opened"), [((), True), (("--no-repo",), False)])
def test_the_flag_overrides_the_key(tracked, script, flags, opened):
    tracked.configure(evidence=OPEN)
    assert REPO_HINT not in tracked.json(*flags)["warnings"]
    assert looked(script) == opened


def test_a_projects_key_opens_no_other_repository(tracked, script, tmp_path_factory, monkeypatch):
    tracked.configure(evidence=OPEN)
    other = tmp_path_factory.mktemp("other")
    (other / "plan.md").write_text(RUNBOOK)
    commit_all(other)
    assert "stayed closed" in consensus.review(other / "plan.md").warnings[0]
    monkeypatch.chdir(other)
    assert "stayed closed" in consensus.review(text=RUNBOOK, config=tracked.config).warnings[0]
    assert not looked(script)


def test_the_users_own_file_opens_nothing(tracked, script):
    tracked.configure(evidence=OPEN)
    user_config_folder().mkdir(parents=True, exist_ok=True)
    shutil.move(tracked.config, user_config_folder())
    assert "stayed closed" in tracked.review().warnings[0]
    assert not looked(script)


def test_a_named_file_in_no_repository_opens_the_current_one(tracked, script, tmp_path_factory):
    tracked.configure(evidence=OPEN)
    tracked.review(config=shutil.move(tracked.config, tmp_path_factory.mktemp("kept")))
    assert looked(script)


@pytest.mark.parametrize(
    "command", [("review", "runbook.md"), ("mcp",), ("hook", "install"), ("init", "--force")]
)
def test_outside_git_the_flag_is_refused(project, script, command):
    done = project.run(*command, "--repo")
    assert (done.exit_code, script.calls) == (2, []) and "Git repository" in done.stderr


def test_outside_git_the_key_only_warns(project):
    project.configure(evidence=OPEN)
    result = project.review()
    assert result.passed and "not in Git" in result.warnings[0]


def test_the_hint_comes_once_and_is_no_warning_in_ci(tracked):
    tracked.write("second.md", "# Second\n\nSee ./tools/copy.sh.\n")
    assert tracked.run("review", "second.md").stdout.count("--repo") == 1
    assert tracked.run("review", ".", "--format", "json").stdout.count("--repo") == 1
    annotated = tracked.run("review", "runbook.md", "--format", "github").stdout
    assert f"::notice title=consensus::{REPO_HINT}" in annotated
    assert REPO_HINT not in tracked.json("--no-repo")["warnings"]
    tracked.write("runbook.md", RUNBOOK + "This is runbook.md, and tools/new.sh is to come.\n")
    assert REPO_HINT not in tracked.json()["warnings"]


def test_a_dry_run_counts_the_files_and_prices_the_lookups(tracked, script):
    seats = [seat(name, **PRICE) for name in SEATS]
    tracked.configure(reviewers=seats, triage=PRICE, reviser=PRICE, evidence={"exclude": ["notes.txt"]})
    tracked.write(".env", "A=1\n")
    commit_all(tracked.root)
    closed, opened = (consensus.estimate("runbook.md", repo=repo) for repo in (False, True))
    (repository,) = opened.repositories
    assert repository.open_files == 3 and not closed.repositories
    assert [each.examples for each in repository.closed] == [[".env"], ["notes.txt"]]
    assert opened.high.calls == 3 * closed.high.calls
    assert closed.low.cost_usd < opened.low.cost_usd and closed.high.cost_usd < opened.high.cost_usd
    assert "3 tracked files" in tracked.run("review", "runbook.md", "--repo", "--dry-run").stdout
    assert not script.calls


def test_the_budget_stops_a_call_that_lookups_made_too_dear(tracked, script):
    tracked.configure(reviewers=[seat("plan", **PRICE)], triage=PRICE, reviser=PRICE)
    tracked.write("long.txt", "A line that is long enough to fill an answer.\n" * 2000)
    commit_all(tracked.root)
    reads = [lookup(target="long.txt", line=1 + 150 * n) for n in range(12)]
    script.on("review", after_looking(review(), *reads))
    result = tracked.review(repo=True, budget=0.04)
    assert (result.exit_code, len(script.calls)) == (3, 1) and result.usage.cost_usd <= 0.04


@pytest.mark.parametrize("sent", [500, 10_000, 25_000])
def test_lookups_fit_a_local_window(sent):
    local = consensus.Config.from_mapping(
        {"consensus_engine": {"reviewers": [{"role": "plan", "model": "local/qwen3.5-4b"}]}}
    )
    setup, hosted = (resolve(config, check_keys=False) for config in (local, consensus.Config()))
    limits = lookup_limits(setup, setup.panel, sent)
    assert 0 < limits["batches"] * limits["batch_size"] * ANSWER_BYTES < (16384 - 3000) * 3 - sent
    assert lookup_limits(hosted, hosted.panel, sent)["batch_size"] == 12


@pytest.mark.parametrize(
    ("flags", "typed", "opened"),
    [((), None, False), (("--repo",), None, True), ((), "y\n", True), ((), "\n", False)],
)
def test_init_offers_it(tracked, monkeypatch, flags, typed, opened):
    monkeypatch.setattr(init, "_at_a_terminal", lambda: typed is not None)
    done = tracked.run("init", "--local", "--force", *flags, input=typed)
    assert load_config().consensus_engine.evidence.repository == opened
    assert opened or "files that Git tracks" in done.stdout
