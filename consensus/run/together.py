"""Compares the documents of a batch with each other, before any of them is reviewed.

Each comparison is a job of its own, with one seat and no revision. Only its ledger is kept, and no text.
In the document's own review, the seat then reads each revision beside the same documents.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from consensus.config.setup import Setup
from consensus.core import comparison
from consensus.core.characters import unix_lines
from consensus.core.comparison import Beside, Comparison
from consensus.core.job import Job, Outcome
from consensus.core.ledger import LedgerEntry
from consensus.core.objection import CONSISTENCY, digest
from consensus.core.panel import Panel, Role, Seat
from consensus.core.result import StepSpend
from consensus.core.siblings import Sibling
from consensus.core.summary import usage
from consensus.errors import ConfigError, InputError
from consensus.evidence.excerpts import fitted
from consensus.evidence.related import relatives, with_unreviewed
from consensus.files.discover import Found
from consensus.files.document import Document, printable_name, read_document
from consensus.masking.mask import fingerprint_of, mask, without_secrets_of
from consensus.paths import project_path, project_root
from consensus.run.prepare import Prepared

_ROOM, _LOCAL_ROOM = 60_000, 12_000
"""For all of a document's siblings, in characters."""
_NOT_COMPARED = "It was not compared with the others as it is now. Run again."


class Question(NamedTuple):
    job: Job
    texts: dict[str, str]
    """The siblings, masked and whole, by path."""
    left_out: list[str]
    """The other sides of standing conflicts that exist, but not in this batch."""


@dataclass
class _Findings:
    text_digest: str = ""
    comparison: Comparison = field(default_factory=Comparison)
    read: tuple[str, ...] = ()
    spends: Sequence[StepSpend] = ()
    disclosures: Sequence[str] = ()
    warnings: Sequence[str] = ()
    over_budget: bool = False
    on_disk: dict[str, str] = field(default_factory=dict)
    """The digests of the files that its revisions are read beside."""


class Together:
    def __init__(
        self, setup: Setup, reviewed: Sequence[Found], siblings: Sequence[Found], encoding: str | None
    ) -> None:
        """`siblings` has every document that can be one, whether or not it is `reviewed`."""
        seats = (seat for scope in (setup, *setup.overrides) for seat in scope.panel.seats)
        if any(seat.name.casefold() == CONSISTENCY for seat in seats):
            raise ConfigError(f"--together adds a seat named {CONSISTENCY}. Give yours another name.")
        self._encoding = encoding
        self._files = {_name(Path(each.path).absolute()): each.path for each in siblings if not each.problem}
        names = {_name(Path(each.path).absolute()) for each in reviewed}
        self._relatives = with_unreviewed(relatives(self._texts()), names)
        self._findings: dict[str, _Findings] = {}
        self._mirrors: dict[str, list[tuple[LedgerEntry, bool]]] = defaultdict(list)
        self._failed_beside: dict[str, list[str]] = defaultdict(list)

    def _texts(self) -> Iterator[tuple[str, str]]:
        return ((name, text) for name in sorted(self._files) if (text := self._read(name)))

    def _read(self, name: str) -> str | None:
        try:
            return unix_lines(read_document(self._files[name], self._encoding).text)
        except InputError:
            # Its own review reports why.
            return None

    def question(
        self, document: Document, prepared: Prepared, earlier: Sequence[LedgerEntry] = ()
    ) -> Question:
        """The other side of an earlier conflict is always a sibling, however the two have changed."""
        own, job = _name(document.path), prepared.job
        earlier = [entry for entry in earlier if entry.is_conflict]
        cited = [each.path for entry in earlier if entry.stands for each in entry.citations]
        texts, beside = self._beside(own, prepared, self._relatives.get(own, ()), earlier)
        whole = [Sibling.of(name, text) for name, text in texts.items()]
        left_out = {name for name in cited if name not in (own, *texts) and (project_root() / name).is_file()}
        checkable = (e for e in earlier if left_out.isdisjoint(each.path for each in e.citations))
        alone = {
            "panel": job.panel.model_copy(
                update={"seats": (_seat(job.panel),), "disclosures": (), "warnings": ()}
            ),
            "comparison": Comparison(),
            "siblings": beside.siblings,
            "earlier": tuple(comparison.up_to_date(entry, beside.versions, whole) for entry in checkable),
            "repository": None,
            "base": None,
            "revise": False,
            "masked": beside.masked,
        }
        return Question(job.model_copy(update=alone), texts, sorted(left_out))

    def _beside(
        self, own: str, prepared: Prepared, names: Sequence[str], conflicts: Sequence[LedgerEntry]
    ) -> tuple[dict[str, str], Beside]:
        """The documents that are named or that the conflicts cite: masked and whole, and fitted.

        The named ones come first, so that a conflict does not change the question, and a rerun is free.
        """
        job, sent, texts = prepared.job, [*prepared.sent], {}
        cited = [each for entry in conflicts for each in entry.citations]
        for name in dict.fromkeys((*names, *(each.path for each in cited))):
            if name != own and name in self._files and (text := self._read(name)):
                sent.append(mask(text, name, sent, prepared.rules))
                texts[name] = sent[-1].text
        texts = {name: without_secrets_of(sent, text) for name, text in texts.items()}
        room = _LOCAL_ROOM if _seat(job.panel).models[0].provider == "local" else _ROOM
        siblings = fitted(job.text, texts, room, [each.quote for each in cited])
        return texts, Beside(
            siblings=siblings, versions=comparison.versions_of(texts), masked=fingerprint_of(sent)
        )

    def note(self, document: Document, question: Question, outcome: Outcome | None) -> None:
        """`outcome` is None if there was nothing to ask."""
        own, (job, texts, left_out) = _name(document.path), question
        found = self._findings[own] = _Findings(digest(job.text), read=tuple(texts))
        if outcome:
            seat = outcome.seats[0]
            versions = comparison.versions_of(texts)
            entries = tuple(_stamped(entry, job, versions) for entry in outcome.ledger)
            found.comparison = Comparison(entries=entries, error=seat.error, served_model=seat.served_model)
            found.spends, found.disclosures = outcome.usage.steps, outcome.disclosures
            found.warnings, found.over_budget = outcome.warnings, outcome.stop_reason == "budget"
            for name in texts if seat.error else ():
                self._failed_beside[name].append(own)
        if left_out:
            error = f"It conflicts with {', '.join(left_out)}. Review a folder that has both, or waive that."
            found.comparison = found.comparison.model_copy(update={"error": error})
        for entry in found.comparison.entries:
            if entry.stands and entry.judged_on == found.text_digest:
                for cited in (each for each in entry.citations if each.path in texts):
                    mirror = comparison.mirrored(entry, cited, own, job.text)
                    self._mirrors[cited.path].append((mirror, cited.line is not None))

    def note_failure(self, path: str, error: str) -> None:
        own = _name(Path(path).absolute())
        self._findings[own] = _Findings(comparison=Comparison(error=error))
        for name in self._relatives.get(own, ()):
            self._failed_beside[name].append(own)

    def seated(self, document: Document, prepared: Prepared) -> Prepared:
        """The document's own review, with the seat and every conflict that names the document."""
        own, job = _name(document.path), prepared.job
        found = self._findings.setdefault(own, _Findings())
        done, known = found.comparison, {entry.key for entry in found.comparison.entries}
        # An unverified quote brings no new blocker to a document, but keeps one that it has.
        mirrors = [_masked(e, prepared) for e, verified in self._mirrors[own] if verified or e.key in known]
        mirrors.sort(key=lambda entry: (entry.citations[0].path, entry.id))
        error = done.error or (None if found.text_digest == digest(job.text) else _NOT_COMPARED)
        if unknown := sorted(set(self._failed_beside[own]) - set(found.read)):
            error = error or f"The comparison of {', '.join(unknown)} with it failed. Run again."
        entries = tuple(comparison.with_mirrored(done.entries, mirrors, job.text))
        # Read again, since a large batch cannot keep them, and --write may have changed them.
        beside = self._beside(own, prepared, found.read, entries)[1] if job.revise else None
        found.on_disk = self._digests(beside.versions if beside else ())
        compared = Comparison(
            entries=entries,
            error=error,
            served_model=done.served_model,
            text_digest=digest(job.text),
            beside=beside,
        )
        seated = {"panel": with_seat(job.panel), "comparison": compared}
        return replace(prepared, job=job.model_copy(update=seated))

    def overtaken(self, document: Document, outcome: Outcome) -> bool:
        """Whether a revision passed beside a sibling that has since changed, as by its own revision."""
        then = self._findings[_name(document.path)].on_disk
        return bool(outcome.revisions) and outcome.judgement.verdict == "PASS" and self._digests(then) != then

    def _digests(self, names: Iterable[str]) -> dict[str, str]:
        return {name: digest(self._read(name) or "") for name in names}

    def note_spend(self, document: Document, outcome: Outcome) -> None:
        """Of a review that is made again."""
        found = self._findings[_name(document.path)]
        found.spends = [*found.spends, *outcome.usage.steps]

    def accounted(self, document: Document, outcome: Outcome) -> Outcome:
        """With what the comparison cost, and had to say."""
        found = self._findings.get(_name(document.path), _Findings())
        over_budget = found.over_budget and outcome.stop_reason == "incomplete"
        return outcome.model_copy(
            update={
                "usage": usage([*found.spends, *outcome.usage.steps]),
                "disclosures": list(dict.fromkeys((*outcome.disclosures, *found.disclosures))),
                "warnings": list(dict.fromkeys((*outcome.warnings, *found.warnings))),
                "stop_reason": "budget" if over_budget else outcome.stop_reason,
            }
        )


def with_seat(panel: Panel) -> Panel:
    return panel.model_copy(update={"seats": (*panel.seats, _seat(panel))})


def _name(path: Path | None) -> str:
    return printable_name(project_path(path)) if path else ""


def _seat(panel: Panel) -> Seat:
    role = Role(name=CONSISTENCY, text="")
    return Seat(name=CONSISTENCY, role=role, gate="required", models=panel.required_models[0].models)


def _stamped(entry: LedgerEntry, job: Job, versions: dict[str, str]) -> LedgerEntry:
    judged = entry.judged_on == digest(job.text)
    return entry.model_copy(
        update={"compared_with": comparison.compared_with(entry, versions) if judged else ()}
    )


def _masked(mirror: LedgerEntry, prepared: Prepared) -> LedgerEntry:
    """The other document's words may hold a value that only this one shows to be a secret."""
    (cited,) = mirror.citations
    words = {name: without_secrets_of(prepared.sent, getattr(cited, name)) for name in ("quote", "excerpt")}
    return mirror.model_copy(update={"citations": (cited.model_copy(update=words),)})
