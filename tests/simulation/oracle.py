"""Judges a run by what the models said. It reads neither the product's ledger nor its stores."""

import re
from collections import defaultdict
from copy import deepcopy
from itertools import pairwise
from typing import NamedTuple

from tests.simulation.document import QUOTES
from tests.simulation.models import blockers, upholds
from tests.support.replies import finding, id_of

_REVISED_TO = re.compile(r"^\+Version (\d+)\.", re.MULTILINE)
_ON_ONE_PASSAGE = {id_of(finding(QUOTES[0], f"Claim {n}.")) for n in (1, 2)}
AUDITOR = "auditor"


def versions_of(result, submitted):
    return [submitted, *(int(_REVISED_TO.search(r.diff)[1]) for r in result.round_log[1:])]


def _medium(reply):
    return [id_of(found) for found in reply["objections"] if found["severity"] == "medium"]


class Fail(NamedTuple):
    run: int
    version: int
    blockers: frozenset


class Start(NamedTuple):
    """What was known as a run began. It need not know what an overlapping run finds in other texts."""

    run: int
    replies: int
    by_path: dict
    by_version: dict
    seen: set
    committed: set


class Oracle:
    """What one machine has been told. A blocker is a pair of seat and id."""

    def __init__(self, models):
        self._models = models
        self._by_path = defaultdict(set)
        self._by_version = defaultdict(set)
        self._raised_on = defaultdict(set)
        self._left_standing = defaultdict(set)
        self._seen = set()
        self._finished = set()
        self._demoted = {AUDITOR}
        self.waived = set()
        """The ids that a person has waived."""
        self.committed = set()
        """Each FAIL of a text that had a receipt, given here or pulled."""
        self.withdrawn = set()
        """The version and id of each blocker that a pass with a receipt withdrew, here or pulled."""

    def start(self, run):
        return Start(
            run,
            len(self._models.said),
            deepcopy(self._by_path),
            deepcopy(self._by_version),
            {*self._seen},
            {*self.committed},
        )

    def judge_audit(self, start, result, path, version, *, fresh):
        """Returns the blockers that stand."""
        self._run, self._start, self._result = start.run, start, result
        self._finished.add(start.run)
        reply = self._review(AUDITOR, version, fresh)
        assert reply or not result.passed, "PASS without a review by the auditor"
        reply = reply or {"objections": self._salvage(AUDITOR, version)}
        lost = set(map(id_of, reply["objections"])) - {objection.id for objection in result.objections}
        assert not lost, f"objections were lost: {lost}"
        standing = set(map(id_of, blockers(reply))) - self.waived
        assert not (standing and result.passed), f"PASS while blockers stand: {standing}"
        found = {(AUDITOR, id) for id in standing}
        for known in (
            self._by_path[path],
            self._by_version[version],
            self._raised_on[version],
            self._left_standing[version],
        ):
            known |= found
        if found:
            self._seen.add((path, version))
        return found

    def standing(self, result, version):
        # A seat whose review failed has no result, so its check settles nothing either.
        absent = {seat.name for seat in result.seats if seat.error}
        return self._found_on(version, result.unresolved, result, absent)

    def revised_for(self, result):
        """The blockers that stood on each text which this run had the reviser mend."""
        mended = defaultdict(set)
        for said in self._said("revise"):
            if said.run == self._run:
                mended[said.version].update(*(edit["objection_ids"] for edit in said.reply["edits"]))
        return {version: self._found_on(version, ids, result) for version, ids in mended.items()}

    def _found_on(self, version, ids, result, absent=()):
        """Leaves out an objection that several seats share: the result does not say whose still stands."""
        own = {(o.seats[0], o.id) for o in result.objections if len(o.seats) == 1 and o.id in ids}
        checked = (said for said in self._said("check", None, version) if said.run == self._run)
        rulings = (ruling for said in checked if said.seat not in absent for ruling in said.reply["rulings"])
        held = {ruling["id"] for ruling in rulings if ruling["holds"]}
        return {(seat, id) for seat, id in own if id in held or (seat, id) in self._raised_on[version]}

    def judge(self, start, result, path, submitted, gates, *, fresh, raising):
        """Returns the final version."""
        self._run, self._start, self._result = start.run, start, result
        versions = versions_of(result, submitted)
        assert len(set(versions)) == len(versions) == result.rounds, "a text was reviewed twice"
        for old, new in pairwise(versions):
            offered = (edit for said in self._said("revise", "reviser", old) for edit in said.reply["edits"])
            assert f"Version {new}." in (edit["replace"] for edit in offered), "nobody made this revision"
        required = {seat for seat, gate in gates.items() if gate == "required"}
        self._demoted |= gates.keys() - required
        self._finished.add(start.run)
        raised, owed = set(), set()
        for version in versions:
            # On bytes that fail at this path the blockers hold as they were. Those of other texts wait.
            objected_to = (path, version) in start.seen and start.by_version[version]
            if not (objected_to or self._may_have_failed(version)):
                owed |= start.by_path[path]
            owed |= start.by_version[version]
            for seat in (seat for seat, gate in gates.items() if gate != "off"):
                if reply := self._review(seat, version, fresh):
                    raised |= {(seat, id_of(found)) for found in reply["objections"]}
                    if seat in required:
                        grave = {(seat, id_of(found)) for found in blockers(reply)}
                        if raising:
                            grave |= {(seat, id) for id in _medium(reply) if self._raised(id, version)}
                        self._raised_on[version] |= grave
                        owed |= grave
            salvaged = {(seat, id_of(found)) for seat in required for found in self._salvage(seat, version)}
            self._raised_on[version] |= salvaged
            owed |= salvaged
            self._by_version[version] |= owed
            self._seen.add((path, version))
        self._by_path[path] |= owed

        if result.passed:
            owed |= start.by_path[path]
            self._by_version[versions[-1]] |= owed
            # An overlapping run may have failed this text meanwhile.
            owed |= self._left_standing[versions[-1]]
        self._left_standing[versions[-1]] |= self.standing(result, versions[-1])
        for fail in start.committed:
            owed |= fail.blockers
            self._raised_on[fail.version] |= fail.blockers

        final = versions[-1]
        assert self.waived.isdisjoint(result.unresolved), "a waived blocker stands"
        reported = {(seat, objection.id) for objection in result.objections for seat in objection.seats}
        assert reported >= raised | owed, f"objections were lost: {(raised | owed) - reported}"
        if result.passed:
            unread = [seat for seat in required if not self._review(seat, final, fresh)]
            assert not unread, f"PASS without a review by {unread}"
            points = (id for seat in required for id in _medium(self._review(seat, final, fresh)))
            unexamined = [id for id in points if raising and not (self._decisions(id) or self.covered(id))]
            assert not unexamined, f"PASS with points that triage never examined: {unexamined}"
            standing = [blocker for blocker in owed if not self._closed(*blocker, final)]
            assert not standing, f"PASS while blockers stand: {standing}"
        return final

    def _may_have_failed(self, version):
        """A killed run may have stored a blocker, or triage may have made one of a lesser point.

        Or a check found one here that was raised on another text, perhaps in another clone.
        Or it was revised, which only a failing text is.
        """
        killed = any(said.version == version and said.run not in self._finished for said in self._models.said)
        triaged = (said for said in self._said("triage", None, version) if said.run != self._run)
        checked = (said for said in self._said("check", None, version) if said.run < self._run)
        held = {ruling["id"] for said in checked for ruling in said.reply["rulings"] if ruling["holds"]}
        upheld = any(upholds(made) for said in triaged for made in said.reply["decisions"])
        revised = any(said.run < self._run for said in self._said("revise", None, version))
        return killed or upheld or revised or bool(held - self.waived)

    def _said(self, step, seat=None, version=None):
        return [
            said
            for said in self._models.said
            if said.step == step and seat in (None, said.seat) and version in (None, said.version)
        ]

    def _read(self, seat, version=None):
        """Reviews, usable or not, in order."""
        return sorted([*self._said("review", seat, version), *self._said("garbled", seat, version)])

    def _salvage(self, seat, version):
        """A blocker that can be read stands, whatever became of the request to restate it."""
        garbled = (said for said in self._said("garbled", seat, version) if said.run == self._run)
        return [found for said in garbled for found in said.reply["objections"]]

    def _review(self, seat, version, fresh):
        """This run's, or else the latest that was paid for, the seat's own model before its fallback."""
        given = self._said("review", seat, version)
        if own := [said for said in given if said.run == self._run]:
            return max(reversed(own), key=lambda said: not said.fallback).reply
        if fresh:
            return None
        before = [said for said in given if said.number < self._start.replies]
        latest = sorted(before, key=lambda said: not said.fallback)[-1:]
        # An overlapping run's reply may or may not have come in time.
        reported = {objection.id for objection in self._result.objections if seat in objection.seats}
        possible = [*latest, *given[len(before) :]]
        fitting = [said for said in possible if reported.issuperset(map(id_of, said.reply["objections"]))]
        # A reply that is older than a blocker is asked for again, and that call may fail.
        if not fitting and any(s.name == seat and s.error for s in self._result.seats):
            return None
        return next((said.reply for said in fitting or latest), None)

    def _decisions(self, id):
        return [
            (said, made)
            for said in self._said("triage")
            for made in said.reply["decisions"]
            if made["id"] == id
        ]

    def _raised(self, id, version):
        """Triage made it a blocker in this run, and has never said less of it."""
        decisions = self._decisions(id)
        now = any((said.run, said.version) == (self._run, version) for said, _ in decisions)
        return now and all(upholds(made) and not made["duplicate_of"] for _, made in decisions)

    def covered(self, id, *, grouped=False):
        """A waiver names it, or names another objection to its passage and triage has grouped it."""
        pairs = [
            (made["id"], made["duplicate_of"]) for s in self._said("triage") for made in s.reply["decisions"]
        ]
        grouped = grouped or any(id in pair for pair in pairs if pair[1])
        return id in self.waived or (
            grouped and id in _ON_ONE_PASSAGE and bool(self.waived & _ON_ONE_PASSAGE)
        )

    def _older(self, check, seat, id):
        """It was given before the seat first raised the objection, so it cannot answer it."""
        if any((seat, id) in fail.blockers and fail.run < check.run for fail in self._start.committed):
            return False
        raised = (said for said in self._read(seat) if id in map(id_of, said.reply["objections"]))
        first = next(raised, None)
        return first is not None and check.number < first.number

    def _closed(self, seat, id, version):
        # Triage may have grouped a committed blocker in the other clone. The oracle there saw to that.
        if self.covered(id, grouped=any((seat, id) in fail.blockers for fail in self._start.committed)):
            return True
        # Another seat answers for one that has been demoted.
        checks = self._said("check", None if seat in self._demoted else seat, version)
        checks = [said for said in checks if not self._older(said, seat, id)]
        rulings = [(said, r["holds"]) for said in checks for r in said.reply["rulings"] if r["id"] == id]
        if all(holds for _, holds in rulings):
            return False
        withdrawn = not all(upholds(made) for _, made in self._decisions(id))
        # Triage may have dismissed it in the other clone. The oracle there saw to that.
        withdrawn |= (version, id) in self.withdrawn and any(
            (objection.id, objection.status) == (id, "withdrawn") for objection in self._result.objections
        )
        holds_now = any(holds for said, holds in rulings if said.run == self._run)
        fixed = not holds_now and (seat, id) not in self._raised_on[version]
        return withdrawn or fixed
