"""Puts a run's verdict where `verify` finds it: a receipt for what passed, a revocation for what failed."""

import os
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from consensus.api.terms import portable
from consensus.core import receipts
from consensus.core.artifact import Artifact
from consensus.core.job import Job, Outcome
from consensus.core.objection import digest
from consensus.core.receipts import Receipt, Revocation, Served, Terms, Waived
from consensus.core.result import Result
from consensus.core.waivers import Waiver
from consensus.errors import InputError
from consensus.files.document import Document, printable_name
from consensus.store.receipts import FOLDER, ReceiptStore


def revoked(
    result: Result, outcome: Outcome, document: Document, submitted: Artifact, store: ReceiptStore
) -> Result:
    """Revokes the receipts of every version on which a required blocker was found to stand."""
    for version in accumulate(outcome.revisions, Artifact.edited, initial=submitted):
        own = digest(version.text)
        # One that came from another text, and that an outage left unchecked, says nothing of this one.
        ids = sorted({e.id for e in outcome.blockers.get(own, ()) if e.stands and e.judged_on == own})
        if not ids:
            continue
        data = document.data if version is submitted else document.encoded(version.restored())
        try:
            dossier = store.read(data)
            new = Revocation(
                mode=result.mode, blockers=ids, after=sorted(dossier.revocations), at=result.started_at
            )
            if (dossier.receipts or dossier.damage) and not receipts.has_revocation(dossier, new):
                store.add(data, new)
        except InputError as error:
            # A disclosure leads every report. An error would cost the reader the blockers.
            alarm = (
                f"[NOT REVOKED: a failed text may still pass `consensus verify` elsewhere. {error} "
                f"Mend that and run again, or delete {FOLDER}/{receipts.dossier_key(data)}]"
            )
            result = result.model_copy(update={"disclosures": [*result.disclosures, alarm]})
    return result


def receipted(
    result: Result, final: bytes, path: Path, job: Job, terms: Terms, store: ReceiptStore
) -> Result:
    try:
        warning = _add_receipt(result, final, path, job, terms, store)
    except InputError as error:
        warning = f"No receipt was written, so `consensus verify` will fail. {error}"
    return result.model_copy(update={"warnings": [*result.warnings, warning]}) if warning else result


def name_in(root: Path, path: Path) -> str:
    """From the project's root. A file outside it has only its own name."""
    real = Path(os.path.realpath(path))
    return printable_name(real.relative_to(root).as_posix() if real.is_relative_to(root) else real.name)


def _add_receipt(
    result: Result, final: bytes, path: Path, job: Job, terms: Terms, store: ReceiptStore
) -> str | None:
    dossier = store.read(final)
    # A blocker from another machine is unknown to this run, but its waiver has travelled.
    revoking = {id for revocation in dossier.revocations.values() for id in revocation.blockers}
    closed = {o.id for o in result.objections if o.status in ("fixed", "withdrawn", "waived")}
    waivers = [*result.waivers, *(w for w in job.waivers if (revoking - closed) & set(w.ids))]
    receipt = Receipt(
        path=name_in(store.root, path),
        sha256=result.final_sha256,
        text_sha256=digest(result.texts.final),
        panel=terms,
        served=[
            Served(seat=seat.name, model=seat.served_model and portable(seat.served_model))
            for seat in result.seats
            if seat.gate == "required"
        ],
        waivers=_waived(waivers),
        disclosures=[_without_folders(line, job) for line in result.disclosures],
        after=receipts.answered(dossier, closed | {id for waiver in waivers for id in waiver.ids}),
        at=result.started_at,
    )
    if against := dossier.against(receipt):
        ids = ", ".join(sorted({id for revocation in against for id in revocation.blockers}))
        return (
            f"No receipt was written: another run failed these bytes ({ids}), and this one did not close "
            "that. Fix the document, or waive each blocker where it was found."
        )
    if not receipts.has_receipt(dossier, receipt):
        store.add(final, receipt)
    return (
        f"`consensus verify` will fail: {dossier.damage[0]} Restore or delete it." if dossier.damage else None
    )


def _waived(waivers: Sequence[Waiver]) -> list[Waived]:
    fields = set(Waived.model_fields) - {"id"}
    each = {Waived(id=id, **waiver.model_dump(include=fields)) for waiver in waivers for id in waiver.ids}
    return sorted(each, key=lambda waived: waived.id)


def _without_folders(line: str, job: Job) -> str:
    for model in job.panel.models:
        line = line.replace(model.id, portable(model.id))
    return line
