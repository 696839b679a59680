"""Judges a run by what the models said and what they were shown, against the files as they now are."""

from collections import defaultdict
from typing import NamedTuple

from tests.simulation.evidence.files import CONTEXT
from tests.simulation.oracle import versions_of
from tests.support.replies import id_of


class Present(NamedTuple):
    run: int
    given: frozenset
    takes: dict
    """Of each file: every take that it had during the run."""

    def fits(self, seen, id=None):
        """What the run was not given, it cannot compare."""
        return all(
            takes & self.takes[name]
            for name, takes in seen.bearing_on(id)
            if ("context" if name == CONTEXT else "repo") in self.given
        )


class EvidenceOracle:
    """Every seat is required, and every objection a blocker: a pair of seat and id."""

    def __init__(self, models):
        self._models = models
        self._by_version = defaultdict(set)

    def judge(self, result, submitted, seats, now):
        """Returns the final version."""
        versions = versions_of(result, submitted)
        final, owed = versions[-1], set()
        for version in versions:
            replies = (said for said, _ in self._reviews() if (said.run, said.version) == (now.run, version))
            owed |= {(said.seat, id_of(found)) for said in replies for found in said.reply["objections"]}
            owed |= self._by_version[version]
            self._by_version[version] |= owed
        reported = {(seat, objection.id) for objection in result.objections for seat in objection.seats}
        assert reported >= owed, f"objections were lost: {owed - reported}"

        if result.passed:
            for seat in seats:
                assert self._reviewed(seat, final, now), f"PASS without a review of these files by {seat}"
            standing = [blocker for blocker in owed | reported if not self._cleared(*blocker, final, now)]
            assert not standing, f"PASS with no check on the present evidence: {standing}"
        elif not any(seat.error for seat in result.seats):
            stale = [id for id in result.unresolved if not self._upheld(id, final, now)]
            assert not stale, f"blockers stand on evidence that has changed: {stale}"
        return final

    def _said(self, *steps):
        return [
            pair for pair in zip(self._models.said, self._models.seen, strict=True) if pair[0].step in steps
        ]

    def _reviews(self):
        """Provisional and garbled ones too."""
        return self._said("review", "garbled")

    def _raisings(self, id, seat=None):
        return [
            (said, seen)
            for said, seen in self._reviews()
            if seat in (None, said.seat) and id in map(id_of, said.reply["objections"])
        ]

    def _rulings(self, id, version, *, holds):
        return [
            (said, seen)
            for said, seen in self._said("check")
            if said.version == version
            and any((made["id"], made["holds"]) == (id, holds) for made in said.reply["rulings"])
        ]

    def _reviewed(self, seat, version, now):
        return any(
            (said.seat, said.version, seen.given) == (seat, version, now.given) and now.fits(seen)
            for said, seen in self._said("review")
            if not said.reply.get("lookups")
        )

    def _cleared(self, seat, id, version, now):
        raisings = self._raisings(id, seat)
        # A run that lacks what a blocker was raised with cannot check it, so the last ruling is kept.
        lacking = any(seen.given - now.given for _, seen in raisings)
        checked = any(
            check.seat == seat
            and now.fits(seen, id)
            and (lacking or seen.given == now.given)
            and any(said.number < check.number and then.given <= seen.given for said, then in raisings)
            for check, seen in self._rulings(id, version, holds=False)
        )
        repeated = any((said.run, said.version) == (now.run, version) for said, _ in raisings)
        decisions = (made for said, _ in self._said("triage") for made in said.reply["decisions"])
        return checked and (not repeated or any((d["id"], d["action"]) == (id, "dismiss") for d in decisions))

    def _upheld(self, id, version, now):
        grounds = [*self._raisings(id), *self._rulings(id, version, holds=True)]
        return any(said.version == version and now.fits(seen, id) for said, seen in grounds)
