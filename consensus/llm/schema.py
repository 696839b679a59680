"""The JSON schemas that replies are requested in."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from consensus.core.replies import Reply
from consensus.llm.passages import passages

Schema = dict[str, Any]

# A small model left unbounded repeats itself until its tokens run out.
_MAX_ITEMS = {"objections": 3, "edits": 3, "needs_author": 2, "objection_ids": 3}
_MAX_LENGTH = {"quote": 160, "consequence": 160, "find": 240, "replace": 480}
_MAX_PROSE = 240


@cache
def schema_of(reply: type[Reply]) -> Schema:
    """Without references or titles, which some providers reject and all of them charge for."""
    schema = reply.model_json_schema()
    definitions = schema.pop("$defs", {})

    def plain(node: Any) -> Any:
        if isinstance(node, list):
            return [plain(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return plain(definitions[node["$ref"].rpartition("/")[2]])
        return {key: plain(value) for key, value in node.items() if key != "title"}

    return dict(plain(schema))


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
        items = bounded(schema["items"], ids, among, name)
        return {**schema, "items": items, "minItems": least, "maxItems": _MAX_ITEMS.get(name, len(ids))}
    if schema.get("type") == "string" and "enum" not in schema:
        return {**schema, "maxLength": _MAX_LENGTH.get(name, _MAX_PROSE)}
    return schema
