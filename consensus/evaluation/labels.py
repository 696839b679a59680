"""The shape of `truth.yaml`: what is known to be wrong with a case's flawed document."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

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
