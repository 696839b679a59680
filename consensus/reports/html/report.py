"""The report as one HTML page, with no script and nothing to fetch."""

import re
from collections import Counter

from consensus.core.gate import NOT_IN_FILE
from consensus.core.result import Refusal, Result
from consensus.reports import outline, wording
from consensus.reports.evidence import short_quote
from consensus.reports.html.changes import changes, marked_diff
from consensus.reports.html.defects import defect_views, excerpt_lines
from consensus.reports.html.listing import listing
from consensus.reports.html.page import page

_CODE_OR_FLAG = re.compile(r"`([^`]+)`|(--[a-z][a-z-]*)")


def render(result: Result | Refusal, index: str | None = None) -> str:
    """`index` is the path from the page to the index of its batch."""
    if isinstance(result, Refusal):
        return page("refusal.html", refusal=result)
    found = defect_views(result)
    entry_of = {id: entry for entry in found for id in entry.defect.objection_ids}
    document, changed = listing(result, found), changes(result)
    step = wording.next_step(result, questions=False)
    return page(
        "report.html",
        result=result,
        index=index,
        verdict_tone=_verdict_tone(result),
        head=wording.headline(result),
        step=step,
        advice=_CODE_OR_FLAG.sub(r"`\1\2`", step.advice),
        entries=found,
        listing=document,
        linked=document.ids,
        changes=[
            ({entry_of[id].id: entry_of[id] for id in sorted(ids) if id in entry_of}, lines)
            for ids, lines in changed
        ],
        round_diffs={
            r.number: marked_diff(r.diff) for r in result.round_log if r.diff not in ("", result.diff)
        },
        other_waivers=[waiver for waiver in result.waivers if waiver.id not in entry_of],
        other_risks=[risk for risk in result.residual_risk if risk.id not in entry_of],
        standing=[r.standing if r.standing_defects is None else r.standing_defects for r in result.round_log],
        seen=Counter(seat for entry in found for seat in entry.defect.seats),
        spending=outline.spending(result),
        cost=wording.cost_line(result.usage),
        excerpt_lines=excerpt_lines,
        short_quote=short_quote,
        substitute_model=wording.substitute_model,
        waiver_byline=wording.waiver_byline,
        place=lambda objection: wording.place(objection, revised=result.revised),
    )


def _verdict_tone(result: Result) -> str:
    """Green is only for a PASS of what the file holds."""
    if not result.passed:
        return "bad"
    return "warn" if result.exit_code == NOT_IN_FILE else "good"
