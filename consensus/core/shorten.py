"""Shortens text for a reader without cutting a word in two."""

import re

# A longer run is an address, a hash or a script without spaces, and dropping it would lose too much.
_LONGEST_WORD = 40
_LAST_WORD = re.compile(rf"\s\S{{0,{_LONGEST_WORD}}}\Z")


def shortened(text: str, limit: int, ellipsis: str = "…") -> str:
    """At most `limit` characters, the ellipsis included."""
    if len(text) <= limit:
        return text
    room = limit - len(ellipsis)
    # One more character shows whether the last word that fits is whole.
    return whole_words(text[: room + 1])[:room] + ellipsis


def whole_words(cut: str) -> str:
    """Text that was cut off, without the word that the cut may have split."""
    return _LAST_WORD.sub("", cut).rstrip().rstrip(",;:") or cut
