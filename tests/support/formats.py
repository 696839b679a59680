"""The providers' wire formats, as far as LiteLLM uses them. z.ai and OpenRouter speak OpenAI's."""

import json
from http import HTTPStatus
from urllib.parse import unquote

from tests.support.script import Call

_STEP_BY_FIELD = {"needs_author": "revise", "rulings": "check", "decisions": "triage", "objections": "review"}
_CONVERSATION = ("messages", "system", "contents", "system_instruction", "systemInstruction")


class OpenAI:
    def model(self, path, body):
        return body["model"]

    def messages(self, body):
        return [(message["role"], message["content"]) for message in body["messages"]]

    def reply(self, answer, body):
        message = {"role": "assistant", "content": answer.text}
        return {
            "id": "chatcmpl-scripted",
            "object": "chat.completion",
            "created": 0,
            "model": answer.served_model,
            "choices": [{"index": 0, "message": message, "finish_reason": answer.finish_reason}],
            "usage": {
                "prompt_tokens": answer.input_tokens,
                "completion_tokens": answer.output_tokens,
                "total_tokens": answer.input_tokens + answer.output_tokens,
            },
        }

    def error(self, answer):
        return {"error": {"message": answer.text, "type": "scripted_error", "code": None, "param": None}}


class Anthropic(OpenAI):
    def messages(self, body):
        return [("system", body.get("system")), *super().messages(body)]

    def reply(self, answer, body):
        reasons = {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"}
        content = [{"type": "text", "text": answer.text}] if answer.text else []
        if body.get("tools") and isinstance(answer.content, dict):
            name = body["tools"][0]["name"]
            content = [{"type": "tool_use", "id": "toolu_scripted", "name": name, "input": answer.content}]
            reasons["stop"] = "tool_use"
        return {
            "id": "msg_scripted",
            "type": "message",
            "role": "assistant",
            "model": answer.served_model,
            "content": content,
            "stop_reason": reasons.get(answer.finish_reason, answer.finish_reason),
            "usage": {"input_tokens": answer.input_tokens, "output_tokens": answer.output_tokens},
        }

    def error(self, answer):
        return {"type": "error", "error": {"type": "scripted_error", "message": answer.text}}


class Gemini:
    def model(self, path, body):
        return path.rpartition("/")[2].partition(":")[0]

    def messages(self, body):
        system = body.get("system_instruction") or body.get("systemInstruction") or {}
        turns = [("assistant" if t.get("role") == "model" else "user", t["parts"]) for t in body["contents"]]
        return [("system", system.get("parts")), *turns]

    def reply(self, answer, body):
        reasons = {"stop": "STOP", "length": "MAX_TOKENS", "content_filter": "SAFETY"}
        candidate = {"index": 0, "finishReason": reasons.get(answer.finish_reason, answer.finish_reason)}
        if answer.text is not None:
            candidate["content"] = {"role": "model", "parts": [{"text": answer.text}]}
        return {
            "candidates": [candidate],
            "modelVersion": answer.served_model,
            "usageMetadata": {
                "promptTokenCount": answer.input_tokens,
                "candidatesTokenCount": answer.output_tokens,
                "totalTokenCount": answer.input_tokens + answer.output_tokens,
            },
        }

    def error(self, answer):
        name = next((status.name for status in HTTPStatus if status == answer.status), "UNKNOWN")
        return {"error": {"code": answer.status, "message": answer.text, "status": name}}


class Ollama(OpenAI):
    def reply(self, answer, body):
        return {
            "model": answer.served_model,
            "message": {"role": "assistant", "content": answer.text or ""},
            "done": True,
            "done_reason": answer.finish_reason,
            "prompt_eval_count": answer.input_tokens,
            "eval_count": answer.output_tokens,
        }

    def error(self, answer):
        return {"error": answer.text}


class VertexClaude(Anthropic):
    model = Gemini.model


class Bedrock(Anthropic):
    def model(self, path, body):
        return unquote(path.split("/")[-2])

    def reply(self, answer, body):
        reasons = {"stop": "end_turn", "length": "max_tokens", "content_filter": "content_filtered"}
        read, written = answer.input_tokens, answer.output_tokens
        return {
            "output": {"message": {"role": "assistant", "content": [{"text": answer.text or ""}]}},
            "stopReason": reasons.get(answer.finish_reason, answer.finish_reason),
            "usage": {"inputTokens": read, "outputTokens": written, "totalTokens": read + written},
        }

    def error(self, answer):
        return {"message": answer.text}


def format_of(path):
    endings = {
        "/chat/completions": OpenAI,
        "/messages": Anthropic,
        ":generateContent": Gemini,
        "/api/chat": Ollama,
        ":rawPredict": VertexClaude,
        "/converse": Bedrock,
    }
    return next((wire() for ending, wire in endings.items() if path.endswith(ending)), None)


def call_from(wire, path, headers, body):
    messages = tuple({"role": role, "content": _text(parts)} for role, parts in wire.messages(body) if parts)
    return Call(_step(body, messages), wire.model(path, body), messages, path, headers, body)


def _text(content):
    return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)


def _step(body, messages):
    """Told by the schema: in the request's options, or in the prompt for a model that takes none."""
    options = json.dumps({key: value for key, value in body.items() if key not in _CONVERSATION})
    options = options.replace("\\", "")  # Bedrock takes the schema as a string.
    for text in (options, *(message["content"] for message in reversed(messages))):
        for name, step in _STEP_BY_FIELD.items():
            if f'"{name}"' in text or f"'{name}'" in text:
                return step
    raise ValueError("the request holds no reply schema")
