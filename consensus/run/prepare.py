"""Makes a document and the options into a job: the only form in which text leaves for a model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from consensus.config.options import AnyOptions, AuditOptions, as_list
from consensus.config.setup import Setup
from consensus.core.artifact import Artifact
from consensus.core.characters import one_line
from consensus.core.job import Job
from consensus.core.lookups import Passage
from consensus.core.masking import MaskRules
from consensus.core.objection import digest
from consensus.core.patch import is_diff
from consensus.core.result import EvidenceFile, Since
from consensus.errors import InputError
from consensus.evidence.context import read_context
from consensus.evidence.given import GivenFiles
from consensus.evidence.included import read_includes
from consensus.evidence.project_files import ProjectFiles
from consensus.evidence.repository import DocumentRepository, GitRepository
from consensus.files.document import Document
from consensus.files.given_diff import readable_part
from consensus.llm.failures import without_keys
from consensus.masking.mask import Masked, fingerprint_of, mask, without_secrets_of
from consensus.paths import place_of, project_root
from consensus.run.consent import Consent, lookup_limits
from consensus.run.since import BaseReader
from consensus.signoff.waiver_store import ProjectWaivers, today

_FOCUS_STRIPPED = (
    "--focus did not reach the reviewers, who read cold. "
    "To allow it, set artifact_isolation.strip_user_framing: false."
)


@dataclass(frozen=True)
class Prepared:
    job: Job
    artifact: Artifact
    """The way back from the job's text to the document's."""
    warnings: list[str]
    sent: list[Masked]
    rules: MaskRules
    repository: DocumentRepository | None
    since: Since | None = None
    open_base: Callable[[], DocumentRepository] | None = None

    def with_conflicts_at_base(self) -> "Prepared":
        """Adds the other side of each conflict as it was at the base, which takes no `--repo`."""
        base, comparison = self.job.base, self.job.comparison
        cited = [each for entry in comparison.entries for each in entry.citations] if comparison else []
        if not (base and cited and self.open_base):
            return self
        found = self.open_base().answer([each.query for each in cited])
        pairs = tuple((now, then.citation) for now, then in zip(cited, found, strict=True) if then.citation)
        return replace(
            self, job=self.job.model_copy(update={"base": base.model_copy(update={"cited": pairs})})
        )

    @property
    def passages(self) -> list[Passage]:
        """What models have been shown of the repository so far."""
        return self.repository.passages if self.repository else []

    @property
    def evidence(self) -> list[EvidenceFile]:
        read = {(passage.path, passage.file_sha256) for passage in self.passages}
        given = {(file.path or file.name, file.sha256 or digest(file.text)) for file in self.job.context}
        named = {path for path, _ in given}
        files = given | {(path, sha256) for path, sha256 in read if path not in named}
        return [EvidenceFile(path=path, sha256=sha256) for path, sha256 in sorted(files)]

    def redact(self, words: str) -> str:
        """A model's words, fit to be committed: less any secret that they show or that was masked."""
        return without_keys(mask(words, "", self.sent, self.rules).text)


class JobBuilder:
    def __init__(self, setup: Setup, options: AnyOptions) -> None:
        self._panel = setup.panel
        self._rules = setup.masking
        self._evidence = setup.evidence
        self._setup, self._consent = setup, Consent(setup, options.get("repo"))
        self._waivers = ProjectWaivers(setup.waivers if setup.waivers_fixed else None)
        self._revise = options.get("revise", True) and not setup.panel.findings_are_final
        self._warnings: list[str] = []
        given = GivenFiles(self._rules)
        self._write = options.get("write", False)
        include = cast(AuditOptions, options).get("include") or ()
        self._include = [include] if isinstance(include, str) else include
        focus = (options.get("focus") or "").strip()
        if focus and not setup.allow_focus:
            self._warnings.append(_FOCUS_STRIPPED)
        self._focus = one_line(given.mask(focus, "--focus").text) if focus and setup.allow_focus else None
        self._encoding = options.get("encoding")
        files = ProjectFiles(project_root(), setup.evidence.exclude)
        self._given: dict[tuple[str, ...], tuple[GivenFiles, list[str]]] = {}
        self.context_paths: list[Path | None] = []
        for patterns in dict.fromkeys(scope.context for scope in (setup, *setup.overrides)):
            context = read_context(as_list(options.get("context")), patterns, files, self._encoding)
            self._given[patterns] = given.with_context(context.files), context.warnings
            self.context_paths += [file.path for file in context.files]
        ref = options.get("since")
        self.base = None if ref is None else BaseReader(ref, setup, self._encoding)

    def prepare(self, document: Document) -> Prepared:
        if self._write and document.converted_from:
            raise InputError(
                f"{document.name} is a {document.converted_from} file, which is never written to. "
                "Leave out --write, and make the changes in its own editor."
            )
        text, unread = self._readable(document)
        root = document.project or (place_of(document.path).root if document.path else project_root())
        includes = read_includes(document, ProjectFiles(root, self._evidence.exclude), self._encoding)
        scope = self._setup.scope_of(document.path)
        background, about_context = self._given[scope.context]
        given = background.for_document(document, includes)
        if scope.house_rules:
            given.add_house_rules(scope.house_rules)
        masked, sent = given.mask(text, document.name), given.sent
        artifact = Artifact.of(masked.text, masked.originals)
        conversions = [note for file in (document, *given.documents) for note in _conversion(file)]
        disclosures = (*scope.panel.disclosures, *conversions, *given.disclosures)
        waivers = self._waivers.of(document.path)
        opened, advice = self._consent.opens(root, document)
        repository = self._repository_for(root, document, artifact.text, sent) if opened else None
        limits = lookup_limits(self._setup, scope.panel, sum(len(each.text.encode()) for each in sent))
        job = Job(
            name=document.name,
            text=artifact.text,
            panel=scope.panel.model_copy(update={"disclosures": disclosures}),
            context=given.context,
            unread_includes=given.unread,
            repository=repository.access.model_copy(update=limits) if repository else None,
            focus=self._focus and without_secrets_of(sent, self._focus),
            revise=self._revise and document.editable,
            encoding=document.encoding,
            masked=fingerprint_of(sent),
            waivers=tuple(waiver for waiver in waivers if not waiver.expired(today())),
            expired_waivers=tuple(waiver for waiver in waivers if waiver.expired(today())),
        )
        warnings = [*document.warnings, *unread, *self._warnings, *about_context, *given.warnings, *advice]
        if self.base is None:
            return Prepared(job, artifact, warnings, sent, self._rules, repository)
        earlier = self.base.earlier(document, root, background.documents, sent, job)
        if repository:
            repository.base = earlier.repository
        job, warnings = job.model_copy(update={"base": earlier.version}), [*warnings, *earlier.warnings]
        return Prepared(
            job,
            artifact,
            warnings,
            [*earlier.sent] or sent,
            self._rules,
            repository,
            earlier.since,
            earlier.open_repository,
        )

    def _repository_for(
        self, root: Path, document: Document, text: str, sent: list[Masked]
    ) -> DocumentRepository:
        return GitRepository(root, self._evidence.exclude, self._rules).for_document(
            document.path, text, sent
        )

    def _readable(self, document: Document) -> tuple[str, list[str]]:
        # A working tree's files were chosen as its diff was made.
        if self._panel.mode != "audit" or document.reread:
            return document.text, []
        if is_diff(document.text):
            return readable_part(document.text, self._include)
        if self._include:
            raise InputError("--include chooses among changed files. Use it with --diff, or with a diff.")
        return document.text, []


def _conversion(document: Document) -> list[str]:
    if document.converted_from is None:
        return []
    name, kind = one_line(document.name), document.converted_from
    return [f"[CONVERTED: {name} from {kind} to text; line numbers are those of that text]"]
