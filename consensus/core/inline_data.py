"""Finds pictures and other binary data that a text holds as base64."""

import base64
import re
from collections.abc import Iterator

_RUN = re.compile(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{512,}={0,2}")
_DATA_URI = re.compile(r"data:(?!text/|[^;,]*script)[\w.+/-]+(?:;[\w.=-]+)*;base64,\Z", re.IGNORECASE)
_URI_HEAD = 120
_SAMPLE = 512
_FEWEST_SYMBOLS = 12


def inline_data(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each. Encoded text, such as a script, is left for the reviewers."""
    for run in _RUN.finditer(text):
        start, end = run.span()
        # A diff's first column is a base64 character too.
        if text[start] == "+" and text[start - 1 : start] in "\r\n":
            start += 1
        if _DATA_URI.search(text, max(start - _URI_HEAD, 0), start) or _is_binary(text[start:end]):
            yield start, end


def _is_binary(encoded: str) -> bool:
    sample = encoded[:_SAMPLE].rstrip("=")
    decoded = base64.b64decode(sample[: len(sample) // 4 * 4]).decode(errors="replace")
    # The sample may end inside a character, and a ruler of one letter is no data.
    return "\ufffd" in decoded[:-1] and len(set(sample)) >= _FEWEST_SYMBOLS
