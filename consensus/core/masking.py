"""What a user says about secrets, and a way to compare secrets without keeping them."""

import hashlib
import json

from pydantic import Field

from consensus.core.objection import Frozen

_ROUNDS = 100_000


class MaskRules(Frozen):
    secrets: tuple[str, ...] = Field((), repr=False)
    """Values. A `*` at the end stands for the rest of a word."""
    secret_names: tuple[str, ...] = ()
    not_secrets: tuple[str, ...] = ()


def fingerprint(secrets: object) -> str:
    """Slow on purpose: whoever reads it could otherwise try passwords against it by the billion."""
    return hashlib.pbkdf2_hmac("sha256", json.dumps(secrets).encode(), b"consensus", _ROUNDS).hex()[:32]
