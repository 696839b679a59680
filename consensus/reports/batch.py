"""What a batch comes to: a short row for each document, and the summary of those."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from consensus.core.characters import one_line
from consensus.core.result import Refusal, Result, Spend
from consensus.core.summary import total
from consensus.reports import wording
from consensus.reports.escaping import escape_ci_commands, printable_line

# By exit code, worst first.
_LABELS = {2: "not reviewed", 1: "failed", 3: "incomplete", 4: "passed but not in the file", 0: "passed"}
_ORDER = list(_LABELS)
_LISTED = 20


class Row(NamedTuple):
    exit_code: int
    verdict: str
    path: str
    summary: str
    defects: int = 0
    link: str | None = None

    @property
    def line(self) -> str:
        return f"{self.verdict}  {printable_line(self.path)}: {one_line(self.summary)}"


def row_of(result: Result | Refusal, link: str | None = None) -> Row:
    if isinstance(result, Refusal):
        return Row(result.exit_code, "NOT REVIEWED", result.path, result.error)
    head = wording.headline(result)
    summary = head.summary + (", out of budget" if result.stop_reason == "budget" else "")
    return Row(result.exit_code, head.verdict, head.path, summary, len(wording.standing(result)), link)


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
        self._unreached: Counter[str] = Counter()
        self._over_budget = 0

    def add(self, result: Result | Refusal, link: str | None = None, *, reached: bool = True) -> None:
        self.rows.append(row_of(result, link))
        self.counts[result.exit_code] += 1
        if isinstance(result, Result):
            self.spend = total([self.spend, result.usage])
            self.disclosures.update(result.disclosures)
            self._over_budget += result.stop_reason == "budget"
            for warning in dict.fromkeys(result.warnings):
                self._warnings[warning] += 1
                self._first_warned.setdefault(warning, result.path)
        elif not reached:
            self._unreached[result.error] += 1

    @property
    def exit_code(self) -> int:
        return next((code for code in _ORDER if self.counts[code]), 0)

    @property
    def outcome(self) -> str:
        return ", ".join(f"{self.counts[c]:,} {label}" for c, label in _LABELS.items() if self.counts[c])

    @property
    def headline(self) -> str:
        return f"{wording.pluralize(self.documents, 'document')}: {self.outcome}"

    def worst_first(self) -> list[Row]:
        return sorted(self.rows, key=lambda row: (_ORDER.index(row.exit_code), -row.defects, row.path))

    def stops(self) -> list[str]:
        said = [
            f"{wording.pluralize(n, 'document')} not reviewed: {why}" for why, n in self._unreached.items()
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

    def troubled(self) -> list[Row]:
        """Without those that `stops` accounts for."""
        return [row for row in self.worst_first() if row.exit_code and row.summary not in self._unreached]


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
    yield from (f"  {line}" for line in _first([row.line for row in tally.troubled()], listed))
    yield from (f"Warning: {one_line(text)}" for text in _first(tally.warnings(), listed))
    yield wording.cost_line(tally.spend)


def _first(lines: list[str], most: int) -> list[str]:
    rest = len(lines) - most
    return [*lines[:most], f"and {rest:,} more, in the index"] if rest > 0 else lines


def index(tally: Tally, base: str = "") -> str:
    """`base` leads from wherever the page is put to the batch's folder."""
    from consensus.reports.html.page import page

    tones = {0: "good", 4: "warn"}
    return page("batch.html", tally=tally, base=base, tones=tones, cost=wording.cost_line(tally.spend))
