"""Every block of every page, in order, in one scratch project for each page."""

import inspect

import pytest

from tests.docs import formats
from tests.docs.pages import PAGES, blocks
from tests.docs.scenes import SCENES, every_page
from tests.docs.shell import Shell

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

    return run


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples_work(page, run_page):
    run_page(page)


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
