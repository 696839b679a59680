"""Azure, Bedrock and Vertex, which sign in by more ways than a key, and have no one address."""

import asyncio
import importlib.util
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from consensus.core.panel import Model
from consensus.llm import providers
from consensus.llm.backend import CallError
from consensus.llm.failures import without_keys

_AZURE_KEYS = ("AZURE_OPENAI_API_KEY", "AZURE_API_KEY")
_AZURE_TOKEN = "AZURE_AD_TOKEN"
# Entra is tried only when asked for, since its search for credentials is slow to fail.
_ENTRA = ("AZURE_CLIENT_ID", "AZURE_TOKEN_CREDENTIALS")
_AZURE_SCOPE = "https://cognitiveservices.azure.com/.default"
_AWS = (
    "AWS_BEARER_TOKEN_BEDROCK",
    "AWS_ACCESS_KEY_ID",
    "AWS_PROFILE",
    "AWS_WEB_IDENTITY_TOKEN_FILE",
    "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI",
    "AWS_CONTAINER_CREDENTIALS_FULL_URI",
)
_AWS_FILES = {"AWS_SHARED_CREDENTIALS_FILE": "~/.aws/credentials", "AWS_CONFIG_FILE": "~/.aws/config"}


class SignIn(NamedTuple):
    """What can be told without a request."""

    text: str
    possible: bool = True
    found: bool = True
    """If not, the machine's own identity or a gateway may still let the call in."""


def sign_in(model: Model) -> SignIn | None:
    """None for a provider that is not one of these."""
    look = _SIGN_IN_CHECKS.get(model.provider)
    return look(model) if look else None


async def credentials(model: Model) -> dict[str, Any]:
    """LiteLLM's arguments for a model with no `api_key_env`. Empty where it finds them itself."""
    if model.provider != "azure":
        return {}
    if variable := _which(*_AZURE_KEYS):
        return {"api_key": os.environ[variable].strip()}
    if _which(_AZURE_TOKEN):
        return {"azure_ad_token": os.environ[_AZURE_TOKEN].strip()}
    if not _which(*_ENTRA):
        return {"api_key": "none"}
    try:
        # In a thread: LiteLLM would sign in on the event loop, where no deadline can end the wait.
        return {"azure_ad_token": await asyncio.to_thread(lambda: _entra()())}
    except Exception as error:
        said = " ".join(without_keys(str(error)).split())[:300]
        advice = f"Entra gave no token for {model.id}. Check the AZURE_ variables, or run `az login`."
        raise CallError(f"{advice} ({said})", sent=False) from None


@cache
def _entra() -> Callable[[], str]:
    """Keeps its token, and renews it before it expires."""
    from azure.identity import DefaultAzureCredential, get_bearer_token_provider

    return get_bearer_token_provider(DefaultAzureCredential(), os.environ.get("AZURE_SCOPE") or _AZURE_SCOPE)


def _azure(model: Model) -> SignIn:
    if not providers.has_custom_endpoint(model):
        return SignIn("Azure needs your resource's address. Set api_base or AZURE_API_BASE.", possible=False)
    if variable := providers.key_source(model) or _which(*_AZURE_KEYS, _AZURE_TOKEN):
        return SignIn(f"{variable} is set.")
    if variable := _which(*_ENTRA):
        return _extra("azure", "azure.identity") or SignIn(f"{variable} is set, so Entra signs in.")
    remedy = "Set AZURE_API_KEY, or for Entra AZURE_AD_TOKEN, AZURE_CLIENT_ID or AZURE_TOKEN_CREDENTIALS."
    return SignIn(f"No Azure credentials are set. {remedy}", possible=bool(model.api_base), found=False)


def _bedrock(model: Model) -> SignIn:
    if variable := providers.key_source(model) or _which(*_AWS):
        if variable == "AWS_ACCESS_KEY_ID" and not _which("AWS_SECRET_ACCESS_KEY"):
            return SignIn("AWS_SECRET_ACCESS_KEY is not set. Set it beside the key's id.", possible=False)
        return SignIn(f"{variable} is set.")
    for variable, usual in _AWS_FILES.items():
        if _is_file(path := os.environ.get(variable) or usual):
            return SignIn(f"{path} may hold credentials. --ping tries them.")
    remedy = "Set AWS_PROFILE, AWS_ACCESS_KEY_ID or AWS_BEARER_TOKEN_BEDROCK, unless this machine has a role."
    role = os.environ.get("AWS_EC2_METADATA_DISABLED", "").lower() != "true"
    return SignIn(f"No AWS credentials were found. {remedy}", possible=role, found=False)


def _vertex(_: Model) -> SignIn:
    if missing := _extra("vertex", "google.auth"):
        return missing
    if _which("VERTEXAI_CREDENTIALS"):
        return SignIn("VERTEXAI_CREDENTIALS is set.")
    if variable := _which("GOOGLE_APPLICATION_CREDENTIALS"):
        if not _is_file(os.environ[variable]):
            return SignIn(f"{variable} names no file. Correct or unset it.", possible=False)
        return SignIn(f"{variable} is set.")
    folder = os.environ.get("CLOUDSDK_CONFIG") or Path(os.environ.get("APPDATA", "~/.config"), "gcloud")
    if _is_file(Path(folder, "application_default_credentials.json")):
        return SignIn("gcloud's default credentials are on this machine.")
    remedy = (
        "Set GOOGLE_APPLICATION_CREDENTIALS or run `gcloud auth application-default login`, "
        "unless this machine has a service account."
    )
    return SignIn(f"No Google credentials were found. {remedy}", found=False)


_SIGN_IN_CHECKS = {"azure": _azure, "bedrock": _bedrock, "vertex_ai": _vertex, "vertex_ai_beta": _vertex}


def _extra(name: str, module: str) -> SignIn | None:
    package = module.partition(".")[0]
    if importlib.util.find_spec(package) and importlib.util.find_spec(module):
        return None
    return SignIn(f'Signing in needs {module}: pip install "consensus-review[{name}]"', possible=False)


def _which(*variables: str) -> str | None:
    return next((variable for variable in variables if os.environ.get(variable, "").strip()), None)


def _is_file(path: str | Path) -> bool:
    return os.path.isfile(os.path.expanduser(path))  # noqa: PTH111, PTH113 - these never raise
