"""Where GitHub accepts a comment on a file."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

_HUNK = re.compile(r"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_LONE_CR = re.compile(rb"\r(?!\n)")


class LineRange(NamedTuple):
    first: int
    last: int

    def holds(self, line: int) -> bool:
        return self.first <= line <= self.last


class Placement:
    """The review usually reads a test merge, but comments count the lines of the pull request's commit."""

    def __init__(self, reviewed: bytes, committed: bytes, patch: str) -> None:
        # Git does not end a line at a lone CR, so it would count other lines than a review does.
        self._hunks = [] if _LONE_CR.search(reviewed) else _HUNK.findall(patch)
        ours, theirs = reviewed.splitlines(), committed.splitlines()
        same = (
            [(0, 0, len(ours))]
            if ours == theirs
            else SequenceMatcher(None, ours, theirs).get_matching_blocks()
        )
        self._same = list(same)

    def in_diff(self, lines: LineRange) -> LineRange | None:
        """These lines as the commit counts them. None unless it has them unchanged, in one hunk."""
        for ours, theirs, size in self._same:
            if ours < lines.first and lines.last <= ours + size:
                moved = LineRange(lines.first + theirs - ours, lines.last + theirs - ours)
                for start, length in self._hunks:
                    if int(start) <= moved.first and moved.last < int(start) + int(length or 1):
                        return moved
        return None
