"""Turns a reviser's edits into splices, and says which are refused and why."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from consensus.core.artifact import PLACEHOLDER, Splice, apply_splices
from consensus.core.characters import CONTROL_TOKEN, INVISIBLE, unix_lines
from consensus.core.locate import shared_ends
from consensus.core.replies import Edit
from consensus.core.revisions import AppliedEdit, combine_edits
from consensus.edits.errors import EditError, excerpt
from consensus.edits.losses import Losses, ObjectionText
from consensus.edits.match import Placer
from consensus.edits.sections import markup_of
from consensus.edits.syntax import broken_structure

MIN_GROWTH_BYTES = 2048
_PLACEHOLDER_REACH = 110
_MOST_LEFT_OUT = 8
_LONG_LINE = 2000
# Each try at a set of edits reads the whole text.
_MOST_TRIED_CHARACTERS = 24_000_000
_LEAST_TRIES = 12
_UNTRIED = "too many edits were refused to tell whether the others are sound; send fewer"

_MENTION = re.compile(r"\b(?:SECRET|HIDDEN)-\d+")
_REVIEW_MARKER = re.compile(r"OBJ-[0-9a-f]{8}|\[UNRESOLVED\b|</?artifact-[0-9a-f]{12}>")


class RefusedEdit(NamedTuple):
    edit: Edit
    reason: str


class Plan(NamedTuple):
    edits: list[AppliedEdit]
    """In order. Together they pass every guard."""
    refused: list[RefusedEdit]


class _PlacedEdit(NamedTuple):
    edit: Edit
    applied: AppliedEdit
    span: tuple[int, int]
    """Of its whole `find`, which orders two insertions at one point."""


def size_limit(submitted: str, max_growth: float) -> int:
    size = len(submitted.encode())
    return size + max(int(size * max_growth), MIN_GROWTH_BYTES)


def plan_edits(
    text: str,
    edits: Sequence[Edit],
    *,
    submitted: str,
    max_growth: float,
    earlier: Sequence[AppliedEdit] = (),
    complaints: Sequence[ObjectionText] = (),
    encoding: str = "utf-8",
    name: str = "",
) -> Plan:
    """`earlier` made `text` of `submitted`. Guards look at that too, so that damage cannot add up."""
    markup, limit = markup_of(name, submitted), size_limit(submitted, max_growth)

    verdicts: dict[tuple[Splice, ...], str | None] = {(): None}
    most_tries = max(_MOST_TRIED_CHARACTERS // (len(text) + 1), _LEAST_TRIES)

    def fault_in(chosen: Sequence[_PlacedEdit]) -> str | None:
        applied = _in_order(chosen)
        splices = tuple(edit.splice for edit in applied)
        if splices not in verdicts and len(verdicts) <= most_tries:
            verdicts[splices] = guarded(applied, splices)
        return verdicts.get(splices, _UNTRIED)

    def guarded(applied: Sequence[AppliedEdit], splices: Sequence[Splice]) -> str | None:
        if len(apply_splices(text, splices).encode()) > limit:
            return "the edits make the document too long; add only what the objections need"
        try:
            check_edits(text, splices, complaints, name=name)
            if earlier:
                so_far = [edit.splice for edit in combine_edits(earlier, text, applied)]
                Losses(submitted, so_far, complaints, markup).check_sections()
        except EditError as error:
            return str(error)
        return None

    placed, refused = _placed(text, edits, Placer(text, markup), encoding)
    suspects = [one for one in placed if markup == "code" and _breaks_its_lines(text, one, name)]
    while True:
        kept, rejected = _sifted(placed, suspects, fault_in)
        refused += rejected
        stranded = [one for one in kept if any(_depends(text, one, bad.edit) for bad in refused)]
        if not stranded:
            return Plan(_in_order(kept), refused)
        reason = "an edit removes text that a refused edit was to make up for; send both again"
        refused += [RefusedEdit(one.edit, reason) for one in stranded]
        placed = [one for one in kept if one not in stranded]


def check_edits(
    text: str, splices: Sequence[Splice], complaints: Sequence[ObjectionText], *, name: str
) -> None:
    """The guards on what a set of edits does as a whole."""
    revised = apply_splices(text, splices)
    if not revised.strip():
        raise EditError("the edits remove the whole document")
    # Pieces that are harmless edit by edit can join into a placeholder, which would copy a secret.
    if _adds(PLACEHOLDER, text, revised):
        raise EditError("the edits add a [[...]] placeholder")
    if _adds(CONTROL_TOKEN, text, revised):
        raise EditError("the edits add a chat-template marker")
    if broken := broken_structure(name, text, revised):
        raise EditError(broken)
    losses = Losses(text, splices, complaints, markup_of(name, text))
    losses.check_headings()
    losses.check_sections()
    losses.check_labels()
    losses.check_masked_values()


def _placed(
    text: str, edits: Sequence[Edit], placer: Placer, encoding: str
) -> tuple[list[_PlacedEdit], list[RefusedEdit]]:
    """An edit sent twice counts once, and one that changes nothing is dropped."""
    located: dict[Splice, Edit] = {}
    refused = []
    for edit in edits:
        find, replacement = unix_lines(edit.find), unix_lines(edit.replace)
        if find == replacement:
            continue
        try:
            if not edit.objection_ids:
                raise EditError("an edit names no accepted objection in `objection_ids`")
            splice = placer.splice(find, replacement)
            _check_replacement(text, splice, encoding)
        except EditError as error:
            refused.append(RefusedEdit(edit, str(error)))
            continue
        if text[splice.start : splice.end] != splice.text:
            ids = located[splice].objection_ids if splice in located else []
            located[splice] = edit.model_copy(update={"objection_ids": [*ids, *edit.objection_ids]})
    placed = []
    for splice, edit in located.items():
        rivals = (o for o in located if o != splice and o.start < splice.end and splice.start < o.end)
        if rival := next(rivals, None):
            shared = text[max(splice.start, rival.start) : min(splice.end, rival.end)]
            refused.append(RefusedEdit(edit, f"two edits overlap at {excerpt(shared)}; merge them"))
        else:
            start, end, new = _narrowed(text, splice)
            applied = AppliedEdit(objection_ids=edit.objection_ids, start=start, end=end, replacement=new)
            placed.append(_PlacedEdit(edit, applied, splice[:2]))
    return placed, refused


def _sifted(
    placed: list[_PlacedEdit],
    suspects: Sequence[_PlacedEdit],
    fault_in: Callable[[Sequence[_PlacedEdit]], str | None],
) -> tuple[list[_PlacedEdit], list[RefusedEdit]]:
    """Halves a set that is refused until the edits at fault are alone."""
    kept: list[_PlacedEdit] = []
    rejected: list[tuple[_PlacedEdit, str]] = []
    waiting = [placed]
    while waiting:
        group = waiting.pop()
        if (reason := fault_in(kept + group)) is None:
            kept += group
        elif len(group) == 1:
            rejected.append((group[0], reason))
        elif 0 < len(likely := [one for one in group if one in suspects]) < len(group):
            waiting += [likely, [one for one in group if one not in likely]]
        else:
            waiting += [group[len(group) // 2 :], group[: len(group) // 2]]
    # Some edits are only good together, such as one that adds an `if` and one that adds its `fi`.
    if 1 < len(rejected) <= _MOST_LEFT_OUT:
        for left_out in rejected:
            others = [one for one, _ in rejected if one is not left_out[0]]
            if fault_in(kept + others) is None:
                kept, rejected = kept + others, [left_out]
                break
    return kept, [RefusedEdit(one.edit, reason) for one, reason in rejected]


def _breaks_its_lines(text: str, one: _PlacedEdit, name: str) -> bool:
    """Only a hint at which edit is at fault, which saves parsing a large file many times."""
    start, end, new = one.applied.splice
    first, last = text.rfind("\n", 0, start) + 1, text.find("\n", end)
    before, after = text[first:start], text[end : last if last >= 0 else len(text)]
    is_short = len(before) + len(after) < _LONG_LINE
    return is_short and bool(broken_structure(name, before + text[start:end] + after, before + new + after))


def _depends(text: str, one: _PlacedEdit, refused: Edit) -> bool:
    """Whether `one` may be half of a move, whose other half was refused."""
    if set(one.edit.objection_ids).isdisjoint(refused.objection_ids):
        return False
    removed = text[one.applied.start : one.applied.end]
    if removed.strip() and not one.applied.replacement.strip():
        return len(refused.replace) > len(refused.find)
    taken = (line.lstrip("-*.)0123456789 \t") for line in one.edit.find.split("\n"))
    return any(
        " " in line and line in refused.replace and line not in refused.find and line not in one.edit.replace
        for line in taken
    )


def _in_order(placed: Sequence[_PlacedEdit]) -> list[AppliedEdit]:
    return [one.applied for one in sorted(placed, key=lambda one: one.span)]


def _adds(pattern: re.Pattern[str], old: str, new: str) -> bool:
    return bool(Counter(pattern.findall(new)) - Counter(pattern.findall(old)))


def _check_replacement(text: str, splice: Splice, encoding: str) -> None:
    old, new = text[splice.start : splice.end], splice.text
    if set(_REVIEW_MARKER.findall(new)) - set(_REVIEW_MARKER.findall(old)):
        raise EditError("an edit puts an objection id or a review marker in the document")
    if _adds(INVISIBLE, old, new):
        raise EditError("an edit adds an invisible or control character")
    for edge in (splice.start, splice.end):
        near = PLACEHOLDER.finditer(text, max(edge - _PLACEHOLDER_REACH, 0), edge + _PLACEHOLDER_REACH)
        if any(found.start() < edge < found.end() for found in near):
            raise EditError("an edit cuts through a [[...]] placeholder; take in all of it or none")
    if _adds(PLACEHOLDER, old, new) or _adds(_MENTION, old, new):
        raise EditError("an edit adds or alters a [[...]] placeholder; keep it as it is, or remove it")
    if _MENTION.search(PLACEHOLDER.sub("", new)) and not _MENTION.search(PLACEHOLDER.sub("", old)):
        raise EditError("an edit alters a [[...]] placeholder; keep it as it is, or remove it")
    try:
        new.encode(encoding)
    except UnicodeEncodeError as error:
        raise EditError(f"the file's encoding, {encoding}, has no {new[error.start]!r}; use ASCII") from None


def _narrowed(text: str, splice: Splice) -> Splice:
    """Without the ends that the edit repeats, so that those keep their own line ends."""
    old, new = text[splice.start : splice.end], splice.text
    head, tail = shared_ends(old, new)
    return Splice(splice.start + head, splice.end - tail, new[head : len(new) - tail])
