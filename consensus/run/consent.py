"""Decides whether a document's repository is open to models, and how much they may look up."""

from pathlib import Path

from consensus.config.setup import Setup
from consensus.core.lookups import REPO_HINT
from consensus.core.panel import Panel
from consensus.evidence.mentions import Mentions
from consensus.evidence.shown import ANSWER_BYTES
from consensus.files import git
from consensus.files.document import Document
from consensus.paths import main_worktree

_BYTES_A_TOKEN = 3
_LOCAL_OVERHEAD_TOKENS = 5000
"""A local model's longest reply, the instructions and the requests for look-ups."""
_NOT_IN_GIT = "evidence.repository is set, but the project is not in Git, so nothing was looked up."
_NOT_ITS_OWN = (
    "evidence.repository is set, but not by this project's configuration, so its repository stayed closed. "
    "Add --repo, or set the key there."
)


class Consent:
    def __init__(self, setup: Setup, flag: bool | None) -> None:
        self._setup, self._flag = setup, flag
        self._mentions = Mentions()
        self._may_hint = flag is None and setup.panel.mode == "review"

    def opens(self, root: Path, document: Document) -> tuple[bool, list[str]]:
        """Whether the repository at `root` is open, and what to tell the user."""
        if self._flag is not None:
            return self._flag, []
        if not self._setup.evidence.repository:
            return False, self._hint(root, document)
        try:
            git.root(root)
        except git.NotARepository:
            return False, [_NOT_IN_GIT]
        granted = self._setup.consenting_project
        if granted is None or main_worktree(granted) != main_worktree(root):
            return False, [_NOT_ITS_OWN]
        return True, []

    def _hint(self, root: Path, document: Document) -> list[str]:
        if not (self._may_hint and self._mentions.any_tracked(document.text, document.path, root)):
            return []
        self._may_hint = False
        return [REPO_HINT]


def lookup_limits(setup: Setup, panel: Panel, sent_bytes: int) -> dict[str, int]:
    """As configured, or as many full answers as fit a local model's window beside what is sent."""
    batches, size = setup.evidence.batches, setup.evidence.batch_size
    chains = [*(seat.models for seat in panel.called), panel.triage, panel.reviser]
    if any(model.provider == "local" for chain in chains for model in chain[:1]):
        room = (setup.calls.local_context_tokens - _LOCAL_OVERHEAD_TOKENS) * _BYTES_A_TOKEN - sent_bytes
        answers = max(1, room // ANSWER_BYTES)
        batches = min(batches, answers)
        size = min(size, answers // batches)
    return {"batches": batches, "batch_size": size}
