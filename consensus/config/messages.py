"""Words for what is wrong with a YAML file that a person wrote."""

import difflib
from collections.abc import Collection, Iterable

from ruamel.yaml.error import MarkedYAMLError

# By pydantic's type of error.
PLAIN_WORDS = {
    "missing": "This key is missing. Add it.",
    "model_type": "Expected a mapping: lines of `key: value`.",
    "tuple_type": "Expected a list, such as [a, b] or lines that start with a dash.",
    "string_type": "Expected text. If it starts with [ or {, or is a number, put it in quotes.",
}


def syntax_problem(name: str, error: MarkedYAMLError) -> str:
    # Neither the line nor a duplicate's value is repeated: either may hold a pasted key.
    problem = str(error.problem).partition(" with value")[0]
    where = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
    remedy = "Indent with spaces, not tabs." if "'\\t'" in problem else "Correct the YAML there."
    return f"{name}{where}: {problem}. {remedy}"


def at_key(parts: Iterable[int | str], message: str) -> str:
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts).lstrip(".")
    return f"{key}: {message}" if key else message


def suggestion(word: str, valid: Collection[str]) -> str:
    nearest = difflib.get_close_matches(word.lower(), valid, n=1, cutoff=0.5)
    guess = f"Did you mean {nearest[0]!r}? " if nearest else ""
    return f"{guess}Use one of: {', '.join(valid)}."
