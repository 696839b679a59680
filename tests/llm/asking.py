"""Questions and whole runs through the real backend and LiteLLM."""

import json
from pathlib import Path

import pytest

from consensus.core.panel import CallSettings, Model
from consensus.core.replies import ReviewReply
from consensus.llm.ask import Ask
from consensus.llm.backend import CallError
from consensus.llm.backends import router
from consensus.llm.caller import ModelCaller
from tests.support.project import RUNBOOK

MODELS = {
    "openai": "openai/gpt-6.2-sol",
    "anthropic": "anthropic/claude-sonnet-5-5",
    "gemini": "gemini/gemini-3.8-flash",
    "zai": "zai/glm-5.3",
    "openrouter": "openrouter/openai/gpt-6.2-sol",
    "ollama": "ollama_chat/qwen3",
}
every_provider = pytest.mark.parametrize("provider", MODELS)


class _Watched:
    def __init__(self, backend):
        self.backend, self.errors = backend, []

    async def complete(self, request):
        try:
            return await self.backend.complete(request)
        except CallError as error:
            self.errors.append(error)
            raise


def model(provider, **options):
    return Model(id=MODELS.get(provider, provider), **options)


async def ask(*chain, text=RUNBOOK, **settings):
    """The `Answer`, with each attempt's `CallError` in `errors`. Three attempts, and no wait."""
    calls = CallSettings(**{"base_delay_ms": 0, **settings})
    models = tuple(model(link) if isinstance(link, str) else link for link in chain)
    messages = ({"role": "system", "content": "Review the text."}, {"role": "user", "content": text})
    watched = _Watched(router.open_backend(calls))
    try:
        answer = await ModelCaller(watched, calls).ask(
            Ask("review", "plan", models, messages, ReviewReply, lambda note: None)
        )
    finally:
        await watched.backend.aclose()
    answer.errors = watched.errors
    return answer


def write_run(folder: Path, **engine):
    """The paths of a runbook and of a configuration."""
    (folder / "runbook.md").write_text(RUNBOOK, encoding="utf-8")
    settings = {"consensus_engine": {"retry_policy": {"base_delay_ms": 0}, **engine}}
    (folder / "named.yaml").write_text(json.dumps(settings), encoding="utf-8")
    return folder / "runbook.md", folder / "named.yaml"
