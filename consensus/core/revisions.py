"""The edits of all of a run's revisions, as edits of the submitted text."""

from collections.abc import Sequence

from consensus.core.artifact import Splice, apply_splices
from consensus.core.objection import Frozen


class AppliedEdit(Frozen):
    """One change to the text as the models saw it: secrets masked, line feeds for line ends."""

    objection_ids: list[str]
    """What it was made for."""
    start: int
    end: int
    """The characters that it replaces, counted from 0."""
    replacement: str

    @property
    def splice(self) -> Splice:
        return Splice(self.start, self.end, self.replacement)


def combine_edits(
    earlier: Sequence[AppliedEdit], text: str, later: Sequence[AppliedEdit]
) -> list[AppliedEdit]:
    """`earlier` made `text`, which `later` edits. Edits that touch cannot be taken apart, and become one."""
    spans, growth = [(edit.start, edit.end, edit, True) for edit in later], 0
    for edit in earlier:
        spans.append((edit.start + growth, edit.start + growth + len(edit.replacement), edit, False))
        growth += _growth(edit)
    clusters: list[list[tuple[int, int, AppliedEdit, bool]]] = []
    reach = -1
    for span in sorted(spans, key=lambda span: span[:2]):
        if span[0] > reach:
            clusters.append([])
        clusters[-1].append(span)
        reach = max(reach, span[1])
    result, growth = [], 0
    for cluster in clusters:
        start, end = cluster[0][0], max(span[1] for span in cluster)
        own_growth = sum(_growth(edit) for *_, edit, is_new in cluster if not is_new)
        inner = [Splice(a - start, b - start, edit.replacement) for a, b, edit, is_new in cluster if is_new]
        result.append(
            AppliedEdit(
                objection_ids=sorted({id for *_, edit, _ in cluster for id in edit.objection_ids}),
                start=start - growth,
                end=end - growth - own_growth,
                replacement=apply_splices(text[start:end], inner),
            )
        )
        growth += own_growth
    return result


def _growth(edit: AppliedEdit) -> int:
    return len(edit.replacement) - (edit.end - edit.start)
