"""A gateway's own headers. Their values are secrets, and a `Model` is stored and sent to workers.

So a model holds a digest of each value, and the value stays in the process that read the configuration.
"""

import hashlib
import os
import re

from consensus.core.panel import Model
from consensus.errors import ConfigError

VARIABLE = re.compile(r"\$\{([A-Z_][A-Z0-9_]*)\}")
SENDABLE = re.compile(r"[ -~]+")

_WRITTEN: dict[str, str] = {}


def seal(value: str) -> str:
    digest = hashlib.sha256(f"header {value}".encode()).hexdigest()
    _WRITTEN[digest] = value
    return digest


def values(model: Model) -> dict[str, str]:
    """The headers to send, each `${VARIABLE}` filled in."""
    filled = {}
    for name, digest in model.headers or ():
        what = f"the header {name} of {model.id}"
        if digest not in _WRITTEN:
            raise ConfigError(f"The configuration no longer has {what} as it was. Restore it, or start anew.")
        for variable in VARIABLE.findall(_WRITTEN[digest]):
            if not SENDABLE.fullmatch(_read(variable)):
                raise ConfigError(f"Set {variable} to one line of ASCII text, for {what}.")
        filled[name] = VARIABLE.sub(lambda found: _read(found[1]), _WRITTEN[digest])
    return filled


def secrets() -> list[str]:
    """What to clear from a message. A server may echo a token without the word before it."""
    written = list(_WRITTEN.values())
    read = [_read(variable) for value in written for variable in VARIABLE.findall(value)]
    # A short word, such as a provider's name, also stands in our own sentences.
    long = [part for value in written for part in (value, value.rpartition(" ")[2]) if len(part) >= 12]
    return [*long, *read]


def _read(variable: str) -> str:
    return os.environ.get(variable, "").strip()
