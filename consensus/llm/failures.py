"""Turns a provider's error into a cause, a remedy, and whether to try again."""

import os
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any

from consensus.core.characters import one_line
from consensus.llm import providers
from consensus.llm.backend import CallError, Request
from consensus.llm.backends.hosted import headers

_TOO_LONG = re.compile(
    r"context[ _-]?(window|length|size|limit)|ContextWindowExceeded|(prompt|input) (is )?too long"
    r"|exceeds? (the )?max(imum)? (length|number of tokens)|request[ _]too[ _]large",
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|balance|credits)|credit[_ ]balance[_ ](is too low|exhausted)|余额不足"
    r"|credits are depleted|billing_hard_limit_reached",
    re.IGNORECASE,
)
_SPENDING_LIMIT = re.compile(
    r"spend_limit_(reached|exceeded)|reached your (specified )?(workspace )?API usage limits|spend(ing)? cap",
    re.IGNORECASE,
)
_UNTRUSTED = re.compile(r"certificate verify failed:? ?([^(\]\n]*)")
_PRIVATE_AUTHORITY = re.compile(r"self.signed|issuer certificate")
_DROPPED = re.compile(
    r"Server disconnected|Connection reset|payload is not completed|peer closed", re.IGNORECASE
)
_BROKEN_STREAM = "ended before a finish_reason"
_TIMED_OUT = (408, 504, 524)
# OpenAI's words for an empty account are Google's for a rate limit.
_OVER_QUOTA = "exceeded your current quota"
_GOOGLE = re.compile(r"RESOURCE_EXHAUSTED|ai\.google\.dev")
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (not valid|expired)")
_UNKNOWN_MODEL = re.compile(r"(unknown|invalid|valid) model|model.{0,80}not (found|exist)", re.IGNORECASE)
_SCHEMA_MODE = re.compile(
    r"response[_ ]?(format|json_schema|schema|mime_type)|json[_ ](schema|object|mode)|output[_ ]format"
    r"|structured[ _-]output",
    re.IGNORECASE,
)
_LIMIT = re.compile(r"max_(completion_|output_)?tokens", re.IGNORECASE)
_OLLAMA_BAD_SCHEMA = "invalid JSON schema in format"
# LiteLLM gives a body that it cannot read a different status for each provider.
_UNREADABLE = re.compile(
    r"Unable to get json response|invalid response from LLM|converting to valid response"
    r"|Expecting value: line|response with no 'choices'"
)
_SENTENCE = re.compile(r'"(?:message|error)":\s*"((?:[^"\\]|\\.)+)"')
_WRAPPERS = re.compile(r"^(?:(?:litellm\.)?\w+(?:Error|Exception|Timeout)\s*[:-]\s*)+")
_KEY_SHAPED = re.compile(r"\b(?:sk-|AIza|Bearer )[\w*.-]{8,}")
_KEY_VARIABLE = re.compile(r"API_?KEY|TOKEN$|SECRET", re.IGNORECASE)
_SHOWN = 300


def deadline_error(request: Request, partial_reply: str = "") -> CallError:
    local = request.model.provider == "local"
    setting = "local.timeout_seconds" if local else "timeout_seconds"
    message = f"No complete reply within {request.timeout:g} s. Raise {setting}."
    return CallError(message, transient=not local, maybe_billed=True, partial_reply=partial_reply)


def call_error(
    error: Exception, request: Request, sent: Mapping[str, Any], partial_reply: str = ""
) -> CallError:
    """`partial_reply` is what a stream had brought before the error."""
    model = request.model
    status = getattr(error, "status_code", None)
    text, _, trace = str(error).partition("Traceback (most recent call last)")
    gist = _provider_message(without_keys(text, sent.get("api_key"), *sent.get("extra_headers", {}).values()))

    def failure(advice: str, **kind: Any) -> CallError:
        return CallError(f"{advice} ({gist or type(error).__name__})", partial_reply=partial_reply, **kind)

    # LiteLLM's wording can drop the error's code, the true status, and why a connection failed.
    causes = list(_causes(error))
    detail = " ".join(f"{cause} {getattr(cause, 'body', '')}" for cause in causes)
    if any(isinstance(cause, TimeoutError) for cause in causes):
        return deadline_error(request, partial_reply)
    if lost := _connection_error(causes, detail, request, partial_reply, failure):
        return lost
    if not isinstance(status, int) or _UNREADABLE.search(text) or "in transform_response" in trace:
        advice = f"The reply from {model.id} could not be read. Run again, or check api_base and any proxy."
        return failure(advice, transient=isinstance(status, int), maybe_billed=True)
    if _SPENDING_LIMIT.search(detail):
        advice = f"The account behind {model.id} has reached its spending limit. Raise it, or wait."
        return failure(advice, fatal=True)
    if _NO_CREDIT.search(detail) or (_OVER_QUOTA in text and not _GOOGLE.search(text)):
        advice = f"The account behind {model.id} has no credit left. Add some, or choose another model."
        return failure(advice, fatal=True)
    if request.stream and "InvokeModelWithResponseStream" in text:  # On Bedrock, a permission of its own.
        return failure(f"{model.id} may not stream.", rejected=frozenset({"stream"}))
    if status in (401, 403) or _BAD_KEY.search(text):
        # A 403 may be about this one request: a firewall or a moderator did not like the text.
        return failure(_key_advice(request), fatal=status != 403 or bool(_BAD_KEY.search(text)))
    if status == 402:
        return failure(f"{model.id} has too little credit for this request. Add some, or lower max_tokens.")
    if status == 429:
        return _rate_limit(error, request, failure)
    if status == 413 or (_TOO_LONG.search(text) and status < 500):
        return failure(too_long_advice(request))
    if status >= 500 and _OLLAMA_BAD_SCHEMA not in text:
        advice = f"{model.id} failed or could not be reached. Run again later, or add fallbacks."
        return failure(
            advice, transient=True, retry_after=_retry_after(error), maybe_billed=bool(partial_reply)
        )
    if rejected := _rejected(text, sent, request):
        return failure(f"{model.id} rejects {', '.join(sorted(rejected))}.", rejected=rejected)
    if status == 404 or _UNKNOWN_MODEL.search(text):
        advice = f"Unknown model {model.id}. Check the model id, and api_base if you set one."
        return failure(advice, fatal=True)
    return failure(f"{model.id} refused the request. Check the model's settings, or choose another.")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _connection_error(
    causes: list[BaseException],
    detail: str,
    request: Request,
    partial_reply: str,
    failure: Callable[..., CallError],
) -> CallError | None:
    name = request.model.id
    if untrusted := _UNTRUSTED.search(detail):
        why = one_line(untrusted[1]).strip()[:_SHOWN]
        remedy = (
            "For a private certificate authority, set SSL_CERT_FILE to a PEM file that holds its certificate."
            if _PRIVATE_AUTHORITY.search(why)
            else "Check api_base, any proxy, and this machine's clock."
        )
        return CallError(
            f"The certificate of the server for {name} is not trusted ({why}). {remedy}", fatal=True
        )
    cut = partial(failure, transient=True, maybe_billed=True, cut=request.model.provider != "local")
    remedy = "Raise the gateway's limit, or add fallbacks." if request.stream else "Set stream: true for it."
    statuses = [getattr(cause, "status_code", None) for cause in reversed(causes)]
    if status := next((status for status in statuses if status in _TIMED_OUT), None):
        advice = (
            f"A gateway, or the server for {name}, stopped waiting for the reply (HTTP {status}). {remedy}"
        )
        return cut(advice, retry_after=_retry_after(causes[0]))
    if _BROKEN_STREAM in detail:
        # A server that cannot stream sends a plain reply, which reads as an empty stream.
        rejected = frozenset(() if partial_reply or request.model.stream else ("stream",))
        return cut(f"The stream from {name} ended early. Run again, or add fallbacks.", rejected=rejected)
    if _DROPPED.search(detail) and request.model.provider != "local":
        return cut(f"The connection to {name} was dropped before the reply was whole. Run again. {remedy}")
    return None


def _provider_message(text: str) -> str:
    """The provider's own sentence, without the envelopes that it and LiteLLM put around it."""
    sentence = _SENTENCE.search(text)
    return _WRAPPERS.sub("", one_line(sentence[1] if sentence else text)).strip()[:_SHOWN]


def _key_advice(request: Request) -> str:
    model = request.model
    variable = providers.key_variable(model)
    if variable is None and model.api_base and model.headers:
        names = ", ".join(name for name, _ in model.headers)
        return f"The server for {model.id} refused access. Check its headers ({names}), or set api_key_env."
    if variable is None and model.api_base:
        return f"The server for {model.id} wants a key. Name the variable that holds it in api_key_env."
    check = variable or "its credentials"
    return f"The key for {model.id} was refused. Check {check} and its access to the model."


def _rate_limit(error: Exception, request: Request, failure: Callable[..., CallError]) -> CallError:
    name, text = request.model.id, str(error)
    if "request too large" in text.lower():
        return failure(
            f"The prompt is too long for your rate limit on {name}. Split the document, or raise the limit."
        )
    if "PerDay" in text:
        return failure(
            f"{name} has used its daily quota. Run again tomorrow, or add fallbacks.", rate_limited=True
        )
    wait = _retry_after(error)
    when = f"in {wait:.0f} s" if wait and wait >= 1 else "later"
    advice = f"{name} is rate limited. Run again {when}, or add fallbacks."
    return failure(advice, transient=True, rate_limited=True, retry_after=wait)


def too_long_advice(request: Request) -> str:
    local = request.model.provider == "local"
    remedy = "raise local.context_tokens" if local else "choose a model with a larger context window"
    return f"The prompt is too long for {request.model.id}. Split the document, or {remedy}."


def without_keys(text: str, *keys: str | None) -> str:
    names = {*filter(_KEY_VARIABLE.search, os.environ), *providers.KEY_VARIABLES_READ}
    known = [os.environ.get(name, "").strip() for name in names]
    for key in sorted(filter(None, (*keys, *known, *headers.secrets())), key=len, reverse=True):
        if len(key) >= 6:
            text = text.replace(key, "[key]")
    return _KEY_SHAPED.sub("[key]", text)


def _rejected(text: str, sent: Mapping[str, Any], request: Request) -> frozenset[str]:
    names = set()
    if request.stream and re.search(r"\bstream(ing|_options)?\b", text, re.IGNORECASE):
        names.add("stream")
    if "temperature" in sent and "temperature" in text.lower():
        names.add("temperature")
    if _LIMIT.search(text):
        names |= {"max_tokens", "max_completion_tokens"} & sent.keys()
    if "response_format" in sent and _SCHEMA_MODE.search(text):
        names.add(sent["response_format"]["type"])
    return frozenset(names)


def _retry_after(error: BaseException) -> float | None:
    headers = getattr(error, "litellm_response_headers", None) or {}
    value = next((str(value) for name, value in headers.items() if name.lower() == "retry-after"), "")
    in_body = re.search(r"retryDelay\W+(\d+(?:\.\d+)?)s", str(error))
    if seconds := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*", value) or in_body:
        return float(seconds[1])
    with suppress(ValueError):
        return max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    return None
