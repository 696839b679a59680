"""Edits that are refused because they would damage the document."""

import pytest

from consensus.core.artifact import apply_splices
from consensus.edits.errors import EditError
from consensus.edits.plan import size_limit
from tests.core.builders import planned, revised

FIRST, SECOND = "x" * 150, "y" * 149
DOCUMENT = f"# Plan\n\n## 1. Copy\n\n{FIRST}\n{SECOND}\n\n## 2. Check\n\nLook.\n\n```sh\n# note\nls\n```\n"
SECRET = "[[SECRET-1: token]]"


@pytest.mark.parametrize(
    ("find", "replacement", "message"),
    [
        ("## 2. Check\n", "", "lose the heading '## 2. Check'"),
        ("## 2. Check", "## 2. Other", "lose the heading"),
        ("## 2. Check", "```\n## 2. Check\n```", "lose the heading"),
        (FIRST, "", "over half of the section '## 1. Copy'"),
        (f"{FIRST}\n{SECOND}", "## New\n\nShort.", "over half"),
        (f"{FIRST}\n{SECOND}", "## 1. Copy\n\nShort.", "over half"),
        ("ls\n```", "ls", "code fence"),
        ("Look.", "Look." + "é" * 1025, "too long"),
        ("Look.", "Look (OBJ-1a2b3c4d).", "review marker"),
        ("Look.", "[UNRESOLVED] Look.", "review marker"),
        ("Look.", "Lo\u202eok.", "invisible"),
        ("Look.", "Lo\x1b[2Jok.", "invisible"),
        ("Look.", "Lo\ud83dok.", "invisible"),
    ],
)
def test_damage_is_refused(find, replacement, message):
    with pytest.raises(EditError, match=message):
        revised(DOCUMENT, (find, replacement))


@pytest.mark.parametrize(
    ("find", "replacement"),
    [
        pytest.param(SECOND, "", id="under-half"),
        pytest.param("Look.", "Look." + "é" * 1024, id="growth-at-the-limit"),
        pytest.param("# note\n", "", id="comment-in-code"),
        pytest.param(FIRST, f"### First\n\n{FIRST}", id="section-split"),
        pytest.param("# Plan\n", "# Plan\n\n## 1. Copy\n\nDry run.\n", id="namesake-added"),
        pytest.param("## 2. Check", "## 2. Wait\n\nRest.\n\n## 3. Check", id="renumbered"),
    ],
)
def test_fair_edits_are_made(find, replacement):
    assert revised(DOCUMENT, (find, replacement)) == DOCUMENT.replace(find, replacement)


def test_a_short_document_is_not_emptied():
    with pytest.raises(EditError, match="whole document"):
        revised("Drop the table.\n", ("Drop the table.", ""))


def test_damage_does_not_add_up_over_rounds():
    earlier = planned(DOCUMENT, (SECOND, "")).edits
    shorter = apply_splices(DOCUMENT, [edit.splice for edit in earlier])
    with pytest.raises(EditError, match="over half"):
        revised(shorter, (FIRST, FIRST[:100]), submitted=DOCUMENT, earlier=earlier)
    longer = revised(DOCUMENT, ("Look.", "Look." + "z" * 2000))
    with pytest.raises(EditError, match="too long"):
        revised(longer, ("Look.", "Look." + "z" * 100), submitted=DOCUMENT)


def test_growth_is_a_share_of_the_bytes_and_at_least_2_kb():
    assert [size_limit("é" * 5000, 0.5), size_limit("a" * 100, 0.5)] == [15_000, 2148]


def test_a_character_that_the_encoding_lacks_is_refused():
    assert revised("a b", ("b", "é"), encoding="cp1252") == "a é"
    with pytest.raises(EditError, match="cp1252"):
        revised("a b", ("b", "→"), encoding="cp1252")


@pytest.mark.parametrize(
    "pairs",
    [
        pytest.param([("Then", f"Send {SECRET}")], id="copied"),
        pytest.param([(SECRET, SECRET * 2)], id="doubled"),
        pytest.param([("token]] now", "key]] now")], id="cut"),
        pytest.param([(SECRET, "[[SECRET-1: key]]")], id="relabelled"),
        pytest.param([(SECRET, "[SECRET-1: token]")], id="mangled"),
        pytest.param([("Then ", "[[SEC"), ("go", "RET-1: token]]")], id="assembled"),
    ],
)
def test_a_placeholder_is_never_copied_or_broken(pairs):
    with pytest.raises(EditError, match="placeholder"):
        revised(f"Use {SECRET} now. Then go.", *pairs, masked={SECRET: "value"})


def test_a_placeholder_can_be_kept_or_removed_if_an_objection_is_about_it():
    saved, masked = f"Use {SECRET} now.", {SECRET: "value"}
    assert revised(saved, (f"Use {SECRET}", f"Rotate {SECRET}"), masked=masked) == "Rotate value now."
    assert revised(saved, (SECRET, "$TOKEN"), masked=masked, quote=f"Use {SECRET}") == "Use $TOKEN now."
    with pytest.raises(EditError, match=r"drop .*SECRET-1"):
        revised(saved, (SECRET, "$TOKEN"), masked=masked, quote="now.", claim="SECRET-10 is in clear.")


@pytest.mark.parametrize("label", ["REQ-001", "AC4.1", "NFR_12", "FR-AUTH-3"])
def test_a_label_goes_only_if_an_objection_is_about_it(label):
    text = f"# Spec\n\n- {label}: Names survive the split.\n- Downtime is short, as {label} needs.\n"
    with pytest.raises(EditError, match=f"label {label}"):
        revised(text, (f"{label}: Names", "Names"), quote="Downtime is short")
    assert f"{label}:" not in revised(text, (f"{label}: Names", "Names"), claim=f"{label} is used twice.")


@pytest.mark.parametrize(
    ("name", "anchor"),
    [("a.rst", ".. _rollback:"), ("a.adoc", "[[rollback]]"), ("a.md", '<a id="rollback"></a>')],
)
def test_an_anchor_is_a_label(name, anchor):
    with pytest.raises(EditError, match="label rollback"):
        revised(f"{FIRST}\n\n{anchor}\n\nRestore it.\n", (f"{anchor}\n\n", ""), name=name)


def test_the_name_of_a_standard_is_no_label():
    assert revised("Hash each file with SHA-1.", ("SHA-1", "SHA-256")) == "Hash each file with SHA-256."


def test_a_finished_todo_can_go_and_its_heading_with_the_last_one():
    todo = "- [ ] Add a step that drops the temporary role, since it can write to every table.\n"
    text, step = f"# Steps\n\n1. Copy.\n\n# TODO\n\n{todo}", ("1. Copy.", "1. Copy.\n2. Drop the role.")
    for gone in (todo, f"\n# TODO\n\n{todo}"):
        result = revised(text, step, (gone, ""), quote="drops the temporary role")
        assert result == text.replace(*step).replace(gone, "")
        with pytest.raises(EditError, match="TODO"):
            revised(text, step, (gone, ""), quote="Copy.")


@pytest.mark.parametrize("mark", "~^`-")
def test_a_rest_subsection_can_be_added(mark):
    text = "Plan\n====\n\nCopy the rows.\n\nContacts\n========\n\nCall us.\n"
    edit = ("Copy the rows.", f"Copy the rows.\n\nRollback\n{mark * 8}\n\nRestore the dump.")
    assert revised(text, edit, name="plan.rst") == text.replace(*edit)


def outcome(text, *pairs, **options):
    plan = planned(text, *pairs, **options)
    return apply_splices(text, [edit.splice for edit in plan.edits]), [edit.find for edit, _ in plan.refused]


def test_bad_edits_do_not_cost_the_good_ones():
    good, bad = ("Look.", "Look twice."), [("absent", "x"), ("ls\n```", "ls"), ("# Plan\n", "")]
    text, refused = outcome(DOCUMENT, bad[0], good, *bad[1:])
    assert (text, sorted(refused)) == (DOCUMENT.replace(*good), sorted(find for find, _ in bad))


def test_edits_that_are_only_good_together_survive_a_bad_one():
    script = "stop\ncheck\nwipe\nstart\n"
    edits = [("stop", "if ready; then\nstop"), ("check", "check 'all"), ("wipe", "wipe\nfi")]
    assert outcome(script, *edits, name="a.sh") == (
        "if ready; then\nstop\ncheck\nwipe\nfi\nstart\n",
        ["check"],
    )


def test_half_of_a_move_is_not_made():
    text = "1. Stop the workers.\n2. Drop the table.\n3. Take a backup.\n"
    edits = [("3. Take a backup.\n", ""), ("2. Drop tables.", "2. Take a backup.\n3. Drop tables.")]
    assert outcome(text, *edits)[0] == text


def test_edits_that_there_are_no_tries_left_for_are_refused(monkeypatch):
    monkeypatch.setattr("consensus.edits.plan._MOST_TRIED_CHARACTERS", 0)
    text = "".join(f"# Part {n}x\n\nText.\n\n" for n in range(20))
    plan = planned(text, *((f"# Part {n}x\n", "") for n in range(20)))
    assert (plan.edits, len(plan.refused)) == ([], 20)
    assert "too many edits" in plan.refused[-1].reason
