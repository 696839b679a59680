"""What a dry run says, for any format to lay out. Nothing here is escaped."""

from consensus.core.estimate import Destination, Estimate, OpenRepository
from consensus.core.result import Spend
from consensus.core.summary import total
from consensus.reports.outline import Table
from consensus.reports.wording import cost_line, dollars, pluralize

TITLE = "DRY RUN"


def subject(estimate: Estimate) -> str:
    documents = estimate.documents
    return documents[0].path if len(documents) == 1 else pluralize(len(documents), "document")


def summary(estimate: Estimate) -> str:
    return f"nothing was sent or reviewed; estimated cost {_range(estimate.low, estimate.high)}"


def panel(estimate: Estimate) -> Table:
    def row(place: Destination) -> tuple[str, ...]:
        low, high = (
            total([step for step in usage.steps if (step.seat, step.model) == (place.seat, place.model)])
            for usage in (estimate.low, estimate.high)
        )
        gate = "fallback" if place.fallback else place.gate or "-"
        return place.seat, place.model, gate, _range(low, high) if high.calls else "-"

    return Table(("Seat", "Model", "Gate", "Cost"), list(map(row, estimate.panel)), names=2)


def lists(estimate: Estimate) -> dict[str, list[str]]:
    """By title, in reading order. Empty ones are left out."""
    masked = (f"{m.source}: {m.kind} ({m.count:,})" for part in estimate.documents for m in part.masked)
    each = [f"{part.path}: {_range(part.low, part.high)}" for part in estimate.documents]
    found = {
        "A real run would be refused": estimate.obstacles,
        "The text would go to": _seats_by(estimate, "endpoint"),
        "Missing keys": _seats_by(estimate, "missing_key"),
        "Could be looked up": [line for each in estimate.repositories for line in _readable(each)],
        "Masked before sending": list(dict.fromkeys(masked)) or ["Nothing."],
        "Documents": each if len(each) > 1 else [],
        "Estimate": [f"Low: {cost_line(estimate.low)}", f"High: {cost_line(estimate.high)}"],
        "Assumptions": estimate.assumptions,
        "Warnings": estimate.warnings,
    }
    return {title: lines for title, lines in found.items() if lines}


def _readable(repository: OpenRepository) -> list[str]:
    lines = [
        f"{pluralize(repository.open_files, 'tracked file')} in {repository.root}, masked. No untracked file."
    ]
    for closed in repository.closed:
        rest = closed.count - len(closed.examples)
        names = ", ".join(closed.examples) + (f" and {rest:,} more" if rest else "")
        lines.append(f"Closed ({closed.reason}): {names}")
    return lines


def _seats_by(estimate: Estimate, field: str) -> list[str]:
    groups: dict[str, list[str]] = {}
    for place in estimate.panel:
        if value := getattr(place, field):
            groups.setdefault(value, []).append(f"{place.seat}'s fallback" if place.fallback else place.seat)
    return [f"{value} ({', '.join(dict.fromkeys(seats))})" for value, seats in groups.items()]


def _range(low: Spend, high: Spend) -> str:
    return " to ".join(dict.fromkeys((dollars(low.cost_usd), dollars(high.cost_usd))))
