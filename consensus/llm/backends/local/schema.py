"""Bounds a reply schema for a small model, and has it choose where it would have to copy."""

from collections.abc import Mapping, Sequence

from consensus.core.sentences import sentences
from consensus.llm.schema import Schema

# A small model left unbounded repeats itself until its tokens run out.
_MAX_ITEMS = {"objections": 3, "edits": 3, "needs_author": 2, "objection_ids": 3, "lookups": 3, "evidence": 1}
_MAX_LENGTH = {"quote": 160, "consequence": 160, "find": 240, "replace": 480}
_MAX_PROSE = 240


def choices(text: str) -> dict[str, Sequence[str]]:
    """Left free, a small model quotes nothing and objects in general terms, and its edits match nothing."""
    found = sentences(text)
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
