"""One request through LiteLLM, with its own retries off and a true deadline."""

import asyncio
import json
from collections.abc import Iterable
from typing import Any

from consensus.core.panel import Model
from consensus.llm import prices, providers
from consensus.llm.backend import CallError, Completion, Request
from consensus.llm.backends.hosted import access, network, stop_reasons
from consensus.llm.backends.hosted.litellm_import import LITELLM, bypass_proxies
from consensus.llm.backends.hosted.streaming import Stream
from consensus.llm.cache_marks import with_marks
from consensus.llm.failures import call_error, deadline_error
from consensus.llm.parsing import reply_text

# For the others, LiteLLM turns an effort into the provider's own setting.
_OPENAI_FORMAT = ("openai", "azure", "zai", "openrouter", "hosted_vllm", "litellm_proxy", "lm_studio")
# Bedrock holds a request's whole limit against the account's quota, so this is not the model's most.
_BEDROCK_REPLY_TOKENS = 32_000
_OLLAMA_REPLY_TOKENS = 8192


class HostedBackend:
    def __init__(self) -> None:
        self._litellm: Any = None
        self._loading = asyncio.Lock()

    async def complete(self, request: Request) -> Completion:
        model = request.model
        bypass_proxies(providers.endpoint(model))
        network.share_ca_bundle()
        try:
            async with asyncio.timeout(request.timeout):
                target = await access.target(model)
        except TimeoutError:
            late = f"Signing in for {model.id} took over {request.timeout:g} s. Check the network."
            raise CallError(late, transient=True, sent=False) from None
        return await self.send(request, **target)

    async def send(self, request: Request, **target: Any) -> Completion:
        litellm = await self._library()
        arguments = {**with_marks(_arguments(request), request), **target}
        if request.model.provider in ("ollama", "ollama_chat"):
            _register(litellm, arguments["model"])
        recorded = stop_reasons.Recorder()
        stream = Stream()
        request.on_send()
        try:
            # LiteLLM's own timeout starts again with every byte.
            async with asyncio.timeout(request.timeout):
                if request.stream:
                    return _completion(await stream.read(litellm, arguments), stream.stop_reasons)
                response = await litellm.acompletion(**arguments, logger_fn=recorded.read)
            return _completion(response, recorded.reasons)
        except TimeoutError:
            raise deadline_error(request, stream.partial_reply) from None
        except Exception as error:
            raise call_error(error, request, sent=arguments, partial_reply=stream.partial_reply) from None

    async def aclose(self) -> None:
        if self._litellm:
            self._litellm = None
            await LITELLM.release()

    async def _library(self) -> Any:
        async with self._loading:
            self._litellm = self._litellm or await LITELLM.acquire()
        return self._litellm


def _arguments(request: Request) -> dict[str, Any]:
    model, without = request.model, request.without
    if request.stream and model.provider == "bedrock":  # With a schema, LiteLLM only pretends to stream.
        without |= {"json_schema", "json_object"}
    messages = [dict(message) for message in request.messages]
    arguments: dict[str, Any] = {"timeout": request.timeout, "num_retries": 0, "max_retries": 0}
    if "json_schema" not in without:
        schema = {"name": request.step, "strict": True, "schema": request.schema}
        arguments["response_format"] = {"type": "json_schema", "json_schema": schema}
    else:
        messages[-1]["content"] += f"\n\nReply with JSON alone, to this schema: {json.dumps(request.schema)}"
        if "json_object" not in without:
            arguments["response_format"] = {"type": "json_object"}
    if model.temperature is not None and "temperature" not in without:
        arguments["temperature"] = model.temperature
    limit = next((name for name in ("max_tokens", "max_completion_tokens") if name not in without), None)
    if limit and (tokens := model.max_tokens or _default_limit(model)):
        arguments[limit] = tokens
    if model.provider == "zai":
        arguments["allowed_openai_params"] = ["max_retries"]  # Else it retries behind our back.
    if model.reasoning_effort:
        arguments["reasoning_effort"] = model.reasoning_effort
        if model.provider in _OPENAI_FORMAT:  # Else it is refused for a model that LiteLLM does not list.
            arguments.setdefault("allowed_openai_params", []).append("reasoning_effort")
    if model.provider in ("ollama", "ollama_chat"):
        arguments["extra_body"] = {"truncate": False, "shift": False}  # Else it drops the prompt's start.
        arguments["num_ctx"] = _context_tokens(messages, model.max_tokens)
    return {**arguments, "messages": messages}


def _default_limit(model: Model) -> int | None:
    """With none, Bedrock stops Claude at 4,096 tokens, thinking included."""
    if model.provider != "bedrock" or "claude" not in model.name:
        return None
    return min(prices.max_output_tokens(model) or _BEDROCK_REPLY_TOKENS, _BEDROCK_REPLY_TOKENS)


def _context_tokens(messages: list[dict[str, Any]], max_tokens: int | None) -> int:
    """Ollama's default can be 4k. It reloads the model for each new size, so sizes are powers of two."""
    prompt = len(json.dumps(messages, ensure_ascii=False).encode(errors="replace")) // 3
    return 1 << (prompt + (max_tokens or _OLLAMA_REPLY_TOKENS)).bit_length()


def _register(litellm: Any, model_id: str) -> None:
    """Spares two blocking requests for the model's details, which no deadline would cover."""
    if model_id not in litellm.model_cost:
        free = {"input_cost_per_token": 0, "output_cost_per_token": 0}
        litellm.register_model(
            {model_id: {"litellm_provider": model_id.partition("/")[0], "mode": "chat", **free}}
        )


def _completion(response: Any, recorded: Iterable[object]) -> Completion:
    choice = response.choices[0]
    reason = choice.finish_reason
    native = (getattr(choice, "provider_specific_fields", None) or {}).get("native_finish_reason")
    if reason == "stop":
        reason = stop_reasons.early([*recorded, native]) or reason
    if (getattr(choice.message, "provider_specific_fields", None) or {}).get("refusal"):
        reason = "content_filter"
    usage = getattr(response, "usage", None)
    cached = getattr(usage, "prompt_tokens_details", None)
    return Completion(
        text=reply_text(choice.message.content, getattr(choice.message, "reasoning_content", None)),
        finish_reason=reason,
        served_model=response.model,
        input_tokens=getattr(usage, "prompt_tokens", 0) or 0,
        output_tokens=getattr(usage, "completion_tokens", 0) or 0,
        cache_read_tokens=getattr(cached, "cached_tokens", 0) or 0,
        cache_write_tokens=getattr(cached, "cache_write_tokens", 0) or 0,
    )
