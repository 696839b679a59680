"""GitLab's Code Quality report. Any number of documents make one array."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from consensus.core.characters import one_line
from consensus.core.objection import digest, normalised
from consensus.core.result import Refusal, Result
from consensus.paths import project_path
from consensus.reports.annotations import Annotation, annotations_of, is_incomplete, verdict_text

Issue = dict[str, object]

_NO_VERDICT = "no-verdict"


def render(result: Result | Refusal) -> str:
    return "".join(envelope([fragment(result)]))


def fragment(result: Result | Refusal) -> list[Issue]:
    if isinstance(result, Refusal):
        file = "-" if result.path in ("", "-") else project_path(Path(result.path))
        return [_no_verdict(file, f"NOT REVIEWED {result.path}: {result.error}")]
    found = [a for a in annotations_of(result) if a.level == "error" or a.objection.status != "waived"]
    issues = []
    seen: Counter[tuple[str, str]] = Counter()
    for each in found:
        # Not the claim, which a model rewords, nor the line, which moves: GitLab would show a new issue.
        file, quote = each.file or result.path, normalised(each.objection.quote)
        seen[file, quote] += 1
        identity = f"{quote}\n{seen[file, quote]}"
        issues.append(
            _issue(each.objection.category, _severity(each), each.message, file, each.line, identity)
        )
    # GitLab shows what a report lacks as fixed.
    if is_incomplete(result) or (result.exit_code and not any(each.level == "error" for each in found)):
        issues.append(_no_verdict(result.project_path or result.path, verdict_text(result)))
    return issues


def envelope(fragments: Iterable[list[Issue]]) -> Iterator[str]:
    """The array in pieces, none of them kept."""
    yield "["
    separator = "\n"
    for issues in fragments:
        for issue in issues:
            # A CI runner obeys "##[" anywhere in a line. The escape reads back as the same text.
            yield separator + json.dumps(issue).replace("##[", r"#\u0023[")
            separator = ",\n"
    yield "\n]\n"


def _severity(annotation: Annotation) -> str:
    if annotation.level == "error":
        return "blocker" if annotation.defect.severity == "critical" else "critical"
    return "minor" if annotation.level == "warning" else "info"


def _no_verdict(file: str, text: str) -> Issue:
    return _issue(_NO_VERDICT, "blocker", text, file, None, _NO_VERDICT)


def _issue(check: str, severity: str, text: str, file: str, line: int | None, identity: str) -> Issue:
    return {
        "description": one_line(text),
        "check_name": f"consensus/{check}",
        "fingerprint": digest(f"{file}\n{identity}")[:32],
        "severity": severity,
        "location": {"path": file, "lines": {"begin": line or 1}},
    }
