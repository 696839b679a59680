"""A script as an in-process backend: no sockets, and no import of LiteLLM."""

import asyncio
import json

from consensus.llm.backend import CallError, Completion
from tests.support.script import Call


class FakeBackend:
    def __init__(self, script):
        self.script = script
        self.requests = []
        self.closed = 0

    async def complete(self, request):
        self.requests.append(request)
        if request.choices:
            # A checklist's last choice confirms nothing, as a script's reviews find nothing by default.
            return Completion(json.dumps({"answer": request.choices[-1]}))
        answer = self.script.answer(Call(request.step, request.model.name, request.messages))
        try:
            async with asyncio.timeout(request.timeout):
                await asyncio.sleep(answer.delay + answer.trickle)
        except TimeoutError:
            raise CallError(f"no reply within {request.timeout:g} s", transient=True) from None
        if answer.status != 200:
            wait = {name.lower(): value for name, value in answer.headers.items()}.get("retry-after")
            raise CallError(
                f"HTTP {answer.status}: {answer.text}",
                transient=answer.status in (408, 429) or answer.status >= 500,
                retry_after=float(wait) if wait else None,
            )
        return Completion(
            text=answer.text,
            finish_reason=answer.finish_reason,
            served_model=answer.served_model,
            input_tokens=answer.input_tokens,
            output_tokens=answer.output_tokens,
        )

    async def aclose(self):
        self.closed += 1
