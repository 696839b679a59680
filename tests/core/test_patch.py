import pytest

from consensus.core.artifact import Artifact
from consensus.core.patch import Patch, is_diff

DIFF = """\
diff --git a/job.py b/job.py
--- a/job.py
+++ b/job.py
@@ -10,5 +10,6 @@ def purge(db):
     db.commit()
     log("start")
-    backup(db)
+    db.execute(
+        "DELETE FROM users")
     done()
-    notify()
+    db.commit()
diff --git a/q.sql b/q.sql
--- a/q.sql
+++ b/q.sql
@@ -1,3 +1,2 @@
--- old note
+++ counter
 SELECT 1;
-SELECT 2;
\\ No newline at end of file
diff --git a/gone.py b/gone.py
deleted file mode 100644
--- a/gone.py
+++ /dev/null
@@ -1 +0,0 @@
-import gone
"""


def where(text, quote):
    position = Patch(Artifact.of(text).text).position(quote)
    return position and (position.file, position.file_line)


@pytest.mark.parametrize(
    ("quote", "place"),
    [
        ("DELETE FROM users", ("job.py", 13)),
        ('db.execute(\n    "DELETE FROM users")', ("job.py", 12)),
        ('+    db.execute(\n+        "DELETE FROM users")', ("job.py", 12)),
        ('log("start") db.execute(', ("job.py", 11)),
        ('log("start")\nbackup(db)', ("job.py", 11)),
        ("db.commit()", ("job.py", 15)),
        ("backup(db)", ("job.py", 12)),
        ("-    backup(db)", ("job.py", 12)),
        ("++ counter", ("q.sql", 1)),
        ("SELECT 2;", ("q.sql", 2)),
        ("import gone", ("gone.py", None)),
        ("deleted file mode", ("gone.py", None)),
        ("db.commit() counter", None),
        ("", None),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_quote_gives_its_file_and_line(quote, place, end):
    assert where(DIFF.replace("\n", end), quote) == place


@pytest.mark.parametrize(
    ("header", "file"),
    [
        ("--- x.orig\t2024-01-01\n+++ x\t2024-01-02", "x"),
        ("diff --git b/x b/x\n--- /dev/null\n+++ b/x", "b/x"),
        ("diff --git i/x y w/x y\n--- i/x y\t\n+++ w/x y\t", "x y"),
        ('diff --git "a/\\303\\251" "b/\\303\\251"\n--- "a/\\303\\251"\n+++ "b/\\303\\251"', "é"),
        ("From 1234567 Mon\nSubject: x\n---\ndiff --git a/x b/y\n--- a/x\n+++ b/y", "y"),
    ],
)
def test_headers_as_tools_write_them(header, file):
    text = f"{header}\n@@ -0,0 +7 @@\n+marker\n"
    assert is_diff(text) and where(text, "marker") == (file, 7)


@pytest.mark.parametrize("text", [f"# Plan\n\n```diff\n{DIFF}```\n", "--- \ntitle: x\n---\n", "diff -r them"])
def test_other_documents_are_not_diffs(text):
    assert not is_diff(text)


@pytest.mark.parametrize("quote", ["db.commit()", "+    db.commit()"])
@pytest.mark.parametrize(("line", "file"), [("+    db.execute(", "job.py"), ("+++ counter", None)])
def test_a_quote_that_was_added_twice_has_no_line(quote, line, file):
    assert where(DIFF.replace(line, "+    db.commit()"), quote) == (file, None)
