"""A first configuration, for the keys, vendor CLIs or Ollama that are at hand. It never holds a key."""

import itertools
from pathlib import Path
from typing import NamedTuple

from consensus.config.keys import models_with_keys
from consensus.config.seating import DEFAULT_SEATS
from consensus.core.panel import Model, family
from consensus.errors import ConfigError
from consensus.llm import ollama
from consensus.llm.backends.local import catalog
from consensus.llm.backends.vendor.environment import find_executable
from consensus.llm.providers import key_variable

_CLIS = ("codex", "claude")
_CHOICES = """\
Found no API key for a default model, no vendor CLI and no Ollama model, so nothing was written. Choose one:
  - Set OPENAI_API_KEY, ANTHROPIC_API_KEY, GEMINI_API_KEY, ZAI_API_KEY or OPENROUTER_API_KEY.
  - Install `claude` or `codex` and log in, to review on a subscription.
  - Start Ollama, and pull a model.
  - Run `consensus init --local`, for a small model on this machine. It is free, but misses more.
Then run `consensus init` again. For any other provider, see docs/reference/configuration.md."""
_TEMPLATE = """\
# The panel of `consensus review`. Keys stay in the environment, so this file is safe to commit.
# Check it with `consensus doctor`.
version: 1
consensus_engine:
  max_rounds: {rounds}  # reviews; there is one revision fewer
  reviewers:  # each is required, unless you add `gate: advisory`
{seats}
  evidence:
    repository: {repo}  # true lets reviewers look things up in tracked files, which sends them code
"""


class Starter(NamedTuple):
    text: str
    seats: dict[str, str]
    """Each role's model."""
    notes: list[str]


def starter(*, local: bool = False, repo: bool = False) -> Starter:
    clis = [] if local else _installed_clis()
    models = [f"local/{catalog.DEFAULT}"] if local else _with_keys() or clis or _served_by_ollama()
    if not models:
        raise ConfigError(_CHOICES)
    seats = _dealt(models)
    lines = [_seat(role, model) for role, model in seats.items()]
    if unused := [cli for cli in clis if cli not in models]:
        lines.append(f"    # Also installed, for use as a model on a subscription: {', '.join(unused)}")
    notes = []
    if local:
        notes.append("The first review downloads the model. A small model's PASS is weak evidence.")
    elif len(set(map(family, models))) == 1:
        notes.append("One model family holds every seat. Another provider would catch what it misses.")
    return Starter(
        _TEMPLATE.format(rounds=2 if local else 3, seats="\n".join(lines), repo=str(repo).lower()),
        seats,
        notes,
    )


def keyless_advice(config: Path | None) -> str | None:
    """What this machine could review with, and how. `config` is the file in use, if there is one."""
    clis, served = _installed_clis(), _served_by_ollama()
    if not (models := clis or served):
        return None
    names = [f"`{cli.removeprefix('cli/')}`" for cli in clis]
    names += [f"a running Ollama with {Model(id=model).name}" for model in served]
    chosen = "it" if len(names) == 1 else " and ".join(names[: len(models)])
    offer = f"This machine has {' and '.join(names)}. To use {chosen}"
    if config:
        # `init` would replace or hide that file, and its rules with it.
        seats = ", ".join(f"{{role: {role}, model: {model}}}" for role, model in _dealt(models).items())
        return f"{offer}, put this under consensus_engine in {config}:\n  reviewers: [{seats}]"
    return f"{offer} from now on, with no key, run:\n  consensus init"


def _installed_clis() -> list[str]:
    return [f"cli/{name}" for name in _CLIS if find_executable(name)]


def _served_by_ollama() -> list[str]:
    return [model] if (model := ollama.find_model()) else []


def _dealt(models: list[str]) -> dict[str, str]:
    return dict(zip(DEFAULT_SEATS, itertools.cycle(models), strict=False))


def _with_keys() -> list[str]:
    try:
        return models_with_keys(list(DEFAULT_SEATS.values()))
    except ConfigError:
        return []


def _seat(role: str, model: str) -> str:
    if model.startswith("local/"):
        return f"    - {{role: {role}, model: {model}, fallbacks: [local/{catalog.FALLBACK}]}}"
    keyless = "the CLI's own login" if model.startswith("cli/") else "no key"
    needs = key_variable(Model(id=model)) or keyless
    return f"    - {{role: {role}, model: {model}}}  # uses {needs}"
