"""What a batch comes to: a short row for each document, and the summary of those."""

from collections import Counter
from collections.abc import Iterator

from consensus.core.characters import one_line
from consensus.core.conflicts import Conflict, conflicts_in, distinct_conflicts
from consensus.core.result import Refusal, Result, Spend
from consensus.core.summary import total
from consensus.reports import wording
from consensus.reports.batch_row import OUTCOMES, Row, row_of
from consensus.reports.escaping import escape_ci_commands

_LISTED = 20


def plainly_passed(result: Result) -> bool:
    """There is nothing to read in its report."""
    return result.exit_code == 0 and not result.objections and not result.residual_risk


def entry(result: Result | Refusal) -> str:
    """The verdict, with the standing defects and what to do about them."""
    lines = [row_of(result).line]
    if isinstance(result, Result):
        lines[0] += "".join(f"  {one_line(disclosure)}" for disclosure in result.disclosures)
        for defect, (lead, *_) in wording.standing(result):
            place = wording.place(lead, revised=result.revised)
            lines.append("  " + one_line(f"{defect.id} {defect.severity}, {place}: {lead.claim}"))
        if result.exit_code and result.stop_reason != "budget":
            step = wording.next_step(result, may_waive=False)
            lines += [f"  {one_line(text)}" for text in (step.advice, *step.details)]
    return "\n".join(map(escape_ci_commands, lines))


class Tally:
    def __init__(self, documents: int) -> None:
        self.documents = documents
        self.rows: list[Row] = []
        self.counts: Counter[int] = Counter()
        self.disclosures: Counter[str] = Counter()
        self.spend = Spend()
        self._warnings: Counter[str] = Counter()
        self._first_warned: dict[str, str] = {}
        self.unreached: Counter[str] = Counter()
        self._over_budget = 0
        self._conflicts: list[Conflict] = []

    def add(self, result: Result | Refusal, link: str | None = None, *, reached: bool = True) -> None:
        self.rows.append(row_of(result, link))
        self.counts[result.exit_code] += 1
        if isinstance(result, Result):
            self.spend = total([self.spend, result.usage])
            self.disclosures.update(result.disclosures)
            self._conflicts += conflicts_in(result)
            self._over_budget += result.stop_reason == "budget"
            for warning in dict.fromkeys(result.warnings):
                self._warnings[warning] += 1
                self._first_warned.setdefault(warning, result.path)
        elif not reached:
            self.unreached[result.error] += 1

    @property
    def exit_code(self) -> int:
        return next((code for code in OUTCOMES if self.counts[code]), 0)

    @property
    def outcome(self) -> str:
        return ", ".join(f"{self.counts[c]:,} {label}" for c, label in OUTCOMES.items() if self.counts[c])

    @property
    def headline(self) -> str:
        return f"{wording.pluralize(self.documents, 'document')}: {self.outcome}"

    @property
    def standing_defects(self) -> int:
        """A conflict counts once."""
        conflicts = self.conflicts()
        sides = {defect for each in conflicts for defect in each.defects}
        return sum(row.defects for row in self.rows) - len(sides) + len(conflicts)

    def worst_first(self) -> list[Row]:
        return sorted(self.rows, key=lambda row: row.order)

    def conflicts(self) -> list[Conflict]:
        return distinct_conflicts(self._conflicts)

    def stops(self) -> list[str]:
        said = [
            f"{wording.pluralize(n, 'document')} not reviewed: {why}" for why, n in self.unreached.items()
        ]
        if self._over_budget:
            said.append(
                f"The budget ran out for {wording.pluralize(self._over_budget, 'document')}. "
                "Raise --budget and run again: answered calls are not paid for twice."
            )
        return said

    def warnings(self) -> list[str]:
        return [
            f"{text} ({self._first_warned[text] if count == 1 else wording.pluralize(count, 'document')})"
            for text, count in self._warnings.most_common()
        ]

    def common_warnings(self) -> list[str]:
        """Those of every reviewed document, which tell no row from another."""
        reviewed = len(self.rows) - self.counts[2]
        return [text for text, count in self._warnings.items() if count == reviewed]

    def troubled(self) -> list[Row]:
        """Without those that `stops` accounts for."""
        rows = (row for row in self.worst_first() if row.exit_code or row.inherited)
        return [row for row in rows if row.summary not in self.unreached]


def summary(tally: Tally) -> str:
    return "\n".join(map(escape_ci_commands, _summary(tally, _LISTED)))


def markdown_summary(tally: Tally, room: int, listed: int = 1000) -> str:
    """At most `room` bytes, and empty if not even the counts fit. As a code block, all of it stays text."""
    while True:
        block = "".join(f"    {escape_ci_commands(line)}\n" for line in _summary(tally, listed))
        text = f"\n## {tally.headline}\n\n{block}"
        if len(text.encode()) <= room:
            return text
        if not listed:
            return ""
        listed //= 2


def _summary(tally: Tally, listed: int) -> Iterator[str]:
    disclosures = [one_line(text) for text, _ in tally.disclosures.most_common()]
    yield "  ".join([tally.headline, *_first(disclosures, max(listed, _LISTED))])
    yield from map(one_line, tally.stops())
    troubled, common = tally.troubled(), set(tally.common_warnings())
    for row in troubled[:listed]:
        own = len(set(row.warnings) - common)
        yield f"  {row.line}" + (f", {wording.pluralize(own, 'warning')}" if own else "")
        if row.worst:
            yield f"    {row.worst.line}"
    yield from (f"  {line}" for line in _rest(len(troubled), listed))
    if conflicts := tally.conflicts():
        yield f"{wording.pluralize(len(conflicts), 'conflict')} between documents:"
        yield from (f"  {line}" for line in _first(list(map(_conflict_line, conflicts)), listed))
    yield from (f"Warning: {one_line(text)}" for text in _first(tally.warnings(), listed))
    yield wording.cost_line(tally.spend)


def _conflict_line(conflict: Conflict) -> str:
    places = " and ".join(side.place for side in conflict.sides)
    return one_line(f"{conflict.severity}, {places}: {conflict.claim}")


def _first(lines: list[str], most: int) -> list[str]:
    return [*lines[:most], *_rest(len(lines), most)]


def _rest(count: int, most: int) -> list[str]:
    return [f"and {count - most:,} more, in the index"] if count > most else []


def index(tally: Tally, base: str = "") -> str:
    """`base` leads from wherever the page is put to the batch's folder."""
    from consensus.reports.html.page import page, styles_and_script

    conflicts = tally.conflicts()
    involved = Counter(path for each in conflicts for path in {path for path, _ in each.defects})
    return page(
        "batch.html",
        **styles_and_script(("base.css", "batch.css"), "batch.js"),
        tally=tally,
        base=base,
        tones={0: "good", 4: "warn"},
        outcomes=OUTCOMES,
        conflicts=conflicts,
        involved=involved,
        links={row.path: row.link for row in tally.rows if row.path in involved},
        common=tally.common_warnings(),
        cost=wording.cost_line(tally.spend),
    )
