"""All that enters Temporal's history: a line with the format's version, then compressed JSON."""

import json
import re
import zlib
from typing import Any, TypeVar

from consensus.core.job import Job, Outcome
from consensus.core.ledger import LedgerEntry
from consensus.core.lookups import Query, QueryResult
from consensus.core.objection import Frozen, Severity
from consensus.core.panel import Chain
from consensus.core.replies import ObjectionReply
from consensus.core.result import Step, StepSpend
from consensus.errors import ConfigError, InputError

VERSION = 2
MAX_BYTES = 1_000_000
"""Half of Temporal's limit for a payload: a history holds three, and travels in messages of 4 MB."""
_MAX_PLAIN_BYTES = 64_000_000
_SAME_RELEASE = "Run the same release of consensus on the client and every worker."

P = TypeVar("P", bound=Frozen)


class JobRequest(Frozen):
    job: Job
    recalled: dict[str, list[LedgerEntry]]
    """The client's stored blockers for each revision so far, by digest."""
    run: str
    """Names this run of this document, which pays for the calls that it starts."""
    fresh: bool
    answered: tuple[tuple[Query, QueryResult], ...] = ()
    """The client's answers to the look-ups so far."""


class JobResponse(Frozen):
    """Holds an outcome, a digest, queries or a refusal."""

    run: str | None = None
    outcome: Outcome | None = None
    recall: str | None = None
    """The digest of a revision whose stored blockers the worker needs before it can go on."""
    queries: tuple[Query, ...] = ()
    """Look-ups that the client must answer first."""
    blockers: dict[str, list[LedgerEntry]] | None = None
    """With either: what the run has found so far, for the client to store."""
    refusal: str | None = None
    halt: str | None = None
    """Why other documents would fare no better."""


class CallRequest(Frozen):
    run: str
    step: Step
    seat: str
    models: Chain
    messages: tuple[dict[str, str], ...]
    blocking_severity: Severity
    ids: tuple[str, ...]
    required: bool
    round_note: str
    text: str
    after: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    continued: bool = False
    form: str | None = None
    """The name of the reply's class. Format 1 has none, since each step had one."""


class CallResponse(Frozen):
    run: str | None = None
    reusable: bool = False
    """Whether another run may take it. A failure holds only for the run that met it."""
    after: tuple[str, ...] = ()
    """That of its question."""
    reply: dict[str, Any] | None = None
    error: str | None = None
    salvaged: tuple[ObjectionReply, ...] = ()
    served_model: str | None = None
    substitutions: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    spends: tuple[StepSpend, ...] = ()
    halt: str | None = None


def pack(payload: Frozen, what: str) -> bytes:
    # Not pydantic's JSON, which refuses a file name that is not valid Unicode.
    plain = json.dumps(payload.model_dump()).encode()
    packed = zlib.compress(plain)
    if len(packed) > MAX_BYTES or len(plain) > _MAX_PLAIN_BYTES:
        raise InputError(
            f"{what} is too large for Temporal: {len(packed):,} bytes compressed and {len(plain):,} plain, "
            f"where the limits are {MAX_BYTES:,} and {_MAX_PLAIN_BYTES:,}. Split the document, "
            "give less --context, or review it without --temporal."
        )
    return b"consensus %d\n%b" % (VERSION, packed)


def unpack(kind: type[P], data: bytes) -> P:
    head = re.match(rb"consensus (\d{1,9})\n", data)
    if head and int(head[1]) > VERSION:
        raise ConfigError(
            f"A Temporal payload has format {int(head[1])}, and its reader knows format {VERSION}. "
            + _SAME_RELEASE
        )
    try:
        plain = zlib.decompressobj().decompress(data[head.end() :] if head else b"", _MAX_PLAIN_BYTES)
        # A field that this release would ignore could be a rule that the verdict depends on.
        return kind.model_validate(json.loads(plain), extra="forbid")
    except (zlib.error, ValueError):
        raise ConfigError(f"A Temporal payload cannot be read. {_SAME_RELEASE}") from None
