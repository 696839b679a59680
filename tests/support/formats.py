"""The providers' wire formats, as far as LiteLLM uses them. z.ai and OpenRouter speak OpenAI's."""

import json
import re
import struct
from dataclasses import replace
from http import HTTPStatus
from urllib.parse import unquote
from zlib import crc32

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

    def events(self, answer, body):
        """A streamed reply: the events that bring its text, and those that end it."""
        whole = self.reply(answer, body) | {"object": "chat.completion.chunk"}
        usage = whole.pop("usage")

        def chunk(delta, reason=None):
            return whole | {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

        ending = [chunk({}, answer.finish_reason), whole | {"choices": [], "usage": usage}]
        return [chunk({"content": piece}) for piece in _pieces(answer)], ending

    def framed(self, event):
        return f"data: {json.dumps(event)}\n\n".encode()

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

    def events(self, answer, body):
        whole = self.reply(answer, body)
        if whole["stop_reason"] == "tool_use":
            block, kind, key = whole["content"][0] | {"input": {}}, "input_json_delta", "partial_json"
        else:
            block, kind, key = {"type": "text", "text": ""}, "text_delta", "text"
        return [
            {"type": "message_start", "message": whole | {"content": [], "stop_reason": None}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            *(
                {"type": "content_block_delta", "index": 0, "delta": {"type": kind, key: p}}
                for p in _pieces(answer)
            ),
        ], [
            {"type": "content_block_stop", "index": 0},
            {
                "type": "message_delta",
                "delta": {"stop_reason": whole["stop_reason"]},
                "usage": whole["usage"],
            },
            {"type": "message_stop"},
        ]

    def error(self, answer):
        return {"type": "error", "error": {"type": "scripted_error", "message": answer.text}}


class Gemini(OpenAI):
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

    def events(self, answer, body):
        parts = ({"role": "model", "parts": [{"text": piece}]} for piece in _pieces(answer))
        texts = [
            {"candidates": [{"index": 0, "content": p}], "modelVersion": answer.served_model} for p in parts
        ]
        return texts, [self.reply(replace(answer, content=""), body)]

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

    def events(self, answer, body):
        messages = ({"role": "assistant", "content": piece} for piece in _pieces(answer))
        texts = [{"model": answer.served_model, "message": message, "done": False} for message in messages]
        return texts, [self.reply(replace(answer, content=""), body)]

    def framed(self, event):
        return f"{json.dumps(event)}\n".encode()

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

    def events(self, answer, body):
        whole = self.reply(answer, body)
        texts = [
            ("contentBlockDelta", {"contentBlockIndex": 0, "delta": {"text": p}}) for p in _pieces(answer)
        ]
        return texts, [
            ("messageStop", {"stopReason": whole["stopReason"]}),
            ("metadata", {"usage": whole["usage"], "metrics": {"latencyMs": 1}}),
        ]

    def framed(self, event):
        """AWS's event stream: two lengths, string headers and a payload, with checksums."""
        fields = {b":message-type": b"event", b":event-type": event[0].encode()}
        headers = b"".join(bytes([len(k)]) + k + struct.pack(">BH", 7, len(v)) + v for k, v in fields.items())
        payload = json.dumps(event[1]).encode()
        lengths = struct.pack(">II", 16 + len(headers) + len(payload), len(headers))
        message = lengths + struct.pack(">I", crc32(lengths)) + headers + payload
        return message + struct.pack(">I", crc32(message))

    def error(self, answer):
        return {"message": answer.text}


def _pieces(answer):
    return re.findall(r"(?s).{1,40}", answer.text or "")


def format_of(path):
    endings = {
        "/chat/completions": OpenAI,
        "/messages": Anthropic,
        ":generateContent": Gemini,
        ":streamGenerateContent": Gemini,
        "/api/chat": Ollama,
        ":rawPredict": VertexClaude,
        ":streamRawPredict": VertexClaude,
        "/converse-stream": Bedrock,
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
