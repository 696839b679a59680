import pytest

from consensus.config.setup import setup_for
from consensus.errors import InputError
from consensus.files.document import Document
from consensus.files.given_diff import readable_part
from consensus.run.prepare import JobBuilder


def section(old, new=None, *, git=True, line="+withheld"):
    new = new or old
    header = f"diff --git a/{old} b/{new}\nindex 1234567..89abcde 100644\n" if git else ""
    return f"{header}--- a/{old}\n+++ b/{new}\n@@ -1 +1,2 @@ {line[1:]}\n same\n{line}\n"


CODE = section("app.py", line="+code")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("git", [True, False])
@pytest.mark.parametrize("name", [".env", "my app/.env.local", "web/yarn.lock"])
def test_a_file_is_named_and_other_lines_keep_their_place(name, git, end):
    diff = (section(name, git=git) + section("app.py", git=git, line="+code")).replace("\n", end)
    text, [warning] = readable_part(diff)
    assert "withheld" not in text and f"does not cover: {name}." in warning
    assert text.split("\n").index(f"+code{end[:-1]}") == diff.split("\n").index(f"+code{end[:-1]}")


def test_a_rename_neither_hides_code_nor_shows_credentials():
    assert "withheld" in readable_part(section("auth.py", "uv.lock"))[0]
    assert "withheld" not in readable_part(section(".env", "notes.txt") + CODE)[0]


def test_include_brings_back_only_lock_files():
    text, [warning] = readable_part(section("uv.lock", line="+pinned") + section(".env"), ["*"])
    assert "+pinned" in text and "withheld" not in text and "1234567" not in text.split(".env")[1]
    assert "credential" in warning


def test_a_binary_patch_is_left_out_and_the_next_commit_is_not():
    binary = "diff --git a/a.p12 b/a.p12\nGIT binary patch\nliteral 5\nMwithheld\n\n"
    text, _ = readable_part(f"{binary}commit 1234567\n\n    Drop the table\n\n{CODE}")
    assert "withheld" not in text and "Drop the table" in text and text.endswith(CODE)


def test_a_diff_with_nothing_to_read_is_refused():
    with pytest.raises(InputError, match="No change can be read"):
        readable_part(section(".env") + section("uv.lock"))


def test_an_audit_sends_only_the_readable_part():
    diff = section(".env") + CODE
    document = Document("-", None, diff.encode(), diff, "utf-8", editable=True)
    prepared = JobBuilder(setup_for({}, "audit", check_keys=False), {}).prepare(document)
    assert "withheld" not in prepared.job.text and ".env" in prepared.warnings[0]
