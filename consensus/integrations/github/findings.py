"""The defects of a document, each with its place in the pull request and its fix."""

from collections.abc import Iterator
from typing import NamedTuple

from consensus.core.result import Result
from consensus.integrations.github.fixes import Fix, Suggestion, fix_for
from consensus.integrations.github.placement import LineRange, Placement
from consensus.reports.annotations import Annotation, annotations_of


class Finding(NamedTuple):
    path: str
    annotation: Annotation
    line: int | None
    """In the pull request's commit. None if the diff does not show it."""
    fix: Fix | None
    suggestion: Suggestion | None
    """On lines of that commit which the diff shows."""

    @property
    def key(self) -> tuple[str, str]:
        return self.path, self.annotation.defect.id


def findings_of(result: Result, data: bytes, placement: Placement) -> Iterator[Finding]:
    """The blockers that this change must answer for. Other points would only bury them."""
    for annotation in annotations_of(result):
        # An error too can end as inherited, if only a revision undid what the change made worse.
        if annotation.level != "error" and (
            annotation.level == "note" or annotation.defect.status == "inherited"
        ):
            continue
        line = annotation.line if annotation.file == result.project_path else None
        place = placement.in_diff(LineRange(line, line)) if line else None
        fix = fix_for(annotation.defect, result, data)
        suggestion = None
        if fix and fix.suggestion and (lines := placement.in_diff(fix.suggestion.lines)):
            suggestion = fix.suggestion._replace(lines=lines)
        yield Finding(result.path, annotation, place.first if place else None, fix, suggestion)
