"""JUnit XML: a suite for each document, with a case for its verdict and one for each blocking defect."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from consensus.core.characters import one_line, visible
from consensus.core.result import Refusal, Result
from consensus.reports import markdown
from consensus.reports.annotations import (
    Annotation,
    annotations_of,
    is_incomplete,
    verdict_line,
    verdict_text,
    waiver_text,
)
from consensus.reports.escaping import escape_ci_commands

_NOT_XML = re.compile(r"[\ufffe\uffff\u2028\u2029]")
# Jenkins and GitLab publish the file that `[[ATTACHMENT|path]]` names.
_DIRECTIVE = re.compile(r"\[(?=\[(?:ATTACHMENT|PROPERTY))")


def render(result: Result | Refusal) -> str:
    return "".join(envelope([fragment(result)]))


def envelope(fragments: Iterable[str]) -> Iterator[str]:
    """The report in pieces. The totals are on each suite, so that no fragment has to be kept."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="consensus">\n'
    yield from fragments
    yield "</testsuites>\n"


def fragment(result: Result | Refusal) -> str:
    """One document's `testsuite`."""
    name = _text(one_line((isinstance(result, Result) and result.project_path) or result.path))
    suite = Element("testsuite", name=name)
    verdict = SubElement(suite, "testcase", classname=name, name="verdict")
    if isinstance(result, Refusal):
        _outcome(verdict, "error", "refused", one_line(result.error), result.error)
    else:
        _verdict(verdict, result)
        for finding in annotations_of(result):
            if finding.level == "error" or finding.objection.status in ("waived", "inherited"):
                _blocker(SubElement(suite, "testcase", classname=name), finding)
        SubElement(suite, "system-out").text = _text(markdown.render(result, verbose=True))
    for total, tag in (("tests", "."), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(total, str(len(suite.findall(f"testcase/{tag}"))))
    indent(suite)
    return tostring(suite, encoding="unicode") + "\n"


def _verdict(case: Element, result: Result) -> None:
    if is_incomplete(result):
        _outcome(case, "error", "incomplete", verdict_line(result), verdict_text(result))
    elif result.exit_code:
        kind = "not-in-file" if result.passed else "FAIL"
        _outcome(case, "failure", kind, verdict_line(result), verdict_text(result))


def _blocker(case: Element, finding: Annotation) -> None:
    objection = finding.objection
    case.set("name", _text(finding.defect.id))
    if finding.file:
        case.set("file", _text(finding.file))
    if finding.line:
        case.set("line", str(finding.line))
    if objection.status == "waived":
        SubElement(case, "skipped", message=_text(waiver_text(objection)))
    elif finding.is_inherited:
        SubElement(case, "skipped", message=_text(one_line(f"Inherited: {objection.claim}")))
    else:
        _outcome(case, "failure", finding.defect.severity, one_line(objection.claim), finding.message)


def _outcome(case: Element, tag: str, kind: str, message: str, body: str) -> None:
    SubElement(case, tag, type=kind, message=_text(message)).text = _text(body)


def _text(text: str) -> str:
    legal = _DIRECTIVE.sub("[ ", _NOT_XML.sub("\ufffd", visible(text)))
    return "\n".join(map(escape_ci_commands, legal.split("\n")))
