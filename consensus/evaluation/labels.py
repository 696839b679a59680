"""The shape of `truth.yaml`: what is known to be wrong with a case's flawed document."""

import re
from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, field_validator, model_validator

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
_URL = re.compile(r"https://[A-Za-z0-9][\w.:-]*/\S+|file:///.+")


class FileLines(ConfigSection):
    path: Text
    lines: tuple[PositiveInt, PositiveInt]


class Pointer(ConfigSection):
    id: Text
    repo: Text
    commit: Text
    path: Text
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

    @field_validator("repo")
    @classmethod
    def _an_address(cls, repo: str) -> str:
        if not (repo.isprintable() and (_ON_GITHUB.fullmatch(repo) or _URL.fullmatch(repo))):
            raise ValueError("Expected OWNER/NAME on GitHub, or an https:// or file:/// URL with no login.")
        return repo

    @field_validator("commit")
    @classmethod
    def _a_hash(cls, commit: str) -> str:
        if not re.fullmatch(r"[0-9a-fA-F]{40}", commit):
            raise ValueError("Expected all 40 hex digits of a commit: a branch or a tag can move.")
        return commit.lower()

    @field_validator("path")
    @classmethod
    def _from_the_root(cls, path: str) -> str:
        if not path.isprintable() or {"", ".", ".."} & set(path.split("/")):
            raise ValueError("Expected a path from the repository's root, such as docs/restore.md.")
        return path

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.lines[0] > self.lines[1]:
            raise ValueError("lines: expected the first line and then the last, such as [12, 16].")
        return self


class Pointers(Versioned):
    credit: str | None = None
    cases: tuple[Pointer, ...]

    @model_validator(mode="before")
    @classmethod
    def _or_a_bare_list(cls, data: Any) -> Any:
        return {"cases": data} if isinstance(data, list) else data

    @field_validator("cases")
    @classmethod
    def _named_once(cls, cases: tuple[Pointer, ...]) -> tuple[Pointer, ...]:
        if not cases:
            raise ValueError("The list is empty. Add a case.")
        id, count = Counter(case.id.casefold() for case in cases).most_common(1)[0]
        if count > 1:
            raise ValueError(f"The id {id!r} is used {count} times. Give each case its own.")
        return cases
