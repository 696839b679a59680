"""Decides from their words which known defects an objection states."""

import math
from collections.abc import Sequence

from consensus.core.replies import ObjectionReply
from consensus.evaluation.labels import KnownDefect
from consensus.evaluation.locations import Locations, overlap
from consensus.evaluation.result import Blocker
from consensus.evaluation.stems import holds_any, is_guess, keyword_stems, stems, without_copies

_SHARE, _FEWEST, _ENOUGH, _ENOUGH_WITH_KEYWORDS, _FOR_A_GUESS = 3 / 8, 3, 6, 4, 2
"""How many of a claim's words must be the label's. A long claim shares a few with anything."""
_OWN_WORDS = 2
"""Of the label's, that the labelled passage does not have: to repeat a line is not to fault it."""
_RETOLD = 0.4
"""The share of `problem` that makes up for one group of keywords, or for a label with none."""


class Matcher:
    def __init__(self, text: str, defects: Sequence[KnownDefect]) -> None:
        self._places = Locations(text)
        self._defects = {defect: self._places.of(defect) for defect in defects}

    def quoted(self, finding: ObjectionReply | Blocker) -> list[KnownDefect]:
        """Those whose place it quotes, whatever it claims."""
        spans = self._places.spans(finding.quote)
        return [defect for defect, place in self._defects.items() if overlap(spans, place)]

    def stated(self, finding: ObjectionReply | Blocker) -> list[str]:
        """The ids of the defects."""
        quoted = self.quoted(finding)
        shared = {defect: _shared(finding.claim, defect) for defect in self._defects}
        stated: list[KnownDefect] = []
        spent: set[str] = set()
        # A word counts once, for the defect that the claim is closest to.
        for defect in sorted(shared, key=lambda defect: (-len(shared[defect]), defect not in quoted)):
            if len(shared[defect] - spent) >= _FEWEST and _states(finding, defect, quoted=defect in quoted):
                stated.append(defect)
            spent |= shared[defect]
        # It points at one defect and speaks of another, so it would send the author to the wrong line.
        if quoted and set(quoted).isdisjoint(stated):
            return []
        return [defect.id for defect in stated]


def _states(finding: ObjectionReply | Blocker, defect: KnownDefect, *, quoted: bool) -> bool:
    """The consequence can complete a claim, but neither it nor the quote can stand in for one."""
    claim, groups = finding.claim, defect.keywords
    passage = stems(" ".join(defect.quotes))
    added = _shared(without_copies(claim, finding.quote), defect) - passage
    unclaimed = [group for group in groups if not holds_any(claim, group)]
    complete = bool(groups) and not unclaimed
    if not added or len(_shared(claim, defect)) < _needed(claim, defect, complete=complete):
        return False
    if complete:
        return True
    told = _shared(f"{claim}\n{finding.consequence}", defect)
    if len(told - passage) < _OWN_WORDS or (groups and len(unclaimed) == len(groups)):
        return False
    unsaid = [group for group in unclaimed if not holds_any(finding.consequence, group)]
    if groups and not unsaid:
        return True
    problem = stems(defect.problem)
    retold = len(told & problem) >= _RETOLD * len(problem) and len(added) >= _OWN_WORDS
    return retold and len(unsaid) <= 1 and (quoted or not groups)


def _needed(claim: str, defect: KnownDefect, *, complete: bool) -> int:
    """Words that only the passage has do not raise the bar, nor do those in another script than `problem`."""
    neutral = stems(" ".join(defect.quotes)) - _shared(claim, defect)
    latin = [stem.isascii() for stem in stems(defect.problem)]
    in_latin = latin.count(True) > latin.count(False)
    comparable = sum(stem.isascii() or not in_latin for stem in stems(claim) - neutral)
    enough = _ENOUGH_WITH_KEYWORDS if complete else _ENOUGH
    return min(max(math.ceil(comparable * _SHARE), _FEWEST), enough) + _FOR_A_GUESS * is_guess(claim)


def _shared(text: str, defect: KnownDefect) -> set[str]:
    keywords = (keyword for group in defect.keywords for keyword in group)
    return (stems(text) & stems(defect.problem)) | keyword_stems(text, keywords)
