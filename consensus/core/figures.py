"""Reads the amounts, rates and durations in a sentence, so that code can do a small model's arithmetic."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

FigureKind = Literal["amount", "rate", "duration"]

_SECONDS = {"s": 1, "sec": 1, "second": 1, "min": 60, "minute": 60, "h": 3600, "hour": 3600, "day": 86_400}
_BYTES = {f"{prefix}b": 1000**power for power, prefix in enumerate("kmgtp", 1)}
_BYTES |= {f"{prefix}ib": 1024**power for power, prefix in enumerate("kmgtp", 1)}
_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9}

_NUMBER = r"(?<![\w.,:])(?P<number>\d{1,3}(?:,\d{3}){1,4}|\d{1,15}(?:\.\d{1,6})?)"
_TIME = rf"(?P<time>{'|'.join(_SECONDS)})s?\b"
_QUANTITY = re.compile(
    rf"{_NUMBER}\s?(?:(?P<scale>{'|'.join(_SCALES)})\s)?(?P<unit>[a-z]+)\b(?:(?:/|\s(?:a|an|per|each)\s){_TIME})?",
    re.IGNORECASE,
)
_DURATION = re.compile(rf"{_NUMBER}[\s-]?{_TIME}", re.IGNORECASE)
_CLOCK_RANGE = re.compile(
    r"\b(\d\d?):(\d\d)\s?(?:to|until|and|[-\u2013])\s?(\d\d?):(\d\d)\b(?!\s?[ap]\.?m\b)", re.IGNORECASE
)


class Figure(NamedTuple):
    kind: FigureKind
    words: str
    value: float
    """In `unit`, `unit` a second, or seconds."""
    unit: str = ""


def figures(sentence: str, kind: FigureKind) -> list[Figure]:
    found = _durations(sentence) if kind == "duration" else _quantities(sentence)
    return [figure for figure in found if figure.kind == kind and figure.value > 0]


def _quantities(sentence: str) -> Iterator[Figure]:
    for found in _QUANTITY.finditer(sentence):
        unit = found["unit"].lower()
        value = _number(found) * _SCALES.get((found["scale"] or "").lower(), 1) * _BYTES.get(unit, 1)
        # What is counted is a size or a plural, such as rows.
        if unit in _BYTES or (unit.endswith("s") and len(unit) > 3 and unit[:-1] not in _SECONDS):
            unit = "bytes" if unit in _BYTES else unit
            if found["time"]:
                yield Figure("rate", found[0], value / _SECONDS[found["time"].lower()], unit)
            else:
                yield Figure("amount", found[0], value, unit)


def _durations(sentence: str) -> Iterator[Figure]:
    for found in _DURATION.finditer(sentence):
        yield Figure("duration", found[0], _number(found) * _SECONDS[found["time"].lower()])
    for found in _CLOCK_RANGE.finditer(sentence):
        from_hour, from_minute, to_hour, to_minute = map(int, found.groups())
        minutes = ((to_hour - from_hour) * 60 + to_minute - from_minute) % (24 * 60)
        yield Figure("duration", found[0], minutes * 60)


def _number(found: re.Match[str]) -> float:
    return float(found["number"].replace(",", ""))


def overrun(amount: str, rate: str, allowed: str) -> str | None:
    """The sum that shows it, if the work overruns on the kindest reading of the three sentences."""
    sums = [
        (much.value / fast.value, much, fast)
        for much in figures(amount, "amount")
        for fast in figures(rate, "rate")
        if much.unit == fast.unit
    ]
    limit = max(figures(allowed, "duration"), key=lambda figure: figure.value, default=None)
    if not sums or limit is None:
        return None
    seconds, much, fast = min(sums)
    if seconds <= limit.value:
        return None
    needed, given = (f"{each / 60:,.0f} minutes" for each in (seconds, limit.value))
    return f"{much.words} at {fast.words} takes {needed}, and {limit.words} gives {given}."
