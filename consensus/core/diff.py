"""A unified diff."""

import difflib

from consensus.core.artifact import dropped_placeholders
from consensus.core.characters import visible


def unified_diff(before: str, after: str, name: str) -> str:
    if before == after:
        return ""
    # Imported here: most runs revise nothing. difflib's own matching is quadratic on repeated lines.
    from rapidfuzz.distance import Levenshtein

    old, new = _lines(before), _lines(after)
    opcodes = Levenshtein.opcodes(old, new, score_hint=64)
    matcher = difflib.SequenceMatcher()
    matcher.opcodes = opcodes.as_list()  # type: ignore[attr-defined]
    name = visible(name).replace("\n", " ")
    # Without a tab after it, patch ends a name at its first space.
    name += "\t" if " " in name else ""
    out = [f"--- a/{name}\n", f"+++ b/{name}\n"]
    for hunk in matcher.get_grouped_opcodes():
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


def _lines(text: str) -> list[str]:
    *whole, rest = text.split("\n")
    return [line + "\n" for line in whole] + ([rest + "\n\\ No newline at end of file\n"] if rest else [])


def _range(start: int, end: int) -> str:
    return f"{start + 1 if end > start else start},{end - start}"
