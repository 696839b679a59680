"""The pieces of a text that a small model may choose from, since it cannot copy one exactly."""

import re
from collections.abc import Mapping, Sequence

from consensus.llm.schema import Schema

# A small model left unbounded repeats itself until its tokens run out.
_MAX_ITEMS = {"objections": 3, "edits": 3, "needs_author": 2, "objection_ids": 3, "lookups": 3, "evidence": 1}
_MAX_LENGTH = {"quote": 160, "consequence": 160, "find": 240, "replace": 480}
_MAX_PROSE = 240

MAX_PASSAGES = 400
_SHORTEST, _LONGEST = 12, 400
_LEAD = re.compile(r"^\s*(?:[-*+>]|\d+[.)])\s+")
# A long line that stops in mid-sentence, and goes on with no mark of a new block.
_WRAP = r"(?<=[^\n]{50}(?:[^\W_]|,))\n(?![ \t]*(?:[-*+>#|]|\d+[.)]\s|```|~~~|\n))"
_BLOCK = re.compile(rf"(?:[^\n]++|{_WRAP})++")
_SENTENCE_END = re.compile(r"(?<=[^\W\d][.!?])\s+(?=[^a-z])|(?<=[`)][.!?])\s+(?=[^a-z])|(?<=。)")


def passages(text: str) -> tuple[str, ...]:
    """Each sentence, as it is written. None at all if they are too many, or one is too long to repeat."""
    found = [
        piece.strip()
        for block in _BLOCK.findall(text)
        for sentence in _SENTENCE_END.split(_LEAD.sub("", block))
        for piece in (sentence.split("\n") if len(sentence) > _LONGEST else [sentence])
        if len(piece.strip()) >= _SHORTEST
    ]
    if len(found) > MAX_PASSAGES or any(len(sentence) > _LONGEST for sentence in found):
        return ()
    return tuple(dict.fromkeys(found))


def choices(text: str) -> dict[str, Sequence[str]]:
    """Left free, a small model quotes nothing and objects in general terms, and its edits match nothing."""
    found = passages(text)
    return {"quote": found, "find": [passage for passage in found if text.count(passage) == 1]}


def bounded(schema: Schema, ids: Sequence[str], among: Mapping[str, Sequence[str]], name: str = "") -> Schema:
    """Every list and string gets a limit, and an id can only be one that was asked about."""
    if among.get(name):
        return {"enum": list(among[name])}
    if name in ("id", "objection_ids", "duplicate_of") and schema.get("type") != "array":
        return {"enum": [*ids, None] if name == "duplicate_of" else list(ids)}
    if schema.get("type") == "object":
        properties = {key: bounded(value, ids, among, key) for key, value in schema["properties"].items()}
        return {**schema, "properties": properties}
    if schema.get("type") == "array":
        least = {"decisions": len(ids), "rulings": len(ids), "objection_ids": 1}.get(name, 0)
        # What is cited comes from another file, so it is none of the document's sentences.
        items = bounded(schema["items"], ids, {} if name == "evidence" else among, name)
        return {**schema, "items": items, "minItems": least, "maxItems": _MAX_ITEMS.get(name, len(ids))}
    if schema.get("type") == "string" and "enum" not in schema:
        return {**schema, "maxLength": _MAX_LENGTH.get(name, _MAX_PROSE)}
    return schema
