"""A request to a model on this machine: served by a child process, and called through LiteLLM."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from consensus.llm.backend import CallError, Completion, Message, Request
from consensus.llm.backends.hosted.backend import HostedBackend
from consensus.llm.backends.hosted.litellm_import import bypass_proxies
from consensus.llm.backends.local.endings import with_clean_endings
from consensus.llm.backends.local.schema import bounded, choices

if TYPE_CHECKING:
    from consensus.llm.backends.local.runtime import LocalRuntime

_MAX_TOKENS = 3000
_HINTS = {
    # Else a small model lists what any document lacks. Telling it not to has no effect.
    "review": "Pick the sentences that would do the most harm if they were followed exactly as written. "
    "In claim, say what the quoted sentence does, and which goal, figure or other sentence of the artifact "
    "it goes against.",
    # Else it agrees with an objection, and dismisses it.
    "triage": 'If you agree with an objection, its action is "accept".',
}


class LocalBackend:
    def __init__(self, hosted: HostedBackend, context_tokens: int) -> None:
        self._hosted = hosted
        self._context_tokens = context_tokens
        self._runtime: LocalRuntime | None = None
        self._waiting: list[Callable[[str], None]] = []

    async def complete(self, request: Request) -> Completion:
        from consensus.llm.backends.local.runtime import LocalModelError, LocalRuntime

        # Callers take turns in order, so a download or a load is on behalf of the first.
        self._runtime = self._runtime or LocalRuntime(
            self._context_tokens, lambda note: self._waiting[0](note)
        )
        self._waiting.append(request.notify)
        model = request.model
        defaults = {"temperature": model.temperature or 0, "max_tokens": model.max_tokens or _MAX_TOKENS}
        schema = bounded(request.schema, request.ids, {**choices(request.text), "answer": request.choices})
        small = replace(
            request, model=model.model_copy(update=defaults), messages=_messages(request), schema=schema
        )
        try:
            async with self._runtime.serving(model.name) as endpoint:
                bypass_proxies(endpoint.api_base)
                if not request.choices:
                    request.notify("Reading")
                completion = await self._hosted.send(
                    small,
                    model="openai/local",
                    api_base=endpoint.api_base,
                    api_key=endpoint.api_key,
                    extra_body={"chat_template_kwargs": {"enable_thinking": False}},
                )
        except LocalModelError as error:
            raise CallError(str(error), sent=False) from None
        finally:
            self._waiting.remove(request.notify)
        return replace(completion, text=with_clean_endings(completion.text, schema), served_model=model.id)

    async def aclose(self) -> None:
        if self._runtime:
            await self._runtime.aclose()


def _messages(request: Request) -> tuple[Message, ...]:
    if request.step not in _HINTS or not request.text:
        return request.messages
    system, task, *repair = request.messages
    return (system, {**task, "content": f"{task['content']}\n\n{_HINTS[request.step]}"}, *repair)
