"""Finds the bodies of private keys."""

import re
from collections.abc import Iterator

from consensus.masking.spans import Span

_KEY_BEGIN = re.compile(r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
_KEY_GAP = r"""(?:[\s>#"',]|\\[rn]?|(?<=[\r\n])-(?!----[BE])|-(?=-----END)|[+-](?=[ \t\r\n]))*+"""
_KEY_PART = re.compile(
    rf"{_KEY_GAP}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{{0,100}}|(?P<body>[A-Za-z0-9+/=]++))"
)
_KEY_END = re.compile(rf"{_KEY_GAP}(?:\+?=[A-Za-z0-9+/]{{4}}{_KEY_GAP})?\+?-----END")
_FULL_KEY_LINE = 40


def private_keys(text: str) -> Iterator[Span]:
    """Line by line, so that prose between a BEGIN and an END is never hidden from the reviewers."""
    for begin in _KEY_BEGIN.finditer(text):
        position, started = begin.end(), False
        added = text[begin.start() - 1 : begin.start()] == "+"
        while part := _KEY_PART.match(text, position):
            position = part.end()
            # A plus sign alone belongs to a diff.
            if (body := part["body"]) in (None, "+"):
                continue
            if len(body) < _FULL_KEY_LINE and not (
                _KEY_END.match(text, position) and (started or len(body) > 15)
            ):
                break
            started = True
            yield Span(part.start("body") + (added and body[0] == "+"), position, "private key")
