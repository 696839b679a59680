"""A person's decision to live with a blocker, and what it does to the ledger."""

import re
from collections.abc import Iterable, Sequence

from consensus.core.defects import defect_keys
from consensus.core.ledger import Ledger, LedgerEntry, standing, updated
from consensus.core.objection import Frozen, normalised

_LAPSED = "Its waiver has expired, was removed, or no longer fits the text."


class Waiver(Frozen):
    id: str
    also: tuple[str, ...] = ()
    """The ids of the other blockers that stated the same defect."""
    path: str | None
    """The document, from the project's root. None for a diff or piped text."""
    quote: str
    claim: str
    passage: bool = False
    """It also covers other objections to `quote`, while the text holds that."""
    reason: str
    by: str
    at: str
    until: str | None = None
    """The last day on which it counts, as YYYY-MM-DD in UTC."""

    @property
    def key(self) -> tuple[str | None, str]:
        return self.path, self.id

    @property
    def ids(self) -> tuple[str, ...]:
        return self.id, *self.also

    def expired(self, today: str) -> bool:
        return self.until is not None and self.until < today


def full_id(typed: str) -> str | None:
    digits = re.fullmatch(r"(?:obj-)?([0-9a-f]{8})", typed.strip().lower())
    return f"OBJ-{digits[1]}" if digits else None


def is_unique_quote(quote: str, text: str) -> bool:
    """Whether `quote` names one place in `text`."""
    return bool(normalised(quote)) and normalised(text).count(normalised(quote)) == 1


def apply_waivers(ledger: Ledger, waivers: Sequence[Waiver], text: str, round: int) -> Ledger:
    """Waives what `waivers` cover, and reopens what they no longer do. A second use changes nothing."""
    candidates = [entry for entry in ledger.values() if entry.stands or entry.status == "waived"]
    keys, changes = defect_keys(ledger.values()), []
    for entry, waiver in _covering(candidates, ledger, waivers, text):
        if waiver and (entry.stands or not _recorded(entry, waiver)):
            # Triage does not see what is waived, so on another machine only the waiver knows the group.
            if entry.id in waiver.also and not entry.duplicate_of and keys[entry.id] != keys.get(waiver.id):
                entry = entry.model_copy(update={"duplicate_of": waiver.id})
            changes.append(
                entry.moved(
                    "waived", round=round, by=waiver.by, reason=waiver.reason, dismissal_pending=False
                )
            )
        elif not waiver and not entry.stands:
            changes.append(entry.moved("open", round=round, by="policy", reason=_LAPSED))
    return updated(ledger, changes)


def waivers_used(ledger: Ledger, waivers: Sequence[Waiver], text: str) -> list[Waiver]:
    waived = [entry for entry in ledger.values() if entry.status == "waived"]
    return list(dict.fromkeys(waiver for _, waiver in _covering(waived, ledger, waivers, text) if waiver))


def expiry_warnings(ledger: Ledger, expired: Sequence[Waiver], text: str) -> list[str]:
    """For those that would have closed a blocker."""
    stands = {waiver: entry for entry, waiver in _covering(standing(ledger)[::-1], ledger, expired, text)}
    return [
        f"The waiver of {waiver.id} by {waiver.by} ended on {waiver.until}, so {entry.id} stands."
        for waiver, entry in reversed(stands.items())
        if waiver
    ]


def extension_disclosures(ledger: Ledger, waivers: Sequence[Waiver], text: str) -> list[str]:
    """A disclosure for each blocker that is waived only because triage grouped it with a waived one."""
    waived = [entry for entry in ledger.values() if entry.status == "waived"]
    return [
        f"[WAIVER: that of {waiver.id} covers {entry.id}, which triage found to be the same defect]"
        for entry, waiver in _covering(waived, ledger, waivers, text)
        if waiver and entry.id not in waiver.ids and not _within(entry, waiver, normalised(text))
    ]


def _recorded(entry: LedgerEntry, waiver: Waiver) -> bool:
    last = entry.history[-1]
    return (last.by, last.reason) == (waiver.by, waiver.reason)


def _covering(
    entries: Iterable[LedgerEntry], ledger: Ledger, waivers: Sequence[Waiver], text: str
) -> list[tuple[LedgerEntry, Waiver | None]]:
    by_id = {id: waiver for waiver in waivers for id in waiver.ids}
    plain, keys = normalised(text) if waivers else "", defect_keys(ledger.values())

    def covers(waiver: Waiver, entry: LedgerEntry) -> bool:
        if keys[entry.id] not in map(keys.get, waiver.ids):
            return _within(entry, waiver, plain)
        quotes = [waiver.quote, *(other.quote for other in ledger.values() if other.id in waiver.ids)]
        return _within(entry, waiver, plain) or any(_same_place(entry.quote, q, plain) for q in quotes)

    return [(e, by_id.get(e.id) or next((w for w in waivers if covers(w, e)), None)) for e in entries]


def _same_place(quote: str, other: str, text: str) -> bool:
    """One quote holds the other, and the shorter is at only one place of the normalised `text`."""
    shorter, longer = sorted((normalised(quote), normalised(other)), key=len)
    return bool(shorter) and shorter in longer and longer in text and text.count(shorter) == 1


def _within(entry: LedgerEntry, waiver: Waiver, text: str) -> bool:
    """The entry quotes the passage, or a part of it that the text has nowhere else."""
    quote, passage = normalised(entry.quote), normalised(waiver.quote)
    if not waiver.passage or not quote or quote not in passage:
        return False
    # A second copy of the passage is text that nobody waived.
    return text.count(passage) == 1 and text.count(quote) == passage.count(quote)
