"""What came of an audit or a review, before the hook decides what to do about it."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass
class HookVerdict:
    kind: Literal["pass", "fail", "incomplete"]
    text: str = ""
    """The summary, the findings or the cause."""
    notes: list[str] = field(default_factory=list)
    """For the user."""
    strict: bool = False
    """`hook.on_incomplete: block`."""
    overtaken: bool = False
    """The files changed while the panel read."""
