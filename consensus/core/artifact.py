"""The text as models see it, and the way back to the text as it was saved."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from consensus.core.characters import unix_lines

PLACEHOLDER = re.compile(r"\[\[(?:SECRET|HIDDEN)-\d+: [^\[\]\n]{1,80}\]\]")
_LINE_END = re.compile(r"\r\n|\r|\n")


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def apply_splices(text: str, splices: Sequence[Splice]) -> str:
    """`splices` are in order and do not overlap."""
    parts, position = [], 0
    for start, end, replacement in splices:
        parts += [text[position:start], replacement]
        position = end
    return "".join([*parts, text[position:]])


def dropped_placeholders(before: str, after: str) -> list[str]:
    """Those that `after` holds fewer times."""
    return list(Counter(PLACEHOLDER.findall(before)) - Counter(PLACEHOLDER.findall(after)))


def _kept_apart(text: str, ends: list[str]) -> list[str]:
    """A CR that an edit brings next to an LF would be read as one line end, where two were reviewed."""
    if "\r" not in ends:
        return ends
    lines = zip(["", *ends], text.split("\n"), ends, strict=False)
    return ["\r\n" if (previous, line, end) == ("\r", "", "\n") else end for previous, line, end in lines]


@dataclass(frozen=True)
class Artifact:
    text: str
    """With line feeds for line ends, and placeholders for what no model may see."""
    line_ends: Sequence[str] = field(repr=False)
    masked: Mapping[str, str] = field(repr=False)

    @classmethod
    def of(cls, text: str, masked: Mapping[str, str] | None = None) -> "Artifact":
        return cls(unix_lines(text), _LINE_END.findall(text), masked or {})

    @classmethod
    def recovered(cls, text: str, saved: str, masked_lengths: Mapping[str, int]) -> "Artifact | None":
        """`text` with the line ends and masked values of `saved`. None if it was not made from that."""
        ends, masked, position = [], {}, 0
        for part in re.split(f"(\n|{PLACEHOLDER.pattern})", text):
            size = masked_lengths.get(part, len(part))
            if part == "\n":
                end = _LINE_END.match(saved, position)
                ends.append(end[0] if end else part)
                size = len(ends[-1])
            elif part in masked_lengths:
                masked[part] = saved[position : position + size]
            position += size
        artifact = cls(text, ends, masked)
        return artifact if artifact.restored() == saved else None

    def edited(self, splices: Sequence[Splice]) -> "Artifact":
        """A new line takes the line end of the line that it is put in."""
        old = self.line_ends
        ends: list[str] = []
        position = line = 0
        for start, end, replacement in splices:
            first = line + self.text.count("\n", position, start)
            last = first + self.text.count("\n", start, end)
            local = old[min(first, len(old) - 1)] if old else "\n"
            wanted = replacement.count("\n")
            ends += [*old[line:first], *[*old[first:last], *[local] * wanted][:wanted]]
            position, line = end, last
        text = apply_splices(self.text, splices)
        return replace(self, text=text, line_ends=_kept_apart(text, [*ends, *old[line:]]))

    def restored(self) -> str:
        lines = zip(self.text.split("\n"), [*self.line_ends, ""], strict=True)
        text = "".join(line + end for line, end in lines)
        return PLACEHOLDER.sub(lambda found: self.masked.get(found[0], found[0]), text)
