"""Finds a model that a running Ollama could review with."""

import re

from consensus.core.panel import Model
from consensus.llm.providers import endpoint

_PATIENCE_SECONDS = 0.5
# The name goes into a message and a YAML file.
_NAME = re.compile(r"\w[\w./:-]{0,99}\w", re.ASCII)


def find_model() -> str | None:
    """The id of the one that Ollama lists first, which is the latest that was pulled."""
    import httpx

    address = endpoint(Model(id="ollama_chat/any")).rstrip("/")
    try:
        # Ollama is asked directly, whatever proxy is set.
        listed = httpx.get(f"{address}/api/tags", timeout=_PATIENCE_SECONDS, trust_env=False).json()["models"]
        names = [model["name"] for model in listed if _can_review(model)]
        return next((f"ollama_chat/{name}" for name in names if _NAME.fullmatch(name)), None)
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError, AttributeError):
        return None  # Nothing listens there, or something other than Ollama.


def _can_review(model: dict[str, object]) -> bool:
    """An embedding model cannot answer, and one with a remote host would send the document away."""
    described = f"{model['name']} {model.get('details')}".lower()
    return not (model.get("remote_host") or "embed" in described or "bert" in described)
