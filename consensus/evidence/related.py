"""Chooses each document's closest relatives in a batch, by links and by distinctive shared terms."""

import heapq
import math
import posixpath
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import cache
from itertools import compress, count
from operator import mul
from urllib.parse import unquote

_MOST_RELATIVES, _MOST_WITH_UNREVIEWED = 5, 8
_LEAST_SIMILARITY = 0.03
_LINK_BONUS = 0.1
# These three bound the work: a large batch keeps fewer terms of each document.
_TERMS_IN_ALL, _LEAST_TERMS, _DOCUMENTS_A_TERM = 400_000, 40, 32

_WORD = re.compile(r"[^\W\d_]\w{2,39}")
_UNSPACED = re.compile(r"(?=([\u3040-\u30ff\u3400-\u9fff]{2}))")
_LINK = re.compile(r"(?:\]\(<?|\]: +|href=\"|xref:|link:|:doc:`(?:[^`<\n]{0,200}<)?)([^\s()<>\[\]#?\"`]+)")
_COMMON = frozenset(
    re.findall(
        r"\w+",
        "about after all also and any are been before but can does each for from has have how into its may "
        "more must not only other should some such than that the their them then there these they this "
        "use used was were what when where which will with would you your",
    )
)


def terms_of(text: str) -> Counter[str]:
    folded = text.casefold()
    counts = Counter(_WORD.findall(folded))
    if not folded.isascii():
        counts.update(_UNSPACED.findall(folded))
    for word in _COMMON & counts.keys():
        del counts[word]
    return counts


def relatives(documents: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Takes each path with its text, and keeps no text. The closest come first, and ties go by path."""
    ids: dict[str, int] = defaultdict(count().__next__)
    counted: dict[str, tuple[array[int], array[int]]] = {}
    links: dict[str, set[str]] = {}
    for path, text in documents:
        counts = terms_of(text)
        terms = array("I", map(ids.__getitem__, counts))
        counted[path], links[path] = (terms, array("I", counts.values())), set(_link_targets(path, text))
    vectors = _vectors(counted, len(ids))
    postings, linked = _postings(vectors), _linked(links)
    chosen = {}
    for path, vector in vectors.items():
        scores = defaultdict(float, dict.fromkeys(linked[path], _LINK_BONUS))
        for weight, term in vector:
            for theirs, other in postings[term]:
                scores[other] += weight * theirs
        scores.pop(path, None)
        close = ((-round(score, 9), other) for other, score in scores.items() if score >= _LEAST_SIMILARITY)
        chosen[path] = [other for _, other in heapq.nsmallest(_MOST_RELATIVES, close)]
    return chosen


def with_unreviewed(chosen: dict[str, list[str]], reviewed: Set[str]) -> dict[str, list[str]]:
    """A document that is not reviewed reads nobody, so those that it would have read take it as well."""
    more = {path: [*chosen[path]] for path in reviewed & chosen.keys()}
    for _, other, path in sorted(
        (rank, o, p) for o in chosen.keys() - reviewed for rank, p in enumerate(chosen[o])
    ):
        if path in more and other not in more[path] and len(more[path]) < _MOST_WITH_UNREVIEWED:
            more[path].append(other)
    return more


_Vectors = dict[str, list[tuple[float, int]]]


def _vectors(counted: "dict[str, tuple[array[int], array[int]]]", vocabulary: int) -> _Vectors:
    """TF-IDF, of unit length, and then cut to the heaviest terms that another document has too."""
    spread = array("I", [0]) * vocabulary
    for terms, _ in counted.values():
        for term in terms:
            spread[term] += 1
    rarity = array("f", (math.log((len(counted) + 1) / (n - 0.5)) for n in spread))
    is_shared, damped = bytes(n > 1 for n in spread), cache(lambda n: 1 + math.log(n))
    kept = max(_LEAST_TERMS, _TERMS_IN_ALL // max(len(counted), 1))
    vectors = {}
    for path, (terms, counts) in counted.items():
        # `map` and `compress`, since this runs for every word of every document.
        weights = list(map(mul, map(damped, counts), map(rarity.__getitem__, terms)))
        shared = compress(range(len(terms)), map(is_shared.__getitem__, terms))
        heaviest, length = sorted(shared, key=weights.__getitem__, reverse=True)[:kept], math.hypot(*weights)
        vectors[path] = [(weights[n] / length, terms[n]) for n in heaviest]
    return vectors


def _postings(vectors: _Vectors) -> dict[int, list[tuple[float, str]]]:
    postings = defaultdict(list)
    for path, vector in vectors.items():
        for weight, term in vector:
            postings[term].append((weight, path))
    return {term: heapq.nlargest(_DOCUMENTS_A_TERM, holders) for term, holders in postings.items()}


def _link_targets(path: str, text: str) -> Iterator[str]:
    for target in _LINK.findall(text):
        if "://" not in target:
            joined = posixpath.join(posixpath.dirname(path), unquote(target))
            yield _page(posixpath.normpath(joined))


def _page(path: str) -> str:
    """Site generators link to a page without its suffix, or with another."""
    return posixpath.splitext(path)[0].lstrip("/").casefold()


def _linked(links: dict[str, set[str]]) -> dict[str, set[str]]:
    """In either direction."""
    pages = {_page(path): path for path in sorted(links)}
    linked: dict[str, set[str]] = {path: set() for path in links}
    for path, targets in links.items():
        for other in (pages[target] for target in targets if target in pages):
            linked[path].add(other)
            linked[other].add(path)
    return linked
