"""Finds the passwords that clients take in a short option, which other programs use for other things."""

import re
from collections.abc import Iterator

from consensus.masking.spans import Span
from consensus.masking.values import GAP, QUOTED, VALUE, is_literal, value_span

_USER = r"""["']?[^\s:%/]{0,100}+"""
_BEFORE_HOST = rf"""(?:{QUOTED}|(?P<bare>[^\s@"'/]++))"""
_OPTIONS = {
    rf"-p{VALUE}": "mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlpump mysqlsh mysqlbinlog mariadb "
    "mariadb-dump mariadb-admin 7z 7za",
    rf"-p{GAP}{VALUE}": "mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat cqlsh "
    "cypher-shell rabbitmqadmin beeline couchbase-cli login",
    rf"-P(?:{GAP})?{VALUE}": "sqlcmd bcp osql isql mssql-cli mosquitto_pub mosquitto_sub ipmitool zip unzip",
    rf"-a{GAP}{VALUE}": "redis-cli redis-benchmark valkey-cli keydb-cli",
    rf"-w{GAP}{VALUE}": "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd",
    rf"-pw{GAP}{VALUE}": "nodetool plink pscp",
    rf"(?:-[a-zA-Z]{{0,5}}[uU](?:{GAP})?|--(?:proxy-)?user(?:=|{GAP})){_USER}:{VALUE}": "curl etcdctl",
    rf"-U{GAP}{_USER}%{VALUE}": "smbclient rpcclient",
    rf"-[a-zA-Z]{{0,3}}b[a-zA-Z]{{0,3}} (?:[^\s|>]{{1,200}}+ ){{1,2}}{VALUE}": "htpasswd",
    rf"(?:add_user|change_password) \S{{1,100}}+ {VALUE}": "rabbitmqctl",
    rf"""["']?(?:userid=)?[\w#$]{{1,60}}+/{_BEFORE_HOST}""": "sqlplus expdp impdp sqlldr",
    rf"(?:target|catalog)[ =]\w{{1,60}}+/{_BEFORE_HOST}": "rman",
}
_OPTION_OF = {
    client: re.compile(rf"(?<!\S){option}")
    for option, clients in _OPTIONS.items()
    for client in clients.split()
}
_WORD = re.compile(r"(?<![\w.])(?<![\w-]-)[a-z7][\w-]{1,16}+(?=(?:\.exe)?[ \t])")
# A line, with those that continue it, as far as a pipe or the end of a code span.
_COMMAND = re.compile(
    r"""(?:[^\r\n\\^`|&;"']++|"[^"\r\n]{0,500}+"|'[^'\r\n]{0,500}+'|["']"""
    r"""|[\\^`]\r?\n|[\\^]|[|&;](?![ \t]))*+"""
)


def command_secrets(text: str) -> Iterator[Span]:
    read: dict[str, int] = {}
    for word in _WORD.finditer(text):
        option = _OPTION_OF.get(word[0])
        if option is None or word.start() < read.get(option.pattern, 0):
            continue
        read[option.pattern] = stop = _command_end(text, word.end())
        for found in option.finditer(text, word.end(), stop):
            start, end = value_span(text, found)
            value = text[start:end]
            # After a space, digits are a port: a container may have a client's name.
            port = value.isdigit() and text[start - 1].isspace() and len(value) <= len("65535")
            if is_literal(value) and not port:
                yield Span(start, end, "password")


def _command_end(text: str, start: int) -> int:
    found = _COMMAND.match(text, start)
    return found.end() if found else start
