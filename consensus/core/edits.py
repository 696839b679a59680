"""Turns a reviser's edits into splices, or says why they are refused."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from consensus.core.artifact import PLACEHOLDER, Splice, spliced
from consensus.core.characters import CONTROL_TOKEN, INVISIBLE, unix_lines
from consensus.core.locate import Locator, shared_ends
from consensus.core.replies import Edit
from consensus.core.revisions import AppliedEdit
from consensus.core.sections import Section, is_code, sections

MIN_GROWTH_BYTES = 2048
SHORT_SECTION = 200
_ERRORS_SHOWN = 5
_PLACEHOLDER_REACH = 110

_MENTION = re.compile(r"\b(?:SECRET|HIDDEN)-\d+")
_REVIEW_MARKER = re.compile(r"OBJ-[0-9a-f]{8}|\[UNRESOLVED\b|</?artifact-[0-9a-f]{12}>")
_ORDINAL = re.compile(r"^((?:#+ )?(?:[^\W\d]+ )?)\d+(?:\.\d+)*(?=[.:)]? \S)")


class EditError(Exception):
    """The message is written for the reviser, which gets one more try."""


def size_limit(submitted: str, max_growth: float) -> int:
    size = len(submitted.encode())
    return size + max(int(size * max_growth), MIN_GROWTH_BYTES)


def plan_edits(
    text: str,
    edits: Sequence[Edit],
    *,
    submitted: str,
    max_growth: float,
    encoding: str = "utf-8",
    name: str = "",
) -> list[AppliedEdit]:
    """All of the edits or none. Guards compare with `submitted` too, so that damage cannot add up."""
    located = _located(text, edits)
    for earlier, later in pairwise(located):
        if later.start < earlier.end:
            raise EditError(f"two edits overlap at {_excerpt(text[later.start : later.end])}; merge them")
    for splice in located:
        _check_replacement(text, splice, encoding)
    splices = [_narrowed(text, splice) for splice in located]
    revised = spliced(text, splices)
    if len(revised.encode()) > size_limit(submitted, max_growth):
        raise EditError("the edits make the document too long; add only what the objections need")
    check_structure(text, revised, submitted=submitted, name=name)
    return [
        AppliedEdit(objection_ids=ids, start=start, end=end, replacement=new)
        for (start, end, new), ids in zip(splices, located.values(), strict=True)
    ]


def check_structure(text: str, revised: str, *, submitted: str, name: str) -> None:
    """The guards on what a set of edits does as a whole."""
    if not revised.strip():
        raise EditError("the edits remove the whole document")
    # Pieces that are harmless edit by edit can join into a placeholder, which would copy a secret.
    if _adds(PLACEHOLDER, text, revised):
        raise EditError("the edits add a [[...]] placeholder")
    if _adds(CONTROL_TOKEN, text, revised):
        raise EditError("the edits add a chat-template marker")
    code = is_code(name, submitted)
    after = sections(revised, code=code)
    for before in dict.fromkeys((text, submitted)):
        _check_sections(sections(before, code=code), after)


def _located(text: str, edits: Sequence[Edit]) -> dict[Splice, list[str]]:
    """In order, with their ids. An edit sent twice counts once, and one that changes nothing is dropped."""
    locator = Locator(text)
    located: dict[Splice, list[str]] = {}
    errors = []
    for edit in edits:
        find, replacement = unix_lines(edit.find), unix_lines(edit.replace)
        if find == replacement:
            continue
        if not find.strip():
            errors.append("an edit has an empty `find`; to add text, find a line and repeat it in `replace`")
        elif not (places := locator.splices(find, replacement)):
            errors.append(f"{_excerpt(find)} is not in the document; copy `find` exactly")
        elif len(places) > 1:
            errors.append(f"{_excerpt(find)} occurs more than once; include more of the text around it")
        else:
            located.setdefault(places[0], []).extend(edit.objection_ids)
    if errors:
        # Together, since there is one retry.
        raise EditError(". ".join(errors[:_ERRORS_SHOWN]))
    return {s: located[s] for s in sorted(located) if text[s.start : s.end] != s.text}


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


def _check_sections(before: list[Section], after: list[Section]) -> None:
    if after[-1].ends_in_code and not before[-1].ends_in_code:
        raise EditError("the edits leave a code fence open; keep both of its ends")
    old = _by_title(before)
    new = _by_title(_joined(after, set(old)))
    for title, namesakes in old.items():
        remaining = new.get(title, [])
        if len(remaining) < len(namesakes):
            lost = _excerpt(namesakes[0].heading)
            raise EditError(f"the edits lose the heading {lost}; keep every heading as it is")
        if len(remaining) > len(namesakes):
            # Nothing tells which one is new, so the largest are compared.
            namesakes, remaining = (sorted(group, key=lambda s: -s.size) for group in (namesakes, remaining))
        for was, now in zip(namesakes, remaining, strict=False):
            if was.size > SHORT_SECTION and now.size * 2 < was.size:
                name = _excerpt(was.heading or "at the top")
                raise EditError(f"the edits remove over half of the section {name}")


def _joined(found: list[Section], known: set[str]) -> list[Section]:
    """Text under a new heading still belongs to the section that the heading was put in."""
    joined = found[:1]
    for section in found[1:]:
        if _title(section) in known:
            joined.append(section)
        else:
            joined[-1] = joined[-1]._replace(size=joined[-1].size + section.size)
    return joined


def _by_title(found: list[Section]) -> dict[str, list[Section]]:
    groups: dict[str, list[Section]] = {}
    for section in found:
        groups.setdefault(_title(section), []).append(section)
    return groups


def _title(section: Section) -> str:
    """Without its number: putting in a step renumbers the later ones, and loses none."""
    return _ORDINAL.sub(r"\g<1>0", section.heading)


def _excerpt(text: str) -> str:
    return repr(text if len(text) <= 80 else text[:77] + "...")
