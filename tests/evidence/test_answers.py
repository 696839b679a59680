"""What `find`, `search`, `read` and `cite` say of open files."""

import os
import sys

import pytest

from consensus.core.lookups import Query
from consensus.evidence.shown import ANSWER_BYTES
from tests.evidence.checkout import texts

SOURCE = "# Größe\n\ndef drain_queue():\n    return 5\n"


def numbered(count, width=0):
    return "".join(f"row {number} {'é' * width}\n" for number in range(1, count + 1))


@pytest.mark.parametrize(
    "saved",
    [
        SOURCE.encode("utf-8-sig"),
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.replace("\n", "\r").encode(),
        SOURCE.replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + SOURCE.encode("utf-16-be"),
        SOURCE.encode("cp1252"),
    ],
    ids=["bom", "crlf", "cr", "utf-16", "utf-16-be", "cp1252"],
)
def test_a_file_as_really_saved_gives_the_same_answers_and_hashes(checkout, saved):
    queries = [
        Query(kind="read", target="job.py"),
        Query(kind="search", target="Größe"),
        Query(kind="search", target="DRAIN_queue"),
        Query(kind="cite", target="job.py", quote="def drain_queue():\n    return 5"),
    ]
    checkout.track({"job.py": SOURCE})
    clean = checkout.open().answer(queries)
    checkout.track({"job.py": saved})
    assert checkout.open().answer(queries) == clean
    assert [found.passages[0].line for found in clean] == [1, 1, 3, 1]


@pytest.mark.parametrize("name", ["two words.py", "größe.py", "-rf", "[id].tsx", "a#L1", "it's.py"])
def test_an_odd_name_is_found_searched_and_read(checkout, name):
    checkout.track({name: SOURCE})
    found, searched, read = texts(checkout.open(), ("find", name), ("search", "drain"), ("read", name))
    assert found.splitlines()[1:] == [name]
    assert f"{name}:3: def" in searched
    assert read.startswith(f"{name}, lines 1-4")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse these names")
@pytest.mark.parametrize("name", ["two\nlines.py", os.fsdecode(b"caf\xe9.py")], ids=["newline", "latin-1"])
def test_a_name_that_cannot_be_printed_takes_one_line_of_valid_text(checkout, name):
    checkout.track({name: SOURCE})
    for found in (checkout.ask("find", ".py"), checkout.ask("search", "drain")):
        assert len(found.text.splitlines()) == 2
        assert found.model_dump_json()


@pytest.mark.parametrize(
    "target", ["./src/job.py", "/src/job.py", "src\\job.py", "`src/job.py`", " src/job.py\n", "../src/job.py"]
)
def test_a_path_is_understood_as_models_write_it(checkout, target):
    checkout.track({"src/job.py": SOURCE})
    assert checkout.ask("read", target).text.startswith("src/job.py, lines 1-4")


@pytest.mark.parametrize(
    ("kind", "target", "said"),
    [
        ("read", "src/job.py:3", "lines 3-4"),
        ("read", "src/job.py#L3-L4", "lines 3-4"),
        ("read", "src/job.py:99", "has only 4 lines"),
        ("read", "empty.py", "is empty"),
        ("read", "src", "The folder src/ holds:\njob.py"),
        ("read", "lib/jobs.py", "The nearest:\nsrc/job.py"),
        ("read", "src/job.py/more", "No tracked file"),
        ("read", "a\0b", "plain text"),
        ("find", "JOB", "src/job.py"),
        ("find", "*.py", "not a pattern"),
        ("find", "x" * 501, "at most 500"),
        ("search", " ", "Give a string"),
        ("search", "def\nreturn", "within one line"),
        ("search", "drain.*queue", "not a pattern"),
        ("search", "drain_qeue", "drain_queue (src/job.py:3)"),
        ("search", "DRAIN_QUEUE", "In other letter case"),
        ("search", "GRÖßE", "In other letter case"),
        ("search", "[[SECRET-1: password]]", "cannot be searched for"),
    ],
)
def test_a_wrong_target_gets_an_answer_that_helps(checkout, kind, target, said):
    checkout.track({"src/job.py": SOURCE, "empty.py": ""})
    assert said in checkout.ask(kind, target).text


@pytest.mark.parametrize("string", ["--force", "App\\Errors\\Handler", "\\E(a+)+$", "C:\\", "[", "$(id)"])
def test_a_search_is_literal(checkout, string):
    checkout.track({"a.txt": f"use {string} here\n", "b.txt": "aaaa\n"})
    assert checkout.ask("search", string).text == f"1 line in 1 file:\na.txt:1: use {string} here"


@pytest.mark.parametrize("flag", ["--no-assume-unchanged", "--assume-unchanged", "--skip-worktree"])
def test_the_work_tree_is_searched_and_not_the_index(checkout, flag):
    checkout.track({"a.txt": "before\n", ".gitattributes": "*.txt binary\n"})
    checkout.git("update-index", flag, "a.txt")
    checkout.write({"a.txt": "afterwards\n"})
    old, new = texts(checkout.open(), ("search", "before"), ("search", "afterwards"))
    assert old.startswith("No match")
    assert "a.txt:1: afterwards" in new


@pytest.mark.parametrize(
    ("files", "kind", "target", "notice"),
    [
        ({"a": numbered(130)}, "read", "a", "10 more lines not shown. Read on from line 121."),
        ({"a": numbered(9, 1000)}, "read", "a", "7 more lines not shown. Read on from line 3."),
        ({"a": numbered(1, 9000)}, "read", "a", "characters not shown]"),
        ({"a": numbered(80)}, "search", "row", "Cut short: 30 more lines not shown"),
        ({"a": f"{'x ' * 900}needle{' x' * 900}"}, "search", "needle", "characters not shown]"),
        ({f"f{n}": "row\n" for n in range(40)}, "search", "row", "up to 50 more files may match"),
        ({f"f{n}.py": "" for n in range(70)}, "find", ".py", "Cut short: 10 more not shown"),
        ({f"src/{n}": "" for n in range(210)}, "find", "src/", "Cut short: 10 more not shown"),
    ],
)
def test_an_answer_keeps_to_its_size_and_says_what_it_left_out(checkout, files, kind, target, notice):
    checkout.track(files)
    text = checkout.ask(kind, target).text
    assert notice in text
    assert len(text.encode()) <= ANSWER_BYTES


def test_a_search_shows_code_first_and_no_file_crowds_out_another(checkout):
    checkout.track({"a.md": "row\n", "tests/a.py": "row\n", "z.py": numbered(80)})
    rows = checkout.ask("search", "row").text.splitlines()[1:-1]
    assert list(dict.fromkeys(row.partition(":")[0] for row in rows)) == ["z.py", "tests/a.py", "a.md"]


@pytest.mark.parametrize(
    ("quote", "line"),
    [
        ("return   5", 4),
        ("3: def drain_queue():\n4:     return 5", 3),
        ("job.py:4: return 5", 4),
        ("return 6", None),
        ("", None),
        (" \n", None),
    ],
)
def test_a_quote_is_placed_only_if_the_file_holds_it(checkout, quote, line):
    checkout.track({"job.py": SOURCE})
    assert checkout.ask("cite", "job.py", quote=quote).citation.line == line


def test_a_file_that_changes_during_a_run_is_shown_as_it_first_was(checkout):
    checkout.track({"job.py": SOURCE})
    repository = checkout.open()
    first = texts(repository, ("read", "job.py"))
    checkout.write({"job.py": "def drain_queue(): pass\n"})
    again, rest, searched = texts(repository, ("read", "job.py"), ("read", "job.py:4"), ("search", "drain"))
    assert [again] == first
    assert "4:     return 5" in rest
    assert "job.py:3: def drain_queue():" in searched
    assert len({passage.file_sha256 for passage in repository.passages}) == 1
