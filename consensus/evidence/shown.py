"""The repository's text as a model is shown it: masked, with its lines in place, and within a size."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from consensus.core.artifact import PLACEHOLDER
from consensus.core.lookups import Passage
from consensus.core.masking import MaskRules
from consensus.core.objection import digest
from consensus.evidence.tracked import TrackedFiles
from consensus.files.document import printable_name
from consensus.masking.mask import Masked, mask

ANSWER_BYTES = 5_300
"""For each answer and not for a batch, so that an answer does not depend on what was asked with it."""

_ROOM_FOR_NOTES = 500
_NUMBER = re.compile(r"\d+")
_MARKERS_NOTE = "A marker numbered 0 stands for any withheld text. It may or may not equal another marker."


@dataclass(frozen=True)
class ShownFile:
    path: str
    name: str
    """The path, fit to be shown."""
    text: str
    """Masked. Each line has the number that it has in the file."""
    _original: str = field(repr=False)

    @property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n") if self.text else []

    def passages(self, spans: Iterable[range]) -> tuple[Passage, ...]:
        lines, whole = self._original.split("\n"), digest(self._original)
        return tuple(
            Passage(
                path=printable_name(self.path),
                line=span.start,
                lines=len(span),
                sha256=digest("\n".join(lines[span.start - 1 : span.stop - 1])),
                file_sha256=whole,
            )
            for span in spans
        )


class ShownFiles:
    """Each file is read and masked once, so that all of a document's look-ups see the same text."""

    def __init__(self, tracked: TrackedFiles, rules: MaskRules, secrets: Mapping[str, str]) -> None:
        self.tracked = tracked
        self._rules = rules
        self._beside = [Masked("", {}, [], dict(secrets))]
        self._files: dict[str, ShownFile] = {}

    def open(self, path: str) -> ShownFile:
        """Raises ClosedFile."""
        if path not in self._files:
            real, text = self.tracked.opened(path)
            self._files[path] = ShownFile(real, self.name(real), self._masked(text), text)
        return self._files[path]

    def name(self, path: str) -> str:
        return self._masked(" ".join(printable_name(path).splitlines()))

    def _masked(self, text: str) -> str:
        masked = mask(text, "", self._beside, self._rules)

        def unnumbered(found: re.Match[str]) -> str:
            # A document's markers count from 1, so none of these can be restored to one of its secrets.
            marker = _NUMBER.sub("0", found[0], count=1)
            return "\n".join([marker] * (masked.originals.get(found[0], "").count("\n") + 1))

        return PLACEHOLDER.sub(unnumbered, masked.text)


def fitting(rows: Iterable[str]) -> list[str]:
    """The first rows, as many as one answer holds."""
    kept, room = [], ANSWER_BYTES - _ROOM_FOR_NOTES
    for row in rows:
        room -= len(row.encode()) + 1
        if room < 0:
            break
        kept.append(row)
    return kept


def clipped(line: str, width: int, around: int = 0) -> str:
    if len(line) <= width:
        return line
    start = max(0, min(around - width // 3, len(line) - width))
    rest = len(line) - start - width
    before = f"[{start:,} characters not shown]…" if start else ""
    after = f"…[{rest:,} characters not shown]" if rest else ""
    return before + line[start : start + width] + after


def answer_text(*rows: str) -> str:
    text = "\n".join(filter(None, rows))
    return f"{text}\n{_MARKERS_NOTE}" if PLACEHOLDER.search(text) else text


def how_many(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
