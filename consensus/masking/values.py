"""Tells a credential from what people write in its place."""

import re

# A bare value ends where the next field or command starts, so a `;` or `&` inside a password is part of it.
_BARE = r"""(?![;&,])(?:[^\s"'`;&,\\]++|\\(?![n"'\s])|[;&,](?![\s;&"']|$|[\w-]{1,30}(?: id)?=))++"""
QUOTED = r"""(?:"(?P<double>(?:[^"\\\r\n]++|\\[^\r\n])*+)"|'(?P<single>[^'\r\n]*+)')"""
VALUE = rf"""(?:{QUOTED}|(?:\\?["'`])?(?P<bare>{_BARE}))"""
GAP = r"(?:[ \t]|[\\^`]\r?\n(?:[+>#-](?=[ \t]))?){1,80}+"
"""Between two words of a command, which may go on in the next line."""

_REFERENCE = re.compile(
    r"""
    \\?\$(?:[{(]|(?:[A-Z_][A-Z0-9_]*|[a-z_]+\d?|[A-Za-z][a-z]*(?:[A-Z][a-z]+)+|\d+)(?![\w$!@#])|env:)  # shell
    | <[\w\s.:/|'-]+(?:>|$) | \{[{%] | [#%]?\{[\w.]*\}?$ | %\w+%$ | %[+#]?[a-z](?!\w) | %\( | <%= | \[ | \(
    | [^${]*+(?:\$[{(]|\{\{) | @@?\w+@$ | __\w+__$ | \#\#\w+\#\#$ | <<[-~]?\w*$  # templates
    | !!?[A-Za-z]+$ | [*&@][a-z_][A-Za-z_.-]*$ | :['"]?[a-z_]+['"]?$  # YAML, SQL
    | --[a-z][a-z0-9-]*(?:=|$) | -[A-Za-z]+$ | \d?[<>]+(?:[/&]|$)  # the next option, a redirection
    | (?:~|\.\.?|@)?/[\w.-]+/[a-z0-9_./-]+$ | /[a-z_-]+/?$ | [~.]+/ | [A-Z]:\\ | [a-z][a-z0-9+]*://  # files
    | [\w/-]*+(?:\.[\w/-]*+)*?\.(?:txt|pem|key|crt|json|ya?ml|conf|cnf|env|sh|py|go|md|html|p12|jks|pub)$
    | (?:vault|arn|ssm|env|file|ref|op|secretsmanager|sha\d+|urn)[:+] | ENC[\[(]
    | (?:source|src|id)=[A-Za-z_]  # the secret that Docker is to mount
    | [a-z][a-z0-9_.-]*(?:/[a-z][a-z0-9_.-]*)+(?:\#\w+)?$  # a path in a vault
    | (?:var|local|data|module|secrets|env|os|process|self|this|config|settings|args|request)\.[A-Za-z_]
    | [A-Z][A-Z0-9]*(?:_[A-Z]+\d{0,2})+$
    | [A-Za-z_.-]++$(?:(?<=[_.-]password)|(?<=[_.-]token)|(?<=[_.-]secret)|(?<=[_.-]key))
    | [A-Za-z_.-]++$(?<=Password|PASSWORD)  # a name
    | (?:\d{1,3}(?:\.\d{1,3}){3}|localhost)(?:[:/][\d:-]+)?(?:/[a-z]+)?$
    | [\d-]+:[\d:-]+(?:/[a-z]+)?$  # addresses and ports
    | [a-z][a-z0-9.-]*:\d{2,5}$ | v?\d+(?:\.\d+)+$ | \d+(?:ms|[smhd])$ | \d{4}-\d\d-\d\d  # versions, times
    """,
    re.VERBOSE,
)
_IDENTIFIER = r"_*+[A-Za-z]++\d{0,3}+(?:_++[A-Za-z]*+\d{0,3}+)*+"
_CODE = re.compile(
    rf"[&*!]?{_IDENTIFIER}(?:(?:\??\.|->|::){_IDENTIFIER})*+"
    r"""(?:[(\[{](?:$|[A-Za-z_$&*.]*+(?:\d{0,3}(?:[)\]}(\[,:]|$)|$))|<[A-Za-z]+(?:>|$))"""
    r"|[&*!]?\w++(?:\.\w++)++[(\[{]"
    r"|[&*!]?[A-Za-z_]+\d?(?:(?:\??\.|->|::)[A-Za-z_]+\d{0,2})++[!;]?$"
)
_STAND_IN = re.compile(
    r"(?:.*[^a-z0-9])?(?:your|example|placeholder|redacted|dummy|todo|tbd|change[_-]?me|replace[_-]?me)"
    r"(?![a-z0-9])|your[a-z]*$|x+$|\W*$|([a-z0])\1{9}"
)
_ELISION = re.compile(r"example(?:key)?$|xxxxx|\*\*\*|\.\.\.|…|_here$|-here$")
_NO_VALUE = frozenset(
    """true false yes no on off null nil none undefined empty unset n/a required optional string str
    text bytes int bool boolean any value hidden masked hashed encrypted enabled disabled unchanged
    rotated expired prompt ask same see the is must and or for to with flag option argument
    parameter pass passwd password pwd secret token varchar md5 scram-sha-256 sha256 bcrypt base64
    utf-8 await new not random values requires if in as""".split()  # noqa: SIM905
)
_NAME = re.compile(
    r"[A-Za-z][a-z]*\d{0,2}(?:[_./-](?:[A-Za-z][a-z]*\d{0,2}|[A-Z]{2,}|\d{1,4}))*|[A-Z]+(?:[_.-][A-Za-z]+)*"
    r"|_?[A-Za-z][a-z]*(?:(?:[A-Z][a-z])?[A-Z]{1,5}+[a-z]{2,}+)++(?:[A-Z]{2,5}|Id)?"
)
# Words that hold digits, inside a longer name.
_TERM = re.compile(
    r"(?:[Kk]8s|[Ss]3|[Ee]c2|[Bb]ase64|[Oo][Aa]uth2|[Ss]ha256"
    r"|[Xx]509|[Uu]tf8|i18n|e2e)(?=[A-Z_.-])"
)
_LETTER, _DIGIT = re.compile(r"[A-Za-z]"), re.compile(r"\d")
_WORD_AND_DIGITS = re.compile(r"[A-Za-z]+\d+")
_SYMBOL = re.compile(r"[@#$%^&*+=~]|[!?].")
_SHORTEST = 3
_SHORTEST_STRONG = 6
_LONGEST_PHRASE = 6


def value_span(text: str, found: re.Match[str]) -> tuple[int, int]:
    """Of a pattern that ends in a value, less the punctuation of the sentence or the code around it."""
    start, end = found.span(found.lastgroup or 0)
    if found.lastgroup == "bare" and not text.startswith("@", end):
        end = start + len(text[start:end].rstrip(".,:)}]>"))
    return start, end


def is_literal(value: str) -> bool:
    """False for a reference, a placeholder, an option, an address or a sentence."""
    if len(value) < _SHORTEST or value != value.strip() or _REFERENCE.match(value):
        return False
    lower = value.lower()
    words = lower.split()
    if len(words) > _LONGEST_PHRASE or not _NO_VALUE.isdisjoint(words):
        return False
    return not (_STAND_IN.match(lower) or _ELISION.search(lower))


def is_code(value: str) -> bool:
    """A call, an index or an attribute."""
    return not value.isalnum() and bool(_CODE.match(_TERM.sub("term", value)))


def is_name(value: str) -> bool:
    """Words, as in `orders-db-v2`: after `secret:` that is what a secret is called, not what it is."""
    return bool(_NAME.fullmatch(_TERM.sub("term", value)))


def is_strong(value: str) -> bool:
    """Whether it looks like a password by itself, as no word, name or number does."""
    if len(value) < _SHORTEST_STRONG or " " in value or not _LETTER.search(value):
        return False
    if _DIGIT.search(value):
        return bool(_WORD_AND_DIGITS.fullmatch(value)) or not is_name(value)
    jumbled = value.isascii() and value.isalpha() and not is_name(value)
    return jumbled or bool(_SYMBOL.search(value))
