from consensus.core.lookups import Citation
from consensus.reports import batch
from tests.reports.samples import REVISED, change, objection, result

COMMON = "A model has no price."


def conflicting(number, path, other, claim="Tokens last 15 minutes in one, and 24 hours in the other."):
    cited = Citation(path=other, quote=f"The lifetime in {other}.", line=3)
    quote = f"The lifetime in {path}."
    return objection(number, seats=["consistency"], quote=quote, claim=claim, evidence=[cited])


def tally_of(*results):
    tally = batch.Tally(len(results))
    for number, each in enumerate(results):
        tally.add(each, f"{number}/report.html")
    return tally


def varied(count):
    """The first six are: sound, critical, inherited, three defects, and the sides of a conflict."""

    def document(n):
        path, other = f"specs/{n}.md", f"specs/{n ^ 1}.md"
        found = {
            1: [objection(n, severity="critical", claim="The only key is deleted.")],
            2: [objection(n, status="inherited", claim="No rollback is given.")],
            3: [objection(n + more) for more in range(3)],
        }.get(n % 20, [conflicting(n, path, other)] if n in (4, 5) else [])
        return result(*found, path=path, warnings=[COMMON, *["An include is missing."] * (n % 20 == 3)])

    return tally_of(*map(document, range(count)))


def test_the_summary_ranks_by_the_worst_defect_and_gives_a_conflict_once():
    tally = varied(6)
    assert [row.path for row in tally.worst_first()] == [f"specs/{n}.md" for n in (1, 3, 4, 5, 2, 0)]
    lines = batch.summary(tally).splitlines()
    assert lines[2] == "    OBJ-00000001 critical, line 3: The only key is deleted."
    assert [line.endswith("1 warning") for line in (lines[1], lines[3])] == [False, True]
    assert "    OBJ-00000002 high, inherited, line 3: No rollback is given." in lines
    assert lines[lines.index("1 conflict between documents:") + 1].startswith(
        "  high, specs/4.md:3 and specs/5"
    )
    assert tally.standing_defects == 5


def test_a_defect_that_only_the_revision_fixes_is_still_shown():
    fixed = objection(status="fixed", history=[change("check", "fixed", "It is mended.", round=2)])
    assert "high, fixed in the revision only" in batch.summary(
        tally_of(result(fixed, exit_code=4, **REVISED))
    )
    assert tally_of(result(fixed, written=True, **REVISED)).rows[0].worst is None
