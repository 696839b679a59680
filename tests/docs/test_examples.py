"""Every block of every page, in order, in one scratch project for each page."""

import inspect

import pytest

from tests.docs import formats
from tests.docs.pages import PAGES, ROOT, blocks
from tests.docs.scenes import SCENES, TUTORIAL_EDITS, every_page, tutorial
from tests.docs.shell import Shell
from tests.support import replies

ONLY_SHOWN = {"text", "mermaid"}


@pytest.fixture
def run_page(project, request, monkeypatch):
    monkeypatch.setattr("consensus.llm.backends.local.catalog.require_extra", lambda: None)
    monkeypatch.setattr("shellingham.detect_shell", lambda: ("bash", "bash"))
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)

    def run_python(text, names):
        known = set(names)
        exec(text, names)
        for test in [names[name] for name in names if name.startswith("test_") and name not in known]:
            test(*map(request.getfixturevalue, inspect.signature(test).parameters))

    def run(page):
        shell, names = Shell(project), {"__name__": "__main__"}
        shell.monkeypatch = monkeypatch
        every_page(shell)
        if page.name in SCENES:
            SCENES[page.name](shell)
        for block in blocks(page):
            try:
                if block.info == "sh":
                    shell.run(block.content)
                elif block.info == "python":
                    run_python(block.content, names)
                elif block.info in formats.PARSERS:
                    formats.check(project, block.info, block.content)
                else:
                    assert block.info in ONLY_SHOWN, f"No check for the language {block.info!r}"
            except Exception as error:
                error.add_note(f"In the block at {page.name}:{block.map[0] + 1}")
                raise
        return shell

    return run


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples_work(page, run_page):
    run_page(page)


@pytest.mark.parametrize(("mends", "first_exit", "first_verdict"), [(False, 1, "FAIL"), (True, 4, "PASS")])
def test_the_tutorial_ends_as_it_says(mends, first_exit, first_verdict, run_page, monkeypatch):
    def scene(shell):
        tutorial(shell)
        if mends:
            shell.project.script.on("revise", replies.revision(*TUTORIAL_EDITS.items()))

    monkeypatch.setitem(SCENES, "tutorial.md", scene)
    shell = run_page(ROOT / "docs/tutorial.md")

    assert [(done.exit_code, done.stdout.split()[0].rstrip(":")) for done in shell.outcomes] == [
        (first_exit, first_verdict),
        (0, "PASS"),
        (0, "VERIFIED"),
        (1, "NOT"),
        (0, "VERIFIED"),
    ]
    assert all(quote in shell.outcomes[0].stdout for quote in TUTORIAL_EDITS)
    committed = shell.repository.git("ls-tree", "-r", "--name-only", "HEAD").splitlines()
    assert {name.split("/")[1] for name in committed if name != "runbook.md"} == {"receipts"}
    assert shell.repository.git("status", "--porcelain") == ""


def test_every_scene_has_its_page():
    assert SCENES.keys() <= {page.name for page in PAGES}


@pytest.mark.parametrize(
    ("language", "text", "complaint"),
    [
        ("sh", "pip install . && consensus review runbook.md --wirte", "exit 2"),
        ("sh", "consensus verify runbook.md", "exit 1"),
        ("sh", "consensus mcp --bugdet 1", "No such option"),
        ("sh", "claude mcp add consensus -- consensus mpc", "No such command"),
        ("sh", "pip install .; consensus nothing", "does not know ;"),
        ("sh", "make docs", "cannot be run"),
        ("bash", "consensus runs", "No check"),
        ("python", "def test_it(project): assert not project, 'was called'", "was called"),
        ("yaml", "consensus_engine: {reviewrs: []}", "reviewrs"),
        ("yaml", "consensus_engin: {}", "No format"),
        ("json", '{"name": "review", "arguments": {"file": "plan.md"}}', "no argument"),
    ],
)
def test_a_wrong_example_fails(language, text, complaint, run_page, tmp_path):
    page = tmp_path / "new.md"
    page.write_text(f"```{language}\n{text}\n```\n")
    with pytest.raises(Exception, match=complaint):
        run_page(page)
