"""The hidden first line by which a later run knows its comments."""

import base64
import re
from typing import Literal

from consensus.core.objection import Frozen

_MARKER = re.compile(r"<!-- consensus:([A-Za-z0-9+/=]+) -->")


class Marker(Frozen):
    scope: str
    """Tells apart the jobs that review one pull request."""
    kind: Literal["summary", "defect", "fix"]
    ids: tuple[str, ...] = ()
    quote: str = ""
    claim: str = ""

    def __str__(self) -> str:
        # Encoded, so that a model's words cannot end the HTML comment.
        return f"<!-- consensus:{base64.b64encode(self.model_dump_json().encode()).decode()} -->"


def marker_of(body: str) -> Marker | None:
    """Only at the very start, where no model's or document's text ever stands."""
    found = _MARKER.match(body)
    try:
        return Marker.model_validate_json(base64.b64decode(found[1])) if found else None
    except ValueError:
        return None
