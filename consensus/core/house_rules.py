"""A team's own rules. An objection that quotes one is a breach, and blocks whatever its consequence."""

from collections.abc import Iterable

from consensus.core.ledger import LedgerEntry
from consensus.core.lookups import Citation
from consensus.core.objection import Frozen, Severity, rank
from consensus.core.quotes import QuoteIndex
from consensus.core.replies import CitingObjection, ObjectionReply, VerifiedObjection

SEAT = "rules"
_MOST_CITATIONS = 5
_LONGEST_QUOTE = 10_000
_AROUND = 2


class HouseRules(Frozen):
    name: str
    text: str


def cite_rule(rules: HouseRules, quote: str) -> Citation | None:
    """None if the rules do not have these words."""
    quote, index = quote.strip(), QuoteIndex(rules.text)
    if not quote or len(quote) > _LONGEST_QUOTE or not index.holds(quote):
        return None
    line = min(index.lines_of(quote))
    first = max(line - _AROUND, 1)
    excerpt = "\n".join(rules.text.split("\n")[first - 1 : line + quote.count("\n") + _AROUND]).rstrip()
    return Citation(
        path=rules.name, quote=quote, line=line, excerpt=excerpt, excerpt_line=first, house_rule=True
    )


def as_breach(objection: ObjectionReply, rules: HouseRules, blocking: Severity) -> ObjectionReply:
    """Verifies what the rules seat cites. With no rule found, its own rating is all that counts."""
    citations = tuple(dict.fromkeys(_verified(cited, rules) for cited in _cited(objection)))
    fields = objection.model_dump(include=set(ObjectionReply.model_fields))
    if any(cited.house_rule for cited in citations):
        fields["severity"] = min(objection.severity, blocking, key=rank)
    rules_first = sorted(citations, key=lambda cited: not cited.house_rule)
    return VerifiedObjection(**fields, citations=tuple(rules_first[:_MOST_CITATIONS]))


def with_current_rules(entry: LedgerEntry, rules: HouseRules | None) -> LedgerEntry:
    """A stored breach cites its rule where that stands today, or as not verified if it is gone."""

    def current(cited: Citation) -> Citation:
        found = cite_rule(rules, cited.quote) if rules else None
        return found or Citation(path=cited.path, quote=cited.quote, house_rule=True)

    citations = tuple(current(cited) if cited.house_rule else cited for cited in entry.citations)
    return entry.model_copy(update={"citations": citations})


def _cited(objection: ObjectionReply) -> Iterable[Citation]:
    if isinstance(objection, VerifiedObjection):
        return objection.citations
    stated = objection.evidence if isinstance(objection, CitingObjection) else []
    return (Citation(**each.model_dump()) for each in stated if each.quote.strip())


def _verified(cited: Citation, rules: HouseRules) -> Citation:
    if cited.line and cited.path != rules.name:
        return cited
    # The repository's copy of the rules may be another than the one in force.
    return cite_rule(rules, cited.quote) or Citation(path=cited.path or rules.name, quote=cited.quote)
