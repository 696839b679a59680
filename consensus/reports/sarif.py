"""SARIF 2.1.0, as GitHub's code scanning reads it. Any number of documents make one run."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple
from urllib.parse import quote

from consensus.core.characters import one_line
from consensus.core.lookups import REPO_HINT, Citation
from consensus.core.objection import digest
from consensus.core.result import Refusal, Result
from consensus.paths import project_path
from consensus.reports.annotations import (
    Annotation,
    annotations_of,
    is_incomplete,
    verdict_line,
    verdict_text,
    waiver_text,
)
from consensus.reports.evidence import short_quote
from consensus.reports.wording import defect_details

Json = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_NO_VERDICT = "no-verdict"
_RULES = {
    "architect": "Objection to the design",
    "security": "Objection on security",
    "plan": "Objection to the steps",
    "scope": "Objection to the scope",
    "code": "Objection to the code",
    _NO_VERDICT: "No verdict for the bytes in the file",
}
_ON_OBJECTIONS = "A reviewing model raised this. Fix it and run again, or use `consensus waive` on its id."
_ON_NO_VERDICT = "The review did not finish, so a lack of objections proves nothing. Run it again."
_BRACKET = re.compile(r"(?<!\\)(\\*)([\[\]])")


class Fragment(NamedTuple):
    """One document's part of a log."""

    results: list[Json]
    notifications: list[Json]
    document: Json
    successful: bool


def render(result: Result | Refusal) -> str:
    return "".join(envelope([fragment(result)]))


def fragment(result: Result | Refusal) -> Fragment:
    document: Json = {"path": result.path, "verdict": result.verdict, "exitCode": result.exit_code}
    if isinstance(result, Refusal):
        text = one_line(f"NOT REVIEWED {result.path}: {result.error}")
        file = "-" if result.path in ("", "-") else project_path(Path(result.path))
        return Fragment([_no_verdict(file, text)], [_notification("error", text)], document, False)
    # GitHub ignores `suppressions`: an alert closes only when its result is left out.
    found = [finding for finding in annotations_of(result) if not _waived(finding)]
    results = [_result(finding, result) for finding in found]
    unfinished = is_incomplete(result)
    # Code scanning takes a file with no result as clean, and closes its alerts.
    if unfinished or (result.exit_code and not any(finding.level == "error" for finding in found)):
        results.append(_no_verdict(result.project_path or result.path, verdict_text(result)))
    shown = {finding.defect.id for finding in found}
    closed = [
        {
            "id": defect.id,
            "status": defect.status,
            "claim": objections[0].claim,
            "objectionIds": defect.objection_ids,
            **next(({"waiver": waiver_text(o)} for o in objections if o.status == "waived"), {}),
        }
        for defect, objections in defect_details(result)
        if defect.id not in shown
    ]
    document |= {"runId": result.run_id, "closed": closed}
    if result.evidence:
        document["evidence"] = [file.model_dump(include={"path", "sha256"}) for file in result.evidence]
    return Fragment(results, list(_notifications(result)), document, not unfinished)


def envelope(fragments: Iterable[Fragment]) -> Iterator[str]:
    """The log in pieces. Each fragment's results are given out at once, and are not kept."""
    driver = {"name": "consensus", "version": version("consensus-review"), "rules": list(map(_rule, _RULES))}
    yield f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{\n'
    yield f'"tool": {_json({"driver": driver})},\n"results": ['
    separator, successful = "\n", True
    notifications: list[Json] = []
    documents = []
    for part in fragments:
        for result in part.results:
            yield separator + _json(result)
            separator = ",\n"
        notifications += part.notifications
        documents.append(part.document)
        successful &= part.successful
    invocation = {
        "executionSuccessful": successful and bool(documents),
        "toolExecutionNotifications": notifications,
    }
    yield f'\n],\n"invocations": {_json([invocation])},\n'
    yield f'"properties": {_json({"documents": documents})}\n}}]}}\n'


def _rule(name: str) -> Json:
    advice = _ON_NO_VERDICT if name == _NO_VERDICT else _ON_OBJECTIONS
    return {
        "id": f"consensus/{name}",
        "shortDescription": {"text": _RULES[name]},
        "fullDescription": {"text": f"{_RULES[name]}. {advice}"},
        "help": {"text": advice},
        "defaultConfiguration": {"level": "error"},
    }


def _waived(finding: Annotation) -> bool:
    return finding.level != "error" and "waived" in (finding.defect.status, finding.objection.status)


def _result(finding: Annotation, result: Result) -> Json:
    defect, objection = finding.defect, finding.objection
    file = finding.file or result.path
    entry = _entry(objection.category, finding.level, finding.message, file, finding.line, defect.id)
    entry["properties"] = defect.model_dump(include={"id", "severity", "status", "seats"})
    entry["properties"]["objectionIds"] = defect.objection_ids
    if result.base and objection.blocker and objection.required:
        entry["baselineState"] = "unchanged" if finding.is_inherited else "new"
    if verified := [cited for cited in finding.evidence if cited.line]:
        entry["relatedLocations"] = [_related(number, cited) for number, cited in enumerate(verified, 1)]
    return entry


def _related(number: int, cited: Citation) -> Json:
    place = {"artifactLocation": _artifact(cited.path), "region": {"startLine": cited.line}}
    return {"id": number, "physicalLocation": place, "message": _message(short_quote(cited))}


def _no_verdict(file: str, text: str) -> Json:
    return _entry(_NO_VERDICT, "error", text, file, None, _NO_VERDICT)


def _entry(rule: str, level: str, text: str, file: str, line: int | None, identity: str) -> Json:
    # GitHub lists all four as required. What has no line is shown on the first.
    region = {"startLine": line or 1, "startColumn": 1, "endLine": line or 1, "endColumn": 1}
    place = {"artifactLocation": _artifact(file), "region": region}
    fingerprint = digest(f"{identity}\n{file}")[:16]
    return {
        "ruleId": f"consensus/{rule}",
        "ruleIndex": list(_RULES).index(rule),
        "level": level,
        "message": _message(text),
        "locations": [{"physicalLocation": place}],
        # The one key that GitHub reads. A hash of the line would merge two objections to it.
        "partialFingerprints": {"primaryLocationLineHash": f"{fingerprint}:1"},
    }


def _artifact(file: str) -> Json:
    if PurePosixPath(file).is_absolute():
        return {"uri": f"file://{quote(file)}"}
    if PureWindowsPath(file).is_absolute():
        return {"uri": f"file:///{quote(file, safe='/:')}"}
    return {"uri": quote(file), "uriBaseId": "%SRCROOT%"}


def _notifications(result: Result) -> Iterator[Json]:
    yield _notification("error" if is_incomplete(result) else "note", verdict_line(result))
    for seat in result.seats:
        if seat.error or seat.vote == "NO_RESULT":
            text = f"{result.path}: no result from {seat.name}: {seat.error or 'it was not asked'}"
            yield _notification("error" if seat.gate == "required" else "warning", one_line(text))
    for warning in result.warnings:
        yield _notification(
            "note" if warning == REPO_HINT else "warning", one_line(f"{result.path}: {warning}")
        )


def _notification(level: str, text: str) -> Json:
    return {"level": level, "message": _message(text)}


def _message(text: str) -> Json:
    """In a message, `{0}` is a placeholder and `[a](b)` is a link."""
    return {"text": _BRACKET.sub(r"\1\1\\\2", text).replace("{", "{{").replace("}", "}}")}


def _json(value: object) -> str:
    # A CI runner obeys "##[" anywhere in a line. The escape reads back as the same text.
    return json.dumps(value).replace("##[", r"#\u0023[")
