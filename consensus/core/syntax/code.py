"""Whether an edit broke a piece of code or data."""

import re
from collections.abc import Callable

from consensus.core.syntax.changes import added, changed
from consensus.core.syntax.data import Parsed, parse_json, parse_toml, parse_yaml
from consensus.core.syntax.shell import parse_shell
from consensus.core.syntax.sql import broken_sql

LANGUAGES = {
    tag: language
    for language, tags in {
        "YAML": "yaml yml",
        "JSON": "json",
        "JSON Lines": "jsonl ndjson",
        "TOML": "toml",
        "shell": "sh bash shell",
        "SQL": "sql ddl postgres postgresql pgsql psql plpgsql mysql mariadb sqlite tsql plsql",
    }.items()
    for tag in tags.split()
}
"""By a file's suffix or a code block's tag."""

_PARSERS: dict[str, Callable[[str], Parsed]] = {
    "YAML": parse_yaml,
    "JSON": parse_json,
    "TOML": parse_toml,
    "shell": parse_shell,
}
_YAML_DOCUMENT = re.compile(r"^(?=---\s)", re.MULTILINE)
_BLANK_TO_FILL = re.compile(r"(?<!<)<[^\W\d][\w ./:|-]{0,60}(?<! )>")
_PROMPT = re.compile(r"^[ \t]*\$ ", re.MULTILINE)


def broken_code(language: str, before: str, after: str) -> str | None:
    if language == "SQL":
        return broken_sql(before, after)
    if language == "JSON Lines":
        return _broken(parse_json, *_changed_records(before, after))
    parse = _PARSERS[language]
    fault = _broken(parse, before, after)
    if not fault and language == "YAML" and parse(after).error:
        # A template among a file's documents does not excuse the others.
        old, new = _YAML_DOCUMENT.split(before), _YAML_DOCUMENT.split(after)
        runs = (("".join(old[was]), "".join(new[now])) for was, now in changed(old, new))
        return next(filter(None, (_broken(parse, was, now) for was, now in runs if was)), None)
    return fault


def broken_snippet(language: str, before: str, after: str) -> str | None:
    """As `broken_code`, but an example may parse by luck: a shell reads `<name>` as two redirections."""
    if language == "shell" and _PROMPT.search(before):
        return None
    fault = broken_code(language, before, after)
    if fault and _BLANK_TO_FILL.search(before):
        return broken_code(language, _BLANK_TO_FILL.sub("x", before), _BLANK_TO_FILL.sub("x", after))
    return fault


def _broken(parse: Callable[[str], Parsed], before: str, after: str) -> str | None:
    new = parse(after)
    if not new.error and not new.faults:
        return None
    old = parse(before)
    return None if old.error else new.error or added(old.faults, new.faults)


def _changed_records(before: str, after: str) -> tuple[str, str]:
    """The lines that only one side has, as two JSON arrays."""
    old, new = ({line for line in text.split("\n") if line.strip()} for text in (before, after))
    return f"[{','.join(sorted(old - new))}]", f"[{','.join(sorted(new - old))}]"
