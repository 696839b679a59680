"""Text as the stems that carry its meaning, and where a label's keywords occur in it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from consensus.evaluation.locations import overlap

# Hangul comes apart from other letters, because a Korean particle is joined to a name or a number.
_WORD = re.compile(r"[가-힣]+|\d+(?:[.,]\d+)*|[^\W_가-힣]+")
_ENDING = re.compile(r"(?<=...)(?:ing|ie[sd]|e[sd]?|(?<!s)s|y)$")
_GUESS = re.compile(r"\b(?:(?:may|might)(?: not)?|could not) be\b|수도 있")
_STEM, _HANGUL_STEM, _SHORT_KEYWORD, _COPIED_RUN = 5, 2, 5, 4

_GRAMMAR = """
a about after again all also although an and any are as at be because been before being both but by can
cannot could do does done during each either even every for from had has have how if in into is it its
may might more most must neither never no nor not nothing of on once one only or other our out over own
per same shall should since so some still such than that the their them then there these they this those
through to too under until up use used uses using very was we were what when where whether which while
who will with within without would yet you
그리고 그러나 하지만 때문 대한 대해 위한 위해 경우 있다 있는 있어 있습니다 없다 없는 없어 없습니다
않다 않는 않아 않습니다 한다 하는 합니다 된다 되는 됩니다 모든 모두
"""
# What can be said of any defect, and so tells none from another.
_COMPLAINTS = """
adequate approach bad cause clear concern configuration consider correct critical data define described
detail document ensure error fail failure handle improper inadequate incorrect issue lack lead line make
mechanism mention need plan possible potential problem proper provide require requirement result risk
risky section specify step strategy sufficient system unclear unexpected unsafe work wrong
문서 문제 위험 가능 부족 필요 발생 단계 오류 실패 명확 불명확 적절 부적절 잘못 처리 방식 설정
"""


def stems(text: str) -> set[str]:
    return {stem for stem, _ in _words(_folded(text))}


def holds_any(text: str, keywords: Iterable[str]) -> bool:
    folded = _folded(text)
    return any(_pattern(keyword).search(folded) for keyword in keywords)


def keyword_stems(text: str, keywords: Iterable[str]) -> set[str]:
    """Of the words of `text` in which a keyword occurs."""
    folded = _folded(text)
    hits = [range(*hit.span()) for keyword in keywords for hit in _pattern(keyword).finditer(folded)]
    return {stem for stem, span in _words(folded) if overlap([span], hits)}


def is_guess(claim: str) -> bool:
    return bool(_GUESS.search(_folded(claim)))


def without_copies(claim: str, quote: str) -> str:
    """`claim` without the runs of words that it took from `quote`."""
    folded = _folded(claim)
    words, quoted = list(_WORD.finditer(folded)), _WORD.findall(_folded(quote))
    runs = {tuple(quoted[at : at + _COPIED_RUN]) for at in range(len(quoted) - _COPIED_RUN + 1)}
    kept, position = [], 0
    for at in range(len(words)):
        run = words[at : at + _COPIED_RUN]
        if tuple(word[0] for word in run) in runs:
            kept.append(folded[position : run[0].start()])
            position = run[-1].end()
    return " ".join([*kept, folded[position:]])


def _words(folded: str) -> Iterator[tuple[str, range]]:
    for word in _WORD.finditer(folded):
        stem = _stem(word[0])
        if len(stem) > 1 and stem not in _stop_stems():
            yield stem, range(*word.span())


def _stem(word: str) -> str:
    if word[0].isdigit():
        return word.replace(",", "")
    return word[:_HANGUL_STEM] if "가" <= word[0] <= "힣" else _ENDING.sub("", word)[:_STEM]


@cache
def _stop_stems() -> frozenset[str]:
    return frozenset(map(_stem, (_GRAMMAR + _COMPLAINTS).split()))


@cache
def _pattern(keyword: str) -> re.Pattern[str]:
    """A short keyword must start a word, and a number must be whole: no `art` in `start`, no 10 in 100."""
    folded = _folded(keyword)
    body = r"[ _-]?".join(map(re.escape, re.split(r"(?<=\w)[ _-](?=\w)", folded)))
    if folded[0].isdigit():
        body = rf"(?<![\d.]){body}"
    elif folded.isascii() and len(folded) <= _SHORT_KEYWORD:
        body = rf"(?<![a-z]){body}"
    return re.compile(body + (r"(?!,?\d)" if folded[-1].isdigit() else ""))


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
