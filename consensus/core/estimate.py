"""What a run would do and cost. As JSON, this is format 1 of `--dry-run --format json`."""

from typing import Literal

from consensus.core.objection import Frozen, Gate, Mode
from consensus.core.result import Usage


class Destination(Frozen):
    seat: str
    """A seat's name, `triage` or `reviser`."""
    gate: Gate | None
    """None for triage and the reviser."""
    model: str
    fallback: bool
    endpoint: str
    missing_key: str | None
    """The variable to set."""


class Masking(Frozen):
    source: str
    kind: str
    count: int


class DocumentEstimate(Frozen):
    path: str
    masked: list[Masking]
    low: Usage
    high: Usage


class ClosedFiles(Frozen):
    reason: str
    count: int
    examples: list[str]


class OpenRepository(Frozen):
    root: str
    open_files: int
    closed: list[ClosedFiles]
    """Tracked files that no model may read."""


class Estimate(Frozen):
    format: Literal[1] = 1
    dry_run: Literal[True] = True
    mode: Mode
    panel: list[Destination]
    documents: list[DocumentEstimate]
    repositories: tuple[OpenRepository, ...] = ()
    low: Usage
    high: Usage
    assumptions: list[str]
    obstacles: list[str]
    """Why a real run would be refused."""
    disclosures: list[str]
    warnings: list[str]
