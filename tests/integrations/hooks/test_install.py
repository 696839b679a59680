import json

import pytest

from consensus.integrations.hooks.call import flags_from

THEIRS = {
    "env": {"NAME": "café"},
    "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make lint && consensus hook stop"}]}]},
}
SETTINGS = ".claude/settings.json"


def handlers(path):
    hooks = json.loads(path.read_bytes())["hooks"]
    return {event: [h for group in groups for h in group["hooks"]] for event, groups in hooks.items()}


@pytest.mark.parametrize(
    ("agent", "file", "events"),
    [
        ("claude", SETTINGS, ["SessionStart", "Stop", "PreToolUse"]),
        ("codex", ".codex/hooks.json", ["SessionStart", "Stop"]),
    ],
)
def test_from_nothing_and_back(project, agent, file, events):
    path = project.root / file
    assert project.run("hook", "install", "--agent", agent, "--local").exit_code == 0
    assert list(handlers(path)) == events
    for (handler,) in handlers(path).values():
        flags = flags_from(handler["command"].split()[3:])
        assert flags.local and flags.deadline < handler["timeout"]
    project.run("hook", "install", "--agent", agent, "--undo")
    assert not path.parent.exists()


@pytest.mark.parametrize(
    ("indent", "newline", "encoding", "escape"),
    [(2, "\n", "utf-8", False), (4, "\r\n", "utf-8-sig", True), ("\t", "\r\n", "utf-16", False)],
)
def test_what_is_there_is_kept_and_undo_restores_the_bytes(project, indent, newline, encoding, escape):
    text = json.dumps(THEIRS, indent=indent, ensure_ascii=escape) + "\n"
    original = text.replace("\n", newline).encode(encoding)
    path = project.write(SETTINGS, original)
    project.run("hook", "install")
    once = path.read_bytes()
    assert len(handlers(path)["Stop"]) == 2
    assert "already" in project.run("hook", "install").stderr and path.read_bytes() == once
    project.run("hook", "install", "--undo")
    assert path.read_bytes() == original


def test_other_options_replace_the_hooks(project):
    project.run("hook", "install")
    project.run("hook", "install", "--config", project.config)
    (stop,) = handlers(project.root / SETTINGS)["Stop"]
    assert stop["command"] == "consensus hook stop --config consensus.yaml"


def test_no_machine_path_is_written(project):
    run = project.run("hook", "install", "--config", project.write("../mine.yaml", "{}"))
    assert run.exit_code == 2 and "CONSENSUS_CONFIG" in run.stderr
    assert not (project.root / ".claude").exists()


@pytest.mark.parametrize(
    "content", ['{"a": 1,}', "[]", '{"hooks": []}', '{"hooks": {"Stop": [1]}}', '{"a": 1, "a": 2}', "\0"]
)
def test_settings_that_cannot_be_merged_are_left_alone(project, content):
    path = project.write(SETTINGS, content)
    run = project.run("hook", "install")
    assert (run.exit_code, path.read_text()) == (2, content) and "settings.json" in run.stderr


@pytest.mark.parametrize(("target", "code"), [("shared.json", 0), ("../outside.json", 2)])
def test_a_link_is_followed_only_inside_the_project(project, target, code):
    real, link = project.write(target, "{}"), project.root / SETTINGS
    link.parent.mkdir()
    link.symlink_to(real)
    assert project.run("hook", "install").exit_code == code
    assert link.is_symlink() and ("hooks" in real.read_text()) == (code == 0)
