"""What no look-up may show."""

import shutil

import pytest

from consensus.core.lookups import Query
from consensus.errors import InputError
from consensus.evidence.repository import GitRepository
from tests.evidence.checkout import texts

PRIVATE = "the walrus_ledger is kept here\n"
TOKEN = "ghp_" + "u8Jq2LmZx4Vb7Nc1Rt5Yw9Ke3Hd6Fs0Ag2Pi"
PASSWORD = "Zq7vLx93Tkw"


@pytest.fixture
def guarded(checkout, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/file.txt").write_text(PRIVATE)
    closed = (
        ".env",
        "keys/Deploy.PEM",
        "private/a.txt",
        "docs/guide.md",
        ".consensus/a.json",
        "moved/file.txt",
    )
    odd = {"image.bin": f"\0{PRIVATE}", "paper.pdf": f"%PDF-1.4\n{PRIVATE}", "large.txt": PRIVATE * 100}
    checkout.write({"untracked.txt": PRIVATE})
    checkout.track(
        {**dict.fromkeys((*closed, "deleted.txt"), PRIVATE), **odd, "open.txt": "Anyone may read this.\n"},
        links={
            "out.txt": "../outside/file.txt",
            "away": tmp_path / "outside",
            "to-env.txt": ".env",
            "to-untracked.txt": "untracked.txt",
            "to-private": "private",
            "to-guide.md": "docs/guide.md",
            "to-open.txt": "open.txt",
            "loop": "loop",
        },
    )
    checkout.add_submodule("library", {"file.txt": PRIVATE})
    (checkout.root / "deleted.txt").unlink()
    shutil.rmtree(checkout.root / "moved")
    (checkout.root / "moved").symlink_to(tmp_path / "outside")
    return checkout.open(exclude=["private/"], max_file_bytes=1000)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("untracked.txt", "No tracked file"),
        ("deleted.txt", "No tracked file"),
        (".git/config", "No tracked file"),
        (".env", "credential file"),
        ("keys/Deploy.PEM", "credential file"),
        ("private/a.txt", "excludes it"),
        ("docs/guide.md", "document under review"),
        (".consensus/a.json", "earlier reviews"),
        ("image.bin", "binary"),
        ("paper.pdf", "binary"),
        ("large.txt", "over 1,000 bytes"),
        ("out.txt", "leads out"),
        ("away/file.txt", "link out"),
        ("moved/file.txt", "leads out"),
        ("../../outside/file.txt", "outside the repository"),
        ("keys/../../outside/file.txt", "outside the repository"),
        ("to-env.txt", "credential file"),
        ("to-untracked.txt", "not a tracked file"),
        ("to-private/a.txt", "excludes it"),
        ("to-guide.md", "document under review"),
        ("loop", "not a regular file"),
        ("library", "submodule"),
        ("library/file.txt", "submodule"),
    ],
)
def test_a_closed_file_is_neither_read_nor_cited(guarded, path, reason):
    read, cited = guarded.answer([Query(kind=kind, target=path, quote=PRIVATE) for kind in ("read", "cite")])
    assert reason in read.text
    assert "walrus" not in read.text
    assert (cited.text, cited.citation.line, guarded.passages) == (read.text, None, [])


def test_a_closed_file_is_not_searched_and_suggests_no_name(guarded):
    right, near, wrong = texts(
        guarded, *(("search", s) for s in ("walrus_ledger", "walrus_ledgr", "narwhal"))
    )
    assert right == near == wrong


def test_a_listing_marks_closed_files_and_leaves_out_untracked_ones(guarded):
    rows = texts(guarded, ("find", "."))[0].splitlines()
    assert {"open.txt", "to-open.txt", ".env (closed: it is a credential file)"} <= set(rows)
    assert not [row for row in rows if row.startswith(("untracked", "deleted", ".consensus"))]


def test_a_link_to_an_open_file_is_read_under_its_real_name(guarded):
    assert texts(guarded, ("read", "to-open.txt")) == ["open.txt, lines 1-1 of 1:\n1: Anyone may read this."]


def test_an_absolute_path_leads_nowhere(guarded, tmp_path):
    assert "No tracked file" in texts(guarded, ("read", str(tmp_path / "outside/file.txt")))[0]


def test_a_project_below_the_top_of_the_work_tree_sees_only_itself(checkout):
    checkout.track({"other/a.txt": PRIVATE, "ours/b.txt": "a walrus\n"})
    checkout.git("config", "grep.fullName", "true")
    repository = GitRepository(checkout.root / "ours").for_document(None, "")
    found, read = texts(repository, ("search", "walrus"), ("read", "../other/a.txt"))
    assert found == "1 line in 1 file:\nb.txt:1: a walrus"
    assert "outside the repository" in read


def test_a_folder_without_git_is_refused(tmp_path):
    with pytest.raises(InputError, match="not in a Git repository"):
        GitRepository(tmp_path)


def test_secrets_are_masked_in_every_kind_of_answer(checkout):
    checkout.track({"deploy.sh": f"login {TOKEN} now\n", f"{TOKEN}.txt": "login\n"})
    queries = [("read", "deploy.sh"), ("search", "login"), ("find", ".txt"), ("cite", "deploy.sh")]
    for kind, target in queries:
        found = checkout.ask(kind, target, quote="login")
        assert "[[SECRET-0" in found.text
        assert TOKEN[4:] not in found.text + repr(found.citation)


@pytest.mark.parametrize("guess", ["{}", "login {}", "{} now"])
@pytest.mark.parametrize("part", [slice(None), slice(12), slice(-10, None)])
def test_a_right_guess_at_a_secret_gets_the_answer_of_a_wrong_one(checkout, guess, part):
    answers = []
    for held in (TOKEN, "ghp_" + TOKEN[:3:-1]):
        checkout.track({"deploy.sh": f"login {held} now\n"})
        said = guess.format(TOKEN[part])
        answers.append(
            [checkout.ask("search", said).text, checkout.ask("cite", "deploy.sh", quote=said).text]
        )
    assert answers[0] == answers[1]


def test_a_secret_of_the_document_is_masked_where_nothing_else_gives_it_away(checkout):
    checkout.track({"notes.txt": f"try {PASSWORD} first\n"})
    repository = checkout.open(text=f"psql postgres://app:{PASSWORD}@db/orders\n")
    read, searched = texts(repository, ("read", "notes.txt"), ("search", PASSWORD))
    assert "1: try [[SECRET-0" in read
    assert searched.startswith("No match")


def test_a_marker_in_a_file_cannot_pass_for_one_of_the_documents(checkout):
    checkout.track({"notes.txt": "[[SECRET-1: password]]\n"})
    assert "1: [[SECRET-0: password]]" in checkout.ask("read", "notes.txt").text


def test_a_secret_of_several_lines_moves_no_line_and_is_masked_from_its_middle(checkout):
    body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n" * 3
    key = "-----BEGIN {0}-----\n{1}-----END {0}-----\n".format("PRIVATE KEY", body)
    checkout.track({"setup.sh": f"{key}echo done\n"})
    text = checkout.ask("read", "setup.sh", line=3).text
    assert "6: echo done" in text
    assert "MIIE" not in text
