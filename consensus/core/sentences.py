"""The pieces of a text that a small model may choose from, since it cannot copy one exactly."""

import re

MAX_SENTENCES = 400
_SHORTEST, _LONGEST = 12, 400
_LEAD = re.compile(r"^\s*(?:[-*+>]|\d+[.)])\s+")
# A long line that stops in mid-sentence, and goes on with no mark of a new block.
_WRAP = r"(?<=[^\n]{50}(?:[^\W_]|,))\n(?![ \t]*(?:[-*+>#|]|\d+[.)]\s|```|~~~|\n))"
_BLOCK = re.compile(rf"(?:[^\n]++|{_WRAP})++")
_SENTENCE_END = re.compile(r"(?<=[^\W\d][.!?])\s+(?=[^a-z])|(?<=[`)][.!?])\s+(?=[^a-z])|(?<=。)")


def sentences(text: str) -> tuple[str, ...]:
    """Each sentence, as it is written. None at all if they are too many, or one is too long to repeat."""
    found = [
        piece.strip()
        for block in _BLOCK.findall(text)
        for sentence in _SENTENCE_END.split(_LEAD.sub("", block))
        for piece in (sentence.split("\n") if len(sentence) > _LONGEST else [sentence])
        if len(piece.strip()) >= _SHORTEST
    ]
    if len(found) > MAX_SENTENCES or any(len(sentence) > _LONGEST for sentence in found):
        return ()
    return tuple(dict.fromkeys(found))
