"""Sends each request to the backend for its provider."""

from consensus.core.panel import CallSettings
from consensus.llm.backend import Backend, Completion, Request
from consensus.llm.backends.hosted.backend import HostedBackend
from consensus.llm.backends.local.backend import LocalBackend
from consensus.llm.backends.vendor.backend import VendorBackend
from consensus.llm.prompt_cache import PromptCache


class Router:
    def __init__(self, settings: CallSettings) -> None:
        self._hosted = HostedBackend()
        self._cache = PromptCache(self._hosted.complete, settings.cache_wait_seconds)
        self._own: dict[str, Backend] = {
            "local": LocalBackend(self._hosted, settings.local_context_tokens),
            "cli": VendorBackend(),
        }

    async def complete(self, request: Request) -> Completion:
        return await self._own.get(request.model.provider, self._cache).complete(request)

    async def aclose(self) -> None:
        for backend in (*self._own.values(), self._hosted):
            await backend.aclose()


def open_backend(settings: CallSettings) -> Backend:
    return Router(settings)
