"""What a defect cites and what a run read, in the same words for every format. Nothing here is escaped."""

from collections.abc import Iterable

from consensus.core.characters import one_line
from consensus.core.lookups import Citation
from consensus.core.result import Objection, Result
from consensus.core.shorten import shortened
from consensus.reports.wording import pluralize

_LONGEST_QUOTE, _FILES_NAMED = 300, 3


def citations_of(objections: Iterable[Objection]) -> list[Citation]:
    """Verified ones first. Seats quote more or less of one passage, so a line gets its longest quote."""
    found: dict[tuple[str, int | str], Citation] = {}
    for cited in (cited for objection in objections for cited in objection.evidence):
        key = cited.path, cited.line or one_line(cited.quote)
        found[key] = max(found.get(key, cited), cited, key=lambda each: len(each.quote))
    return sorted(found.values(), key=lambda cited: cited.line is None)


def citation_notes(objections: Iterable[Objection]) -> list[tuple[str, str]]:
    """As labels and quotes."""
    return [(_label(cited), short_quote(cited) or "(no quote)") for cited in citations_of(objections)]


def short_quote(cited: Citation) -> str:
    return shortened(one_line(cited.quote), _LONGEST_QUOTE, "...")


def _label(cited: Citation) -> str:
    if cited.house_rule:
        return f"Rule at {cited.place}" if cited.line else f"Rule no longer in {cited.place}"
    return f"Evidence at {cited.place}" if cited.line else f"Evidence (not verified) in {cited.place}"


def files_read(result: Result, *, verbose: bool = False) -> str:
    """Empty if the models were shown no other file."""
    paths = [file.path for file in result.evidence]
    named = paths if verbose else paths[:_FILES_NAMED]
    rest = f" and {len(paths) - len(named):,} more" if named != paths else ""
    return f"Read {pluralize(len(paths), 'other file')}: {', '.join(named)}{rest}" if paths else ""
