"""What a hook prints, in the protocol that Claude Code and Codex share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from consensus.core.characters import visible
from consensus.core.shorten import whole_words

LIMIT = 10_000
_MISSED = {
    "start": "The start of this session was not recorded.",
    "stop": "The changes were NOT audited.",
    "plan": "The plan was NOT reviewed.",
}


def allow(*notes: str) -> dict[str, Any]:
    """No decision: `allow` would skip the user's own approval of a plan. The notes go to the user."""
    text = "\n".join(filter(None, notes))
    return {"systemMessage": _truncated(f"consensus: {text}")} if text else {}


def block(name: str, reason: str, notes: Iterable[str]) -> dict[str, Any]:
    """The reason goes to the agent."""
    if name == "stop":
        return {"decision": "block", "reason": _truncated(reason), **allow(*notes)}
    denial = {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": _truncated(reason),
    }
    return {"hookSpecificOutput": denial, **allow(*notes)}


def with_place(answer: dict[str, Any], place: str) -> dict[str, Any]:
    """A stop's answer, with where it holds."""
    reason = {"reason": _truncated(f"{place}\n{answer['reason']}")} if "reason" in answer else {}
    return with_note(answer | reason, place) if answer else {}


def note_of(answer: dict[str, Any]) -> str:
    return str(answer.get("systemMessage", "")).removeprefix("consensus: ")


def with_note(answer: dict[str, Any], note: str) -> dict[str, Any]:
    return answer | allow(note, note_of(answer))


def unchecked_message(name: str, cause: str) -> str:
    return f"{_MISSED[name]} {cause}"


def not_checked(name: str, cause: str) -> dict[str, Any]:
    return allow(unchecked_message(name, cause))


def crash_message(error: BaseException) -> str:
    # The error's own words can quote the document or a request.
    cause = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
    return f"The hook stopped unexpectedly ({cause})."


def length(text: str) -> int:
    """As JavaScript counts, which is how the limit is applied."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _truncated(text: str) -> str:
    text = visible(text)
    if length(text) <= LIMIT:
        return text
    return whole_words(text.encode("utf-16-le")[: 2 * (LIMIT - 1)].decode("utf-16-le", "ignore")) + "…"


@dataclass
class HookVerdict:
    kind: Literal["pass", "fail", "incomplete"]
    text: str = ""
    """The summary, the findings or the cause."""
    notes: list[str] = field(default_factory=list)
    """For the user."""
    strict: bool = False
    """`hook.on_incomplete: block`."""
    overtaken: bool = False
    """The files changed while the panel read."""
