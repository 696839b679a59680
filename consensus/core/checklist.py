"""A role as a few narrow questions for a small model, and what code concludes from the answers."""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from typing import Literal

from consensus.core.characters import one_line
from consensus.core.figures import FigureKind, figures, overrun
from consensus.core.objection import Category, Frozen, Severity
from consensus.core.replies import ObjectionReply
from consensus.core.sentences import sentences

_ENGLISH = frozenset(("the", "and", "of", "with", "that", "from", "for", "are"))
_ENGLISH_SHARE = 0.03


class Pick(Frozen):
    """One question picks a sentence of the document. A second, shown that sentence alone, tests the pick."""

    find: str
    figure: FigureKind | None = None
    """Only sentences that have such a figure are offered."""
    words: tuple[str, ...] = ()
    """Only sentences in which a word starts with one of these are offered."""
    prefer: tuple[str, ...] = ()
    """The same, but if no sentence has one, all are offered."""
    test: str | None = None
    wanted: tuple[str, ...] = ()
    """The answers to `test` that confirm the pick."""
    others: tuple[str, ...] = ()

    def among(self, offered: Sequence[str]) -> tuple[str, ...]:
        preferred = [each for each in offered if self.prefer and _has_word(each, self.prefer)]
        worded = (each for each in preferred or offered if not self.words or _has_word(each, self.words))
        return tuple(each for each in worded if self.figure is None or figures(each, self.figure))


def _has_word(sentence: str, starts: Sequence[str]) -> bool:
    return bool(re.search(rf"\b(?:{'|'.join(map(re.escape, starts))})", sentence, re.IGNORECASE))


class Item(Frozen):
    """A defect, if the picked sentences break `rule` and pass their tests."""

    role: Category
    picks: tuple[Pick, ...]
    rule: Literal["order", "overrun"] = "order"
    """`order`: they come in the order of `picks`. `overrun`: an amount at a rate exceeds a duration."""
    unless_later: tuple[str, ...] = ()
    """There is no defect if a sentence after the picks has one of these words."""
    severity: Severity
    claim: str
    consequence: str
    question: str
    """For the author: a small model's edits invent facts."""

    @property
    def most_questions(self) -> int:
        return sum(2 if pick.test else 1 for pick in self.picks)

    @property
    def is_always_asked(self) -> bool:
        """Whether every text gets a question. Otherwise code alone may rule the defect out."""
        first, *others = self.picks
        return bool(first.test) and not (others or first.words or first.figure or self.unless_later)

    def objection(self, picked: Sequence[str], offered: Sequence[str]) -> ObjectionReply | None:
        """What the picks would show if they passed their tests. `offered` has all the sentences."""
        later = offered[offered.index(picked[-1]) + 1 :]
        if self.unless_later and any(_has_word(each, self.unless_later) for each in later):
            return None
        if self.rule == "overrun":
            quote, detail = picked[-1], overrun(*picked)
        elif all(offered.index(first) < offered.index(then) for first, then in pairwise(picked)):
            quote, detail = (
                picked[0],
                " ".join(f'This step comes later: "{one_line(each)}"' for each in picked[1:]),
            )
        else:
            return None
        if detail is None:
            return None
        return ObjectionReply(
            quote=quote,
            claim=f"{self.claim} {detail}".strip(),
            consequence=self.consequence,
            category=self.role,
            severity=self.severity,
        )

    def is_still_in(self, quote: str, claim: str, text: str) -> bool:
        """Whether some of the text's sentences would give this very objection."""
        now = sentences(text)
        if quote not in now:
            return False
        # The claim names the figures or the later sentence, so few sentences can be the other picks.
        fitting = [[each for each in pick.among(now) if _is_named(each, pick, claim)] for pick in self.picks]
        fitting[-1 if self.rule == "overrun" else 0] = [quote]
        found = (self.objection(picked, now) for picked in product(*fitting))
        return any(each and each.claim == claim for each in found)


def _is_named(sentence: str, pick: Pick, claim: str) -> bool:
    if pick.figure:
        return any(figure.words in claim for figure in figures(sentence, pick.figure))
    return one_line(sentence) in claim


def suits(text: str) -> bool:
    """The questions and their words are English, and each answer is one of the text's sentences."""
    words = text.lower().split()
    return bool(sentences(text)) and sum(word in _ENGLISH for word in words) >= len(words) * _ENGLISH_SHARE


def item_behind(claim: str, items: Sequence[Item]) -> Item | None:
    return next((item for item in items if claim.startswith(item.claim)), None)


def with_its_command(sentence: str, offered: Sequence[str]) -> str:
    """A sentence that ends in a colon says little without what follows."""
    start = offered.index(sentence)
    return " ".join(offered[start : start + (2 if sentence.endswith(":") else 1)])
