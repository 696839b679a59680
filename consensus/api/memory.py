"""Carries blockers from one run to the next."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from consensus.core.job import Job, Outcome
from consensus.core.ledger import standing, updated
from consensus.core.memory import inherited, recorded
from consensus.core.objection import digest
from consensus.core.result import Result
from consensus.core.revocations import Committed, taken_up
from consensus.core.summary import usage
from consensus.core.waivers import under_waivers
from consensus.errors import InputError
from consensus.paths import identities
from consensus.store.blockers import BlockerStore

Loop = Callable[[Job], Awaitable[Outcome]]


async def remembering(
    loop: Loop, job: Job, path: Path | None, store: BlockerStore, pulled: Sequence[Committed] = ()
) -> Outcome:
    """Stores the blockers before the file is written or anyone is told: a FAIL must not be forgotten."""
    first = await _once(loop, job, path, store, pulled)
    if not _overtaken(first, store):
        return first
    again = await _once(loop, job, path, store, pulled)
    return again.model_copy(update={"usage": usage([*first.usage.steps, *again.usage.steps])})


def carry_over(result: Result, text: str, path: Path, store: BlockerStore) -> None:
    """Stores the blockers of a run, and of the path, against a text made from part of its edits."""
    versions = [*_versions(path, store), digest(result.texts.submitted), digest(result.texts.final)]
    relatives = [entry for version in versions for entry in store.recall(version)]
    known = {entry.id for entry in relatives}
    relatives += [entry for entry in recorded(result) if entry.id not in known]
    entries = inherited(store.recall(digest(text)), relatives, fails_here=False)
    if unstored := store.remember(identities(path)[0], {digest(text): entries}):
        raise InputError(f"Nothing was written. {unstored}")


def _versions(path: Path, store: BlockerStore) -> list[str]:
    return [version for identity in identities(path) for version in store.versions(identity)]


async def _once(
    loop: Loop, job: Job, path: Path | None, store: BlockerStore, pulled: Sequence[Committed]
) -> Outcome:
    own = digest(job.text)
    versions = _versions(path, store) if path else []
    relatives = [entry for version in versions if version != own for entry in store.recall(version)]
    stored = store.recall(own)
    fails = bool(standing(under_waivers(updated({}, stored), job.waivers, job.text, 1)))
    earlier = taken_up(inherited(stored, relatives, fails_here=fails and own in versions), pulled, own)
    outcome = await loop(job.model_copy(update={"earlier": tuple(earlier)}))
    unstored = store.remember(identities(path)[0] if path else None, outcome.blockers)
    return outcome.model_copy(update={"warnings": [*outcome.warnings, unstored]}) if unstored else outcome


def _overtaken(outcome: Outcome, store: BlockerStore) -> bool:
    """Whether a text passed that another run has failed, as when the two overlap."""
    final = list(outcome.blockers)[-1]
    return outcome.judgement.verdict == "PASS" and any(entry.stands for entry in store.recall(final))
