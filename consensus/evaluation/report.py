"""An evaluation in each format, and the folder that keeps them."""

import json
from pathlib import Path

from consensus.errors import InputError
from consensus.evaluation.plot import plot
from consensus.evaluation.result import (
    Arm,
    CaseResult,
    ConflictEvaluation,
    Cost,
    DefectResult,
    DocumentRun,
    Evaluation,
    KnownConflict,
    Rate,
    ReportedConflict,
)
from consensus.files.folders import make_writable, why_unwritable
from consensus.files.write import write_atomically
from consensus.reports.html.page import page
from consensus.reports.outline import Table
from consensus.reports.sheet import Sheet, as_markdown, as_text
from consensus.reports.wording import cost_line, dollars, pluralize

_TOGETHER = "Seats are scored on their first review, with no triage. Costs are means for one document."
_OTHERS = "Others are defects that were blocked and match no label. They may be true."


def sheet(evaluation: Evaluation) -> Sheet:
    parts: dict[str, Table | list[str]] = {
        "Counted apart": [*evaluation.no_result, *(evaluation.judge.failures if evaluation.judge else ())],
        "Scores": _scores(evaluation),
        "Comparison": _comparison(evaluation.comparison),
        "Found by one seat only": [
            f"{arm.name}: {', '.join(map(_short, arm.only_found))}"
            for arm in evaluation.comparison
            if arm.only_found
        ],
        "Cases": _cases(evaluation.cases) if evaluation.cases else [],
        "Missed": [
            ", ".join(missed) if case.clean is None else f"{case.name}: {', '.join(missed)}"
            for case in evaluation.cases
            if (missed := [_miss(defect) for defect in case.defects if defect.found is False])
        ],
        "Panel and cost": _spending(evaluation),
        "Credit": [evaluation.credit] if evaluation.credit else [],
    }
    rates = (evaluation.recall, evaluation.false_pass_rate, evaluation.false_fail_rate)
    missing = f" ({len(evaluation.not_fetched):,} not fetched)" if evaluation.not_fetched else ""
    opened = ", with --repo" if evaluation.repository else ""
    return Sheet(
        title="INCOMPLETE" if evaluation.exit_code else "EVALUATED",
        subject=f"{pluralize(len(evaluation.cases), 'case')} of {evaluation.corpus}{missing}{opened}",
        summary="recall {}, false passes {}, false fails {}".format(*map(percent, rates)),
        disclosures=evaluation.disclosures,
        warnings=evaluation.warnings,
        parts={title: part for title, part in parts.items() if part},
        leads={"Comparison": _TOGETHER, "Cases": _OTHERS},
    )


def conflict_sheet(evaluation: ConflictEvaluation) -> Sheet:
    known = [conflict for each in evaluation.sets for conflict in each.conflicts]
    parts: dict[str, Table | list[str]] = {
        "Counted apart": evaluation.no_result,
        "Found": [f"{each.id}: {_stated(each.reported[0])}" for each in known if each.found],
        "Missed": [_missed_conflict(each) for each in known if each.found is False],
        "Unlabelled": [_stated(conflict) for each in evaluation.sets for conflict in each.unlabelled],
        "Seat and cost": [
            *(f"The consistency seat, on {model}." for model in evaluation.models),
            f"With triage and checks, answers from the journal included: {_cost(evaluation.cost)}.",
            f"Paid by this command: {cost_line(evaluation.usage)}.",
        ],
        "Credit": [evaluation.credit] if evaluation.credit else [],
    }
    counts, documents = evaluation.recall_counts, sum(each.documents for each in evaluation.sets)
    found = f"{counts.count} of {pluralize(counts.total, 'known conflict')} found"
    apart = f", {counts.apart} counted apart" if counts.apart else ""
    return Sheet(
        title="INCOMPLETE" if evaluation.exit_code else "EVALUATED",
        subject=f"{pluralize(documents, 'document')} of {evaluation.corpus}",
        summary=f"{found}{apart}, {evaluation.unlabelled} unlabelled",
        disclosures=evaluation.disclosures,
        warnings=evaluation.warnings,
        parts={title: part for title, part in parts.items() if part},
        leads={"Unlabelled": "These stand, and are at no known conflict's two places. They may be true."},
    )


def _stated(conflict: ReportedConflict) -> str:
    false = f" (false: the near miss {conflict.near_miss})" if conflict.near_miss else ""
    return f"{' and '.join(side.place for side in conflict.sides)}{false}. {conflict.claim}"


def _missed_conflict(conflict: KnownConflict) -> str:
    why = "" if conflict.compared else " (never read beside each other)"
    return f"{conflict.id}: {' and '.join(conflict.places)}{why}"


def percent(share: float | None) -> str:
    return "not measured" if share is None else f"{share:.0%}"


def defect_status(defect: DefectResult) -> tuple[str, str]:
    """A word, and its tone."""
    if defect.found is None:
        return "not measured", "plain"
    if defect.found:
        return "found", "good"
    if defect.found_by_loop:
        return "found in a later round", "warn"
    return ("advisory only", "warn") if defect.seats else ("missed", "bad")


def _short(found: str) -> str:
    """A pointer's case and its defect have the same name."""
    case, _, defect = found.partition("/")
    return case if case == defect else found


def _miss(defect: DefectResult) -> str:
    near = ", ".join(defect.unmatched_at_place)
    return f"{defect.id} (its place is quoted by {near}, which may state it)" if near else defect.id


def _scores(evaluation: Evaluation) -> Table:
    rates = {
        "Recall": evaluation.recall_counts,
        "False passes": evaluation.false_pass_counts,
        "False fails": evaluation.false_fail_counts,
    }
    if revision := evaluation.revision:
        rates |= {
            "Defects repaired": revision.repaired,
            "Passed without every repair shown": revision.passed_unrepaired,
            "Clean documents revised": revision.clean_revised,
        }
    rows: list[tuple[str, ...]] = []
    for name, rate in rates.items():
        interval = " to ".join(map(percent, rate.interval)) if rate.interval else "-"
        rows.append((name, percent(rate.value), _fraction(rate), interval, str(rate.apart)))
    return Table(("Score", "Rate", "Count", "95% interval", "Apart"), rows, names=0, figures=4)


def _comparison(arms: list[Arm]) -> Table:
    def row(arm: Arm) -> tuple[str, ...]:
        name = f"{arm.name} (advisory)" if arm.gate == "advisory" else arm.name
        fractions = map(_fraction, (arm.recall, arm.false_pass, arm.false_fail))
        if not arm.documents:
            return name, *fractions, "-", "-"
        tokens, usd = arm.cost.tokens, arm.cost.usd
        mean = "unknown" if tokens is None else f"{tokens / arm.documents:,.0f}"
        return name, *fractions, mean, dollars(usd and usd / arm.documents)

    header = ("Panel", "Recall", "False passes", "False fails", "Tokens", "Cost")
    return Table(header, list(map(row, arms)), names=1, figures=5)


def _cases(cases: list[CaseResult]) -> Table:
    def row(case: CaseResult) -> tuple[str, ...]:
        found = [defect.found for defect in case.defects if defect.found is not None]
        fraction = f"{sum(found)}/{len(found)}" if found else "-"
        clean = _as_submitted(case.clean) if case.clean else "-"
        others = "-" if case.flawed.no_result else str(case.other_defects)
        return case.name, _as_submitted(case.flawed), clean, fraction, others

    return Table(("Case", "Flawed", "Clean", "Found", "Others"), list(map(row, cases)), names=1, figures=2)


def _as_submitted(run: DocumentRun) -> str:
    if run.no_result:
        return "no result"
    if run.rounds == 1:
        return run.verdict
    return f"FAIL, {run.verdict} in round {run.rounds}"


def _spending(evaluation: Evaluation) -> list[str]:
    lines = [f"Seats: {', '.join(f'{a.name} on {a.model}' for a in evaluation.comparison if a.model)}."]
    if (revision := evaluation.revision) and revision.mean_rounds:
        lines.append(
            f"Rounds: {revision.mean_rounds:.1f} on average. Lines changed: {revision.lines_changed:,}, "
            f"of which {revision.lines_changed_elsewhere:,} away from the known defects."
        )
    lines.append(f"The panel, answers from the journal included: {_cost(evaluation.cost)}.")
    if judge := evaluation.judge:
        lines.append(f"The judge, {judge.model}: {_cost(judge.cost)}.")
    return [*lines, f"Paid by this command: {cost_line(evaluation.usage)}."]


def _cost(cost: Cost) -> str:
    tokens = "tokens unknown" if cost.tokens is None else pluralize(cost.tokens, "token")
    return f"{pluralize(cost.answers, 'answer')}, {tokens}, cost {dollars(cost.usd)}"


def _fraction(rate: Rate) -> str:
    return f"{rate.count}/{rate.total}" if rate.total else "-"


_SAVED = {"evaluation.json": "json", "evaluation.html": "html"}


def render(evaluation: Evaluation | ConflictEvaluation, format: str) -> str:
    if format == "json":
        # A CI runner obeys "##[" anywhere in a line. The escape reads back as the same text.
        return json.dumps(evaluation.model_dump()).replace("##[", r"#\u0023[") + "\n"
    content = sheet(evaluation) if isinstance(evaluation, Evaluation) else conflict_sheet(evaluation)
    if format == "html":
        chart = plot(evaluation.comparison) if isinstance(evaluation, Evaluation) else None
        return page(
            "evaluation.html", evaluation=evaluation, sheet=content, plot=chart, standing=defect_status
        )
    return as_markdown(content) if format == "markdown" else as_text(content)


def prepare(folder: Path) -> None:
    """Raises InputError, before anything is paid for, if the reports could not go there."""
    try:
        make_writable(folder)
    except OSError as error:
        cause = why_unwritable(error)
        raise InputError(f"Nothing can be written to {folder}: {cause}. Name another --out.") from None


def save(evaluation: Evaluation | ConflictEvaluation, folder: Path) -> None:
    for name, format in _SAVED.items():
        write_atomically(folder / name, render(evaluation, format).encode())
