import pytest

from consensus.errors import InputError
from consensus.files import changes
from consensus.files.changes import changes_since
from consensus.files.credentials import is_credential_file
from tests.support.repository import Repository


@pytest.fixture
def repo(tmp_path, monkeypatch):
    made = Repository(tmp_path / "repo")
    made.write(".gitattributes", "\ufeffgen/** linguist-generated\r\ngo.sum -linguist-generated\r\n")
    made.write("web/.gitattributes", "*.pb.ts gitlab-generated=true\n")
    made.write("auth.py", "check\n" * 20)
    made.commit()
    made.git("branch", "-M", "main")
    made.write("app.py", "app\n")
    monkeypatch.chdir(made.root)
    return made


@pytest.mark.parametrize("name", ["gen/a b.py", "web/src/api.pb.ts", "web/yarn.lock", "Cargo.lock"])
def test_a_generated_file_is_named_and_read_only_on_request(repo, name):
    repo.write(name, "by a tool\n")
    document = changes_since("HEAD")
    assert "by a tool" not in document.text and "+app" in document.text
    assert name in document.warnings[0] and "--include" in document.warnings[0]
    included = changes_since("HEAD", include=[name])
    assert "+by a tool" in included.text and not included.warnings and included.reread() == included.data


@pytest.mark.parametrize("name", ["go.sum", "api.pb.ts", "gen/.gitattributes"])
def test_what_is_not_generated(repo, name):
    repo.write(name, "# by hand\n")
    assert "+# by hand" in changes_since("HEAD").text


@pytest.mark.parametrize("marks", [".gitattributes", ".git/info/attributes"])
def test_a_change_cannot_mark_its_own_files(repo, marks):
    repo.write(marks, "* linguist-generated\n")
    assert "+app" in changes_since("HEAD").text
    repo.commit()
    assert "+app" in changes_since("HEAD~1").text


def test_a_move_into_a_generated_folder_hides_nothing(repo):
    (repo.root / "auth.py").unlink()
    repo.write("gen/auth.py", "check\n" * 19 + "skip\n")
    assert "+skip" in changes_since("HEAD").text
    assert "+skip" in changes_since("HEAD", exclude=["gen/"]).text


def test_exclude_wins_and_is_reported(repo):
    repo.write("vendor/uv.lock", "pins\n")
    document = changes_since("HEAD", include=["*.lock"], exclude=["vendor/"])
    assert "vendor" not in document.text and "vendor/uv.lock" in document.warnings[0]
    with pytest.raises(InputError, match="nothing was audited"):
        changes_since("HEAD", exclude=["*"])


def test_a_credential_file_is_not_sent_however_it_changes(repo):
    def withheld(ref):
        document = changes_since(ref, include=["*"])
        return "plain words" not in document.text and "credential file" in document.warnings[0]

    repo.write(".env", "A=plain words\n" * 9)
    assert withheld("HEAD") and ".env" in changes_since("HEAD").warnings[0]
    repo.commit()
    repo.write("app.py", "more\n")
    (repo.root / ".env").unlink()
    assert withheld("HEAD")
    repo.write("settings.txt", "A=plain words\n" * 9 + "B=1\n")
    assert withheld("HEAD")


def test_credential_files_are_known_by_name():
    secret = [".env", "api/.ENV.local", "prod.env", "tls/site.key", "home/.aws/credentials", ".ssh/id_rsa"]
    other = [".env.example", "env.py", ".env.d.ts", ".env/app.py", "id_rsa.pub", "docs/credentials"]
    assert list(filter(is_credential_file, secret + other)) == secret


def test_a_change_past_the_limit_is_refused(repo, monkeypatch):
    monkeypatch.setattr(changes, "MAX_CHANGE_BYTES", 5000)
    repo.write("a.txt", "row\n" * 1000)
    repo.write("b.txt", "row\n" * 500)
    with pytest.raises(InputError, match=r"The largest: a.txt .*--exclude"):
        changes_since("HEAD")


@pytest.fixture
def behind(repo):
    repo.commit()
    repo.git("branch", "feature")
    repo.write("later.py", "later\n")
    repo.commit()
    repo.git("checkout", "-q", "feature")
    repo.write("note.txt", "note\n")
    repo.commit()
    return repo


@pytest.mark.parametrize("ref", ["main", "main...HEAD", "main...", "main...feature"])
def test_a_branch_is_compared_with_its_merge_base(behind, ref):
    document = changes_since(ref)
    assert "+note" in document.text and "later" not in document.text
    assert ["merge base" in warning for warning in document.warnings] == [True]


def test_a_merge_in_progress_is_not_blamed_for_the_other_side(behind):
    behind.git("merge", "--no-commit", "main")
    assert "later" not in changes_since("main").text


def test_a_tree_is_compared_directly(behind):
    assert "-later" in changes_since("main^{tree}").text


def test_a_range_ends_at_the_working_tree(behind):
    behind.write("note.txt", "uncommitted\n")
    assert "Uncommitted work" in changes_since("main...HEAD").warnings[0]
    with pytest.raises(InputError, match="does not end at HEAD"):
        changes_since("feature...main")


def test_histories_with_no_merge_base_are_compared_with_a_warning(repo):
    repo.git("checkout", "-q", "--orphan", "other")
    repo.commit()
    assert "no merge base" in changes_since("main").warnings[0]
