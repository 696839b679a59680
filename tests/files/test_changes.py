import os
import subprocess
import sys

import pytest

from consensus.core.patch import Patch
from consensus.errors import InputError
from consensus.files.changes import NoChanges, changes_since, snapshot
from tests.support.repository import Repository

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux file names and modes")


@pytest.fixture
def repo(tmp_path, monkeypatch):
    made = Repository(tmp_path / "repo")
    made.write("app.py", "one\n\ntwo\n")
    made.write("lib/util.py", "helper\n")
    made.write(".gitignore", "*.log\n")
    made.commit()
    monkeypatch.chdir(made.root)
    return made


def test_all_work_is_read_from_a_subfolder_and_the_index_is_left_alone(repo):
    repo.write("staged.py", "staged\n")
    repo.git("add", "staged.py")
    repo.write("app.py", "one\n\nunstaged\n")
    repo.write("new.py", "untracked\n")
    for name in ("x.log", ".consensus/runs/1/report.md", "lib/.consensus/runs/1/report.md"):
        repo.write(name, "left out\n")
    index = (repo.root / ".git/index").read_bytes()
    document = changes_since("HEAD", repo.root / "lib")
    assert {"+staged", "+unstaged", "+untracked", "-two", " one"} <= set(document.text.splitlines())
    assert "left out" not in document.text and not document.warnings
    assert (repo.root / ".git/index").read_bytes() == index


def test_git_can_apply_the_diff(repo):
    repo.write("app.py", "one\r\n\nthree")
    repo.write("with space.py", "new\n")
    repo.git("mv", "lib/util.py", "lib/tools.py")
    (repo.root / ".gitignore").unlink()
    wanted, document = snapshot(), changes_since("HEAD")
    assert "rename to lib/tools.py" in document.text
    repo.git("reset", "--hard")
    repo.git("clean", "-fd")
    subprocess.run(["git", "apply"], input=document.data, check=True)
    assert snapshot() == wanted


def test_a_snapshot_is_a_base(repo):
    assert snapshot() == repo.git("rev-parse", "HEAD^{tree}")
    repo.write("before.py", "before\n")
    base = snapshot()
    repo.write(".consensus/runs/1/report.md", "record\n")
    with pytest.raises(NoChanges):
        changes_since(base)
    repo.write("after.py", "after\n")
    repo.commit()
    text = changes_since(base).text
    assert "+after" in text and "before" not in text


def test_no_setting_or_attribute_changes_the_diff(repo, monkeypatch):
    repo.write("app.py", "one\n\nthree\n")
    repo.write("é.py", "accent\n")
    plain = changes_since("HEAD").text
    repo.write(".git/info/attributes", "app.py binary\né.py diff=empty\n")
    settings = "diff.external=true diff.empty.textconv=true color.ui=always diff.noprefix=true diff.context=0"
    for setting in [*settings.split(), "diff.suppressBlankEmpty=true", "core.quotePath=true"]:
        repo.git("config", "--global", *setting.split("="))
    monkeypatch.setenv("GIT_DIFF_OPTS", "-u0")
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    assert changes_since("HEAD").text == plain


@pytest.mark.parametrize("bits", ["assume-unchanged", "skip-worktree", "assume-unchanged skip-worktree"])
def test_index_bits_hide_nothing(repo, bits):
    for bit in bits.split():
        repo.git("update-index", f"--{bit}", "app.py", "lib/util.py")
    repo.write("app.py", "hidden\n")
    (repo.root / "lib/util.py").unlink()
    assert {"+hidden", "-helper"} <= set(changes_since("HEAD").text.splitlines())


def test_a_sparse_checkout_deletes_nothing(repo):
    repo.git("sparse-checkout", "set", "--cone", "--sparse-index", "docs")
    repo.write("other/new.py", "outside the cone\n")
    text = changes_since("HEAD").text
    assert "+outside the cone" in text and "helper" not in text


def test_before_the_first_commit_everything_is_new(tmp_path):
    Repository(tmp_path).write("first.py", "first\n")
    assert "+first" in changes_since("HEAD", tmp_path).text


@pytest.mark.parametrize("ref", ["--output=x", "", "nope", "HEAD..HEAD", "^HEAD", "HEAD:app.py", "HEAD~9"])
def test_a_bad_ref_is_refused(repo, ref):
    with pytest.raises(InputError, match="is not a commit"):
        changes_since(ref)
    assert not repo.git("status", "--porcelain")


def test_no_repository_and_no_git(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    with pytest.raises(InputError, match="not in a Git working tree"):
        changes_since("HEAD", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="Git is not installed"):
        snapshot(tmp_path)


def test_what_is_not_read_is_named(repo):
    inner = Repository(repo.root / "vendor")
    inner.write("a", "a\n")
    inner.commit()
    repo.commit()
    inner.write("a", "uncommitted\n")
    Repository(repo.root / "unborn")
    repo.write("logo.png", b"\x89PNG\0\0\xff")
    repo.write("notes.txt", "Read.\n")
    binary, nested = changes_since("HEAD").warnings
    assert "binary" in binary and "logo.png" in binary
    assert "submodule" in nested and "vendor" in nested and "unborn" in nested


@pytest.mark.parametrize(
    ("content", "line", "warned"),
    [
        ("café\n".encode("utf-16"), "+café", False),
        ("café\n".encode("utf-8-sig"), "+café", False),
        ("café\n".encode("cp1252"), "+caf\\xe9", True),
        (b"rm -rf x # \0\n", "+rm -rf x # \u2400", False),
        (b"a\rb\n", "+a\u240db", False),
    ],
)
def test_contents_in_any_form_are_read(repo, content, line, warned):
    repo.write("odd.txt", content)
    document = changes_since("HEAD")
    assert (document.text.splitlines()[-1], bool(document.warnings)) == (line, warned)


def test_a_named_encoding_is_used(repo):
    repo.write("odd.txt", "café\n".encode("cp1252"))
    assert "+café" in changes_since("HEAD", encoding="cp1252").text


@posix
@pytest.mark.parametrize("name", ["a b.py", 'q"\t.py', "new\n+++ line", "é.py", "-x", "*", "b/c", b"\xff.py"])
def test_odd_names_survive(repo, name):
    repo.write(os.fsdecode(name), "marker\n")
    position = Patch(changes_since("HEAD").text).position("marker")
    assert (position.file, position.file_line) == (name if isinstance(name, str) else "\\xff.py", 1)


def test_the_limit_is_on_the_change_and_names_the_file(repo):
    rows = "".join(f"row {number:020}\n" for number in range(100_000))
    repo.write("data.csv", rows)
    with pytest.raises(InputError, match=r"2 MB for one file.*: data.csv"):
        changes_since("HEAD")
    repo.commit()
    repo.write("data.csv", rows + "last\n")
    assert changes_since("HEAD").text.endswith("+last\n")


def test_git_is_imported_without_other_libraries():
    code = "import sys, consensus.files.git; sys.exit(bool({'pydantic', 'webencodings'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
