"""Finds credentials by where they stand. A scanner knows the shapes of tokens, but a password has none.

Each pattern starts with a literal, which `re` finds many times faster than an alternation.
"""

import re
from collections.abc import Iterator

from consensus.masking.assignments import assigned_secrets
from consensus.masking.commands import command_secrets
from consensus.masking.pem import private_keys
from consensus.masking.spans import Span
from consensus.masking.values import GAP, QUOTED, VALUE, is_code, is_literal, is_strong, value_span

_IDENTIFIED = r"identified\s{1,40}(?:with \S{1,40}\s{1,40})?by\s{1,40}"
_PLACED = [
    (re.compile(pattern), kind)
    for pattern, kind in [
        (
            r"""://[^\s:/"'`]{0,100}:(?!\d{1,5}[/?,])"""
            r"""(?P<bare>[^\s"`/]{1,256}(?:/[^\s"`/@:]{0,64}){0,3})@[\w\[$<{/]""",
            "password",
        ),
        (r""":(?<=\w:)(?P<bare>[^\s"`:/]{1,100})@(?:tcp|unix)\(""", "password"),
        (r"jdbc:oracle:\w{1,9}:\w{1,60}/(?P<bare>[^\s@]{1,100})@", "password"),
        (
            rf"user (?:(?<=create user )|(?<=alter user ))(?:if (?:not )?exists )?"
            rf"\S{{1,100}}+\s{{1,40}}{_IDENTIFIED}{VALUE}",
            "password",
        ),
        (rf"@\S{{1,100}}+\s{{1,40}}{_IDENTIFIED}{QUOTED}", "password"),
        (rf"password(?:\(| for \S{{1,100}} ?= ?| ?= ?n)(?='){QUOTED}", "password"),
        (rf"sshpass -p(?:{GAP})?{VALUE}", "password"),
        (r"""echo ["']?[\w.-]{1,60}:(?P<bare>[^\s"']{1,200})["']? ?\| ?(?:sudo )?chpasswd""", "password"),
        (rf"convertto-securestring (?:-string )?{QUOTED}", "password"),
        (r"password>(?P<single>[^<\s]{1,200})</[\w:.-]{0,40}password>", "password"),
        (rf"""password["']?[ \t]*+\r?\n[ \t+-]{{1,40}}value: {VALUE}""", "password"),
    ]
]
_PLACED_IF_STRONG = [
    (re.compile(pattern), kind)
    for pattern, kind in [
        (
            r"""authorization\\?["']?[ \t]?[:=,][ \t]{0,9}\\?["']?"""
            r"""(?:basic|bearer|token|apikey|bot|splunk|ssws) +(?P<bare>[\w.~+/=:-]{8,})""",
            "authorization",
        ),
        (r"bearer (?P<bare>[\w.~+/=-]{16,})", "authorization"),
        (r"""authorization["']?: ["']?(?P<bare>[\w.~+/=-]{16,})""", "authorization"),
        (r"sig=(?P<bare>[\w%+/=]{30,})", "signature"),
        (rf"password (?:is:?|to) {VALUE}", "password"),
        (r"password `(?P<single>[^\s`]{1,100})`", "password"),
        (rf"{_IDENTIFIED}(?='){QUOTED}", "password"),
        (rf"""password["'](?:, ?| value=| ?: ?\{{ ?["']value["']: ?){QUOTED}""", "password"),
        (rf"password\({QUOTED}", "password"),
        (r"password:-(?P<single>[^\s}]{1,100})\}", "password"),
        (rf"""auth(?:=|\()\(?["'][^"'\s]{{1,100}}["'], ?{QUOTED}""", "password"),
        (rf"""echo (?:-n )?(?=[^\r\n|]{{1,200}}+\|[^\r\n|]{{1,200}}--password-stdin){VALUE}""", "password"),
        (r"pass(?:in|out)? pass:(?P<bare>[^\s\"'`]{1,200})", "password"),
    ]
]
# A line of .pgpass: host, port, database, user and password.
_PGPASS = re.compile(
    r""":(?<=[\w*]:)(?:\d{4,5}|\*):(?:[a-z_][\w-]{0,62}+|\*):(?:[a-z_][\w@.-]{0,62}+|\*)"""
    r""":(?P<single>(?:[^\s:\\"'`]|\\[:\\]){1,200}+)(?![^\s"'`])"""
)
_HEXADECIMAL = re.compile(r"(?::[0-9a-f]{1,4})+")
# The scanner passes over these when they stand alone, or when their claims do not parse.
_SHAPED = [
    (re.compile(r"A[KS]IA(?<![A-Z0-9]{5})[A-Z0-9]{16}(?![A-Z0-9])"), "AWS access key"),
    (re.compile(r"eyJ(?<![A-Za-z0-9_]eyJ)(?<![\w-]{2}-eyJ)[\w-]{8,}+\.[\w-]{8,}+\.[\w.-]*[\w-]"), "JWT"),
    (re.compile(r"sk-(?<![\w-]sk-)(?=[a-z0-9_-]*+[A-Z])[\w-]{32,}"), "API key"),
]


def placed_secrets(text: str) -> Iterator[Span]:
    # Unlike `str.lower`, this keeps every offset.
    lower = text.encode("ascii", "replace").lower().decode()
    yield from private_keys(text)
    for pattern, kind in _SHAPED:
        yield from (Span(*found.span(), kind) for found in pattern.finditer(text) if is_literal(found[0]))
    yield from assigned_secrets(text, lower)
    yield from command_secrets(text)
    yield from _pgpass(text, lower)
    for rules, may_be_words in ((_PLACED, True), (_PLACED_IF_STRONG, False)):
        for pattern, kind in rules:
            for found in pattern.finditer(lower):
                start, end = value_span(text, found)
                value = text[start:end]
                if is_literal(value) and (may_be_words or (is_strong(value) and not is_code(value))):
                    yield Span(start, end, kind)


def _pgpass(text: str, lower: str) -> Iterator[Span]:
    named = "pgpass" in lower
    for found in _PGPASS.finditer(lower):
        start, end = found.span("single")
        value = text[start:end]
        # IPv6 addresses and AWS resource names have fields like these.
        other = _HEXADECIMAL.fullmatch(found[0]) or "arn:" in lower[max(found.start() - 40, 0) : start]
        if not other and is_literal(value) and (named or is_strong(value)):
            yield Span(start, end, "password")
