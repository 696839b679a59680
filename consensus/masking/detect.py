"""Every secret in a text, from every source of knowledge."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping

from consensus.core.characters import UNPRINTED
from consensus.core.masking import MaskRules
from consensus.masking.assignments import values_of
from consensus.masking.places import placed_secrets
from consensus.masking.scanner import scanned_secrets
from consensus.masking.spans import Span, merged, occurrences
from consensus.masking.values import is_literal, is_name, is_strong

_KEY_VARIABLE = re.compile(r"(?:API_?KEY|TOKEN|SECRET|(?:ACCESS|SECRET)_KEY|PASSWORD)$", re.IGNORECASE)
_SHORTEST_KEY = 8
_LONG_PHRASE = 16
_CONFIGURED = "configured secret"
_REST_OF_WORD = r"[\w+/=.~-]*[\w=]"


def find_secrets(text: str, known: Mapping[str, str], rules: MaskRules) -> tuple[list[Span], dict[str, str]]:
    """The places in order, and the values worth looking for in other texts, each with its kind."""
    plain = UNPRINTED.sub("", text)
    harmless = set(rules.not_secrets)
    guessed = (span for span in placed_secrets(plain) if plain[span.start : span.end] not in harmless)
    placed = merged([*guessed, *_configured(plain, rules)])
    scanned = {value: kind for value, kind in scanned_secrets(plain, placed).items() if value not in harmless}
    values = scanned | _own_keys() | dict(known)
    for start, end, kind in placed:
        # Masking every `postgres` because it is also the password would ruin a runbook.
        if (value := plain[start:end]) not in values and is_strong(value):
            values[value] = kind
    spans = merged([*placed, *occurrences(plain, values)])
    return _put_back(text, spans) if len(plain) < len(text) and spans else spans, values


def _configured(text: str, rules: MaskRules) -> Iterator[Span]:
    for secret in rules.secrets:
        pattern = re.escape(secret.removesuffix("*")) + _REST_OF_WORD * secret.endswith("*")
        yield from (Span(*found.span(), _CONFIGURED) for found in re.finditer(pattern, text))
    yield from (Span(*span, _CONFIGURED) for span in values_of(rules.secret_names, text))


def _own_keys() -> dict[str, str]:
    keys = (os.environ[name].strip() for name in sorted(filter(_KEY_VARIABLE.search, os.environ)))
    return {
        key: "key from the environment"
        for key in keys
        # Local servers are given stand-ins such as `not-needed`.
        if len(key) >= (_LONG_PHRASE if is_name(key) else _SHORTEST_KEY)
        and is_literal(key)
        and key.isprintable()
    }


def _put_back(text: str, spans: list[Span]) -> list[Span]:
    """From offsets in the text without its unprinted characters to offsets in `text`."""
    places, removed = [], [0]
    for run in UNPRINTED.finditer(text):
        places.append(run.start() - removed[-1])
        removed.append(removed[-1] + len(run[0]))
    return [
        Span(start + removed[bisect_right(places, start)], end + removed[bisect_right(places, end - 1)], kind)
        for start, end, kind in spans
    ]
