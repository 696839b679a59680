"""What the consistency seat found before a document's own review, and how a conflict reaches both sides."""

from collections.abc import Iterable, Mapping, Sequence

from consensus.core.ledger import Evidence, Ledger, LedgerEntry, updated
from consensus.core.lookups import Citation
from consensus.core.objection import CONSISTENCY, Frozen, digest, objection_id
from consensus.core.siblings import Sibling, version_of


class Beside(Frozen):
    """A document's siblings, as the seat reads them."""

    siblings: tuple[Sibling, ...]
    versions: dict[str, str]
    """Of each whole text, by path."""
    masked: str
    """The job's fingerprint, with the siblings' secrets too."""


class Comparison(Frozen):
    entries: tuple[LedgerEntry, ...] = ()
    """Already ruled on, so that the two documents cannot get different rulings."""
    error: str | None = None
    served_model: str | None = None
    text_digest: str = ""
    """Of the text that needs no more reading: the submitted one."""
    beside: Beside | None = None
    """What each revision is read beside."""


def versions_of(texts: Mapping[str, str]) -> dict[str, str]:
    return {path: version_of(text) for path, text in texts.items()}


def compared_with(entry: LedgerEntry, versions: Mapping[str, str]) -> tuple[Evidence, ...]:
    """The versions of the documents that a ruling rests on. `versions` has the siblings', by path."""
    paths = {cited.path for cited in entry.citations} & versions.keys() or versions.keys()
    return tuple(Evidence(path=path, sha256=versions[path]) for path in sorted(paths))


def with_versions(ledger: Ledger, beside: Beside, text_digest: str) -> Ledger:
    """Marks what the seat has ruled on for this revision as a conflict with the siblings as they are."""
    ruled = (e for e in ledger.values() if e.seat == CONSISTENCY and e.judged_on == text_digest)
    return updated(
        ledger, (e.model_copy(update={"compared_with": compared_with(e, beside.versions)}) for e in ruled)
    )


def up_to_date(entry: LedgerEntry, versions: Mapping[str, str], siblings: Iterable[Sibling]) -> LedgerEntry:
    """A ruling lapses when the other document changes. The check is shown that as it is now."""
    if entry.compared_with == compared_with(entry, versions):
        return entry
    by_path = {sibling.path: sibling for sibling in siblings}
    citations = (by_path.get(c.path, Sibling.of(c.path, "")).cite(c.quote) for c in entry.citations)
    return entry.model_copy(update={"citations": tuple(citations), "judged_on": ""})


def mirrored(entry: LedgerEntry, cited: Citation, path: str, text: str) -> LedgerEntry:
    """The conflict as the cited document has it. `path` and `text` are of the one where it was found."""
    other_side = {
        "id": objection_id(cited.quote, entry.claim),
        "quote": cited.quote,
        "citations": (Sibling.of(path, text).cite(entry.quote),),
        "compared_with": (Evidence(path=path, sha256=version_of(text)),),
        "duplicate_of": None,
        "previously": None,
    }
    return entry.model_copy(update=other_side)


def with_mirrored(own: Iterable[LedgerEntry], mirrors: Sequence[LedgerEntry], text: str) -> list[LedgerEntry]:
    """A conflict that stands on the other side stands here too, once."""
    entries, document = {entry.key: entry for entry in own}, Sibling.of("", text)

    def places(entry: LedgerEntry) -> set[tuple[int | None, str]]:
        line = document.cite(entry.quote).line
        return {(line, cited.place) for cited in entry.citations if line and cited.line}

    for mirror in mirrors:
        held = [entry for entry in entries.values() if entry.stands or entry.status == "waived"]
        if any(entry.key == mirror.key or places(entry) & places(mirror) for entry in held):
            continue
        known = entries.get(mirror.key)
        entries[mirror.key] = (known or mirror).moved(
            mirror.status,
            round=1,
            by="policy",
            reason=f"It stands against {mirror.citations[0].path}, and so against both.",
            judged_on=digest(text),
            blocker=True,
            severity=mirror.severity,
            citations=mirror.citations,
            compared_with=mirror.compared_with,
        )
    return list(entries.values())
