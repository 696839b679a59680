"""A backend that answers and fails at random, and writes down what it was asked and what it said."""

import asyncio
import copy
import json
import random
import re
from collections import Counter
from contextvars import ContextVar
from typing import NamedTuple

from consensus.llm.backend import CallError, Completion
from tests.simulation.asking import AFTER
from tests.simulation.document import QUOTES, VERSION, edits
from tests.support.replies import decision, finding, review, revision, ruling
from tests.support.script import Call

PRICE = 1e-6
"""USD for a token, read or written."""
BACKEND = ContextVar("backend")
"""The models as the current run meets them."""
_ROUND_NOTE = re.compile(r"\n\nThis is round \d+ of at most \d+\.")
_PROSE = "Here it is: "
_SEVERITIES = ("critical", "high", "high", "high", "medium", "medium", "low")
_FAULTS = ("transient", "fatal", "empty", "refusal", "cut off", "trimmed", "prose", "prose", "skip", "skip")


class Said(NamedTuple):
    """A whole, valid reply. Or, with the step `garbled`, the blockers of a review wrapped in prose."""

    number: int
    run: int
    step: str
    seat: str
    fallback: bool
    version: int
    reply: dict


class Models:
    """A model has its seat's name, with `-spare` added for a fallback."""

    def __init__(self, seed, chance):
        self.seed = seed
        self.said = []
        self.faults = Counter()
        self._answered = set()
        self._fault_rate = chance.choice([0, 0.05, 0.1, 0.3])
        self._counts = chance.choice([(0,), (0, 0, 0, 0, 1), (0, 0, 1), (0, 1, 1, 2)])
        self._hold_rate = chance.choice([0, 0.15, 0.5])

    def begin(self, run, interruptions):
        """One run's backend. `interruptions` maps a call's number to what happens while it is in flight."""
        own = copy.copy(self)
        own.run, own._interruptions = run, interruptions
        own.sent, own.repeated, own.cost = [], [], 0
        own._attempts, own._garbled = Counter(), {}
        # An answer to an overlapping run may come too late for this one.
        own._known = {*self._answered}
        return own

    async def aclose(self):
        pass

    async def complete(self, request):
        call = Call(request.step, request.model.name, request.messages)
        self.sent.append(call.text)
        # Seeded by the request, so that the order in which calls arrive changes no answer.
        self._attempts[call.model, call.text] += 1
        attempt = self._attempts[call.model, call.text]
        chance = random.Random(f"{self.seed} {self.run} {call.model} {attempt} {call.text}")
        restating = call.messages[-2]["content"].startswith(_PROSE)
        meant = self._garbled[_question(call, call.messages[:-2])] if restating else None
        question = _question(call, call.messages[:-2] if meant else call.messages)
        if question in self._known:
            self.repeated.append((call.step, call.model))
        if interruption := self._interruptions.get(len(self.sent)):
            interruption()
        for _ in range(chance.randint(1, 4)):
            await asyncio.sleep(0)
        fault = chance.choice(_FAULTS) if chance.random() < self._fault_rate else None
        self.faults[fault] += 1
        if fault in ("transient", "fatal"):
            raise CallError(f"a {fault} error", transient=fault == "transient")
        text, finish = self._reply(call, question, meant, fault, chance)
        read = 5 if fault == "trimmed" else len(call.text) // 3
        written = chance.choice([50, 50, request.model.max_tokens or 16_000])
        self.cost += (read + written) * PRICE
        return Completion(text, finish, call.model, read, written)

    def _reply(self, call, question, meant, fault, chance):
        version = int(VERSION.search(call.text)[1])
        reply = meant or self._compose(call, version, chance)
        if fault in ("empty", "refusal", "cut off", "trimmed"):
            # Each looks as much like an approval as it can.
            clean = json.dumps(review() if call.step == "review" else reply)
            finish = {"refusal": "content_filter", "cut off": "length"}.get(fault, "stop")
            return "" if fault == "empty" else clean, finish
        if fault == "prose":
            self._garbled[question] = reply
            if call.step == "review":
                self._note("garbled", call, version, review(*blockers(reply)))
            return _PROSE + json.dumps(reply), "stop"
        if meant and call.step == "review" and blockers(meant) and chance.random() < 0.8:
            self.faults["lossy repair"] += 1
            return json.dumps(review()), "stop"
        if fault == "skip" and call.step in ("triage", "check"):
            reply = {key: items[1:] for key, items in reply.items()}
        listed = reply.get("rulings", reply.get("decisions"))
        if listed is None or {item["id"] for item in listed} >= set(call.ids):
            self._answered.add(question)
            self._known.add(question)
        self._note(call.step, call, version, reply)
        return chance.choice(["{}", "```json\n{}\n```"]).format(json.dumps(reply)), "stop"

    def _compose(self, call, version, chance):
        return getattr(self, f"_{call.step}")(call, version, chance)

    def _note(self, step, call, version, reply):
        seat = call.model.removesuffix("-spare")
        self.said.append(Said(len(self.said), self.run, step, seat, call.model != seat, version, reply))

    def _review(self, call, version, chance):
        # Some versions are worse than the rest, so that revisions often pass.
        count = chance.choice(self._counts if version % 4 else (0, 1, 1, 2))
        claims = chance.sample([(quote, n) for quote in QUOTES for n in (1, 2)], count)
        return review(*(finding(quote, f"Claim {n}.", chance.choice(_SEVERITIES)) for quote, n in claims))

    def _triage(self, call, version, chance):
        actions = ("accept",) * 5 + ("dismiss", "dismiss", "defer")
        originals = [None, None, *call.ids]
        made = [
            decision(
                id,
                chance.choice(actions),
                severity=chance.choice(_SEVERITIES),
                duplicate_of=chance.choice(originals),
            )
            for id in call.ids
        ]
        return {"decisions": made}

    def _check(self, call, version, chance):
        return {"rulings": [ruling(id, chance.random() < self._hold_rate) for id in call.ids]}

    def _revise(self, call, version, chance):
        if chance.random() < 0.8:
            others = [other for other in range(max(version - 1, 0), version + 4) if other != version]
            return revision(*edits(version, chance.choice(others)))(call)
        self.faults["bad edit"] += 1
        overlapping = revision(("Drop the old", "Keep the old"), ("old table.", "new table."))
        bad = [("Absent.", "Present."), ("the", "a"), ("## Steps", ""), ("copy the rows", "copy " * 900)]
        useless = [*map(revision, bad), overlapping, revision(), revision(question="Who owns it?")]
        return chance.choice(useless)(call)


def blockers(reply):
    return [found for found in reply["objections"] if found["severity"] in ("critical", "high")]


def upholds(decision):
    return decision["action"] != "dismiss" and decision["severity"] in ("critical", "high")


def _question(call, messages):
    text = "\n".join(message["content"] for message in messages)
    return call.model.removesuffix("-spare"), call.step, _ROUND_NOTE.sub("", text), AFTER.get()
