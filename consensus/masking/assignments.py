"""Finds the values that are given to names such as `DB_PASSWORD`.

The vaguer the name, the more the value must look like a secret.
"""

import re
from collections.abc import Iterator, Sequence

from consensus.masking.spans import Span
from consensus.masking.values import GAP, VALUE, is_code, is_literal, is_name, is_strong, value_span

_SIGN = (
    r"=(?![=>])|(?:: ?str(?:ing)?| string)?[ \t]{0,40}+(?:[:?]=|=>|=(?!=))[ \t]{0,40}+"
    rf"|[ \t]{{0,40}}+:(?![:?+-])(?:\*\*)?[ \t]{{0,40}}+|{GAP}"
)
_ASSIGNED = rf"""(?:\\?["'`]|\*\*)?\]?(?P<sign>{_SIGN})"""
# Each starts with a literal, which `re` finds many times faster than an alternation.
_NAMED = [
    (re.compile(rf"(?P<word>{word})(?P<suffix>[\w-]{{0,40}}+){_ASSIGNED}(?={VALUE})"), kind)
    for word, kind in [
        (r"pass(?:word|wd|phrase)?+", "password"),
        (r"pwd", "password"),
        (r"_pw", "password"),
        (r"_auth", "password"),
        (r"masterauth", "password"),
        (r"rootpw", "password"),
        (r"bindpw", "password"),
        (r"secret(?:[_-]key[_-]base)?+", "secret"),
        (r"token", "token"),
        (r"key(?:-data)?+", "key"),
    ]
]
_STAGE = re.compile(
    r"(?:[_-]?(?:prod(?:uction)?|dev|stag(?:e|ing)|test|qa|uat|live|old|new|primary|replica|admin|root|\d++))+"
)
_ABOUT = re.compile(
    r"file|path|dir|name|ref|url|uri|id$|ids$|arn|len|min|max|polic|type|mode|method|algo|hash|regex|pattern|expir"
    r"|ttl|time|age$|field|label|header|prefix|format|version|encrypt|command|cmd|stdin|env$|var$|sha|sum|user"
    r"|endpoint|host|serv|error|msg|message|prompt|char|rule|class|provider|plugin|size|fingerprint|auth"
)
_KEY_OWNER = re.compile(
    r"(?:api|access|secret|private|account|auth|encryption|signing|master|license|client|app|subscription)"
    r"[_ .-]?$"
)
_OPTION = re.compile(r"(?<![\w-])--?(?!no-|ask-)[a-z.-]*$")
_DIRECTIVE = re.compile(
    r"(?:require|aws_secret_access_|aws_session_|\b(?:login|machine) \S+\s+|\b(?:env|setenv|setx) +\w*"
    r"|\b(?:config|configure) set [\w.:/-]*)$"
)
# To these clients `--password` means "ask me", and the next word is a database.
_PROMPTS = re.compile(r"\b(?:psql|pg_\w+|createdb|dropdb|mysql(?:dump)?) [^\r\n]*--$")
_LINE_START = re.compile(r"(?:^|[\r\n])[+-]?[ \t]*[\w.-]*$")
_UNINDENTED = re.compile(r"(?:^|[\r\n])[+-]?[\w.-]*$")
_SQL = re.compile(r"(?:with|login|encrypted|user \S+|role \S+|superuser|createdb|replication)\s+$")
_NOT_A_PASSWORD = re.compile(
    r"(?:by|com|sur|over|proxy_|fastcgi_|uwsgi_|grpc_|first[ _-]|second[ _-]|old|no|render_?|low_?|high_?)$"
)
_NOT_A_TOKEN = re.compile(r"(?:page|next|continuation|idempotency|fencing|sync|csrf|cancel|lock)[_ -]?$")
_LINE_END = re.compile(r"""[ \t]*(?:$|[\r\n#`"'])""")
_OPTION_END = re.compile(r"""[ \t]*(?:$|[\r\n#`"'\\|;&>-])""")
_ARGUMENT_END = re.compile(r"[,)]|;[ \t]*(?:$|[\r\n])")
_WORDS = re.compile(r"[\w!@#$%^&*+=~?./-]+(?: [a-z0-9]+)*", re.ASCII)
_SHORTEST_TOKEN = 8
_LOOK_BACK = 48


def assigned_secrets(text: str, lower: str) -> Iterator[Span]:
    for pattern, kind in _NAMED:
        position = 0
        while found := pattern.search(lower, position):
            start, end = value_span(text, found)
            if _is_credential(text, found, text[start:end], kind):
                yield Span(start, end, kind)
                position = end
            else:
                # A value may hold another name. A long chain such as `a=b=c=` is not read again for each.
                chain = (
                    found.lastgroup == "bare" and not found["sign"][-1].isspace() and end - start > _LOOK_BACK
                )
                position = end if chain else found.end()


def values_of(names: Sequence[str], text: str) -> Iterator[tuple[int, int]]:
    """For names that the user says hold secrets: any value will do but a reference."""
    for name in names:
        for found in re.finditer(rf"(?<![^\W_]){re.escape(name)}{_ASSIGNED}{VALUE}", text, re.IGNORECASE):
            start, end = value_span(text, found)
            before = text[max(found.start() - _LOOK_BACK, 0) : found.start()].lower()
            if (_sign(found) or _takes_a_word(before)) and is_literal(text[start:end]):
                yield start, end


def _sign(found: re.Match[str]) -> str:
    return "=" if "=" in found["sign"] else ":" if ":" in found["sign"] else ""


def _takes_a_word(before: str) -> bool:
    return bool(("-" in before and _OPTION.search(before)) or _DIRECTIVE.search(before))


def _is_credential(text: str, found: re.Match[str], value: str, kind: str) -> bool:
    if not (kind == "password" or _sign(found) or is_strong(value)):
        return False
    suffix = found["suffix"]
    if suffix and (text[found.start("suffix")].islower() or _ABOUT.search(suffix)):
        return False
    if not is_literal(value) or (found.lastgroup == "bare" and is_code(value)):
        return False
    before = found.string[max(found.start() - _LOOK_BACK, 0) : found.start()]
    if ":=" in found["sign"] and found.lastgroup == "bare" and not _UNINDENTED.search(before):
        return False
    if suffix and not _STAGE.fullmatch(suffix) and not is_strong(value):
        return False
    if kind == "password":
        return _is_password(text, found, before, value)
    if kind == "key" and found["word"] == "key" and not _KEY_OWNER.search(before):
        return False
    if len(value) < _SHORTEST_TOKEN or _NOT_A_TOKEN.search(before):
        return False
    if not _sign(found):
        return _takes_a_word(before)
    variable = found["sign"] == "=" and text[found.start() : found.end("word")].isupper()
    return (is_strong(value) and not is_name(value)) or (variable and any(map(str.isdigit, value)))


def _is_password(text: str, found: re.Match[str], before: str, value: str) -> bool:
    word, sign, strong = found["word"], _sign(found), is_strong(value)
    quoted = found.lastgroup != "bare"
    if word in ("pass", "pwd", "passwd") and _NOT_A_PASSWORD.search(before):
        return False
    if not sign:
        if _takes_a_word(before):
            if strong or quoted:
                return True
            # In prose, an option is followed by the rest of the sentence.
            return bool(_OPTION_END.match(text, found.end("bare"))) and not _PROMPTS.search(before)
        if quoted and word == "password" and not found["suffix"]:
            return strong or bool(_SQL.search(before))
        alone = _LINE_START.search(before) and _LINE_END.match(text, found.end(found.lastgroup or 0))
        return strong and bool(alone) and word != "pass"
    if strong:
        return True
    vague = word == "_auth" or (word in ("pass", "pwd") and not before.endswith(("_", ".", "-", ";")))
    if vague or not _WORDS.fullmatch(value):
        return False
    if quoted:
        # `"password": "Passwort"` is a label in a form.
        return "password" not in value.lower().split() and not (sign == ":" and value.istitle())
    end = found.end("bare")
    if found["sign"] == "=":
        # `connect(password=given)` passes a variable.
        return not (found["bare"].endswith(")") or (_ARGUMENT_END.match(text, end) and ";" not in before))
    # `password: swordfish` is a setting. `Forgot your password: click the link` is not.
    if not _LINE_END.match(text, end) or not found["bare"][-1].isalnum():
        return False
    return sign == ":" or bool(_UNINDENTED.search(before))
