"""Reads a corpus: a folder of cases, each with its documents and labels, or a file of pointers."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from consensus.config.messages import PLAIN_WORDS, at_key, suggestion, syntax_problem
from consensus.core.characters import one_line
from consensus.errors import InputError
from consensus.evaluation.fetch import cached_path, check_out, fetch
from consensus.evaluation.labels import DefectAtLines, KnownDefect, Pointer, Pointers, Truth, Versioned
from consensus.evaluation.locations import Locations
from consensus.files.document import Document, document_from, printable_name, read_document
from consensus.paths import shipped

_FILES = (("flawed.md",), ("clean.md",), ("truth.yaml", "truth.yml"))
_PLAIN_WORDS = PLAIN_WORDS | {
    "string_type": "Expected text. If it holds a colon, or starts with [ or {, put it in quotes.",
    "string_too_short": "This is empty. Fill it in.",
    "too_short": "This is empty. Fill it in.",
}
_Item = TypeVar("_Item")
_Labels = TypeVar("_Labels", bound=Versioned)


@dataclass(frozen=True)
class Case:
    name: str
    source: Path
    """Its folder, or the file of pointers."""
    flawed: Document
    clean: Document | None
    """None for a pointer: a real document with one defect corrected is not known to be clean."""
    defects: tuple[KnownDefect, ...]

    @property
    def documents(self) -> list[Document]:
        return [self.flawed, self.clean] if self.clean else [self.flawed]


@dataclass(frozen=True)
class Corpus:
    cases: list[Case]
    not_fetched: dict[str, str] = field(default_factory=dict)
    """The reason, by the case's name."""
    credit: str | None = None
    checked_out: bool = False
    """Each document has its place in a work tree of its commit, for the models to look into."""

    @property
    def failures(self) -> list[str]:
        return [f"{name} was not fetched. {why}" for name, why in self.not_fetched.items()]


def load_corpus(
    path: Path | None,
    names: Sequence[str] = (),
    encoding: str | None = None,
    notify: Callable[[str], None] = lambda _: None,
    *,
    repo: bool = False,
) -> Corpus:
    """The shipped folder if `path` is None. Where nothing is at `path`, it may name shipped pointers."""
    if path is None:
        path, encoding = shipped("corpus"), None
    if file := labels_file(path):
        return _from_pointers(file, names, encoding if file == path else None, notify, repo=repo)
    if repo:
        raise InputError(
            "--repo needs a file of pointers: in a folder of cases, the models could look up the answers. "
            "Try `consensus eval repository --repo`."
        )
    return Corpus(_from_folders(path, names, encoding))


def labels_file(path: Path) -> Path | None:
    """The shipped set that `path` names if nothing is there, or `path` if it is a YAML file."""
    sets = {file.stem: file for file in shipped("corpus").glob("*.yaml")}
    if not os.path.lexists(path) and (file := sets.get(str(path).casefold())):
        return file
    return path if path.suffix.lower() in (".yaml", ".yml") and not os.path.isdir(path) else None  # noqa: PTH112


def _from_pointers(
    file: Path, names: Sequence[str], encoding: str | None, notify: Callable[[str], None], *, repo: bool
) -> Corpus:
    name = printable_name(file.name)
    listed = parsed(Pointers, yaml_data(read_document(file, encoding).text, name), name)
    pointers = chosen(listed.cases, lambda pointer: pointer.id, names)
    cases, failures = [], fetch(pointers, notify)
    for pointer in (pointer for pointer in pointers if pointer.id not in failures):
        try:
            path = check_out(pointer, notify) if repo else None
            cases.append(_pointed_case(pointer, file, encoding, path))
        except (InputError, OSError) as error:
            failures[pointer.id] = str(error)
    return Corpus(cases, {p.id: failures[p.id] for p in pointers if p.id in failures}, listed.credit, repo)


def _pointed_case(pointer: Pointer, file: Path, encoding: str | None, path: Path | None) -> Case:
    name = f"{pointer.id}/{PurePosixPath(pointer.path).name}"
    document = replace(document_from(cached_path(pointer).read_bytes(), name, encoding), path=path)
    # Not `splitlines`, which would also count form feeds.
    lines, (first, last) = document.text.removesuffix("\n").split("\n"), pointer.lines
    passage = "\n".join(lines[first - 1 : last]).strip()
    if last > len(lines) or not passage:
        raise InputError(f"Lines {first} to {last} are blank, or beyond its {len(lines):,} lines.")
    defect = DefectAtLines(
        id=pointer.id,
        problem=pointer.problem,
        keywords=pointer.keywords,
        quotes=(passage,),
        lines=pointer.lines,
    )
    return Case(pointer.id, file, document, None, (defect,))


def _from_folders(folder: Path, names: Sequence[str], encoding: str | None) -> list[Case]:
    cases, problems = [], []
    for path in chosen(_case_folders(folder), lambda path: path.name, names):
        try:
            cases.append(_case(path, encoding))
        except InputError as error:
            problems += [f"{printable_name(path.name)}: {line}" for line in str(error).split("\n")]
    if problems:
        raise InputError("\n  ".join(["The corpus is malformed, so nothing was sent.", *problems]))
    return cases


def _case_folders(corpus: Path) -> list[Path]:
    entries = _entries(corpus)
    if any(entry.name.lower() in names for entry in entries for names in _FILES):
        return [corpus.resolve()]
    # A broken link counts: to skip it would drop a case without a word.
    folders = [e for e in entries if not e.is_file() and not e.name.startswith((".", "__"))]
    # Those documents have their labels in planted.yaml.
    folders = [folder for folder in folders if folder.resolve() != (shipped("corpus") / "specs").resolve()]
    if not folders:
        raise InputError(
            f"{corpus} holds no case. Give each a folder with flawed.md, clean.md and truth.yaml."
        )
    return folders


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder} cannot be read as a folder: {error.strerror}. Check the path.") from None


def chosen(items: Sequence[_Item], name_of: Callable[[_Item], str], names: Sequence[str]) -> list[_Item]:
    known = [name_of(item).casefold() for item in items]
    wanted = [name.strip().rstrip("/\\").casefold() for name in names]
    for name in wanted:
        if name not in known:
            raise InputError(f"--case: the corpus has no case {name!r}. {suggestion(name, known)}")
    return [item for item in items if not wanted or name_of(item).casefold() in wanted]


def _case(folder: Path, encoding: str | None) -> Case:
    entries, name = _entries(folder), printable_name(folder.name)
    documents = []
    for names in _FILES:
        found = [entry for entry in entries if entry.name.lower() in names]
        if not found:
            raise InputError(f"{names[0]} is missing. A case needs flawed.md, clean.md and truth.yaml.")
        if len(found) > 1:
            raise InputError(f"It holds both {found[0].name} and {found[1].name}. Remove one.")
        documents.append(replace(read_document(found[0], encoding), name=f"{name}/{found[0].name}"))
    flawed, clean, labels = documents
    if flawed.text.splitlines() == clean.text.splitlines():
        raise InputError("flawed.md and clean.md are the same text. Correct the defects in clean.md.")
    defects = parsed(Truth, yaml_data(labels.text, "truth.yaml"), "truth.yaml").defects
    if problems := list(_misplaced(defects, Locations(flawed.text))):
        raise InputError("\n".join(problems))
    return Case(name, folder, flawed, clean, defects)


def yaml_data(text: str, name: str) -> object:
    try:
        # Every value is read as text, so that a keyword such as 1.10 or null stays as it was typed.
        return YAML(typ="base", pure=True).load(text)
    except MarkedYAMLError as error:
        raise InputError(one_line(syntax_problem(name, error))) from None
    except (YAMLError, ValueError, TypeError, AssertionError, RecursionError) as error:
        raise InputError(f"{name} is not valid YAML: {one_line(str(error))}. Correct it.") from None


def parsed(shape: type[_Labels], data: object, name: str) -> _Labels:
    try:
        return shape.model_validate(data or {})
    except ValidationError as error:
        raise InputError("\n".join(f"{name}: {_problem(each)}" for each in error.errors())) from None


def _problem(problem: ErrorDetails) -> str:
    message = _PLAIN_WORDS.get(problem["type"]) or problem["msg"].removeprefix("Value error, ")
    return at_key(problem["loc"], message)


def _misplaced(defects: Sequence[KnownDefect], places: Locations) -> Iterator[str]:
    for defect in defects:
        for passage in defect.passages:
            lead = f"truth.yaml: defect {defect.id!r}: {passage[:80]!r}"
            if not (spans := places.spans(passage)):
                yield f"{lead} is not in flawed.md. Copy it exactly."
            elif len(spans) > 1:
                yield f"{lead} is in flawed.md more than once. Include more of the text around it."
