"""Prices, output limits and retirement dates, read from LiteLLM's table without importing LiteLLM."""

import importlib.util
import json
import re
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from consensus.core.panel import Model
from consensus.llm.providers import CURRENT, has_custom_endpoint

_TABLE_FILE = "model_prices_and_context_window_backup.json"
_FREE = ("local", "cli", "ollama", "ollama_chat")
_TIER = re.compile(r"(\w+?)_above_(\d+)k_tokens")
_LEAST_CACHED_TOKENS = 1024
_MAKERS = {"openai": "openai", "anthropic": "anthropic", "google": "gemini", "z-ai": "zai"}
"""OpenRouter's names for the providers whose list prices it passes on."""


class Price(NamedTuple):
    """USD per token."""

    input: float
    output: float


class CacheShares(NamedTuple):
    """The price of a token read from the cache, and of one written to it, as multiples of the input price."""

    read: float = 1.0
    write: float = 1.0


def price(model: Model, prompt_tokens: int = 0) -> Price | None:
    """None if either half is unknown: a guess of 0 would defeat a budget."""
    paid_in, paid_out = model.input_cost_per_token, model.output_cost_per_token
    if paid_in is not None and paid_out is not None:
        return Price(paid_in, paid_out)
    listed = _listed_price(model, prompt_tokens)
    if listed is None:
        return None
    return Price(
        listed.input if paid_in is None else paid_in, listed.output if paid_out is None else paid_out
    )


def cache_shares(model: Model, prompt_tokens: int = 0) -> CacheShares:
    """Multiples, so that they also hold for a price of the user's own."""
    rates = _rates(model, prompt_tokens)
    if not (plain := rates.get("input_cost_per_token")):
        return CacheShares()
    read = rates.get("cache_read_input_token_cost") or rates.get("input_cost_per_token_cache_hit")
    # A zero in the table means no separate price, not free input.
    return CacheShares(
        (read or plain) / plain, (rates.get("cache_creation_input_token_cost") or plain) / plain
    )


def charges_for_cache_writes(model: Model) -> bool:
    return cache_shares(model).write > 1


def least_cached_tokens(model: Model) -> int | None:
    """The shortest prefix that the provider caches. None if no discount is known."""
    if cache_shares(model).read >= 1:
        return None
    return int(_entry(model).get("prompt_cache_min_tokens") or _LEAST_CACHED_TOKENS)


def max_output_tokens(model: Model) -> int | None:
    """The provider's limit for one reply, whatever the model's own `max_tokens` says."""
    limit = None if model.provider in _FREE else _entry(model).get("max_output_tokens")
    return int(limit) if limit else None


def id_warning(model: Model, today: date | None = None) -> str | None:
    """A sentence about an id that a first-party provider may not serve."""
    if model.provider not in CURRENT or has_custom_endpoint(model):
        return None
    current = CURRENT[model.provider]
    advice = "" if model.id == current else f" A current model is {current}."
    entry = _entry(model)
    if not entry:
        return f"{model.id} is not in LiteLLM's model list: it may be retired, misspelt or very new.{advice}"
    if retirement := entry.get("deprecation_date"):
        past = retirement <= (today or date.today()).isoformat()
        return f"{model.id} {'was retired' if past else 'retires'} on {retirement}.{advice}"
    return None


def is_listed_provider(provider: str) -> bool:
    return any(
        key.startswith(f"{provider}/") or entry.get("litellm_provider") == provider
        for key, entry in _table().items()
    )


def _listed_price(model: Model, prompt_tokens: int) -> Price | None:
    if model.provider in _FREE:
        return Price(0.0, 0.0)
    rates = _rates(model, prompt_tokens)
    paid_in, paid_out = rates.get("input_cost_per_token"), rates.get("output_cost_per_token")
    # The table also writes zeros for models that are billed some other way.
    if paid_in is None or paid_out is None or not (paid_in or paid_out):
        return None
    return Price(paid_in, paid_out)


def _rates(model: Model, prompt_tokens: int) -> dict[str, Any]:
    """The entry with the prices for a prompt of this length. Past a threshold, the whole call costs more."""
    entry = {} if model.provider in _FREE else _entry(model)
    tiers = [
        (int(tier[2]) * 1000, {tier[1]: rate})
        for name, rate in entry.items()
        if name.endswith("k_tokens") and (tier := _TIER.fullmatch(name))
    ]
    tiers += [(tier["range"][0], tier) for tier in entry.get("tiered_pricing", ()) if "range" in tier]
    rates = dict(entry)
    for threshold, higher in sorted(tiers, key=lambda tier: tier[0]):
        if prompt_tokens > threshold or not threshold:
            rates |= higher
    return rates


def _entry(model: Model) -> dict[str, Any]:
    table = _table()
    name = re.sub(r"^(converse|invoke)/", "", model.name) if model.provider == "bedrock" else model.name
    for key in (model.id, name):
        entry = table.get(key, {})
        entry = table.get(entry.get("alias_of", key), {})
        # A bare name may be another provider's entry, at another price.
        listed_under = entry.get("litellm_provider", "").split("-")[0].removesuffix("_converse")
        if entry and (key == model.id or listed_under == model.provider):
            return entry
    maker, _, name = name.partition("/")
    if model.provider == "openrouter" and maker in _MAKERS:
        name = name.replace(".", "-") if maker == "anthropic" else name
        return _entry(Model(id=f"{_MAKERS[maker]}/{name}"))
    return {}


@cache
def _table() -> dict[str, dict[str, Any]]:
    """Empty if a later LiteLLM moves the file: every price is then unknown."""
    spec = importlib.util.find_spec("litellm")
    path = Path(spec.origin).with_name(_TABLE_FILE) if spec and spec.origin else None
    table: dict[str, dict[str, Any]] = json.loads(path.read_bytes()) if path and path.is_file() else {}
    return table
