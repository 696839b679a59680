import errno
import hashlib
import json
import os
import stat
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from consensus.errors import InputError
from consensus.reports.formats import render
from consensus.store import record
from consensus.store.record import load_run, new_run_id, prepare_folder, runs_folder, save_run
from tests.reports import samples

FINAL = "# Plan\r\npassword: hunter2\r\n".encode("utf-16")
ALWAYS = {"result.json", "report.md", "changes.diff", "reviewed.json"}
OUT = Path("out")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    (tmp_path / "project/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    return Path.cwd()


def save(*objections, folder=OUT, **fields):
    prepare_folder(folder)
    result = samples.result(*objections, final_sha256=hashlib.sha256(FINAL).hexdigest(), **fields)
    return save_run(result, FINAL, folder)


def contents(folder=OUT):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_run_ids_sort_by_time_and_differ_within_a_millisecond(monkeypatch):
    start = datetime(2026, 12, 31, 23, 59, 59, 990_000, UTC)
    moments = iter(start + timedelta(milliseconds=n) for n in (0, 0, 5, 10, 19, 110))
    monkeypatch.setattr(record, "datetime", SimpleNamespace(now=lambda zone: next(moments)))
    first, *ids = (new_run_id() for _ in range(6))
    assert ids == sorted(ids) and first not in ids


def test_a_record_holds_the_result_and_loads_again(root):
    folder = runs_folder() / new_run_id()
    result = save(folder=folder, diff=samples.REVISED["diff"])
    files = contents(folder)
    assert set(files) == ALWAYS | {"final.md"}
    assert result.final_path == str(Path(".consensus/runs", folder.name, "final.md"))
    assert Path(result.final_path).read_bytes() == FINAL
    assert files["result.json"].decode() == render(result, "json")
    assert files["report.md"].decode() == render(result, "markdown", verbose=True)
    assert files["changes.diff"].decode() == result.diff
    assert json.loads(files["reviewed.json"]) == {"format": 1, **result.texts.model_dump()}
    assert load_run(folder) == result
    assert (root / ".consensus/runs/.gitignore").read_text() == "*\n"


def test_a_fail_adds_a_tagged_copy():
    save(samples.objection(), path="db/migrate.sql")
    assert set(contents()) == ALWAYS | {"final.sql", "annotated.sql"}
    assert b"[UNRESOLVED OBJ-00000001" in contents()["annotated.sql"]


@pytest.mark.parametrize("name", ["-", "Makefile", "v1.2: why?"])
def test_a_name_with_no_usable_suffix_gives_none(name):
    assert Path(save(path=name).final_path) == OUT / "final"


@posix
def test_only_its_owner_can_read_the_final_text():
    assert stat.S_IMODE(Path(save().final_path).stat().st_mode) == 0o600


def test_from_a_subfolder_the_record_goes_to_the_project(root, monkeypatch):
    (root / "docs").mkdir()
    monkeypatch.chdir("docs")
    assert Path(save(folder=runs_folder() / "id").final_path) == root / ".consensus/runs/id/final.md"


def test_the_users_own_ignore_file_is_kept():
    runs_folder().mkdir(parents=True)
    (runs_folder() / ".gitignore").write_text("final.*\n")
    prepare_folder(runs_folder() / "id")
    assert (runs_folder() / ".gitignore").read_text() == "final.*\n"


@posix
def test_a_symlink_cannot_lead_the_record_out_of_the_project(root):
    outside = root.parent / "outside"
    outside.mkdir()
    (root / ".consensus").symlink_to(outside)
    with pytest.raises(InputError, match=r"outside the project.*--out"):
        prepare_folder(runs_folder() / "id")
    assert contents(outside) == {}


@pytest.mark.parametrize("folder", ["file", "file/below"])
def test_a_folder_that_cannot_be_made_is_refused(folder):
    Path("file").write_text("mine")
    with pytest.raises(InputError, match=r"cannot be written.*--out"):
        prepare_folder(Path(folder))


def test_an_earlier_record_is_replaced_whole_and_other_files_stay():
    save(samples.objection(), path="migrate.sql")
    (OUT / "notes.md").write_text("mine")
    save()
    assert set(contents()) == ALWAYS | {"final.md", "notes.md"}
    assert load_run(OUT).passed


@pytest.mark.parametrize("name", [*sorted(ALWAYS), "final.md", "Final.MD", "annotated.txt", "final"])
def test_a_file_of_the_users_is_never_overwritten(name):
    OUT.mkdir()
    (OUT / name).write_text("{}")
    with pytest.raises(InputError, match=rf"{name}.*--out"):
        prepare_folder(OUT)
    with pytest.raises(InputError, match=name):
        save_run(samples.result(), FINAL, OUT)
    assert contents() == {name: b"{}"}


def test_a_final_text_that_was_edited_is_the_users():
    save()
    (OUT / "final.md").write_text("Fixed by hand.")
    with pytest.raises(InputError, match=r"final\.md"):
        prepare_folder(OUT)


def test_a_document_that_is_part_of_an_earlier_record_is_never_overwritten():
    document = save().final_path
    before = contents()
    with pytest.raises(InputError, match="which this run reads"):
        prepare_folder(OUT, [None, Path(document).absolute()])
    with pytest.raises(InputError, match="which this run reads"):
        save_run(samples.result(path=document), b"revised", OUT)
    assert contents() == before


@pytest.mark.parametrize(
    ("error", "seen"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space left"), InputError)],
)
def test_the_result_is_written_last_and_half_a_record_is_removed(monkeypatch, error, seen):
    write, present = record.write_atomically, set()

    def fail_on_the_result(path, data, **options):
        if path.name == "result.json":
            present.update(contents())
            raise error
        write(path, data, **options)

    monkeypatch.setattr(record, "write_atomically", fail_on_the_result)
    with pytest.raises(seen):
        save()
    assert present == ALWAYS - {"result.json"} | {"final.md"}
    assert not OUT.exists()


@pytest.mark.parametrize(
    ("name", "content"), [("result.json", "{"), ("reviewed.json", '{"format": 2}'), ("reviewed.json", "{}")]
)
def test_a_damaged_or_newer_record_is_refused(name, content):
    save()
    (OUT / name).write_text(content)
    with pytest.raises(InputError, match="damaged, or from a newer version"):
        load_run(OUT)


def test_a_missing_record_is_refused():
    with pytest.raises(InputError, match="no whole record"):
        load_run(OUT)


@pytest.mark.parametrize("place", [lambda: OUT, lambda: runs_folder() / new_run_id()])
def test_a_run_that_never_ends_leaves_no_folder(place):
    folder = place()
    prepare_folder(folder)
    assert not folder.exists()


def test_an_empty_folder_of_the_users_stays():
    OUT.mkdir()
    prepare_folder(OUT)
    assert OUT.is_dir()
