"""Parses the SQL statements that an edit touches. A statement may be in any common dialect."""

import re
from functools import lru_cache

from consensus.edits.syntax.changes import changed

_DIALECTS = ("postgres", "mysql", "sqlite", "tsql", "oracle", "snowflake", "bigquery", "clickhouse", "spark")
_NEIGHBOURS = 20
_MAX_PARSED = 20_000

# sqlglot takes over ten seconds for 2 MB, so the statements are cut apart before it sees them.
_TOKEN = re.compile(
    r"""(?P<comment>--.*|\#[ ].*|/\*(?s:.*?)\*/|^[ \t]*\\[a-z].*)
    |(?P<quoted>'(?:[^'\\]++|\\\\|\\'(?![\s,;)])|\\)*+'|"[^"]*+"|`[^`]*+`
        |(?<!\w)(?P<tag>\$(?:[A-Za-z_]\w*+)?\$)(?s:.*?)(?P=tag))
    |(?P<open>(?:['"`]|/\*|(?<!\w)\$(?:[A-Za-z_]\w*+)?\$)(?s:.*))
    |(?P<end>;|\\[gG]\w*|^(?:GO|go|/)[ \t]*$)""",
    re.MULTILINE | re.VERBOSE,
)
_HAS_SQL_BODY = re.compile(r"^DO\s+\$|\bLANGUAGE\s+'?(?:plpg)?sql\b", re.IGNORECASE)
# sqlglot knows only part of these statements, so its refusal of one proves nothing.
_PARTLY_KNOWN = re.compile(
    r"(?:(?:CREATE|ALTER|DROP)\b(?!\s+(?:UNIQUE\s+)?(?:TABLE|INDEX|VIEW)\b)"
    r"|(?:ABORT|ANALYZE|ATTACH|BACKUP|CALL|CHANGE|CHECK|CHECKPOINT|CHECKSUM|CLOSE|CLUSTER|COMMENT|COPY|DBCC"
    r"|DEALLOCATE|DECLARE|DELIMITER|DETACH|DISCARD|DO|ELSE|ELSEIF|ELSIF|END|EXCEPTION|EXEC|EXECUTE|EXPLAIN"
    r"|FETCH|FLUSH|FOR|GRANT|IF|IMPORT|INSTALL|KILL|LISTEN|LOAD|LOCK|LOOP|OPEN|OPTIMIZE|PERFORM|PRAGMA"
    r"|PREPARE|PRINT|PURGE|RAISE|REASSIGN|REFRESH|REINDEX|RELEASE|RENAME|REPAIR|RESET|RESTORE|RETURN|REVOKE"
    r"|SET|SHOW|SIGNAL|SOURCE|START|STOP|SYSTEM|UNINSTALL|UNLISTEN|UNLOCK|VACUUM|WHILE|XA)\b)",
    re.IGNORECASE,
)


def broken_sql(before: str, after: str) -> str | None:
    old, new = _statements(before), _statements(after)
    for was, now in changed(old, new):
        # An added statement is held to the standard of those around it.
        former = old[was][:_NEIGHBOURS] or old[max(was.start - _NEIGHBOURS, 0) : was.start + _NEIGHBOURS]
        for check in (_unpaired, _unpaired_in_body, _invalid):
            fault = next(filter(None, map(check, new[now])), None)
            if fault and not any(map(check, former)):
                return fault
    return None


@lru_cache(maxsize=2)
def _statements(text: str) -> list[str]:
    """Without comments, and without the commands of a client such as psql."""

    def cut(token: re.Match[str]) -> str:
        return "\0" if token["end"] else " " if token["comment"] else token[0]

    return [statement for part in _TOKEN.sub(cut, text).split("\0") if (statement := part.strip())]


def _unpaired(statement: str) -> str | None:
    if any(token["open"] for token in _TOKEN.finditer(statement)):
        return f"a quote or comment is not closed in {_named(statement)}"
    bare = _TOKEN.sub("", statement)
    if bare.count("(") != bare.count(")"):
        return f"the brackets do not match in {_named(statement)}"
    return None


def _unpaired_in_body(statement: str) -> str | None:
    """To sqlglot, the body of a function between its dollar signs is only a string."""
    if not _HAS_SQL_BODY.search(statement):
        return None
    bodies = (token[0][len(tag) : -len(tag)] for token in _TOKEN.finditer(statement) if (tag := token["tag"]))
    return next(filter(None, map(_unpaired, bodies)), None)


def _invalid(statement: str) -> str | None:
    if len(statement) > _MAX_PARSED or _PARTLY_KNOWN.match(statement):
        return None
    if any(_parses(statement, dialect) for dialect in _DIALECTS):
        return None
    return f"{_named(statement)} is not valid"


def _named(statement: str) -> str:
    return f"the statement that starts {statement.lstrip()[:60]!r}"


def _parses(statement: str, dialect: str) -> bool:
    import sqlglot

    def silence(_record: object) -> bool:
        return False

    # It logs each statement that it reads only in part.
    sqlglot.logger.addFilter(silence)
    try:
        sqlglot.parse(statement, read=dialect)
    except Exception:  # On malformed input it raises built-in errors as well as its own.
        return False
    finally:
        sqlglot.logger.removeFilter(silence)
    return True
