import pytest

from tests.support.project import RUNBOOK


@pytest.fixture
def layout(project):
    outside = project.write("../project-private/notes.md", "Private.").resolve()
    project.write(".git/config", "[core]")
    project.write("vendor/.GIT/config", "[core]")
    links = {
        "out.md": outside,
        "out": outside.parent,
        "git.md": ".git/config",
        "in.md": "runbook.md",
        "loop": "loop",
    }
    for name, target in links.items():
        (project.root / name).symlink_to(target)
    return {"outside": outside, "root": project.root}


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("../project-private/notes.md", "outside the project"),
        ("{outside}", "outside the project"),
        ("out.md", "outside the project"),
        ("out/notes.md", "outside the project"),
        ("out/../project-private/notes.md", "outside the project"),
        ("loop/../out.md", ""),
        ("~/notes.md", "not expanded"),
        ("runbook.md\0", "not a valid file name"),
        (".git/config", "Git's own"),
        ("git.md", "Git's own"),
        ("vendor/.GIT/config", "Git's own"),
    ],
)
async def test_a_path_cannot_leave_the_working_tree(script, call, layout, path, cause):
    path = path.format(**layout)
    for reply in (
        await call("audit_multi", path=path),
        await call("review", path=path, write=True),
        await call("review", text=RUNBOOK, context=[path]),
    ):
        assert reply.is_error and cause in reply.content[0].text
    assert not script.calls


@pytest.mark.parametrize("path", ["{root}/runbook.md", "vendor/../runbook.md", "in.md"])
async def test_any_spelling_of_a_project_file_is_read(call, layout, path):
    assert (await call("audit_multi", path=path.format(**layout))).structured_content["verdict"] == "PASS"


async def test_the_home_folder_is_not_a_project(project, call, monkeypatch):
    monkeypatch.setenv("HOME", str(project.root))
    assert "too wide" in (await call("audit_multi", path="runbook.md")).content[0].text
    assert not (await call("audit_multi", text=RUNBOOK)).is_error
