"""The shapes of the files that say what is known to be wrong: `truth.yaml`, pointers and conflicts."""

import re
from collections import Counter
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, field_validator, model_validator

from consensus.config.fields import SeverityWord
from consensus.config.schema import ConfigSection
from consensus.core.replies import AnyCase

Text = Annotated[str, Field(min_length=1)]
# One text may stand for a list of one.
Texts = Annotated[
    tuple[Text, ...], BeforeValidator(lambda v: ([v] if v else []) if isinstance(v, str) else v)
]


def _in_groups(value: object) -> object:
    if isinstance(value, list) and value and all(isinstance(group, str) for group in value):
        raise ValueError("Expected groups of alternatives, such as [[backup, snapshot], [never, lost]].")
    return value


Keywords = Annotated[tuple[Annotated[Texts, Field(min_length=1)], ...], BeforeValidator(_in_groups)]


class Fix(ConfigSection):
    find: Text
    replace: str


class KnownDefect(ConfigSection):
    id: Text
    problem: Text
    quotes: Texts = ()
    keywords: Keywords = ()
    omission: bool = False
    fix: tuple[Fix, ...] = ()
    role: str | None = None
    severity: SeverityWord | None = None
    difficulty: Annotated[Literal["easy", "medium", "hard"], AnyCase] | None = None

    @property
    def passages(self) -> tuple[str, ...]:
        """Every text that marks where it is."""
        return (*self.quotes, *(edit.find for edit in self.fix))


class DefectAtLines(KnownDefect):
    """Placed by line numbers, since the text of those lines may occur elsewhere too."""

    lines: tuple[int, int]


class Versioned(ConfigSection):
    version: str = "1"

    @field_validator("version")
    @classmethod
    def _readable(cls, version: str) -> str:
        if version != "1":
            raise ValueError("This release reads version 1. Correct it, or upgrade consensus.")
        return version


class Truth(Versioned):
    kind: str | None = None
    language: str | None = None
    defects: tuple[KnownDefect, ...]

    @field_validator("defects")
    @classmethod
    def _named_once(cls, defects: tuple[KnownDefect, ...]) -> tuple[KnownDefect, ...]:
        if not defects:
            raise ValueError("The list is empty. Label at least one defect.")
        id, count = Counter(defect.id for defect in defects).most_common(1)[0]
        if count > 1:
            raise ValueError(f"The id {id!r} is used {count} times. Give each defect its own.")
        return defects


_ON_GITHUB = re.compile(r"[A-Za-z0-9][\w-]*/\w[\w.-]*", re.ASCII)
_OUT_OF_ORDER = "lines: expected the first line and then the last, such as [12, 16]."
_URL = re.compile(r"https://[A-Za-z0-9][\w.:-]*/\S+|file:///.+")


def _an_address(repo: str) -> str:
    if not (repo.isprintable() and (_ON_GITHUB.fullmatch(repo) or _URL.fullmatch(repo))):
        raise ValueError("Expected OWNER/NAME on GitHub, or an https:// or file:/// URL with no login.")
    return repo


def _a_hash(commit: str) -> str:
    if not re.fullmatch(r"[0-9a-fA-F]{40}", commit):
        raise ValueError("Expected all 40 hex digits of a commit: a branch or a tag can move.")
    return commit.lower()


def _from_the_root(path: str) -> str:
    if not path.isprintable() or {"", ".", ".."} & set(path.split("/")):
        raise ValueError("Expected a path from the repository's root, such as docs/restore.md.")
    return path


Address = Annotated[Text, AfterValidator(_an_address)]
Commit = Annotated[Text, AfterValidator(_a_hash)]
RootPath = Annotated[Text, AfterValidator(_from_the_root)]


class FileLines(ConfigSection):
    path: Text
    lines: tuple[PositiveInt, PositiveInt]


class Pointer(ConfigSection):
    id: Text
    repo: Address
    commit: Commit
    path: RootPath
    lines: tuple[PositiveInt, PositiveInt]
    problem: Text
    keywords: Keywords = ()
    bytes: PositiveInt | None = None
    licence: str | None = None
    fixed_by: str | None = None
    erratum: str | None = None
    kind: str | None = None
    evidence: tuple[FileLines, ...] = ()

    @property
    def url(self) -> str:
        return f"https://github.com/{self.repo}" if _ON_GITHUB.fullmatch(self.repo) else self.repo

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.lines[0] > self.lines[1]:
            raise ValueError(_OUT_OF_ORDER)
        return self


class LabelledPair(ConfigSection):
    """Two places in one folder. Paths start at the repository's root, or else beside the file of labels."""

    id: Text
    folder: RootPath
    a: FileLines
    b: FileLines
    problem: Text
    repo: Address | None = None
    commit: Commit | None = None
    licence: str | None = None
    kind: str | None = None

    @property
    def origin(self) -> tuple[str | None, str | None, str]:
        return self.repo, self.commit, self.folder

    @property
    def pointer(self) -> Pointer | None:
        """To the first place, if that is in a repository."""
        if self.repo is None or self.commit is None:
            return None
        return Pointer(id=self.id, repo=self.repo, commit=self.commit, problem=self.problem, **dict(self.a))

    @model_validator(mode="after")
    def _two_places_in_the_folder(self) -> Self:
        if (self.repo is None) != (self.commit is None):
            raise ValueError("Give both repo and commit, or neither.")
        if self.a.path == self.b.path:
            raise ValueError("a and b name the same document. A conflict is between two.")
        for side in (self.a, self.b):
            if not _from_the_root(side.path).startswith(f"{self.folder}/"):
                raise ValueError(f"{side.path!r} is not in the folder. Start it with {self.folder}/.")
            if side.lines[0] > side.lines[1]:
                raise ValueError(_OUT_OF_ORDER)
        return self


_Case = TypeVar("_Case", Pointer, LabelledPair)


class _CaseList(Versioned, Generic[_Case]):
    credit: str | None = None
    cases: tuple[_Case, ...]

    @model_validator(mode="before")
    @classmethod
    def _or_a_bare_list(cls, data: Any) -> Any:
        return {"cases": data} if isinstance(data, list) else data

    @field_validator("cases")
    @classmethod
    def _named_once(cls, cases: tuple[_Case, ...]) -> tuple[_Case, ...]:
        if not cases:
            raise ValueError("The list is empty. Add a case.")
        id, count = Counter(case.id.casefold() for case in cases).most_common(1)[0]
        if count > 1:
            raise ValueError(f"The id {id!r} is used {count} times. Give each case its own.")
        return cases


class Pointers(_CaseList[Pointer]):
    pass


class ConflictLabels(_CaseList[LabelledPair]):
    near_misses: tuple[LabelledPair, ...] = ()
    """Places that look like a conflict, and are not one."""
