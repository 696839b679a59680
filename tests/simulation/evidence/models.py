"""Models that look things up, mostly go by what they were shown, and fail as the others do."""

from typing import NamedTuple

from consensus.llm.backend import CallError
from tests.simulation.document import QUOTES
from tests.simulation.evidence.files import CONTEXT, SCRIPTS, defect_in, is_broken, path_of, shown_in
from tests.simulation.models import Models
from tests.support.replies import decision, finding, id_of, review, ruling
from tests.support.repository import lookup

BATCHES = 2
_CLAIMS = {name: finding(QUOTES[0], f"The {name} file forces it.") for name in (*SCRIPTS, CONTEXT)}
_SUBJECTS = {id_of(found): name for name, found in _CLAIMS.items()}
_LISTS = {"review": ["objections"], "triage": ["decisions"], "check": ["rulings"]}


class Seen(NamedTuple):
    """What a model had before it."""

    given: frozenset
    """Of `repo` and `context`."""
    files: list
    """The context, and the answers to its look-ups."""
    cited: list
    """What the claims that were put to it cite."""

    def bearing_on(self, id):
        """What one claim cites is no ground for a ruling on another."""
        return [*self.files, *(each for each in self.cited if each[0] == _SUBJECTS.get(id))]


class LookingModels(Models):
    def __init__(self, seed, chance):
        super().__init__(seed, chance)
        self.seen = []
        """One for each of `said`."""
        self._fault_rate = chance.choice([0, 0.03, 0.1, 0.3])
        self._curiosity = chance.choice([0.3, 0.6, 0.9])
        self._endless_rate = chance.choice([0, 0.1, 0.5])

    async def complete(self, request):
        try:
            return await super().complete(request)
        except CallError:
            self.faults["failed after a look-up"] += _batches(request) > 0
            raise

    def _reply(self, call, question, meant, fault, chance):
        text, finish = super()._reply(call, question, meant, fault, chance)
        if _batches(call) == BATCHES and '"lookups": [{' in text:
            # This is no answer, so it is right to ask again.
            self.faults["endless look-ups"] += 1
            self._answered.discard(question)
            self._known.discard(question)
        return text, finish

    def _compose(self, call, version, chance):
        if _is_open(call) and chance.random() < (self._endless_rate if _batches(call) else self._curiosity):
            return self._provisional(call, chance)
        return super()._compose(call, version, chance)

    def _provisional(self, call, chance):
        reply = {key: [] for key in _LISTS.get(call.step, ["edits", "needs_author"])}
        if call.step == "review" and chance.random() < 0.15:
            self.faults["provisional blocker"] += 1
            reply = review(_objection(chance.choice(SCRIPTS), call, chance))
        asked = [
            lookup(target=path_of(name)) if chance.random() < 0.9 else lookup("search", f"# {name},")
            for name in chance.sample(SCRIPTS, chance.choice([1, 1, 2]))
        ]
        return {**reply, "lookups": asked + [lookup("find", "copy")] * (chance.random() < 0.1)}

    def _note(self, step, call, version, reply):
        super()._note(step, call, version, reply)
        first, *answers = (shown_in(m["content"]) for m in call.messages if m["role"] == "user")
        cited = [each for each in first if each[0] != CONTEXT]
        files = [each for each in first if each[0] == CONTEXT] + [each for batch in answers for each in batch]
        given = {"repo": _is_open(call), "context": CONTEXT in dict(files)}
        self.seen.append(Seen(frozenset(name for name in given if given[name]), files, cited))

    def _review(self, call, version, chance):
        odds = {True: 0.6, False: 0.02, None: 0.06}
        names = [name for name in _CLAIMS if chance.random() < odds[_looks_broken(name, call)]]
        return review(*(_objection(name, call, chance) for name in names))

    def _triage(self, call, version, chance):
        return {"decisions": [decision(id, chance.choice(["accept", "dismiss"])) for id in call.ids]}

    def _check(self, call, version, chance):
        odds = {True: 0.7, False: 0.05, None: 0.25}
        holds = {id: chance.random() < odds[_looks_broken(_SUBJECTS[id], call)] for id in call.ids}
        return {"rulings": [ruling(id, holds[id]) for id in call.ids]}


def _is_open(call):
    return '"lookups"' in call.messages[1]["content"]


def _batches(call):
    return sum("Look-up 1:" in message["content"] for message in call.messages)


def _looks_broken(name, call):
    """None if the model was shown nothing of that file."""
    takes = dict(shown_in(call.text)).get(name)
    return takes and all(map(is_broken, takes))


def _objection(name, call, chance):
    cites = name in SCRIPTS and _is_open(call) and chance.random() < 0.7
    cited = {"evidence": [{"path": path_of(name), "quote": defect_in(name)}]} if cites else {}
    return {**_CLAIMS[name], **cited}
