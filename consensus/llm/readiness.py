"""Whether a model can be called: as far as this machine can tell, or by calling it."""

from pathlib import Path
from typing import NamedTuple

from consensus.core.characters import one_line
from consensus.core.panel import CallSettings, Model
from consensus.core.replies import ReviewReply
from consensus.errors import ConfigError
from consensus.llm import providers
from consensus.llm.ask import Answer, Ask
from consensus.llm.backend import Backend, CallError
from consensus.llm.backends.hosted import access, clouds
from consensus.llm.backends.local import catalog
from consensus.llm.backends.local.catalog import cached_path
from consensus.llm.backends.vendor import claude, codex, names
from consensus.llm.backends.vendor.environment import find_executable
from consensus.llm.sender import Sender

_PING = (
    {"role": "system", "content": "This is a test of the connection."},
    {"role": "user", "content": 'Reply with this JSON alone: {"objections": []}'},
)


class Readiness(NamedTuple):
    usable: bool
    text: str
    to_download: bool = False
    doubtful: bool = False

    @property
    def at_hand(self) -> bool:
        return self.usable and not self.to_download


def inspect(model: Model) -> Readiness:
    if model.provider == "local":
        return _local(model)
    if model.provider == "cli":
        return _vendor(model)
    if variable := providers.missing_key(model):
        return Readiness(False, f"{variable} is not set. Set it, or name another model.")
    if reason := access.obstacle(model):
        return Readiness(False, reason)
    if sign_in := clouds.sign_in(model):
        return Readiness(True, sign_in.text, doubtful=not sign_in.found)
    if variable := providers.key_source(model):
        return Readiness(True, f"{variable} is set.")
    return Readiness(True, "No key is known to be needed. --ping tries it.")


async def ping(backend: Backend, settings: CallSettings, model: Model) -> Readiness:
    """Asked as a review is, so that a model which rejects an option is adapted to in the same way."""
    sender = Sender(backend, settings.model_copy(update={"max_attempts": 1}))
    ask = Ask("review", "ping", (model,), _PING, ReviewReply, lambda _: None)
    try:
        completion = await sender.send(sender.request(ask, model, _PING), ask, Answer[ReviewReply]())
    except CallError as error:
        return Readiness(False, str(error))
    if completion.finish_reason == "length" or not (completion.text or "").strip():
        return Readiness(False, "Its reply was empty or cut off. Raise max_tokens, or name another model.")
    if completion.finish_reason != "stop":
        return Readiness(False, f"It stopped early ({one_line(completion.finish_reason)[:40]}). Try again.")
    return Readiness(True, f"Answered as {completion.served_model or model.name}.")


def _local(model: Model) -> Readiness:
    try:
        catalog.require_extra()
        found = catalog.resolve(model.name)
    except ConfigError as error:
        return Readiness(False, str(error))
    if isinstance(found, Path) or cached_path(found).is_file():
        return Readiness(True, "On this machine.")
    return Readiness(True, "Not downloaded: a review fetches it, and --ping skips it.", to_download=True)


def _vendor(model: Model) -> Readiness:
    program = names.split(model.id)[0]
    if executable := find_executable(program):
        return Readiness(True, f"{executable} is installed. --ping tries its login.")
    package = (claude if program == "claude" else codex).PACKAGE
    return Readiness(
        False, f"There is no `{program}` on PATH. Install it with `npm install -g {package}`, then log in."
    )
