import sqlite3
from contextlib import closing

import pytest

from consensus.errors import InputError
from consensus.store.blockers import RECENT_VERSIONS, BlockerStore
from tests.core.builders import finding, only, raised
from tests.store.damage import DAMAGE, fill_disk
from tests.support.project import DEFECT, FIXED


def blocker(claim="No backup.", on="v1"):
    return only(raised(finding(claim=claim))).model_copy(update={"judged_on": on})


def moved(entry, status, on="v1"):
    return entry.moved(status, round=0, by="check", reason="Looked.", judged_on=on)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_stops_the_run_before_any_call(project, script, store, damage):
    script.defect("plan", DEFECT, FIXED)
    project.review(revise=False)
    DAMAGE[damage](store.path)
    script.calls.clear()
    done = project.run("review", "runbook.md", "--fresh")
    assert (done.exit_code, script.calls) == (2, [])
    assert str(store.path) in done.stderr
    assert ("Upgrade" if damage == "newer" else "backup") in done.stderr


def test_no_flipped_bit_changes_what_is_recalled(store):
    store.remember("plan.md", {"v1": [blocker()]})
    store.close()
    whole, refused = store.path.read_bytes(), 0
    for place in [place for place, byte in enumerate(whole) if byte][::3]:
        store.path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        try:
            assert (store.versions("plan.md"), store.recall("v1")) == (["v1"], [blocker()]), place
        except InputError:
            refused += 1
        store.close()
    assert refused > 100


def test_a_store_that_cannot_be_opened_is_an_error(store):
    (store.path / "in-the-way").mkdir(parents=True)
    with pytest.raises(InputError, match="blocker store"):
        store.recall("v1")


def test_a_store_that_cannot_be_made_is_empty_and_warns(store):
    store.path.parent.write_text("a file")
    assert (store.recall("v1"), store.versions("plan.md")) == ([], [])
    assert "will not know" in store.remember("plan.md", {"v1": [blocker()]})


def test_a_full_disk_warns_and_keeps_what_was_stored(store):
    store.remember("plan.md", {"v1": [blocker()]})
    fill_disk(store)
    assert "disk space" in store.remember("plan.md", {"v2": [blocker(f"Claim {n}.") for n in range(50)]})
    assert (store.versions("plan.md"), store.recall("v1"), store.recall("v2")) == (["v1"], [blocker()], [])


def test_a_locked_store_is_read_and_warns_on_writing(store, monkeypatch):
    monkeypatch.setattr("consensus.store.blockers.WAIT_SECONDS", 0.05)
    store.remember(None, {"v1": [blocker()]})
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert store.recall("v1") == [blocker()]
        assert "locked" in store.remember(None, {"v2": [blocker()]})


def test_a_store_made_during_the_run_is_seen(store):
    assert store.recall("v1") == []
    with closing(BlockerStore()) as other:
        other.remember(None, {"v1": [blocker()]})
    assert store.recall("v1") == [blocker()]


def test_a_version_stays_until_a_run_carries_its_blockers_on(store):
    store.remember("plan.md", {"v1": [blocker()]})
    store.remember("plan.md", {"v2": []})
    assert store.versions("plan.md") == ["v1", "v2"]
    store.remember("plan.md", {"v3": [moved(blocker(), "fixed", "v3")]})
    assert store.versions("plan.md") == ["v3"]


@pytest.mark.parametrize("late", [[], [moved(blocker(), "withdrawn")]])
def test_a_run_that_began_earlier_cannot_clear_a_blocker(store, late):
    disputed = moved(blocker(), "disputed")
    assert store.remember("plan.md", {"v1": [disputed]}) is None
    store.remember("plan.md", {"v1": late})
    assert store.recall("v1") == [disputed]


@pytest.mark.parametrize(
    "closed", [moved(moved(blocker(), "disputed"), "withdrawn"), moved(blocker(), "waived")]
)
def test_a_later_run_or_a_waiver_closes_it(store, closed):
    store.remember("plan.md", {"v1": [moved(blocker(), "disputed")]})
    assert store.remember("plan.md", {"v1": [closed]}) is None
    assert store.recall("v1") == [closed]


def test_versions_are_bounded_but_a_blocker_held_nowhere_else_stays(store):
    store.remember("plan.md", {"v1": [blocker()], "lone": [blocker(), blocker("No owner.")]})
    for number in range(3 * RECENT_VERSIONS):
        store.remember("plan.md", {"v1": [blocker()], f"revision {number}": [blocker()]})
    versions = store.versions("plan.md")
    assert "lone" in versions and len(versions) == RECENT_VERSIONS + 3


def test_a_path_need_not_be_valid_unicode(store):
    assert store.remember("pl\udce4n.md", {"v1": [blocker()]}) is None
    assert store.versions("pl\udce4n.md") == ["v1"]


def test_a_run_that_began_earlier_cannot_clear_a_blocker_in_two_steps(store):
    store.remember("plan.md", {"v1": [moved(blocker(), "disputed")]})
    accepted = moved(blocker(), "accepted")
    store.remember("plan.md", {"v1": [accepted]})
    store.remember("plan.md", {"v1": [moved(accepted, "withdrawn")]}, seen={accepted})
    assert [entry.status for entry in store.recall("v1")] == ["disputed"]


def test_an_entry_that_awaits_its_check_does_not_replace_a_ruling(store):
    store.remember("plan.md", {"v1": [blocker()]})
    store.remember("plan.md", {"v1": [blocker(on="v0")]}, seen={blocker()})
    assert store.recall("v1") == [blocker()]
