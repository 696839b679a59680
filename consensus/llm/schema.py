"""The JSON schemas that replies are requested in."""

from functools import cache
from typing import Any

from consensus.core.replies import Reply

Schema = dict[str, Any]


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
        kept = {key: plain(value) for key, value in node.items() if key not in ("title", "default")}
        # Strict modes take no optional key, though a reply that leaves one out is still read.
        return {**kept, "required": list(kept["properties"])} if "properties" in kept else kept

    return dict(plain(schema))
