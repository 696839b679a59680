"""The words that every layer shares, and the identity of an objection."""

import hashlib
import unicodedata
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

Severity = Literal["critical", "high", "medium", "low"]
Category = Literal["architect", "security", "plan", "scope", "code"]
Mode = Literal["review", "audit"]
Gate = Literal["required", "advisory", "off"]
Vote = Literal["PASS", "FAIL", "NO_RESULT", "OFF"]
Status = Literal[
    "open", "accepted", "deferred", "disputed", "dismissed", "fixed", "withdrawn", "waived", "inherited"
]

CONSISTENCY = "consistency"
"""The seat that `--together` adds."""
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
STANDING: tuple[Status, ...] = ("disputed", "accepted", "deferred", "open")


class Frozen(BaseModel):
    # Deferred, so that a command pays only for the models that it uses.
    model_config = ConfigDict(frozen=True, defer_build=True)


def rank(severity: Severity) -> int:
    """0 for the worst."""
    return SEVERITIES.index(severity)


def at_least(severity: Severity, threshold: Severity) -> bool:
    return rank(severity) <= rank(threshold)


def normalised(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def objection_id(quote: str, claim: str) -> str:
    return "OBJ-" + digest(f"{normalised(quote)}\n{normalised(claim)}")[:8]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
