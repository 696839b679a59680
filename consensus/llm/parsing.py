"""Decides whether a completion is a whole, valid reply."""

import json
import re
from typing import Any, TypeVar

from pydantic import ValidationError

from consensus.core.characters import one_line
from consensus.core.objection import Severity
from consensus.core.replies import Reply
from consensus.llm.backend import Completion, Request
from consensus.llm.salvage import blockers_in, loses_blocker

R = TypeVar("R", bound=Reply)

_FENCED = re.compile(r"(`{3,})(?:json)?\s*(.*)\1", re.DOTALL | re.IGNORECASE)
_OPENS_JSON = re.compile(r"[\s\ufeff]*(`{3,}(json)?\s*)?\{", re.IGNORECASE)
_THOUGHT_ENDS = "</think>"
_MAX_REPLY = 8_000_000


class InvalidReply(Exception):
    """The message is shown to the model, which restates its reply once."""


def reply_text(content: str | None, reasoning: str | None) -> str:
    """With a schema, some servers put the reply in the reasoning field. Thoughts in prose are no reply."""
    misplaced = not (content or "").strip() and _OPENS_JSON.match(reasoning or "")
    return (reasoning if misplaced else content) or ""


def without_thoughts(text: str, request: Request, threshold: Severity) -> str:
    """What follows a closing think tag. The opening one is often in the server's template, and never sent."""
    thoughts, tag, reply = text.partition(_THOUGHT_ENDS)
    if not tag or _OPENS_JSON.match(text):
        return text
    # The tag could be a quote from the document, and must not hide a blocker that came before it.
    quotable = any(tag in message["content"] for message in request.messages if message["role"] == "user")
    stated = loses_blocker(thoughts, None, threshold) if quotable else blockers_in(thoughts, threshold)
    return text if stated and not loses_blocker(reply, None, threshold) else reply


def why_unusable(completion: Completion, request: Request) -> str | None:
    """Why asking the model to restate this would not help."""
    name, empty = request.model.id, not (completion.text or "").strip()
    if _prompt_was_truncated(completion.input_tokens, request):
        return (
            f"The server for {name} read only {completion.input_tokens} tokens, so it shortened the prompt. "
            "Split the document, choose a larger model, or raise the server's context window "
            "(OLLAMA_CONTEXT_LENGTH, for Ollama as an openai/ model)."
        )
    if completion.finish_reason == "length":
        cause = "spent its whole reply on reasoning" if empty else "was cut off"
        room = "local.context_tokens" if request.model.provider == "local" else "the context window"
        return f"{name} {cause}. Raise max_tokens, or {room} if the document fills it."
    if completion.finish_reason == "content_filter":
        return f"{name} refused to answer. Choose another model, or add fallbacks."
    if completion.finish_reason != "stop":
        return (
            f"{name} stopped early ({one_line(completion.finish_reason)[:40]}). Run again, or add fallbacks."
        )
    if empty:
        return f"{name} gave an empty reply. Run again; if it reasons first, raise max_tokens."
    if len(completion.text or "") > _MAX_REPLY:
        return f"{name} gave a reply of over {_MAX_REPLY:,} characters. Set max_tokens."
    return None


def _prompt_was_truncated(read: int, request: Request) -> bool:
    """No tokeniser is exact for every server, so this takes only counts that a whole prompt cannot have."""
    if not read:
        return False
    contents = [message["content"] for message in request.messages]
    pieces = " ".join(contents).split()
    words, letters = len(pieces), len("".join(pieces).encode())
    likely = (letters + words) / 4
    least = max(min(words, likely) * 0.75, _word_bytes(contents) / 12)
    fills_a_window = read >= 512 and (read.bit_count() == 1 or (read + 1).bit_count() == 1)
    return read < least or (fills_a_window and likely > read * 1.1)


def _word_bytes(contents: list[str]) -> int:
    """For scripts written without spaces."""
    return sum(len(content.encode()) - len(content) for content in contents)


def parse(text: str, reply: type[R]) -> R:
    """The whole text must be the JSON, or one fenced block of it: prose around it could hold an objection."""
    body = text.strip().removeprefix("\ufeff")
    if fenced := _FENCED.fullmatch(body):
        body = fenced[2]
    try:
        data = json.loads(body, object_pairs_hook=_without_repeats, strict=False)
        json.dumps(data, ensure_ascii=False).encode()  # An unpaired surrogate could never be stored.
        return reply.model_validate(data)
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, e['loc'])) or 'reply'}: {e['msg']}" for e in error.errors()[:5]]
        raise InvalidReply(one_line("; ".join(problems))[:400]) from None
    except (ValueError, RecursionError) as error:
        raise InvalidReply(f"not one JSON object: {one_line(str(error))[:200]}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged = dict(pairs)
    if len(merged) < len(pairs):
        raise ValueError("a key appears twice")
    return merged
