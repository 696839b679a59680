"""The JSON Schemas of the result and of the configuration."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from consensus.config.schema import Config
from consensus.core.result import Refusal, Result


class _AsTyped(GenerateJsonSchema):
    """Allows what the loader allows: a word in any case, and a section with every line commented out."""

    def literal_schema(self, schema: core_schema.LiteralSchema) -> JsonSchemaValue:
        exact = super().literal_schema(schema)
        words = schema["expected"]
        if not all(isinstance(word, str) and word.isalpha() for word in words):
            return exact
        # JSON Schema has no flag for this. The enum stays, for an editor to complete from.
        spellings = "|".join("".join(f"[{c.upper()}{c.lower()}]" for c in word) for word in words)
        return {"anyOf": [exact, {"type": "string", "pattern": f"^({spellings})$"}]}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        filled = super().default_schema(schema)
        return {"anyOf": [filled, {"type": "null"}]} if "default_factory" in schema else filled


def result_schema() -> dict[str, Any]:
    schema = TypeAdapter[Result | Refusal](Result | Refusal).json_schema(mode="serialization")
    return {"$schema": GenerateJsonSchema.schema_dialect, "title": "consensus result", **schema}


def config_schema() -> dict[str, Any]:
    schema = Config.model_json_schema(schema_generator=_AsTyped)
    return {"$schema": GenerateJsonSchema.schema_dialect, **schema, "title": "consensus.yaml"}
