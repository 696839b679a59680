"""Carries blockers from one run to the next. `core.memory` explains the rules."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path

from consensus.core.comparison import up_to_date
from consensus.core.evidence import expire_if_answers_changed, expire_if_evidence_changed, queries_of
from consensus.core.house_rules import with_current_rules
from consensus.core.job import Job, Outcome
from consensus.core.ledger import LedgerEntry, standing, updated
from consensus.core.lookups import Repository
from consensus.core.memory import Blockers, Keep, Recall, blockers_in_result, merge_stored, starting_blockers
from consensus.core.objection import digest, rank
from consensus.core.result import Result
from consensus.core.summary import usage
from consensus.core.waivers import apply_waivers
from consensus.errors import InputError
from consensus.paths import blocker_keys
from consensus.signoff.revocations import CommittedBlocker, with_committed
from consensus.store.blockers import BlockerStore

Loop = Callable[[Job, Recall, Keep], Awaitable[Outcome]]

ATTEMPTS = 4


class BlockerMemory:
    """One run's use of the blocker store, which other runs may be writing to meanwhile."""

    def __init__(
        self, job: Job, path: Path | None, store: BlockerStore, repository: Repository | None = None
    ) -> None:
        self._job = job
        self._repository = repository
        self._keys = blocker_keys(path) if path else []
        self._store = store
        self._seen: set[LedgerEntry] = set()
        """What this run has read or written. It may close nothing else."""
        self._last_saved: Blockers = {}
        self._retrying = False

    async def review(self, loop: Loop, committed: Sequence[CommittedBlocker] = ()) -> Outcome:
        """A pass that missed another run's blocker is no pass: the loop runs again, with that blocker."""
        job, own = self._job, digest(self._job.text)
        previous: Outcome | None = None
        recall = partial(self._recall, [each._replace(same_bytes=False) for each in committed])
        for _ in range(ATTEMPTS):
            known = with_committed(self._inherited(own, job.text), committed, own)
            earlier = tuple(self._up_to_date(known, own))
            outcome = await loop(job.model_copy(update={"earlier": earlier}), recall, self._save_progress)
            outcome = self._save_outcome(outcome, outcome.blockers)
            outcome = _merge_attempts(previous, outcome) if previous else outcome
            if outcome.judgement.verdict != "PASS" or not self._missed_a_blocker(outcome):
                return outcome
            previous, self._retrying = outcome, True
        raise InputError(f"Other runs keep finding blockers in {job.name}. Run again when they have ended.")

    def conflicts(self, committed: Sequence[CommittedBlocker]) -> list[LedgerEntry]:
        """Those that earlier runs left, for this text or at this path."""
        own = digest(self._job.text)
        relatives = [e for version in _versions(self._keys, self._store) for e in self._store.recall(version)]
        known = starting_blockers(self._store.recall(own), relatives, fails_here=False)
        return [entry for entry in with_committed(known, committed, own) if entry.is_conflict]

    async def audit(self, loop: Loop) -> Outcome:
        """An audit reads no earlier blocker, but leaves its own for the next review."""
        outcome = await loop(
            self._job, lambda _: (), lambda blockers: self._save_progress(_standing(blockers))
        )
        return self._save_outcome(outcome, _standing(outcome.blockers))

    def _inherited(self, own: str, text: str = "") -> list[LedgerEntry]:
        """The stored blockers that apply to the text with the digest `own`.

        A text that still fails inherits less. `_missed_a_blocker` finds the rest before any pass.
        """
        versions = _versions(self._keys, self._store)
        relatives = [entry for version in versions if version != own for entry in self._store.recall(version)]
        stored = self._store.recall(own)
        self._seen.update(stored)
        fails = bool(standing(apply_waivers(updated({}, stored), self._job.waivers, text, 1)))
        return starting_blockers(
            stored, relatives, fails_here=fails and own in versions and not self._retrying
        )

    def _recall(self, committed: Sequence[CommittedBlocker], revision: str) -> list[LedgerEntry]:
        """A revision may be the very text that failed in another clone."""
        known = with_committed(self._inherited(revision), committed, revision)
        if self._job.comparison and (beside := self._job.comparison.beside):
            known = [up_to_date(e, beside.versions, beside.siblings) if e.is_conflict else e for e in known]
        return self._up_to_date(known, revision)

    def _up_to_date(self, known: Sequence[LedgerEntry], text_digest: str) -> list[LedgerEntry]:
        """A ruling lapses when its evidence changes: a file that was given, or the answer to a look-up."""
        known = [with_current_rules(entry, self._job.house_rules) for entry in known]
        entries = [expire_if_evidence_changed(entry, text_digest, self._job.evidence) for entry in known]
        if self._repository is None:
            return entries
        queries = [query for entry in entries for query in queries_of(entry, text_digest)]
        answers = dict(zip(queries, self._repository.answer(queries), strict=True))
        return [expire_if_answers_changed(entry, text_digest, answers) for entry in entries]

    def _save_progress(self, blockers: Blockers) -> None:
        """Stores what has been found so far, in case the run is killed. A failure is reported at its end."""
        if blockers == self._last_saved or not any(blockers.values()):
            return
        self._last_saved = blockers
        # Seats answer one by one, so a closed entry here may be one that another has just raised again.
        closed = {entry.key for entries in blockers.values() for entry in entries if not entry.stands}
        self._remember(blockers, {entry for entry in self._seen if entry.key not in closed})

    def _save_outcome(self, outcome: Outcome, blockers: Blockers) -> Outcome:
        warning = self._remember(blockers, self._seen)
        return outcome.model_copy(update={"warnings": [*outcome.warnings, warning]}) if warning else outcome

    def _remember(self, blockers: Blockers, seen: set[LedgerEntry]) -> str | None:
        warning = self._store.remember(next(iter(self._keys), None), blockers, seen)
        if not warning:
            self._seen.update(*blockers.values())
        return warning

    def _missed_a_blocker(self, outcome: Outcome) -> bool:
        """Whether the final text or this path has a blocker that the outcome does not answer.

        A closed one counts if the run never took it up, since this text may undo its fix.
        """
        final, entries = list(outcome.blockers.items())[-1]
        ruled = updated({}, entries)
        # In a pass, only what was inherited is stored as standing.
        inherited = {entry.key for entry in entries if entry.stands}
        versions = {final, *_versions(self._keys, self._store)}
        return any(
            old.key not in ruled
            or (text == final and old.stands and merge_stored(old, ruled[old.key], final, self._seen).stands)
            for text in versions
            for old in self._store.recall(text)
            if old.key not in inherited
        )


def store_for_partial_revision(result: Result, text: str, path: Path, store: BlockerStore) -> None:
    """Stores the blockers of a run, and of the path, against a text made from part of its edits."""
    keys = blocker_keys(path)
    versions = [*_versions(keys, store), digest(result.texts.submitted), digest(result.texts.final)]
    relatives = [entry for version in versions for entry in store.recall(version)]
    known = {entry.id for entry in relatives}
    relatives += [entry for entry in blockers_in_result(result) if entry.id not in known]
    entries = starting_blockers(store.recall(digest(text)), relatives, fails_here=False)
    if warning := store.remember(keys[0], {digest(text): entries}):
        raise InputError(f"Nothing was written. {warning}")


def _merge_attempts(previous: Outcome, again: Outcome) -> Outcome:
    """`again` may have read the other run's replies, so the minor points of the first attempt are added."""
    same_text = list(previous.blockers)[-1] == list(again.blockers)[-1]
    objections = {objection.id: objection for objection in again.objections}
    for old in previous.objections:
        new = objections.get(old.id) or (old if same_text else old.model_copy(update={"final_line": None}))
        objections[old.id] = new.model_copy(update={"seats": list(dict.fromkeys(new.seats + old.seats))})
    return again.model_copy(
        update={
            "objections": sorted(objections.values(), key=lambda objection: rank(objection.severity)),
            "usage": usage([*previous.usage.steps, *again.usage.steps]),
            "superseded": (*previous.superseded, previous),
        }
    )


def _versions(keys: Sequence[str], store: BlockerStore) -> list[str]:
    return [version for key in keys for version in store.versions(key)]


def _standing(blockers: Blockers) -> Blockers:
    stands = {text: [entry for entry in entries if entry.stands] for text, entries in blockers.items()}
    return {text: entries for text, entries in stands.items() if entries}
