"""Whether an edit broke a piece of code or data."""

import re
from collections.abc import Callable

from consensus.edits.syntax.changes import Block, added, changed, revised_blocks
from consensus.edits.syntax.data import Parsed, parse_json, parse_toml, parse_yaml
from consensus.edits.syntax.shell import parse_shell
from consensus.edits.syntax.sql import broken_sql

LANGUAGES = {
    tag: language
    for language, tags in {
        "YAML": "yaml yml",
        "JSON": "json",
        "JSON Lines": "jsonl ndjson",
        "TOML": "toml",
        "shell": "sh bash shell",
        "console": "console shell-session terminal",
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
_PARTS = {"YAML": re.compile(r"^(?=---\s)", re.MULTILINE), "TOML": re.compile(r"^(?=\[)", re.MULTILINE)}
_BLANK_TO_FILL = re.compile(r"(?<!<)<[^\W\d][\w ./:|-]{0,60}(?<! )>")
_PROMPT = re.compile(r"^[ \t]*\$ ", re.MULTILINE)
_COMMAND = re.compile(r"(?:.*(?:\\|\||&&)\n)*.*")


def broken_code(language: str, before: str, after: str) -> str | None:
    if language == "SQL":
        return broken_sql(before, after)
    if language == "console":
        return _broken_session(before, after)
    if language == "JSON Lines":
        return _broken(parse_json, *_changed_records(before, after))
    parse = _PARSERS[language]
    if language in _PARTS and parse(after).error:
        # A template in one YAML document or TOML table does not excuse the others.
        old, new = _PARTS[language].split(before), _PARTS[language].split(after)
        for old_run, new_run in changed(old, new):
            if old[old_run] and (fault := _broken(parse, "".join(old[old_run]), "".join(new[new_run]))):
                return fault
    return _broken(parse, before, after)


def broken_snippet(language: str, before: str, after: str) -> str | None:
    """As `broken_code`, but an example may parse by luck: a shell reads `<name>` as two redirections."""
    if language == "shell" and (_PROMPT.search(before) or _PROMPT.search(after)):
        language = "console"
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


def _broken_session(before: str, after: str) -> str | None:
    """Only what follows a prompt is a command. The lines below it are its output, or the rest of it."""
    old, new = ([Block("shell", entry) for entry in _PROMPT.split(text)[1:]] for text in (before, after))
    for was, now in revised_blocks(old, new):
        fault = _broken(parse_shell, _COMMAND.findall(was.text)[0], _COMMAND.findall(now.text)[0])
        if fault and parse_shell(now.text).error:
            return fault
    return None


def _changed_records(before: str, after: str) -> tuple[str, str]:
    """The lines that only one side has, as two JSON arrays."""
    old, new = ({line for line in text.split("\n") if line.strip()} for text in (before, after))
    return f"[{','.join(sorted(old - new))}]", f"[{','.join(sorted(new - old))}]"
