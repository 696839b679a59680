"""Builds each step's prompt. All of them start alike, so that a server can reuse the prefix."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from consensus.core.artifact import PLACEHOLDER
from consensus.core.diff import unified_diff
from consensus.core.house_rules import SEAT
from consensus.core.job import Job
from consensus.core.ledger import REPOSITORY, LedgerEntry
from consensus.core.lookups import Citation
from consensus.core.objection import digest
from consensus.core.result import Step
from consensus.llm.backend import Message

_BRIEF: Message = {"role": "system", "content": "Answer from the text alone, in one line of JSON."}


def messages(
    step: Step, job: Job, text: str, template: str = "", *, on_conflicts: bool = False, **values: Any
) -> tuple[Message, ...]:
    # Triage sees only the passages that are cited.
    siblings = job.siblings if job.siblings and step != "triage" else ()
    beside = [*(source.text for source in job.context), *(e.text for s in siblings for e in s.excerpts)]
    masked = any(PLACEHOLDER.search(part) for part in (text, *beside))
    context = [source for source in job.context if source.kind != "rules"]
    document = _render("document", text=text, context=context, masked=masked)
    shared = {"blocking_severity": job.panel.policy.blocking_severity, "emphasis": job.panel.emphasis}
    system, rules = _render("system", rubric=job.panel.rubric), job.house_rules
    task = _render(template or step, change=job.audits_diff, rules=rules, **shared, **values)
    if rules:
        system = f"{system}\n\n{_render('house_rules', rules=rules, **shared)}"
        if step != "review" and template != "inherit":
            task = f"{task}\n\n{_render('on_breaches', step=step, **shared)}"
    if siblings:
        document = f"{document}\n\n{_render('siblings', siblings=siblings)}"
    if (on_conflicts or job.siblings is not None) and step != "review":
        task = f"{task}\n\n{_render('conflicts', step=step)}"
    if job.repository:
        offer = _render(
            "repository", step=step, template=template, access=job.repository, links=broken_links(job, text)
        )
        task = f"{task}\n\n{offer}"
    return (
        {"role": "system", "content": system},
        {"role": "user", "content": f"{document}\n\n{task}"},
    )


def base_check(
    job: Job, text: str, entries: Sequence[LedgerEntry], cited: Mapping[Citation, Citation]
) -> tuple[Message, ...]:
    """The base version, and what turns it and the files that are given with it into the present ones.

    `cited` has each passage that a claim cites as it was at the base.
    """
    base = job.at_base
    old, new = ({source.name: source.text for source in each.context} for each in (base, job))
    diffs = [unified_diff(old.get(name, ""), new.get(name, ""), name) for name in old | new]
    changes = "".join([unified_diff(base.text, text, "artifact"), *diffs])
    earlier = ([_cited(cited[each]) for each in entry.citations if each in cited] for entry in entries)
    claims = [
        claim(entry, job) | ({"earlier_evidence": then} if then else {})
        for entry, then in zip(entries, earlier, strict=True)
    ]
    return messages(
        "check",
        base,
        base.text,
        "inherit",
        changes=changes,
        claims=claims,
        cites=bool(cited),
        looks=bool(base.repository),
    )


def sentence_pick(text: str, question: str) -> tuple[Message, ...]:
    """For a small model, which reads slowly. The document comes first, so the server reads it once."""
    task = f'{_fenced(text, "document")}\n\n{question} Copy the sentence as {{"answer": "..."}}.'
    return _BRIEF, {"role": "user", "content": task}


def sentence_test(sentence: str, question: str, choices: Sequence[str]) -> tuple[Message, ...]:
    task = f'<text>\n{sentence}\n</text>\n\n{question} Reply {{"answer": ...}} with one of {_json(choices)}.'
    return _BRIEF, {"role": "user", "content": task}


def review_template(job: Job, seat: str) -> str:
    return "breaches" if job.house_rules and seat == SEAT else "review"


def claim(entry: LedgerEntry, job: Job) -> dict[str, Any]:
    stated = {"id": entry.id, "quote": entry.quote, "claim": entry.claim, "consequence": entry.consequence}
    evidence = [_cited(each) for each in entry.citations if _may_be_sent(each, entry, job)]
    return {**stated, "evidence": evidence} if evidence else stated


def _may_be_sent(citation: Citation, entry: LedgerEntry, job: Job) -> bool:
    """A closed repository is closed for what an earlier run stored of it, too."""
    if job.repository or citation.house_rule or entry.is_conflict or job.siblings is not None:
        return True
    # A quote that is not found today may have been there once.
    return citation.line is None and REPOSITORY not in (*entry.evidence, *(entry.judged_with or ()))


def _cited(citation: Citation) -> dict[str, Any]:
    found = {"verified": False} if citation.line is None else {"verified": True, "passage": citation.excerpt}
    return {"at": citation.place, "quote": citation.quote, **found}


def broken_links(job: Job, text: str) -> list[str]:
    """Those of the submitted text, less the ones that a revision has taken out."""
    links = job.repository.broken_links if job.repository else ()
    return [link for link in links if link in text or link not in job.text]


def lookup_answers(answers: Sequence[str], *, unanswered: int, batches_left: int) -> Message:
    content = _render("lookups", answers=answers, unanswered=unanswered, batches_left=batches_left)
    return {"role": "user", "content": content}


def _render(name: str, **values: Any) -> str:
    return _templates().get_template(f"{name}.md").render(values).strip()


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(fenced=_fenced, json=_json, json_lines=_json_lines)
    return environment


def _fenced(text: str, kind: str) -> str:
    """A text cannot hold its own hash, so it cannot close its own fence."""
    tag = f"{kind}-{digest(text)[:12]}"
    body = text.removesuffix("\n")
    return f"<{tag}>\n{body}\n</{tag}>"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _json_lines(values: Iterable[object]) -> str:
    return "\n".join(map(_json, values))
