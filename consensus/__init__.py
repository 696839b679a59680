"""Cold, multi-model review of runbooks, plans and specs."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from consensus.api.apply import ApplyResult, apply
    from consensus.api.audit import aaudit, audit
    from consensus.api.batch import areview_many, review_many
    from consensus.api.estimate import estimate
    from consensus.api.review import areview, review
    from consensus.api.verify import verify
    from consensus.api.waive import waive
    from consensus.config.schema import Config
    from consensus.core.defects import Defect
    from consensus.core.estimate import Estimate
    from consensus.core.events import Event
    from consensus.core.result import Objection, Refusal, Result, SeatResult
    from consensus.core.waivers import Waiver
    from consensus.errors import ConfigError, ConsensusError, InputError
    from consensus.reviewers.protocol import Draft, Finding, Reviewer
    from consensus.signoff.verify import Verification

__all__ = [
    "ApplyResult",
    "Config",
    "ConfigError",
    "ConsensusError",
    "Defect",
    "Draft",
    "Estimate",
    "Event",
    "Finding",
    "InputError",
    "Objection",
    "Refusal",
    "Result",
    "Reviewer",
    "SeatResult",
    "Verification",
    "Waiver",
    "aaudit",
    "apply",
    "areview",
    "areview_many",
    "audit",
    "estimate",
    "review",
    "review_many",
    "verify",
    "waive",
]

# Loaded on first use, so that the command starts without them.
_HOMES = {
    "api.apply": ("ApplyResult", "apply"),
    "api.audit": ("aaudit", "audit"),
    "api.batch": ("areview_many", "review_many"),
    "api.estimate": ("estimate",),
    "api.review": ("areview", "review"),
    "api.verify": ("verify",),
    "api.waive": ("waive",),
    "config.schema": ("Config",),
    "core.defects": ("Defect",),
    "core.estimate": ("Estimate",),
    "core.events": ("Event",),
    "core.result": ("Objection", "Refusal", "Result", "SeatResult"),
    "core.waivers": ("Waiver",),
    "errors": ("ConfigError", "ConsensusError", "InputError"),
    "reviewers.protocol": ("Draft", "Finding", "Reviewer"),
    "signoff.verify": ("Verification",),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"consensus.{module}"), name)
        raise AttributeError(f"module 'consensus' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
