"""Shares with their intervals, and sums of costs."""

import math
from collections.abc import Iterable

from consensus.evaluation.result import Cost, Rate

_Z = 1.959964


def rate(trials: Iterable[bool | None]) -> Rate:
    """A trial of None was not measured."""
    outcomes = list(trials)
    count, apart = outcomes.count(True), outcomes.count(None)
    total = len(outcomes) - apart
    value, interval = (count / total, _wilson(count, total)) if total else (None, None)
    return Rate(count=count, total=total, apart=apart, value=value, interval=interval)


def with_apart(share: Rate, more: int) -> Rate:
    return share.model_copy(update={"apart": share.apart + more})


def _wilson(count: int, total: int) -> tuple[float, float]:
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return round(max(0.0, centre - reach), 4), round(min(1.0, centre + reach), 4)


def summed(costs: Iterable[Cost]) -> Cost:
    parts = list(costs)
    tokens = [part.tokens for part in parts if part.tokens is not None]
    usd = [part.usd for part in parts if part.usd is not None]
    return Cost(
        answers=sum(part.answers for part in parts),
        tokens=sum(tokens) if len(tokens) == len(parts) else None,
        usd=round(sum(usd), 8) if len(usd) == len(parts) else None,
    )
