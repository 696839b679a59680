"""What a request needs to get in: the address, the credentials and a gateway's headers."""

from typing import Any

from consensus.core.panel import Model
from consensus.errors import ConfigError
from consensus.llm import providers
from consensus.llm.backend import CallError
from consensus.llm.backends.hosted import clouds, headers


def obstacle(model: Model) -> str | None:
    """Why no call can succeed, other than for want of the model's key."""
    try:
        headers.values(model)
    except ConfigError as error:
        return str(error)
    sign_in = clouds.sign_in(model)
    return sign_in.text if sign_in and not sign_in.possible else None


async def target(model: Model) -> dict[str, Any]:
    """LiteLLM's arguments."""
    if variable := providers.missing_key(model):
        raise CallError(f"No key for {model.id}: set {variable}.", fatal=True)
    if reason := obstacle(model):
        raise CallError(f"{model.id} cannot be called. {reason}", fatal=True, sent=False)
    arguments: dict[str, Any] = {"model": model.id, "api_base": model.api_base}
    if model.provider == "ollama":
        arguments["model"] = f"ollama_chat/{model.name}"  # By the other route LiteLLM drops the stop reason.
    if key := providers.api_key(model):
        arguments["api_key"] = key
    elif clouds.sign_in(model):
        arguments |= await clouds.credentials(model)
    elif model.api_base:
        arguments["api_key"] = "none"  # Else LiteLLM would send this server the provider's usual key.
    if model.api_version:
        arguments["api_version"] = model.api_version
    if model.headers:
        arguments["extra_headers"] = headers.values(model)
    return arguments
