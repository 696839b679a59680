"""Every release must open the files under format1/. Add a folder for a new format; never edit these."""

import json
from pathlib import Path

from consensus.store.record import load_run
from tests.store.damage import execute

FORMAT_1 = Path(__file__).parent / "format1"


def restore(opened):
    opened.path.parent.mkdir()
    execute(opened.path, (FORMAT_1 / f"{opened.path.stem}.sql").read_text(encoding="utf-8"))


def test_a_journal_of_format_1_opens(journal):
    restore(journal)
    assert json.loads(journal.get("0" * 64))["reply"] == {"objections": []}
    journal.put("new", "a reply", model="openai/plan", step="review")
    assert (journal.get("new"), journal.problem) == ("a reply", None)


def test_a_blocker_store_of_format_1_opens(store):
    restore(store)
    entries = [entry for version in store.versions("/project/plan.md") for entry in store.recall(version)]
    assert [(entry.claim, entry.status) for entry in entries] == [
        ("There is no backup.", "accepted"),
        ("There is no backup.", "fixed"),
    ]
    assert store.remember("/project/plan.md", {"v3": entries[1:]}) is None
    assert store.versions("/project/plan.md") == ["v3"]
    assert (store.recall("v1"), store._db().execute("PRAGMA user_version").fetchone()) == (entries[:1], (2,))


def test_a_record_of_format_1_opens():
    result = load_run(FORMAT_1 / "record")
    assert (result.verdict, result.exit_code, result.rounds) == ("PASS", 4, 2)
    assert [objection.status for objection in result.objections] == ["fixed"]
    assert "Drop the old table." in result.texts.submitted and "for a week" in result.texts.final
