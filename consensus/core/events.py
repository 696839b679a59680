"""What a run tells whoever shows its progress."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from consensus.core.result import Step

TAKING_OVER = "Taking over from"
"""How the note of a fallback begins."""


@dataclass(frozen=True)
class Event:
    path: str
    round: int
    step: Step
    seat: str
    """A seat's name, `triage` or `reviser`."""
    model: str
    state: Literal["started", "note", "done", "failed"]
    detail: str = ""
    """One line. It can hold a provider's words."""


Listener = Callable[[Event], None]
