import json

import pytest

from consensus.config.roles import NAMES, load_role
from consensus.role_overlap.distance import sentences
from tests.role_overlap import fake

DBA = "Examine indexes, vacuum and replication.\n\n- Measure locking during\n  migrations.\n"


@pytest.fixture(autouse=True)
def offline(project, monkeypatch):
    fake.use(monkeypatch)
    monkeypatch.delenv("OPENAI_API_KEY")
    project.config.unlink()


def check(project, *args):
    done = project.run("roles", "check", *args, "--format", "json")
    printed = json.loads(done.stdout)
    assert done.exit_code == (0 if printed["passed"] else 1)
    return printed["passed"], printed["pairs"]


def names(pairs):
    return {pair[side] for pair in pairs for side in ("first", "second")}


def seat(project, *reviewers):
    project.write("panel.yaml", json.dumps({"consensus_engine": {"reviewers": reviewers}}))
    return "--config", "panel.yaml"


def test_the_default_panel_passes_with_no_key(project):
    passed, pairs = check(project)
    assert passed
    assert names(pairs) == {"architect", "security", "plan"}


def test_options_choose_the_roles(project):
    assert "scope" in names(check(project, "--profile", "compliance")[1])
    _, pairs = check(project, "--shipped", "Plan")
    assert (names(pairs), len(pairs)) == (set(NAMES), 15)


def test_a_copy_fails_and_is_named_first(project):
    project.write("mine.md", load_role("plan").text.replace("operator", "engineer"))
    done = project.run("roles", "check", "mine.md")
    assert done.exit_code == 1
    assert done.stdout.splitlines()[1].endswith("plan / mine.md  TOO CLOSE")
    assert "1 of 6 pairs too close" in done.stdout
    assert check(project, "mine.md", "--threshold", "0.001")[0]


def test_one_role_on_several_models_is_reported_and_passes(project):
    passed, pairs = check(project, "--audit")
    assert passed
    assert [pair["status"] for pair in pairs] == ["same_role"] * 3


@pytest.mark.parametrize(("gate", "passed"), [("required", False), ("advisory", False), ("off", True)])
def test_one_role_twice_on_one_model_fails_unless_a_seat_is_off(project, gate, passed):
    plan = {"role": "plan", "model": "openai/a"}
    assert check(project, *seat(project, plan, plan | {"gate": gate}))[0] is passed


def test_a_copy_under_another_name_fails_on_any_model(project):
    project.write("copy.md", load_role("plan").text)
    panel = seat(project, {"role": "plan", "model": "openai/a"}, {"role": "copy.md", "model": "openai/b"})
    assert not check(project, *panel)[0]


def test_one_role_needs_no_model(project, monkeypatch):
    monkeypatch.delattr("consensus.role_overlap.embedding.load")
    done = project.run("roles", "check", "--profile", "quick")
    assert (done.exit_code, "nothing to compare" in done.stdout) == (0, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_the_same_role(project, encoding):
    project.write("a.md", DBA)
    project.write("b.MD", DBA.replace("\n", "\r\n").encode(encoding))
    assert check(project, "a.md", "b.MD")[1][0]["distance"] == 0


def test_another_script_is_warned_of(project):
    project.write("ru.md", "Проверьте стоимость.")
    assert "ru.md is not in English" in project.run("roles", "check", "ru.md").stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [(["gone.md"], "no role file"), (["empty.md"], "is empty"), (["--threshold", "nan"], "above 0")],
)
def test_bad_input_exits_2(project, args, cause):
    project.write("empty.md", "\n")
    done = project.run("roles", "check", *args)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr


def test_sentences_ignore_layout_and_cross_references():
    text = "# DBA\n\n1. Check\n   locks. Why?\n* Check indexes\n\n**Leave to others:** cost. Be brief."
    assert sentences(text) == ["DBA", "Check locks.", "Why?", "Check indexes", "Be brief."]
    assert sentences("Leave to others: all.") == ["Leave to others: all."]
