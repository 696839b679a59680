"""Imports LiteLLM, quiet and offline, when the first request needs it."""

import asyncio
import os
import re
import threading
from typing import Any

# Without these the import fetches tables from GitHub, and loads any .env above the virtual environment.
_SWITCHES = {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_OFFLINE_MODE": "true",
    "LITELLM_MODE": "PRODUCTION",
    "LITELLM_LOG": "CRITICAL",
}
_LOOPBACK = re.compile(r"https?://(localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?(?:/|$)", re.IGNORECASE)


def bypass_proxies(address: str) -> None:
    """With HTTP_PROXY set, even a request to this machine would leave it, and take the document along."""
    if loopback := _LOOPBACK.match(address):
        host = loopback[1].strip("[]").lower()
        hosts = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
        if hosts != "*" and host not in hosts.split(","):
            hosts = f"{hosts},{host}".lstrip(",")
        os.environ.update(no_proxy=hosts, NO_PROXY=hosts)


class _Library:
    def __init__(self) -> None:
        self._module: Any = None
        self._users = 0
        self._lock = threading.Lock()

    async def acquire(self) -> Any:
        # In a thread, so that progress is shown and a server stays responsive for those seconds.
        module = self._module or await asyncio.to_thread(self._import)
        self._users += 1
        return module

    async def release(self) -> None:
        """LiteLLM's connections belong to the process, so the last user closes them."""
        self._users -= 1
        if not self._users:
            from litellm.litellm_core_utils.logging_worker import GLOBAL_LOGGING_WORKER

            await GLOBAL_LOGGING_WORKER.flush()
        # Asked again: a server can have taken another call during the flush.
        if not self._users:
            await self._module.close_litellm_async_clients()
            self._module.in_memory_llm_clients_cache.flush_cache()

    def _import(self) -> Any:
        with self._lock:
            os.environ.update(_SWITCHES)
            # A firewall or a NAT drops a connection that is silent while the model thinks.
            os.environ.setdefault("AIOHTTP_SO_KEEPALIVE", "True")
            import litellm

            # The SDK would import this during the first request, inside its deadline.
            import openai.resources.chat  # noqa: F401

            litellm.suppress_debug_info = True
            # Else a stream with no token counts gets guessed ones, from a tokenizer that may be downloaded.
            litellm.disable_token_counter = True
            # This loads a second copy of the model table. Else each thread of a batch's first calls loads
            # its own, at 40 MB each.
            litellm.get_supported_openai_params("unlisted", custom_llm_provider="anthropic")
            self._module = litellm
            return litellm


LITELLM = _Library()
