"""A copy of the final text with each unresolved defect tagged in place."""

import re

from consensus.core.characters import one_line
from consensus.core.result import Result
from consensus.reports.wording import DefectDetail, place, standing

# The copy may be previewed as Markdown: a claim must not end its tag, nor open a link or an element.
_SYNTAX = re.compile(r"[\[\]<]|\\(?=[\\\[\]<]|$)")


def tagged_copy(result: Result) -> str:
    # Not splitlines: line numbers count line feeds only.
    lines = result.texts.final.split("\n")
    tags: dict[int, list[str]] = {}
    for each in standing(result):
        line = next((o.final_line for o in each.objections if o.final_line), 0)
        tags.setdefault(line if line <= len(lines) else 0, []).append(_tag(each))
    out = tags.get(0, [])
    for number, text in enumerate(lines, 1):
        out += [text, *tags.get(number, ())]
    return "\n".join(out)


def _tag(each: DefectDetail) -> str:
    defect, objection = each.defect, each.lead
    where = f", {place(objection, revised=False)}" if objection.file else ""
    words = one_line(f"({defect.severity}, {', '.join(defect.seats)}{where}): {objection.claim}")
    escaped = _SYNTAX.sub(r"\\\g<0>", words)
    return f"[UNRESOLVED {defect.id} {escaped}]"
