"""Reads a file of known conflicts, and the folders of documents that it names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from consensus.errors import InputError
from consensus.evaluation.corpus import chosen, labels_file, parsed, yaml_data
from consensus.evaluation.fetch import check_out
from consensus.evaluation.labels import ConflictLabels, LabelledPair
from consensus.files.discover import discover
from consensus.files.document import Document, printable_name, read_document
from consensus.paths import leads_outside, project_path


@dataclass(frozen=True)
class DocumentSet:
    name: str
    documents: dict[str, Document]
    """By the path that a label would give."""
    conflicts: list[LabelledPair]
    near_misses: list[LabelledPair]


@dataclass(frozen=True)
class ConflictCorpus:
    source: Path
    sets: list[DocumentSet]
    not_fetched: dict[str, str]
    """The reason, by the conflict's id."""
    credit: str | None

    @property
    def failures(self) -> list[str]:
        return [f"{name} was not fetched. {why}" for name, why in self.not_fetched.items()]


def load_conflicts(
    path: Path | None, names: Sequence[str], encoding: str | None, notify: Callable[[str], None]
) -> ConflictCorpus | None:
    """None if `path` is another kind of corpus. A name chooses a whole folder, with all its conflicts."""
    if path is None or (file := labels_file(path)) is None:
        return None
    encoding = encoding if file == path else None
    name = printable_name(file.name)
    data = yaml_data(read_document(file, encoding).text, name)
    cases = data.get("cases") if isinstance(data, dict) else data
    if not (isinstance(cases, list) and any(isinstance(c, dict) and {"a", "b"} & c.keys() for c in cases)):
        return None
    labels = parsed(ConflictLabels, data, name)
    sets = []
    failures: dict[str, str] = {}
    for origin in dict.fromkeys(case.origin for case in chosen(labels.cases, lambda case: case.id, names)):
        conflicts = [case for case in labels.cases if case.origin == origin]
        near_misses = [pair for pair in labels.near_misses if pair.origin == origin]
        try:
            root = _root(conflicts[0], file, notify)
            sets.append(_read_set(root, conflicts, near_misses, encoding))
        except (InputError, OSError) as error:
            if conflicts[0].repo is None:
                raise InputError(f"The corpus is malformed, so nothing was sent.\n  {error}") from None
            failures |= {case.id: str(error) for case in conflicts}
    return ConflictCorpus(file, sets, failures, labels.credit)


def _root(pair: LabelledPair, file: Path, notify: Callable[[str], None]) -> Path:
    if (pointer := pair.pointer) is None:
        return file.parent.resolve()
    return check_out(pointer, notify).parents[len(PurePosixPath(pointer.path).parts) - 1]


def _read_set(
    root: Path, conflicts: list[LabelledPair], near_misses: list[LabelledPair], encoding: str | None
) -> DocumentSet:
    repo, _, folder = conflicts[0].origin
    documents = {}
    for found in discover([str(root / folder)]):
        if found.problem:
            raise InputError(found.problem)
        path = Path(found.path)
        if repo and leads_outside(path, root):
            raise InputError(f"{path} is a link that leads out of its repository.")
        # Named as the consistency seat names it when it is another's sibling.
        document = replace(read_document(path, encoding), name=printable_name(project_path(path)))
        documents[path.relative_to(root).as_posix()] = document
    for pair in (*conflicts, *near_misses):
        for side in (pair.a, pair.b):
            if side.path not in documents:
                raise InputError(f"{pair.id}: {side.path} is not one of the documents in {folder}.")
            lines, (first, last) = documents[side.path].text.removesuffix("\n").split("\n"), side.lines
            if last > len(lines) or not "".join(lines[first - 1 : last]).strip():
                raise InputError(f"{pair.id}: lines {first} to {last} of {side.path} are blank or missing.")
    return DocumentSet(f"{repo}: {folder}" if repo else folder, documents, conflicts, near_misses)
