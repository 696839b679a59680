"""A script as an HTTP server on loopback."""

import json
import socket
import struct
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.support.formats import call_from, format_of
from tests.support.script import Answer

KEY = "scripted-key-that-must-not-leak"
PROVIDERS = ("openai", "anthropic", "gemini", "zai", "openrouter")


@dataclass(frozen=True)
class Verbatim(Answer):
    """`content` is the whole body."""


@dataclass(frozen=True)
class Reset(Answer):
    """The connection is reset: at once, or halfway through the body if there is `content`."""


@dataclass(frozen=True)
class Unfinished(Answer):
    """A stream that brings all of `content`, and closes before its stop reason."""


class ScriptedServer(ThreadingHTTPServer):
    """Use it in a `with` block."""

    request_queue_size = 256

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.stopping = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def api_base(self, provider="openai"):
        return f"http://127.0.0.1:{self.server_port}/{provider}"

    def environment(self, providers=PROVIDERS):
        """Keys for `providers`, and the variables that send every provider's calls here."""
        bases = {f"{provider.upper()}_API_BASE": self.api_base(provider) for provider in PROVIDERS}
        bases["OLLAMA_API_BASE"] = self.api_base("ollama")
        return bases | {f"{provider.upper()}_API_KEY": KEY for provider in providers}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        path = urlsplit(self.path).path
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        wire = format_of(path)
        if wire is None:
            self.send_error(404)
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.script.answer(call_from(wire, path, headers, body))
        payload = wire.reply(answer, body) if answer.status == 200 else wire.error(answer)
        data = (answer.text if isinstance(answer, Verbatim) else json.dumps(payload)).encode()
        streamed = body.get("stream") or "stream" in path
        if streamed and answer.status == 200 and not isinstance(answer, Verbatim):
            events, ending = wire.events(answer, body)
            data = b"".join(map(wire.framed, events if isinstance(answer, Unfinished) else events + ending))
            answer = replace(answer, headers={"Content-Type": "text/event-stream", **answer.headers})
        # A client whose deadline has passed hangs up.
        with suppress(ConnectionError):
            self._send(answer, data)

    def _send(self, answer, payload):
        self.server.stopping.wait(answer.delay)
        if isinstance(answer, Reset) and answer.content is None:
            self._reset()
            return
        self.send_response(answer.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(payload), **answer.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if isinstance(answer, Reset):
            self.wfile.write(payload[: len(payload) // 2])
            self._reset()
            return
        pieces = [bytes([byte]) for byte in payload] if answer.trickle else [payload]
        for piece in pieces:
            self.wfile.write(piece)
            self.server.stopping.wait(answer.trickle / len(pieces))

    def _reset(self):
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.connection.close()

    def log_message(self, *args):
        pass
