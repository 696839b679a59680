"""A scripted provider that bills input by each vendor's documented cache rules. No real service is involved.

All three    An entry is an exact prefix, for one model, readable once the reply that wrote it has begun.
Anthropic    Only prefixes marked with `cache_control`, at most four, of 512 tokens or more. A changed
             `output_config.format` invalidates them. (Guides: "Prompt caching", "Structured outputs".)
OpenAI       From GPT-5.6: prefixes marked with `prompt_cache_breakpoint`, and the whole prompt unless the
             mode is explicit; 1,024 tokens or more. The schema comes first. (Guide: "Prompt caching".)
Gemini       Any prefix of 4,096 tokens or more, with no charge for writing. Google promises no hit, so this
             is the best case. The schema is taken to be part of the prefix. (Guide: "Context caching".)

A token is four characters, and nothing expires.
"""

import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Vendor(NamedTuple):
    """USD for a million tokens of its default model, and the shortest prefix that it caches."""

    plain: float
    read: float
    write: float
    least: int


VENDORS = {
    "anthropic": Vendor(2, 0.1, 2.5, 512),
    "openai": Vendor(2, 0.1, 2.5, 1024),
    "gemini": Vendor(0.75, 0.075, 0.75, 4096),
}


class Bill(NamedTuple):
    vendor: str
    step: str
    tokens: int
    read: int
    written: int

    @property
    def usd(self):
        rate, plain = VENDORS[self.vendor], self.tokens - self.read - self.written
        return (plain * rate.plain + self.read * rate.read + self.written * rate.write) / 1e6


def prompt_of(vendor, body):
    """The schema and messages as one text, and the lengths at which it is marked."""
    if vendor == "gemini":
        schema = body["generationConfig"]
        system = body.get("system_instruction") or body["systemInstruction"]
        contents = [turn["parts"] for turn in (system, *body["contents"])]
    else:
        schema = [body.get(name) for name in ("response_format", "output_config", "output_format", "tools")]
        contents = [body.get("system", []), *(message["content"] for message in body["messages"])]
    text, marks = json.dumps([body.get("model"), schema]), []
    mark = "cache_control" if vendor == "anthropic" else "prompt_cache_breakpoint"
    for content in contents:
        for block in [{"text": content}] if isinstance(content, str) else content:
            text += block["text"]
            marks += [len(text)] * (mark in block)
    if vendor == "openai" and body.get("prompt_cache_options", {}).get("mode") != "explicit":
        marks.append(len(text))
    assert len(marks) <= 4
    return text, marks


def common_length(one, other):
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def envelope(bill, model, reply):
    if bill.vendor == "anthropic":
        usage = {
            "input_tokens": bill.tokens - bill.read - bill.written,
            "cache_read_input_tokens": bill.read,
            "cache_creation_input_tokens": bill.written,
            "output_tokens": 0,
        }
        message = {"id": "m", "type": "message", "role": "assistant", "model": model, "usage": usage}
        return message | {"content": [{"type": "text", "text": reply}], "stop_reason": "end_turn"}
    if bill.vendor == "gemini":
        candidate = {"content": {"role": "model", "parts": [{"text": reply}]}, "finishReason": "STOP"}
        usage = dict.fromkeys(("promptTokenCount", "totalTokenCount"), bill.tokens)
        usage |= {"cachedContentTokenCount": bill.read, "candidatesTokenCount": 0}
        return {"candidates": [candidate], "usageMetadata": usage}
    choice = {"index": 0, "message": {"role": "assistant", "content": reply}, "finish_reason": "stop"}
    usage = {"prompt_tokens": bill.tokens, "completion_tokens": 0, "total_tokens": bill.tokens}
    usage["prompt_tokens_details"] = {"cached_tokens": bill.read, "cache_write_tokens": bill.written}
    return {"id": "c", "object": "chat.completion", "model": model, "choices": [choice], "usage": usage}


class BillingProvider(ThreadingHTTPServer):
    """Serves each vendor under /VENDOR. `answer` takes a prompt, and gives its step and its reply."""

    def __init__(self, answer, latency):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answer, self.latency = answer, latency
        self.entries = {vendor: [] for vendor in VENDORS}
        self.bills = []

    def complete(self, vendor, body):
        text, marks = prompt_of(vendor, body)
        entries, least = self.entries[vendor], VENDORS[vendor].least * 4
        marks = [mark for mark in marks if mark >= least]
        if vendor == "gemini":
            shared = max((common_length(text, entry) for entry in entries), default=0)
            read, written, new = shared * (shared >= least), 0, [text]
        else:
            read = max((mark for mark in marks if text[:mark] in entries), default=0)
            written, new = max(marks, default=0) // 4 - read // 4, [text[:mark] for mark in marks]
        time.sleep(self.latency)
        entries += new
        step, reply = self.answer(text)
        bill = Bill(vendor, step, len(text) // 4, read // 4, written)
        self.bills.append(bill)
        return envelope(bill, body.get("model"), json.dumps(reply))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        data = json.dumps(self.server.complete(self.path.split("/")[1], body)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass
