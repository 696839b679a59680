"""The grammar closes a string at its limit, even in mid-word. This gives such prose a clean end."""

import json
import re
from typing import Any

from consensus.core.shorten import whole_words
from consensus.llm.schema import Schema

# Matched against a file or written into one, so they stay exactly as they came.
_VERBATIM = ("quote", "find", "replace", "path", "target")
# At the very end, a point after a digit may be half of a number.
_SENTENCE_END = re.compile(
    r"""(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?]["'`)”]?(?=\s+[^a-z\s]|\s+\Z)|(?<!\d)[.!?]["'`)”]?\Z|[。！？]"""
)


def with_clean_endings(reply: str | None, schema: Schema) -> str | None:
    """A reply that is not JSON is left for the parser to refuse."""
    try:
        data = json.loads(reply or "", strict=False)
    except (ValueError, RecursionError):
        return reply
    mended = _mended(data, schema, "")
    return reply if mended == data else json.dumps(mended, ensure_ascii=False)


def _mended(value: Any, schema: Schema, name: str) -> Any:
    if isinstance(value, dict):
        properties = schema.get("properties", {})
        return {key: _mended(each, properties.get(key, {}), key) for key, each in value.items()}
    if isinstance(value, list):
        return [_mended(each, schema.get("items", {}), name) for each in value]
    if isinstance(value, str) and name not in _VERBATIM and len(value) == schema.get("maxLength"):
        return _ended(value)
    return value


def _ended(cut: str) -> str:
    end = max((found.end() for found in _SENTENCE_END.finditer(cut)), default=0)
    # After an opening as short as "Yes.", the unfinished sentence is the one that makes the point.
    return cut[:end] if end >= len(cut) / 4 else f"{whole_words(cut)}…"
