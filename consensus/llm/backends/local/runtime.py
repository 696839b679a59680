"""Keeps one local model served at a time, fetching it on first use."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from consensus.errors import ConfigError
from consensus.llm.backends.local.catalog import cached_path, resolve
from consensus.llm.backends.local.child import Child, ChildDied
from consensus.llm.backends.local.pipe import LocalModelError

__all__ = ["Endpoint", "LocalModelError", "LocalRuntime"]


@dataclass(frozen=True)
class Endpoint:
    api_base: str
    api_key: str = field(repr=False)


@dataclass(frozen=True)
class _Loaded:
    path: Path
    child: Child
    endpoint: Endpoint


class LocalRuntime:
    def __init__(self, context_tokens: int, notify: Callable[[str], None]) -> None:
        self._context_tokens = context_tokens
        self._notify = notify
        self._turn = asyncio.Lock()
        self._loaded: _Loaded | None = None
        self._failures: dict[str, str] = {}

    @asynccontextmanager
    async def serving(self, name: str) -> AsyncIterator[Endpoint]:
        """The model's endpoint, for one caller at a time: two at once are slower than two in turn."""
        async with self._turn:
            if name in self._failures:
                raise LocalModelError(self._failures[name])
            try:
                endpoint = await self._serve(name, await self._fetch(name))
            except (LocalModelError, ConfigError) as error:
                self._failures[name] = str(error)
                raise LocalModelError(str(error)) from error
            except OSError as error:
                raise LocalModelError(
                    f"Cannot start {name}: {error}. Check the free memory and the cache folder's permissions."
                ) from error
            yield endpoint

    async def aclose(self) -> None:
        loaded, self._loaded = self._loaded, None
        if loaded:
            await loaded.child.stop()

    async def _fetch(self, name: str) -> Path:
        model = resolve(name)
        if isinstance(model, Path):
            return model
        target = cached_path(model)
        if not target.is_file():
            child = await Child.start(
                "prepare", {"name": name, "model": asdict(model), "target": str(target)}
            )
            try:
                await child.answer(self._notify)
            except ChildDied as death:
                raise LocalModelError(
                    f"Cannot prepare {name} ({death}). Delete {target.parent} and try again."
                ) from death
            finally:
                await child.stop()
        return target

    async def _serve(self, name: str, path: Path) -> Endpoint:
        if self._loaded and self._loaded.path == path and self._loaded.child.alive:
            return self._loaded.endpoint
        await self.aclose()
        self._notify(f"Loading {name}")
        key = secrets.token_urlsafe(32)
        request = {"path": str(path), "context_tokens": self._context_tokens, "api_key": key}
        child = await Child.start("server", request)
        try:
            address = await child.answer(self._notify)
            self._loaded = _Loaded(path, child, Endpoint(f"{address}/v1", key))
        except ChildDied as death:
            raise LocalModelError(
                f"Cannot load {name} ({death}). If memory is short, lower local.context_tokens or choose "
                f"a smaller model. If {path} is damaged, delete it and fetch it again."
            ) from death
        finally:
            if not self._loaded:
                await child.stop()
        return self._loaded.endpoint
