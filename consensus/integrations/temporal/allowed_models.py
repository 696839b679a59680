"""Which models a worker calls. A job comes from another machine, and must not steer keys or run programs."""

from collections.abc import Iterable

from consensus.core.panel import TRUSTED_KEYS, Model
from consensus.errors import ConfigError
from consensus.llm.providers import PROVIDERS


class AllowedModels:
    def __init__(self, configured: Iterable[Model]) -> None:
        self._configured = {_destination(model) for model in configured}

    def check(self, models: Iterable[Model]) -> None:
        for model in models:
            if _destination(model) not in self._configured and (privilege := _privilege(model)):
                raise ConfigError(
                    f"The worker refuses {model.id}, {privilege}. "
                    "Start the workers with a --config that has the same model, with the same settings."
                )


def _destination(model: Model) -> tuple[object, ...]:
    return model.id, *(getattr(model, key) for key in TRUSTED_KEYS)


def _privilege(model: Model) -> str | None:
    if keys := [key for key in TRUSTED_KEYS if getattr(model, key) is not None]:
        return f"which sets {keys[0]}"
    if model.provider in ("cli", "local"):
        return "which would run on the worker's machine"
    # The others use the machine's own credentials or network, or take an address in the model's name.
    if model.provider not in PROVIDERS or not PROVIDERS[model.provider].keys:
        return "whose provider is not one that an API key alone opens"
    return None
