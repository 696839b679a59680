"""Puts a run's verdict where `verify` finds it: a receipt for what passed, a revocation for what failed."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path

from consensus.core.artifact import Artifact
from consensus.core.job import Job, Outcome
from consensus.core.lookups import Passage
from consensus.core.objection import digest
from consensus.core.result import Result
from consensus.core.waivers import Waiver
from consensus.errors import InputError
from consensus.files.document import Document, printable_name
from consensus.signoff import receipts
from consensus.signoff.drift import WorkTree
from consensus.signoff.panel_binding import portable_model_id
from consensus.signoff.receipt_store import FOLDER, ReceiptStore, path_in_project
from consensus.signoff.receipts import PanelBinding, Receipt, Revocation, Served, Waived
from consensus.signoff.revocations import claim_of


def write_revocations(
    result: Result,
    outcome: Outcome,
    document: Document,
    submitted: Artifact,
    redact: Callable[[str], str],
    store: ReceiptStore,
    *,
    receipt_follows: bool = False,
) -> Result:
    """Revokes the receipts of every version on which a required blocker was found to stand.

    The blockers that a receipt inherits are committed beside it, so that they stand in every clone.
    """
    # An attempt that was superseded may have reached other versions. On the same ones, the last counts.
    versions = {
        digest(version.text): (version, attempt)
        for attempt in (*outcome.superseded, outcome)
        for version in accumulate(attempt.revisions, Artifact.edited, initial=submitted)
    }
    for own, (version, attempt) in versions.items():
        # One that came from another text, and that an outage left unchecked, says nothing of this one.
        stands = [e for e in attempt.blockers.get(own, ()) if e.stands and e.judged_on == own]
        if not stands:
            continue
        data = document.data if version is submitted else document.encoded(version.restored())
        inherited = result.passed and version.text == result.texts.final
        try:
            records = store.read(data)
            if not (records.receipts or records.damage or (inherited and receipt_follows)):
                continue
            new = Revocation(
                mode=result.mode,
                path=path_in_project(store.root, document.path),
                blockers=sorted({entry.id for entry in stands}),
                claims=[claim_of(entry, redact) for entry in sorted(stands, key=lambda e: e.key)],
                after=sorted(records.revocations),
                at=result.started_at,
                base=result.base.commit if result.base and not inherited else None,
            )
            if not receipts.has_revocation(records, new):
                store.add(data, new)
        except InputError as error:
            # A disclosure leads every report. An error would cost the reader the blockers.
            alarm = (
                f"[NOT REVOKED: a failed text may still pass `consensus verify` elsewhere. {error} "
                f"Mend that and run again, or delete {FOLDER}/{receipts.text_key(data)}]"
            )
            result = result.model_copy(update={"disclosures": [*result.disclosures, alarm]})
    return result


def write_receipt(
    result: Result,
    final: bytes,
    path: Path,
    job: Job,
    passages: Sequence[Passage],
    binding: PanelBinding,
    store: ReceiptStore,
) -> Result:
    try:
        warning = _add_receipt(result, final, path, job, passages, binding, store)
    except InputError as error:
        warning = f"No receipt was written, so `consensus verify` will fail. {error}"
    return result.model_copy(update={"warnings": [*result.warnings, warning]}) if warning else result


def _add_receipt(
    result: Result,
    final: bytes,
    path: Path,
    job: Job,
    passages: Sequence[Passage],
    binding: PanelBinding,
    store: ReceiptStore,
) -> str | None:
    records = store.read(final)
    # The blockers of a revocation in format 1 are unknown to this run, but their waivers have travelled.
    revoking = {id for revocation in records.revocations.values() for id in revocation.blockers}
    closed = {o.id for o in result.objections if o.status in ("fixed", "withdrawn", "waived")}
    waivers = [*result.waivers, *(w for w in job.waivers if (revoking - closed) & set(w.ids))]
    name = path_in_project(store.root, path)
    closed |= {id for waiver in waivers for id in waiver.ids}
    inherited = {o.id for o in result.objections if o.status == "inherited"}
    lifted = receipts.lifted_revocations(records, closed - inherited)
    receipt = Receipt(
        format=3 if inherited else 1,
        path=name or printable_name(path.name),
        sha256=result.final_sha256,
        text_sha256=digest(result.texts.final),
        panel=binding,
        served=[
            Served(seat=seat.name, model=seat.served_model and portable_model_id(seat.served_model))
            for seat in result.seats
            if seat.gate == "required"
        ],
        waivers=_waived(waivers),
        disclosures=[_without_folders(line, job) for line in result.disclosures],
        after=lifted,
        at=result.started_at,
        evidence=store.work_tree.sources(job, passages),
        passages=list(passages),
        named=store.work_tree.named_by(result.texts.final, name or printable_name(path.name), job),
        repository=job.repository is not None,
        base=result.base.commit if result.base else None,
        inherited=sorted(inherited),
        despite=sorted(set(receipts.lifted_revocations(records, closed | inherited)) - set(lifted)),
    )
    if against := records.revocations_against(receipt):
        ids = ", ".join(sorted({id for revocation in against for id in revocation.blockers}))
        return (
            f"No receipt was written: another run failed these bytes ({ids}), and this one did not close "
            "that. Fix the document, or `consensus waive` each blocker."
        )
    if not receipts.has_receipt(records, receipt):
        store.add(final, receipts.in_sequence(records, receipt))
    if fault := min(records.damage.values(), default=None):
        return f"`consensus verify` will fail: {fault} Restore or delete it."
    # Read afresh: in a batch, the store's view may be older than this run.
    if drifted := WorkTree(store.root).drift(receipt, name).paths:
        names = ", ".join(sorted(drifted))
        return f"{names} changed during the run, so the verdict is not for what is there now."
    return None


def _waived(waivers: Sequence[Waiver]) -> list[Waived]:
    fields = set(Waived.model_fields) - {"id"}
    each = {Waived(id=id, **waiver.model_dump(include=fields)) for waiver in waivers for id in waiver.ids}
    return sorted(each, key=lambda waived: waived.id)


def _without_folders(line: str, job: Job) -> str:
    for model in job.panel.models:
        line = line.replace(model.id, portable_model_id(model.id))
    return line
