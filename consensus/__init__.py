"""Cold, multi-model review of runbooks, plans and specs."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from consensus.api.audit import aaudit, audit
    from consensus.api.batch import areview_many, review_many
    from consensus.api.review import areview, review
    from consensus.core.defects import Defect
    from consensus.core.events import Event
    from consensus.core.result import Objection, Refusal, Result, SeatResult
    from consensus.errors import ConfigError, ConsensusError, InputError
    from consensus.reviewers.protocol import Draft, Finding, Reviewer

__all__ = [
    "ConfigError",
    "ConsensusError",
    "Defect",
    "Draft",
    "Event",
    "Finding",
    "InputError",
    "Objection",
    "Refusal",
    "Result",
    "Reviewer",
    "SeatResult",
    "aaudit",
    "areview",
    "areview_many",
    "audit",
    "review",
    "review_many",
]

# Loaded on first use, so that the command starts without them.
_HOMES = {
    "api.audit": ("aaudit", "audit"),
    "api.batch": ("areview_many", "review_many"),
    "api.review": ("areview", "review"),
    "core.defects": ("Defect",),
    "core.events": ("Event",),
    "core.result": ("Objection", "Refusal", "Result", "SeatResult"),
    "errors": ("ConfigError", "ConsensusError", "InputError"),
    "reviewers.protocol": ("Draft", "Finding", "Reviewer"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"consensus.{module}"), name)
        raise AttributeError(f"module 'consensus' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
