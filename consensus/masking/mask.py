"""Replaces what no model may see with placeholders that can be turned back."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from consensus.core.artifact import PLACEHOLDER, Splice, apply_splices
from consensus.core.characters import CONTROL_TOKEN, INVISIBLE, UNPRINTED, unix_lines
from consensus.core.inline_data import inline_data
from consensus.core.masking import MaskRules, fingerprint
from consensus.masking.detect import find_secrets
from consensus.masking.spans import Span, merged, occurrences

_LABEL = re.compile(r"\[\[((?:SECRET|HIDDEN)-\d+):")
_LISTED = 5
_NO_RULES = MaskRules()


@dataclass(frozen=True)
class Masked:
    text: str
    originals: dict[str, str] = field(repr=False)
    """From each placeholder to what it stands for."""
    warnings: list[str]
    values: dict[str, str] = field(repr=False)
    """The secrets to look for in texts that are sent with this one, each with its kind."""


def mask(text: str, name: str, beside: Sequence[Masked] = (), rules: MaskRules = _NO_RULES) -> Masked:
    """`beside` goes with this text: its secrets are masked here too, and a marker has one meaning."""
    secrets, values = find_secrets(
        text, {value: kind for other in beside for value, kind in other.values.items()}, rules
    )
    secrets, data = _beside_data(text, secrets)
    hidden = _hidden(text, secrets)
    markers = _Markers(text, beside)
    splices = [
        Splice(start, end, markers.of(text[start:end], family, kind))
        for family, spans in (("SECRET", secrets), ("HIDDEN", sorted([*hidden, *data])))
        for start, end, kind in spans
    ]
    warnings = []
    if secrets:
        warnings.append(
            f"{name} holds what look like secrets, which no model is shown: {_listed(text, secrets)}."
        )
    if hidden:
        warnings.append(
            f"{name} holds text that could steer a model, and was withheld: {_listed(text, hidden)}."
        )
    if data:
        warnings.append(f"{name} holds encoded data, which no model is shown: {_listed(text, data)}.")
    return Masked(apply_splices(text, sorted(splices)), markers.originals, warnings, values)


def fingerprint_of(sent: Sequence[Masked]) -> str:
    """Changes when a masked value does, which the masked text need not. Empty if nothing is masked."""
    originals = sorted({pair for masked in sent for pair in masked.originals.items()})
    return fingerprint(originals) if originals else ""


def without_secrets_of(sent: Sequence[Masked], text: str) -> str:
    """A masked `text`, less the secrets that only a text masked after it gave away."""
    markers = {
        original: marker
        for other in sent
        for marker, original in other.originals.items()
        if original in other.values
    }
    return apply_splices(text, [Splice(*span) for span in merged(occurrences(text, markers))])


class _Markers:
    def __init__(self, text: str, beside: Sequence[Masked]) -> None:
        self.originals: dict[str, str] = {}
        # Text that only looks like a marker stays readable, so its number is given to nothing else.
        written = set(PLACEHOLDER.findall(text))
        self._known = {
            original: marker
            for other in beside
            for marker, original in other.originals.items()
            if marker not in written
        }
        taken = {
            label for each in (text, *(other.text for other in beside)) for label in _LABEL.findall(each)
        }
        self._labels: Mapping[str, Iterator[str]] = {
            family: _labels(family, taken) for family in ("SECRET", "HIDDEN")
        }

    def of(self, original: str, family: str, kind: str) -> str:
        if original not in self._known:
            self._known[original] = f"[[{next(self._labels[family])}: {kind}]]"
        marker = self._known[original]
        self.originals[marker] = original
        return marker


def _labels(family: str, taken: set[str]) -> Iterator[str]:
    return (label for number in count(1) if (label := f"{family}-{number}") not in taken)


def _beside_data(text: str, secrets: list[Span]) -> tuple[list[Span], list[Span]]:
    """The secrets and the inline data. What only looks like a token inside a picture goes with it."""
    data = [Span(*span, "inline binary data") for span in inline_data(text)]
    if not data:
        return secrets, []
    starts = [span.start for span in data]

    def inside(secret: Span) -> bool:
        around = data[bisect_right(starts, secret.start) - 1]
        return around.start < secret.start and secret.end <= around.end

    secrets = [secret for secret in secrets if not inside(secret)]
    ends = [secret.end for secret in secrets]

    def clear(span: Span) -> bool:
        following = bisect_right(ends, span.start)
        return following == len(secrets) or secrets[following].start >= span.end

    return secrets, list(filter(clear, data))


def _hidden(text: str, secrets: list[Span]) -> list[Span]:
    """Between the secrets: what is inside one is withheld with it."""
    kinds = {CONTROL_TOKEN: "chat-template marker"}
    if UNPRINTED.search(text):
        kinds[INVISIBLE] = "invisible characters"
    gaps = zip(
        [0, *(span.end for span in secrets)], [*(span.start for span in secrets), len(text)], strict=True
    )
    return merged(
        Span(*found.span(), kind)
        for start, end in gaps
        for pattern, kind in kinds.items()
        for found in pattern.finditer(text, start, end)
    )


def _listed(text: str, spans: list[Span]) -> str:
    kinds = list(dict.fromkeys(span.kind for span in spans))
    lines: list[str] = []
    position, line = 0, 1
    for span in spans:
        line += unix_lines(text[position : span.start]).count("\n")
        position = span.start
        if str(line) not in lines[-1:]:
            lines.append(str(line))
    return f"{_few(kinds)} on line{'s' * (len(lines) > 1)} {_few(lines)}"


def _few(items: list[str]) -> str:
    rest = len(items) - _LISTED
    return ", ".join(items[:_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")
