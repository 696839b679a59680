"""A role's remit as a direction, and the distance between two."""

import math
import re
from collections.abc import Callable, Iterable, Sequence

Vector = Sequence[float]
Embed = Callable[[str], Vector]

# What every reviewer is told. Left in, it makes two roles in one style closer than one role in two styles.
_GENERIC = (
    "You review the document. Find its defects, check each part, and report each objection.",
    "Act as an expert reviewer and assess this proposal. Look for problems and flag them.",
    "Not defects: style, taste, or a choice you would have made differently. Leave other matters to others.",
    "Read the text and judge whether it works. Ask whether anything is wrong or missing.",
)
# A list item, a heading, an empty line or a sentence's end. A line that is only wrapped goes on.
_BREAK = re.compile(
    r"^[ \t]*(?:(?:[-*+•]|#+|[0-9]+[.)])[ \t]|$)|(?<=[.?!])(?=\s)|(?<=[。？！])", re.MULTILINE
)
# Such a sentence describes the other roles, and so draws this one towards them.
_CROSS_REFERENCE = re.compile(r"\W*leave to others\b", re.IGNORECASE)


def sentences(text: str) -> list[str]:
    parts = (" ".join(part.split()) for part in _BREAK.split(text))
    own = [part for part in parts if any(map(str.isalnum, part)) and not _CROSS_REFERENCE.match(part)]
    return own or [text]


def directions(texts: Iterable[str], embed: Embed) -> dict[str, Vector]:
    """For each text, the mean of its sentences, less the part that points towards generic instructions."""
    generic = _mean_direction(map(embed, _GENERIC))
    found = {}
    for text in dict.fromkeys(texts):
        whole = _mean_direction(map(embed, sentences(text)))
        shared = _dot(whole, generic)
        found[text] = _unit([value - shared * common for value, common in zip(whole, generic, strict=True)])
    return found


def distance(first: Vector, second: Vector) -> float:
    """The cosine distance of two directions: 0 for the same, about 1 for unrelated ones."""
    return round(math.dist(first, second) ** 2 / 2, 3)


def _mean_direction(vectors: Iterable[Vector]) -> Vector:
    return _unit([sum(column) for column in zip(*map(_unit, vectors), strict=True)])


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector) or 1
    return [value / length for value in vector]


def _dot(first: Vector, second: Vector) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))
