"""The kinds of value in a configuration, each with its check.

A check raises ConfigError. The context of a validation is the file's `Source`.
"""

import difflib
import re
import unicodedata
from collections.abc import Callable
from datetime import date
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from consensus.config import roles
from consensus.config.house_rules import locate_rules
from consensus.config.messages import suggestion
from consensus.config.overrides import compiled
from consensus.config.source import ConfigSource
from consensus.core.objection import Gate, Severity
from consensus.core.panel import TRUSTED_KEYS
from consensus.errors import ConfigError
from consensus.llm import prices, providers
from consensus.llm.backends.hosted import headers
from consensus.llm.backends.local import catalog
from consensus.llm.backends.vendor import names

_MAKERS = {"google": "gemini", "claude": "anthropic", "z-ai": "zai", "z.ai": "zai"}
# LiteLLM takes an address in place of some names, a region from an ARN, and puts other names in a path.
_STEERS_THE_ADDRESS = re.compile(r"://|https?:|\barn:|\.\.|[?#%\\]", re.IGNORECASE)


def _checked(check: Callable[[str, ConfigSource], str]) -> AfterValidator:
    def validate(value: str, info: ValidationInfo) -> str:
        try:
            return check(value, info.context or ConfigSource())
        except (ConfigError, OSError) as error:
            # As a ValueError, it gains the key's place in the file.
            raise ValueError(str(error)) from error

    return AfterValidator(validate)


def _in_any_case(literal: Any) -> BeforeValidator:
    def validate(value: object) -> str:
        valid = get_args(literal)
        if not isinstance(value, str):
            raise ValueError(f"Expected a word. Use one of: {', '.join(valid)}.")
        if value.strip().lower() not in valid:
            raise ValueError(f"Unknown value {value!r}. {suggestion(value, valid)}")
        return value.strip().lower()

    return BeforeValidator(validate)


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Expected a number, not true or false.")
    return value


def always_true(reason: str) -> AfterValidator:
    def validate(value: bool) -> bool:
        if not value:
            raise ValueError(f"This cannot be false: {reason}. Remove the key, or set it to true.")
        return value

    return AfterValidator(validate)


def _one_line(text: str, _: ConfigSource) -> str:
    if not text or not all(char.isprintable() or unicodedata.category(char) == "Zs" for char in text):
        raise ConfigError("Expected one line of text, without control characters.")
    return text


def _local_name(name: str, source: ConfigSource) -> str:
    name = _one_line(name, source).removeprefix("local/")
    if name.lower() in catalog.CATALOG:
        return name.lower()
    beside = source.path(name)
    found = catalog.resolve(str(beside) if name.lower().endswith(".gguf") and beside.is_file() else name)
    if isinstance(found, Path):
        return str(source.confine(found))
    source.refuse_if_untrusted("download a model that is not in the catalog")
    return name


def _model_id(text: str, source: ConfigSource) -> str:
    model_id = providers.qualified(_one_line(text, source))
    provider, _, name = model_id.partition("/")
    if provider == "local":
        return f"local/{_local_name(name, source)}"
    if provider == "cli":
        return names.checked(model_id)
    if _STEERS_THE_ADDRESS.search(model_id):
        source.refuse_if_untrusted("put an address in a model id")
    if provider not in providers.PROVIDERS:
        near = difflib.get_close_matches(provider, providers.PROVIDERS, n=1, cutoff=0.8)
        meant = _MAKERS.get(provider) or next(iter(near), None)
        if meant and not prices.is_listed_provider(provider):
            raise ConfigError(f"Unknown provider {provider!r}. Did you mean '{meant}/{name}'?")
    return model_id


def _provider_name(name: str, source: ConfigSource) -> str:
    provider = _one_line(name, source).lower()
    if provider not in providers.PROVIDERS and not prices.is_listed_provider(provider):
        advice = suggestion(_MAKERS.get(provider, provider), providers.PROVIDERS)
        raise ConfigError(f"Unknown provider {name!r}. {advice}")
    return provider


# These two never repeat the value, which may hold a pasted key.
def _api_base(address: str, source: ConfigSource) -> str:
    source.refuse_if_untrusted("set api_base, which decides where your keys and documents go")
    if not re.fullmatch(r"https?://[^\s/]\S*", address, re.IGNORECASE):
        raise ConfigError("Expected an address that starts with http:// or https://.")
    return address


def _key_variable(name: str, source: ConfigSource) -> str:
    source.refuse_if_untrusted("set api_key_env, which decides which of your secrets is sent")
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise ConfigError(
            "Expected the name of an environment variable in capitals, such as MY_API_KEY: "
            "no $, and never the key itself."
        )
    return name


def _trusted(value: object, info: ValidationInfo) -> object:
    try:
        (info.context or ConfigSource()).refuse_if_untrusted(f"set {info.field_name}")
    except ConfigError as error:
        raise ValueError(str(error)) from error
    return value


def _api_version(value: object) -> str:
    # YAML reads 2024-10-21 as a date.
    if not isinstance(value, str | date) or not re.fullmatch(r"[\w.-]+", str(value), re.ASCII):
        raise ValueError("Expected a version such as 2024-10-21 or v1.")
    return str(value)


def _sealed_headers(given: object) -> dict[str, str]:
    """No message repeats a name or a value: a whole header may have been pasted as either."""
    if not isinstance(given, dict):
        raise ValueError("Expected a mapping of names to values, such as {X-Team: platform}.")
    for name, value in given.items():
        if not isinstance(name, str) or not re.fullmatch(r"[\w.-]+", name, re.ASCII):
            raise ValueError("A header's name may hold only letters, digits, dots, dashes and underscores.")
        if name.lower() in ("content-length", "content-type", "transfer-encoding"):
            raise ValueError("A header that describes the request's body cannot be set. Remove it.")
        if not isinstance(value, str) or not headers.SENDABLE.fullmatch(value.strip()):
            raise ValueError("A header's value must be one line of ASCII text. Put a number in quotes.")
        if "${" in headers.VARIABLE.sub("", value):
            raise ValueError("Write a variable in capitals, such as ${GATEWAY_KEY}.")
    if len({name.lower() for name in given}) < len(given):
        raise ValueError("A header is named twice. Remove one.")
    return {name: headers.seal(value.strip()) for name, value in given.items()}


def _secret(value: str, _: ConfigSource) -> str:
    # One word, so that no rule can hide a sentence or a command from the reviewers.
    if not re.fullmatch(r"[^\s*]{4,}\*?", value):
        raise ConfigError("Expected at least 4 characters with no space, and a * only at the end.")
    return value


def _secret_name(name: str, _: ConfigSource) -> str:
    if not re.fullmatch(r"\w[\w.-]+", name):
        raise ConfigError("Expected a name such as DB_PIN, with no leading dash.")
    return name


def _project_pattern(pattern: str, source: ConfigSource) -> str:
    path = PureWindowsPath(_one_line(pattern, source))
    if path.anchor or ".." in path.parts or pattern.startswith("~"):
        raise ConfigError("Expected a path from the project's root, without `..`. Or use --context.")
    return pattern


def _rules_path(written: str, source: ConfigSource) -> str:
    locate_rules(_one_line(written, source), source)
    return written


def _path_pattern(pattern: str, source: ConfigSource) -> str:
    path = PureWindowsPath(_one_line(pattern, source))
    try:
        usable = any(each.include is not None for each in compiled((pattern,)).patterns)
    except (ValueError, re.error):
        usable = False
    if not usable or path.drive or ".." in path.parts or pattern.startswith("~"):
        raise ConfigError("Expected a pattern from the project's root, such as runbooks/ or specs/*.md.")
    return pattern


def _no_account_beside_a_cli(model_id: str, info: ValidationInfo) -> str:
    # For a bare id among `fallbacks`, the keys beside it are another model's.
    if model_id.startswith("cli/") and info.field_name == "model":
        for key in (*TRUSTED_KEYS, "input_cost_per_token", "output_cost_per_token"):
            if info.data.get(key) is not None:
                raise ValueError(
                    f"{model_id} runs on its CLI's own login, so it takes no {key}. "
                    "Remove the key, or name a hosted model."
                )
    return model_id


def _disclosure_format(template: str, source: ConfigSource) -> str:
    if "{original}" not in template or "{substitute}" not in template:
        raise ConfigError("A disclosure names both models. Include {original} and {substitute}.")
    return _one_line(template, source)


_Backoff = Literal["exponential", "constant"]
_Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]
_TRUSTED = BeforeValidator(_trusted)
_SeverityOrNone = Literal[Severity, "none"]

NUMBER = BeforeValidator(_not_a_switch)
ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
GateWord = Annotated[Gate, _in_any_case(Gate)]
SeverityWord = Annotated[Severity, _in_any_case(Severity)]
SeverityOrNoneWord = Annotated[_SeverityOrNone, _in_any_case(_SeverityOrNone)]
BackoffWord = Annotated[_Backoff, _in_any_case(_Backoff)]
ProjectPattern = Annotated[str, _checked(_project_pattern)]
PathPattern = Annotated[str, _checked(_path_pattern)]
RulesPath = Annotated[str, _checked(_rules_path)]
SeatName = Annotated[str, _checked(_one_line)]
RoleName = Annotated[str, _checked(_one_line), _checked(roles.locate)]
ModelId = Annotated[str, _checked(_model_id), AfterValidator(_no_account_beside_a_cli)]
ProviderName = Annotated[str, _checked(_provider_name)]
LocalName = Annotated[str, _checked(_local_name)]
ApiBase = Annotated[str, _checked(_api_base)]
KeyVariable = Annotated[str, _checked(_key_variable)]
Effort = Annotated[_Effort, _in_any_case(_Effort), _TRUSTED]
ApiVersion = Annotated[str, BeforeValidator(_api_version), _TRUSTED]
Headers = Annotated[dict[str, str], BeforeValidator(_sealed_headers), _TRUSTED]
Stream = Annotated[bool, _TRUSTED]
Secret = Annotated[str, _checked(_secret)]
SecretName = Annotated[str, _checked(_secret_name)]
DisclosureFormat = Annotated[str, _checked(_disclosure_format)]
