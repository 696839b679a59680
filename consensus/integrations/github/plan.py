"""Decides which comments to add and which to edit, so that a later push repeats nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz import fuzz

from consensus.integrations.github import bodies
from consensus.integrations.github.findings import Finding
from consensus.integrations.github.markers import Marker
from consensus.integrations.github.placement import LineRange

MOST_NEW_COMMENTS = 50
"""GitHub times out on very large reviews. The summary takes the rest."""
_ALIKE = 80


class PostedComment(NamedTuple):
    id: int
    path: str
    lines: LineRange | None
    """Where GitHub shows it now. None once those lines have been edited."""
    body: str
    marker: Marker


class NewComment(NamedTuple):
    path: str
    lines: LineRange
    body: str


@dataclass
class CommentPlan:
    new: list[NewComment] = field(default_factory=list)
    edits: dict[int, str] = field(default_factory=dict)
    """New bodies, by the id of the comment."""
    known: set[tuple[str, str]] = field(default_factory=set)
    """The keys of the findings that already have a comment."""
    added: set[tuple[str, str]] = field(default_factory=set)
    """The keys of those that get one."""


def plan_comments(
    findings: Sequence[Finding], posted: Sequence[PostedComment], unfinished: Collection[str], scope: str
) -> CommentPlan:
    """Comments on `unfinished` documents stay open: that a defect was not found there proves nothing."""
    plan, matches = CommentPlan(), _matches(findings, posted)
    current: dict[int, str] = {}
    offered = set()
    for finding in findings:
        path, suggestion = finding.path, finding.suggestion
        # Defects can share a fix.
        if (path, suggestion) in offered:
            suggestion = None
        offered.add((path, suggestion))
        suggest = False
        if earlier := matches.get(finding.key):
            # A comment cannot be moved, and its suggestion replaces exactly the lines that it is on.
            suggest = suggestion is not None and suggestion.lines == earlier.lines
            current[earlier.id] = bodies.defect_comment(finding, scope, suggest=suggest)
            plan.known.add(finding.key)
        elif finding.line and len(plan.new) < MOST_NEW_COMMENTS:
            lines = LineRange(finding.line, finding.line)
            if suggestion and suggestion.lines.holds(finding.line):
                lines, suggest = suggestion.lines, True
            plan.new.append(NewComment(path, lines, bodies.defect_comment(finding, scope, suggest=suggest)))
            plan.added.add(finding.key)
        if suggestion and not suggest:
            body = bodies.fix_comment(finding, suggestion, scope)
            free = (c for c in posted if c.marker.kind == "fix" and c.id not in current)
            if earlier := next((c for c in free if (c.path, c.lines) == (path, suggestion.lines)), None):
                current[earlier.id] = body
            elif len(plan.new) < MOST_NEW_COMMENTS:
                plan.new.append(NewComment(path, suggestion.lines, body))
    for comment in posted:
        closed = comment.body if comment.path in unfinished else bodies.closed_comment(comment.marker)
        body = current.get(comment.id, closed)
        if body != comment.body:
            plan.edits[comment.id] = body
    return plan


def _matches(
    findings: Sequence[Finding], posted: Sequence[PostedComment]
) -> dict[tuple[str, str], PostedComment]:
    """Each comment goes to one finding at most, the closest pairs first."""
    pairs = [
        (likeness, finding.key, comment)
        for finding in findings
        for comment in posted
        if (comment.marker.kind, comment.path) == ("defect", finding.path)
        and (likeness := _likeness(finding, comment))
    ]
    matches: dict[tuple[str, str], PostedComment] = {}
    for _, key, comment in sorted(pairs, key=lambda pair: -pair[0]):
        if key not in matches and comment not in matches.values():
            matches[key] = comment
    return matches


def _likeness(finding: Finding, comment: PostedComment) -> float:
    """0 for another defect. A model rewords its claim on each push, so the place counts for more."""
    marker, objection = comment.marker, finding.annotation.objection
    same_id = not set(marker.ids).isdisjoint(finding.annotation.defect.objection_ids)
    quote = fuzz.token_set_ratio(marker.quote.casefold(), objection.quote.casefold())
    claim = fuzz.token_set_ratio(marker.claim.casefold(), objection.claim.casefold())
    if comment.lines and finding.line and comment.lines.holds(finding.line):
        return 1000 * same_id + 500 + quote + claim
    if same_id or (comment.lines is None and max(quote, claim) >= _ALIKE):
        return 1000 * same_id + quote + claim
    return 0
