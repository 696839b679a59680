"""A unified diff."""

from collections.abc import Iterator, Sequence

from consensus.core.artifact import dropped_placeholders
from consensus.core.characters import visible

_CONTEXT = 3
_Opcode = tuple[str, int, int, int, int]
"""What happened, to which range of the old lines, giving which range of the new ones."""


def unified_diff(before: str, after: str, name: str) -> str:
    if before == after:
        return ""
    # Imported here: most runs revise nothing. difflib's own matching is quadratic on repeated lines.
    from rapidfuzz.distance import Levenshtein

    old, new = _lines(before), _lines(after)
    opcodes = Levenshtein.opcodes(old, new, score_hint=64)
    name = visible(name).replace("\n", " ")
    # Without a tab after it, patch ends a name at its first space.
    name += "\t" if " " in name else ""
    out = [f"--- a/{name}\n", f"+++ b/{name}\n"]
    for hunk in _hunks(opcodes.as_list()):
        (_, first, _, new_first, _), (_, _, last, _, new_last) = hunk[0], hunk[-1]
        lost = dropped_placeholders("".join(old[first:last]), "".join(new[new_first:new_last]))
        # patch ignores what follows the ranges.
        note = f" removes masked text: {', '.join(lost)}" if lost else ""
        out.append(f"@@ -{_range(first, last)} +{_range(new_first, new_last)} @@{note}\n")
        removed: list[str] = []
        added: list[str] = []
        for tag, old_start, old_end, new_start, new_end in hunk:
            if tag == "equal":
                out += [*removed, *added, *(" " + line for line in old[old_start:old_end])]
                removed, added = [], []
            else:
                removed += ["-" + line for line in old[old_start:old_end]]
                added += ["+" + line for line in new[new_start:new_end]]
        out += [*removed, *added]
    return "".join(out)


def _hunks(opcodes: Sequence[_Opcode]) -> Iterator[list[_Opcode]]:
    """The changes with their context. Those whose context would touch share a hunk."""
    hunk: list[_Opcode] = []
    for index, opcode in enumerate(opcodes):
        tag, old_start, old_end, new_start, new_end = opcode
        first, last, length = index == 0, index == len(opcodes) - 1, old_end - old_start
        if tag != "equal" or not (first or last or length > 2 * _CONTEXT):
            hunk.append(opcode)
            continue
        shown = min(length, _CONTEXT)
        if not first:
            yield [*hunk, (tag, old_start, old_start + shown, new_start, new_start + shown)]
        hunk = [] if last else [(tag, old_end - shown, old_end, new_end - shown, new_end)]
    if hunk:
        yield hunk


def _lines(text: str) -> list[str]:
    *whole, rest = text.split("\n")
    return [line + "\n" for line in whole] + ([rest + "\n\\ No newline at end of file\n"] if rest else [])


def _range(start: int, end: int) -> str:
    return f"{start + 1 if end > start else start},{end - start}"
