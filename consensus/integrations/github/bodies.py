"""The Markdown of comments. Other people's text is escaped, and starts no line: bots read commands there."""

from collections.abc import Collection, Iterator, Sequence

from consensus.core.characters import one_line
from consensus.core.result import Refusal, Result
from consensus.core.shorten import shortened
from consensus.integrations.github.findings import Finding
from consensus.integrations.github.fixes import Suggestion
from consensus.integrations.github.markers import Marker
from consensus.reports import wording
from consensus.reports.annotations import annotations_of
from consensus.reports.escaping import diff_lines
from consensus.reports.evidence import citation_notes
from consensus.reports.markdown import backticks, code, prose

MOST_BYTES = 60_000
"""GitHub refuses a body of more than 65,536 characters."""
_LONGEST_TEXT, _LONGEST_DIFF, _REMEMBERED = 1000, 6000, 200
_CUT = "**This is cut to fit. The job's log has the whole report.**"


def defect_comment(finding: Finding, scope: str, *, suggest: bool) -> str:
    objection = finding.annotation.objection
    marker = Marker(
        scope=scope,
        kind="defect",
        ids=tuple(finding.annotation.defect.objection_ids[:20]),
        quote=objection.quote[:_REMEMBERED],
        claim=objection.claim[:_REMEMBERED],
    )
    fix = _suggestion(finding.suggestion) if suggest and finding.suggestion else _diff(finding)
    return _joined([str(marker), _defect(finding), fix])


def fix_comment(finding: Finding, suggestion: Suggestion, scope: str) -> str:
    """For a fix that is not on the lines of its defect's comment."""
    claim = finding.annotation.objection.claim
    marker = Marker(scope=scope, kind="fix", claim=claim[:_REMEMBERED])
    return _joined(
        [str(marker), f"**For {finding.annotation.defect.id}:** {_text(claim)}", _suggestion(suggestion)]
    )


def closed_comment(marker: Marker) -> str:
    what = "This suggestion no longer applies" if marker.kind == "fix" else "No longer reported here"
    return _joined([str(marker), f"**{what}.** It was about: {_text(marker.claim)}"])


def summary(
    results: Sequence[Result | Refusal],
    findings: Sequence[Finding],
    commented: Collection[tuple[str, str]],
    *,
    scope: str,
    commit: str,
    passed: bool,
) -> str:
    """`commented` has the keys of the findings that have a comment. The rest are given whole."""
    subject = wording.pluralize(len(results), "changed document")
    blocks = [
        str(Marker(scope=scope, kind="summary")),
        f"### consensus: {'PASS' if passed else 'FAIL'}, {subject} at {code(commit[:7])}",
    ]
    for result in sorted(results, key=lambda result: (not result.exit_code, result.path)):
        if isinstance(result, Refusal):
            blocks += [f"#### NOT REVIEWED {code(result.path)}", f"Error: {_text(result.error)}"]
        else:
            blocks += _document(result, [each for each in findings if each.path == result.path], commented)
    return _joined(blocks)


def _document(
    result: Result, findings: list[Finding], commented: Collection[tuple[str, str]]
) -> Iterator[str]:
    head = wording.headline(result)
    if result.passed and result.exit_code:
        # "PASS (revision only)" would read as leave to merge.
        head = head._replace(verdict="FAIL", summary="only a revision passed")
    yield f"#### {head.verdict} {code(result.path)}: {head.summary}"
    yield " ".join(code(one_line(disclosure)) for disclosure in head.disclosures)
    yield "\n".join(f"- No result from {code(s.name)}: {_text(s.error)}" for s in result.seats if s.error)
    yield "\n".join(f"- Warning: {_text(warning)}" for warning in result.warnings)
    for each in findings:
        where = _place(each.annotation.line)
        if each.key in commented:
            yield f"- {where}, in a comment: {_text(each.annotation.objection.claim)}"
    for each in findings:
        if each.key not in commented:
            yield f"{_place(each.annotation.line)}. {_defect(each)}\n\n{_diff(each)}".rstrip()
    shown = {each.annotation.defect.id for each in findings}
    for detail in wording.defect_details(result):
        if detail.defect.status in ("inherited", "waived") and detail.defect.id not in shown:
            where = _place(None if detail.lead.line_in_revision else detail.lead.line)
            yield f"- {where}, {detail.defect.status} ({detail.defect.id}): {_text(detail.lead.claim)}"
    minor = sum(a.level == "note" and not a.defect.blocker for a in annotations_of(result))
    if minor:
        yield f"The job's summary has {wording.pluralize(minor, 'minor point')}."


def _place(line: int | None) -> str:
    return f"Line {line}" if line else "No line"


def _defect(finding: Finding) -> str:
    defect, objection = finding.annotation.defect, finding.annotation.objection
    effect = "Blocks" if finding.annotation.level == "error" else "Advisory"
    if objection.line_in_revision:
        effect = "Raised on a proposed revision"
    lines = [f"**{effect} ({defect.severity}):** {_text(objection.claim)}", ""]
    quotes = [("Quote", objection.quote), *citation_notes([objection])[:3]]
    lines += [f"- {_text(label)}: {code(_shortened(quote))}" for label, quote in quotes if quote.strip()]
    notes = [("Consequence", objection.consequence), ("Question", defect.question or "")]
    lines += [f"- {label}: {_text(words)}" for label, words in notes if words.strip()]
    return "\n".join([*lines, f"- {defect.id}, from {_text(', '.join(defect.seats))}"])


def _suggestion(suggestion: Suggestion) -> str:
    fence = backticks(suggestion.text, at_least=3)
    return f"A check found that this fixes it:\n\n{fence}suggestion\n{suggestion.text}{fence}"


def _diff(finding: Finding) -> str:
    if not finding.fix or len(finding.fix.diff) > _LONGEST_DIFF:
        return ""
    # Without the context, whose lines could start with a command after their space.
    lines = [line for line in diff_lines(finding.fix.diff)[2:] if line.startswith(("+", "-", "@@"))]
    fence = backticks(finding.fix.diff, at_least=3)
    return "\n".join(["A check found that this fixes it:", "", f"{fence}diff", *lines, fence])


def _text(text: str) -> str:
    return prose(_shortened(text))


def _shortened(text: str) -> str:
    return shortened(one_line(text), _LONGEST_TEXT, "...")


def _joined(blocks: Sequence[str]) -> str:
    """Cut between blocks, so that no fence is left open."""
    kept: list[str] = []
    room = MOST_BYTES
    for block in filter(None, blocks):
        room -= len(block.encode()) + 2
        if room < 0:
            return "\n\n".join([*kept, _CUT])
        kept.append(block)
    return "\n\n".join(kept)
