import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from consensus.core.waivers import Waiver
from consensus.errors import InputError
from consensus.paths import project_root
from consensus.signoff.waiver_store import load_waivers, save_waiver, update_waivers
from tests.signoff.waivers.conftest import FILE
from tests.support.repository import Repository

SAMPLE = Path(__file__).with_name("format1.yaml").read_text(encoding="utf-8")


def waiver(id="OBJ-ffffffff", **fields):
    plain = {"path": "a.md", "quote": "q", "claim": "c", "reason": "r", "by": "b", "at": "2026-12-25"}
    return Waiver(id=id, **plain | fields)


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "\n\n").rstrip().encode(),
        SAMPLE.replace("\n  ", "\n").encode(),
        SAMPLE.replace("OBJ-", "").replace("2027-01-31", "'2027/1/31'").replace("until", "Until").encode(),
    ],
)
def test_format_1_opens_however_it_was_saved_and_keeps_its_comments(project, data):
    file = project.write(FILE, data)
    diff, passage = load_waivers()
    assert (diff.id, diff.path, diff.until, diff.passage) == ("OBJ-0a1b2c3d", None, None, False)
    assert (passage.id, passage.path, passage.until) == ("OBJ-12345678", "docs/runbook.md", "2027-01-31")
    assert passage.passage and "café" in passage.reason
    save_waiver(waiver())
    update_waivers({diff.key: None}, project_root())
    assert load_waivers() == [waiver(), passage]
    assert b"# Agreed for" in file.read_bytes() and (b"\r\n" in file.read_bytes()) == (b"\r\n" in data)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("2027-01-31", "2027-02-30", "line 16: `until`"),
        ("2027-01-31", "01/02/2027", "line 16: `until`"),
        ("until", "untill", "line 16: Unknown key 'untill'. Use until"),
        ("passage: true", "until: 2099-01-01", "line 17: `until` is given twice"),
        ("passage: true", "also: [all]", "line 17: `also`"),
        ("passage: true", "passage: maybe", "line 17: `passage`"),
        ("  # Agreed", "<<<<<<< HEAD\n#", "line 10: A merge conflict"),
        ("format: 1", "format: 3\nmore: 1", "line 2: This release reads only"),
        ("format: 1", "", "`format` is missing"),
        ('"The fixture holds no real data."', "", "`reason` is empty"),
        ('"test"', "[a]", "line 7: Expected one value"),
        ('"test"', "a: b", "line 7: This is not valid YAML"),
        ('"test"', "\x01", "line 7: This is not valid YAML"),
        ("OBJ-0a1b2c3d", "all", "line 4: `id`"),
        ('OBJ-12345678\n    path: "docs/runbook.md"', "OBJ-0a1b2c3d\n    path:", "line 11: OBJ-0a1b2c3d is"),
    ],
)
def test_a_damaged_file_is_named_and_never_overwritten(project, script, old, new, said):
    text = SAMPLE.replace(old, new)
    file = project.write(FILE, text)
    run = project.run("review", "runbook.md")
    assert run.exit_code == 2 and said in run.stderr and FILE in run.stderr and not script.calls
    with pytest.raises(InputError):
        save_waiver(waiver())
    assert file.read_bytes() == text.encode()


@pytest.mark.parametrize("start", ["", "# None yet.\n", "format: 1\nwaivers: []\n", "format: 1\nwaivers:"])
@pytest.mark.parametrize("text", ['a: "b" # c\n<<<<<<< d', "null", "\x1b\x85\u2028\ufeff😀\\", "no"])
def test_any_words_come_back_as_they_went_in(project, start, text):
    project.write(FILE, start)
    made = waiver(quote=text, claim=text, reason=text, by=text, path=text)
    save_waiver(made)
    assert load_waivers() == [made]
    update_waivers({made.key: None}, project_root())
    assert load_waivers() == []


def test_writers_at_the_same_time_lose_nothing(project):
    made = [waiver(f"OBJ-{number:08x}") for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(save_waiver, made))
    assert load_waivers() == made


def test_branches_that_waive_in_different_places_merge(project):
    repository = Repository(project.root)
    project.write(FILE, SAMPLE)
    repository.commit()
    repository.git("branch", "other")
    save_waiver(waiver(path="a.md"))
    repository.commit()
    repository.git("switch", "other")
    save_waiver(waiver(path="z.md"))
    repository.commit()
    repository.git("merge", "--no-edit", "-")
    assert [each.path for each in load_waivers()] == [None, "a.md", "docs/runbook.md", "z.md"]


@pytest.mark.parametrize("link", [".consensus", FILE])
def test_nothing_is_written_through_a_link_that_leaves_the_project(project, tmp_path_factory, link):
    outside = tmp_path_factory.mktemp("outside")
    (project.root / link).parent.mkdir(exist_ok=True)
    (project.root / link).symlink_to(outside / "w.yaml" if link == FILE else outside)
    with pytest.raises(InputError, match="outside the project"):
        save_waiver(waiver())
    assert not list(outside.iterdir())


def test_loading_imports_nothing_heavy(project):
    project.write(FILE, SAMPLE)
    code = "import sys, consensus.signoff.waiver_store as w; assert w.load_waivers(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"litellm", "langgraph", "rich", "filelock"} & set(loaded)


@pytest.mark.parametrize("before", [None, SAMPLE, SAMPLE.replace("\n", "\r\n"), "format: 1\nwaivers: []\n"])
def test_the_file_is_of_format_2_only_while_a_waiver_has_several_ids(project, before):
    if before:
        project.write(FILE, before)
    group = waiver("OBJ-eeeeeeee", also=("OBJ-11111111", "OBJ-22222222"))
    save_waiver(waiver())
    plain = (project.root / FILE).read_bytes()
    assert b"format: 1" in plain and b"also" not in plain
    save_waiver(group)
    assert "format: 2" in (project.root / FILE).read_text() and group in load_waivers()
    update_waivers({group.key: None}, project_root())
    assert (project.root / FILE).read_bytes() == plain


def test_waivers_from_several_data_folders_all_persist_and_leave_no_other_file(tmp_path):
    program = (
        "import sys; from tests.signoff.waivers.test_file import save_waiver, waiver\n"
        "print(flush=True); input()\n"
        "for n in range(15): save_waiver(waiver(f'OBJ-{sys.argv[1]}{n:07}'))"
    )
    shared = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", program, home],
            env={**shared, "CONSENSUS_HOME": str(tmp_path / home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        for home in "abc"
    ]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
    for writer in writers:
        writer.communicate(timeout=60)
    assert len(load_waivers()) == 45
    assert list(Path(FILE).parent.iterdir()) == [Path(FILE)]
