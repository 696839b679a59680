"""What can be read in a reply that is not valid, so that no blocker in it is lost."""

import json
import re
from contextlib import suppress
from typing import Any, get_args

from consensus.core.objection import SEVERITIES, Category, Severity, at_least, normalised
from consensus.core.replies import CheckReply, ObjectionReply, Reply, ReviewReply

_HOLDS = re.compile(r"""holds["'\s]*:["'\s]*(?:true|yes)""", re.IGNORECASE)
_BLOCKING_WORDS = ("blocker", "blocking", "severe", "fatal")
_FIELD = re.compile(
    r'"(?P<key>quote|claim|consequence|category|severity)"\s*:\s*(?P<value>"(?:[^"\\]|\\.)*+")|\}[\s,]*+\{',
    re.IGNORECASE | re.DOTALL,
)


def blockers_in(unusable: str, threshold: Severity) -> list[ObjectionReply]:
    """Each finding whose claim and blocking severity can be read, however broken the JSON around them."""
    blockers = []
    for fields in _findings(unusable):
        rated, category = (fields.get(key, "").strip().lower() for key in ("severity", "category"))
        fields["severity"] = threshold if rated in _BLOCKING_WORDS else rated
        fields["category"] = category if category in get_args(Category) else "plan"
        with suppress(ValueError):
            blockers.append(ObjectionReply.model_validate({"quote": "", "consequence": "", **fields}))
    return [finding for finding in blockers if at_least(finding.severity, threshold)]


def _findings(text: str) -> list[dict[str, str]]:
    """A finding ends where the next object begins, or a key comes again."""
    found: list[dict[str, str]] = [{}]
    for field in _FIELD.finditer(text):
        key = (field["key"] or "").lower()
        if not key or key in found[-1]:
            found.append({})
        if key:
            try:
                value = json.loads(field["value"], strict=False)
            except ValueError:  # A bad escape, as in a Windows path.
                value = field["value"][1:-1]
            found[-1][key] = value.encode(errors="replace").decode()
    return found


def loses_blocker(invalid: str, restated: Reply | None, threshold: Severity) -> bool:
    """With no `restated` reply: whether there was a blocker to lose."""
    rulings = restated.rulings if isinstance(restated, CheckReply) else []
    findings = restated.objections if isinstance(restated, ReviewReply) else []
    if restated is not None and not isinstance(restated, ReviewReply | CheckReply):
        return False
    if not isinstance(restated, ReviewReply) and len(_HOLDS.findall(invalid)) > sum(r.holds for r in rulings):
        return True
    if isinstance(restated, CheckReply):
        return False
    names = [*(name for name in SEVERITIES if at_least(name, threshold)), *_BLOCKING_WORDS]
    grave = "|".join(names)
    labelled = rf"""severity\W{{1,8}}(?:{grave})\b|^[\W\d]{{0,8}}(?:{grave})[*_]*\s?[:\])]"""
    kept = [finding for finding in findings if at_least(finding.severity, threshold)]
    stated = len(re.findall(labelled, invalid, re.IGNORECASE | re.MULTILINE))
    if max(stated, len(blockers_in(invalid, threshold))) > len(kept):
        return True
    readable = (item for item in _objects(invalid) if str(item.get("severity")).lower() in names)
    claims = {normalised(finding.claim) for finding in kept}
    return not all(normalised(str(item.get("claim"))) in claims or _restated(item, kept) for item in readable)


def _objects(text: str) -> list[dict[str, Any]]:
    """Every JSON object that was complete before the text went wrong."""
    found: list[dict[str, Any]] = []
    with suppress(ValueError, RecursionError):
        start = re.search(r"[\[{]\s*[\"{]", text)
        json.JSONDecoder(object_hook=found.append, strict=False).raw_decode(
            text, start.start() if start else 0
        )
    return found


def _restated(item: dict[str, Any], kept: list[ObjectionReply]) -> bool:
    quote, claim = (normalised(str(item.get(key) or "")) for key in ("quote", "claim"))
    words = set(claim.split())
    return any(
        (quote and quote == normalised(finding.quote))
        or 2 * len(words & set(normalised(finding.claim).split())) >= len(words)
        for finding in kept
    )
