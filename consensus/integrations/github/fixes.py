"""A defect's checked fix, as whole lines of the file."""

import hashlib
import re
from typing import NamedTuple

from consensus.core.artifact import PLACEHOLDER
from consensus.core.characters import visible
from consensus.core.defects import Defect, group_keys
from consensus.core.diff import unified_diff
from consensus.core.quotes import QuoteIndex
from consensus.core.result import Result
from consensus.edits.errors import EditError
from consensus.edits.losses import ObjectionText
from consensus.edits.partial import edited_text, has_writable_edits, select
from consensus.edits.plan import check_edits
from consensus.integrations.github.placement import LineRange

# Bots obey such a line even inside a fence.
_SLASH_COMMAND = re.compile(r"^\s*/[\w-]+(?:\s|$)", re.MULTILINE)
_LONGEST_SUGGESTION = 10_000


class Suggestion(NamedTuple):
    lines: LineRange
    text: str
    """What replaces them. Each line ends as the file's lines do there."""


class Fix(NamedTuple):
    diff: str
    """With secrets masked."""
    suggestion: Suggestion | None
    """The whole fix, so that nobody can commit half of it. None if it cannot be offered safely."""


def fix_for(defect: Defect, result: Result, data: bytes) -> Fix | None:
    """`data` is the file that was reviewed. None unless a check found the defect fixed."""
    if not has_writable_edits(result):
        return None
    owners = {id: each.id for each in result.defects for id in each.objection_ids}
    served = [[owners[id] for id in edit.objection_ids] for edit in result.edits]
    keys = group_keys((id, ids[0]) for ids in served for id in ids)
    if defect.id not in keys:
        return None
    selection = select(result, [id for id, key in keys.items() if key == keys[defect.id]])
    if selection.left_out:
        return None
    before, after = result.texts.submitted, edited_text(result, selection.edits)
    caused = (o.quote for o in result.objections if o.line_in_revision and o.id in result.unresolved)
    if before == after or any(map(QuoteIndex(after).holds, caused)):
        return None
    accepted = (o for o in result.objections if any(step.status == "accepted" for step in o.history))
    complaints = [ObjectionText(objection.quote, objection.claim) for objection in accepted]
    try:
        check_edits(before, [edit.splice for edit in selection.edits], complaints, name=result.path)
    except EditError:
        return None
    # GitHub writes a suggestion in UTF-8.
    writable = (
        result.texts.encoding == "utf-8" and hashlib.sha256(data).hexdigest() == result.submitted_sha256
    )
    return Fix(
        unified_diff(before, after, result.path), suggestion_for(before, after, data) if writable else None
    )


def suggestion_for(before: str, after: str, data: bytes) -> Suggestion | None:
    """`before` and `after` are texts as the models saw them, and `data` is the file behind `before`."""
    if before.count("\n") != data.count(b"\n"):
        return None
    old, new = (text.removesuffix("\n").split("\n") for text in (before, after))
    start = _shared(old, new)
    kept = _shared(old[start:][::-1], new[start:][::-1])
    # A suggestion must replace a line, and one that holds only a blank line reads as a deletion.
    if start + kept == len(old) or new[start : len(new) - kept] == [""]:
        start, kept = (start - 1, kept) if start else (start, max(kept - 1, 0))
    replaced, lines = old[start : len(old) - kept], new[start : len(new) - kept]
    saved = data.split(b"\n")[start : start + len(replaced)]
    # They differ if something on these lines was masked, or if a byte order mark would be lost.
    if [line.removesuffix(b"\r") for line in saved] != [line.encode() for line in replaced]:
        return None
    text = "".join(f"{line}\n" for line in lines)
    if PLACEHOLDER.search(text) or _SLASH_COMMAND.search(text) or visible(text) != text:
        return None
    if len(text) > _LONGEST_SUGGESTION:
        return None
    ending = "\r\n" if saved[0].endswith(b"\r") else "\n"
    return Suggestion(LineRange(start + 1, start + len(replaced)), text.replace("\n", ending))


def _shared(one: list[str], other: list[str]) -> int:
    """How many lines both start with."""
    differing = (number for number, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
