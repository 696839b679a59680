"""Models that answer at random, and keep their own account of what they said."""

import random
import re

from tests.support.project import DEFECT
from tests.support.replies import decision, finding, id_of, review, revision, ruling
from tests.support.script import Answer, failure

VERSION = re.compile(r"Version (\d+)\.")
QUOTES = (DEFECT, "", "Words that nobody wrote.")
SEVERITIES = ("critical", "high", "high", "high", "medium", "low")


def _doubts(made):
    return made["action"] == "dismiss" or made["severity"] in ("medium", "low")


class Erratic:
    """The document holds `Version N.`, which tells the texts of a run apart."""

    def __init__(self, seed, script):
        self.seed = seed
        self.reviews = {}
        """The findings of each valid review, by seat and version."""
        self.rulings = {}
        """Whether a claim held, by seat, version and id."""
        self.dismissed = set()
        self.failure_rate = random.Random(seed).choice([0, 0, 0.05, 0.2])
        for step in ("review", "triage", "check", "revise"):
            script.on(step, self._answer)

    def _answer(self, call):
        # Seeded by the request, so that the order in which calls arrive changes nothing.
        chance = random.Random(f"{self.seed} {call.model} {call.text}")
        if chance.random() < self.failure_rate:
            cut_off = Answer(review(), finish_reason="length")
            return chance.choice([failure(500), failure(401), "", "no JSON", {"other": []}, cut_off])
        version = int(VERSION.search(call.text)[1])
        return getattr(self, f"_{call.step}")(call, version, chance)

    def _review(self, call, version, chance):
        findings = [
            finding(chance.choice(QUOTES), f"Claim {chance.randrange(2)}.", chance.choice(SEVERITIES))
            for _ in range(chance.choice([0, 0, 0, 1, 1, 2]))
        ]
        self.reviews[call.model, version] = findings
        return review(*findings)

    def _triage(self, call, version, chance):
        actions = ("accept",) * 5 + ("dismiss", "dismiss", "defer")
        decisions = [
            decision(
                id,
                chance.choice(actions),
                duplicate_of=chance.choice([None, *call.ids]),
                severity=chance.choice(SEVERITIES),
            )
            for id in call.ids
            if chance.random() < 0.95
        ]
        self.dismissed |= {made["id"] for made in decisions if _doubts(made)}
        return {"decisions": decisions}

    def _check(self, call, version, chance):
        holds = {id: chance.random() < 0.2 for id in call.ids if chance.random() < 0.95}
        self.rulings |= {(call.model, version, id): held for id, held in holds.items()}
        return {"rulings": [ruling(id, held) for id, held in holds.items()]}

    def _revise(self, call, version, chance):
        def to(number):
            return revision((f"Version {version}.", f"Version {number}."))

        useless = [to(0), revision(), revision(("Absent.", "Present.")), revision(question="Who owns it?")]
        return to(version + 1) if chance.random() < 0.85 else chance.choice(useless)

    def raised(self):
        return {(seat, id_of(found)) for (seat, _), findings in self.reviews.items() for found in findings}

    def blockers(self, seat, version=None):
        return {
            id_of(found)
            for (by, on), findings in self.reviews.items()
            for found in findings
            if by == seat and version in (None, on) and found["severity"] in ("critical", "high")
        }
