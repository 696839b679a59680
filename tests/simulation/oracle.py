"""Judges a run by what the models said. It reads neither the product's ledger nor its stores."""

import re
from collections import defaultdict
from itertools import pairwise

from tests.simulation.models import blockers, upholds
from tests.support.replies import id_of

_REVISED_TO = re.compile(r"^\+Version (\d+)\.", re.MULTILINE)


def _medium(reply):
    return [id_of(found) for found in reply["objections"] if found["severity"] == "medium"]


class Oracle:
    """A blocker is a pair of seat and id."""

    def __init__(self, models):
        self._models = models
        self._by_path = defaultdict(set)
        self._by_version = defaultdict(set)
        self._raised_on = defaultdict(set)
        self._seen = set()
        self._demoted = set()

    def judge(self, result, path, submitted, gates, *, fresh, raising):
        """Returns the final version."""
        versions = [submitted, *(int(_REVISED_TO.search(r.diff)[1]) for r in result.round_log[1:])]
        assert len(set(versions)) == len(versions) == result.rounds, "a text was reviewed twice"
        for old, new in pairwise(versions):
            offered = (edit for said in self._said("revise", "reviser", old) for edit in said.reply["edits"])
            assert f"Version {new}." in (edit["replace"] for edit in offered), "nobody made this revision"
        required = {seat for seat, gate in gates.items() if gate == "required"}
        self._demoted |= gates.keys() - required
        # On bytes that have been objected to at this path, the blockers hold as they were.
        known = (path, submitted) in self._seen and self._by_version[submitted]
        owed = set() if known else set(self._by_path[path])
        raised = set()
        for version in versions:
            owed |= self._by_version[version]
            for seat in (seat for seat, gate in gates.items() if gate != "off"):
                if reply := self._review(seat, version, fresh):
                    raised |= {(seat, id_of(found)) for found in reply["objections"]}
                    if seat in required:
                        grave = {(seat, id_of(found)) for found in blockers(reply)}
                        if raising:
                            grave |= {(seat, id) for id in _medium(reply) if self._raised(id, version)}
                        self._raised_on[version] |= grave
                        owed |= grave
            self._by_version[version] |= owed
            self._seen.add((path, version))
        self._by_path[path] |= owed

        final = versions[-1]
        reported = {(seat, objection.id) for objection in result.objections for seat in objection.seats}
        assert reported >= raised | owed, f"objections were lost: {(raised | owed) - reported}"
        if result.passed:
            unread = [seat for seat in required if not self._review(seat, final, fresh)]
            assert not unread, f"PASS without a review by {unread}"
            points = (id for seat in required for id in _medium(self._review(seat, final, fresh)))
            unexamined = [id for id in points if raising and not self._decisions(id)]
            assert not unexamined, f"PASS with points that triage never examined: {unexamined}"
            standing = [blocker for blocker in owed if not self._closed(*blocker, final)]
            assert not standing, f"PASS while blockers stand: {standing}"
        return final

    def _said(self, step, seat=None, version=None):
        return [
            said
            for said in self._models.said
            if said.step == step and seat in (None, said.seat) and version in (None, said.version)
        ]

    def _review(self, seat, version, fresh):
        """This run's, or else the latest that was paid for, the seat's own model before its fallback."""
        run = self._models.run
        given = [said for said in self._said("review", seat, version) if said.run == run or not fresh]
        ranked = sorted(given, key=lambda said: (said.run == run, not said.fallback, said.run))
        return ranked[-1].reply if ranked else None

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
        now = any((said.run, said.version) == (self._models.run, version) for said, _ in decisions)
        return now and all(upholds(made) and not made["duplicate_of"] for _, made in decisions)

    def _closed(self, seat, id, version):
        # Another seat answers for one that has been demoted.
        checks = self._said("check", None if seat in self._demoted else seat, version)
        rulings = [(said, r["holds"]) for said in checks for r in said.reply["rulings"] if r["id"] == id]
        if all(holds for _, holds in rulings):
            return False
        withdrawn = not all(upholds(made) for _, made in self._decisions(id))
        holds_now = any(holds for said, holds in rulings if said.run == self._models.run)
        fixed = not holds_now and (seat, id) not in self._raised_on[version]
        return withdrawn or fixed
