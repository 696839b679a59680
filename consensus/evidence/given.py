"""Context and included files as the models are given them: masked, and each with a label of its own."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from consensus.core.artifact import PLACEHOLDER
from consensus.core.characters import one_line, unix_lines
from consensus.core.house_rules import HouseRules
from consensus.core.job import ContextFile
from consensus.core.masking import MaskRules
from consensus.evidence.included import IncludedFile, Includes, Unread
from consensus.files.document import Document, printable_name
from consensus.masking.mask import Masked, mask, without_secrets_of
from consensus.paths import place_of

_MOST_NAMED, _LONGEST_TARGET = 20, 200


class GivenFiles:
    """Masks each text beside the earlier ones, so that a marker has one meaning in all of them."""

    def __init__(self, rules: MaskRules) -> None:
        self._rules = rules
        self.sent: list[Masked] = []
        self._files: list[tuple[ContextFile, Document]] = []
        self._warnings: list[str] = []
        self._unread: list[Unread] = []
        self._house_rules: list[ContextFile] = []

    def mask(self, text: str, name: str) -> Masked:
        masked = mask(text, name, self.sent, self._rules)
        self.sent.append(masked)
        self._warnings += masked.warnings
        return masked

    def add_context(self, files: Sequence[Document]) -> None:
        places = [place_of(file.path or Path(file.name)) for file in files]
        paths = [None if Path(name).is_absolute() else printable_name(name) for _, name in places]
        labels = _labels([root / name for root, name in places], paths)
        for file, (root, _), path, label in zip(files, places, paths, labels, strict=True):
            self._warnings += file.warnings
            text = unix_lines(self.mask(file.text, file.name).text)
            given = ContextFile(name=label, text=text, path=path, sha256=file.sha256, root=str(root))
            self._files.append((given, file))

    def with_context(self, files: Sequence[Document]) -> "GivenFiles":
        """A copy that has these files too."""
        given = GivenFiles(self._rules)
        given.sent, given._warnings, given._files = [*self.sent], [*self._warnings], [*self._files]
        given.add_context(files)
        return given

    def add_house_rules(self, rules: HouseRules) -> None:
        text = _keeping_lines(self.mask(rules.text, rules.name))
        self._house_rules = [ContextFile(name=rules.name, text=text, kind="rules")]

    def for_document(self, document: Document, includes: Includes) -> "GivenFiles":
        """A copy with its includes, less the context files that are the document or wholly included."""
        own = Path(os.path.realpath(document.path)) if document.path else None
        whole = {(each.file.name, each.file.sha256) for each in includes.read if each.lines is None}
        given = GivenFiles(self._rules)
        given.sent, given._warnings = [*self.sent], [*self._warnings]
        given._files = [(c, f) for c, f in self._files if f.path != own and (c.path, c.sha256) not in whole]
        folder, read = own.parent if own else Path.cwd(), {str(file.path) for _, file in self._files}
        given._unread = [
            u for u in includes.unread if os.path.normpath(folder / u.include.target) not in read
        ]
        masked: dict[str, Masked] = {}
        for each in includes.read:
            # Whole, since what shows a value to be a secret may lie outside the lines that are taken.
            if (name := each.file.name) not in masked:
                masked[name] = given.mask(unix_lines(each.file.text), name)
            given._files.append((_included(each, masked[name]), each.file))
        return given

    @property
    def context(self) -> tuple[ContextFile, ...]:
        files = (*(file for file, _ in self._files), *self._house_rules)
        return tuple(f.model_copy(update={"text": without_secrets_of(self.sent, f.text)}) for f in files)

    @property
    def documents(self) -> list[Document]:
        return [file for _, file in self._files]

    @property
    def unread(self) -> tuple[str, ...]:
        """The targets of the includes that were not read."""
        return tuple(dict.fromkeys(self._shown(each.include.target) for each in self._unread))

    @property
    def disclosures(self) -> tuple[str, ...]:
        named = [self._place(each) for each in self._unread[:_MOST_NAMED]]
        if more := len(self._unread[_MOST_NAMED:]):
            named.append(f"and {more:,} more")
        return (f"[INCLUDES NOT READ: {', '.join(named)}]",) if named else ()

    @property
    def warnings(self) -> list[str]:
        unread = (
            f"The include {self._place(u)} was not read: {u.reason}." for u in self._unread[:_MOST_NAMED]
        )
        return list(dict.fromkeys((*self._warnings, *unread)))

    def _place(self, unread: Unread) -> str:
        holder = f" of {self._shown(unread.holder)}" if unread.holder else ""
        return f"{self._shown(unread.include.target)} (line {unread.include.line}{holder})"

    def _shown(self, name: str) -> str:
        return one_line(mask(name, "", self.sent, self._rules).text)[:_LONGEST_TARGET]


def _included(included: IncludedFile, masked: Masked) -> ContextFile:
    file, chosen = included
    name, text = one_line(file.name), masked.text
    if chosen is not None:
        lines = _keeping_lines(masked).split("\n")
        name, text = f"{name}, lines {_ranges(chosen)}", "".join(f"{lines[index]}\n" for index in chosen)
    return ContextFile(name=name, text=text, path=file.name, kind="include", sha256=file.sha256)


def _keeping_lines(masked: Masked) -> str:
    """A marker for several lines is repeated on each, so that the lines keep their numbers."""
    return PLACEHOLDER.sub(
        lambda found: "\n".join([found[0]] * (masked.originals.get(found[0], "").count("\n") + 1)),
        masked.text,
    )


def _ranges(indexes: Sequence[int]) -> str:
    runs = ([index + 1 for _, index in run] for _, run in groupby(enumerate(indexes), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _labels(files: Sequence[Path], paths: Sequence[str | None]) -> list[str]:
    """A file's path in its project, or else its name, with as many more folders as tell it apart."""
    lengths = [len(Path(path).parts) if path else 1 for path in paths]
    while True:
        labels = [Path(*file.parts[-length:]).as_posix() for file, length in zip(files, lengths, strict=True)]
        counts = Counter(labels)
        if len(counts) == len(set(files)):
            return [one_line(printable_name(label)) for label in labels]
        lengths = [length + (counts[label] > 1) for length, label in zip(lengths, labels, strict=True)]
