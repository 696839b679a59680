"""Builds each step's prompt. All of them start alike, so that a server can reuse the prefix."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from consensus.core.artifact import PLACEHOLDER
from consensus.core.job import Job
from consensus.core.ledger import LedgerEntry
from consensus.core.objection import digest
from consensus.core.result import Step
from consensus.llm.backend import Message


def messages(step: Step, job: Job, text: str, **values: Any) -> tuple[Message, ...]:
    masked = any(PLACEHOLDER.search(part) for part in (text, *(source.text for source in job.context)))
    document = _render("document", text=text, context=job.context, masked=masked)
    shared = {"blocking_severity": job.panel.policy.blocking_severity, "emphasis": job.panel.emphasis}
    task = _render(step, change=job.audits_diff, **shared, **values)
    return (
        {"role": "system", "content": _render("system", rubric=job.panel.rubric)},
        {"role": "user", "content": f"{document}\n\n{task}"},
    )


def claim(entry: LedgerEntry) -> dict[str, Any]:
    return {"id": entry.id, "quote": entry.quote, "claim": entry.claim, "consequence": entry.consequence}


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
