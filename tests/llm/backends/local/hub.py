"""As much of Hugging Face as a download needs, on loopback. Every repository holds the same files."""

import contextlib
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMIT = "c" * 40


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.status = 200
        self.claimed_size = None
        self.requests = []
        self.agents = set()
        # With `flowing` cleared, a download stalls half way, and sets `half_sent`.
        self.half_sent, self.flowing = threading.Event(), threading.Event()
        self.flowing.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.flowing.set()
        self.shutdown()
        self.server_close()

    def downloads(self):
        return [path for method, path in self.requests if method == "GET" and "/resolve/" in path]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, self.path.partition("?")[0]
        hub.requests.append((self.command, path))
        hub.agents.add(self.headers["User-Agent"])
        body = self._body(path)
        self.send_response(404 if body is None and hub.status == 200 else hub.status)
        body = body or b""
        self.send_header("Content-Length", str(hub.claimed_size or len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command == "GET":
            with contextlib.suppress(ConnectionError):
                self.wfile.write(body[: len(body) // 2])
                hub.half_sent.set()
                hub.flowing.wait()
                self.wfile.write(body[len(body) // 2 :])

    do_HEAD = do_GET

    def _body(self, path):
        files = self.server.files
        if "/resolve/" in path:
            return files.get(path.split("/", 5)[5])
        if "/tree/" in path:
            tree = [{"type": "file", "path": name, "size": len(files[name]), "oid": COMMIT} for name in files]
            return json.dumps(tree).encode()
        return json.dumps({"id": "owner/repo", "sha": COMMIT}).encode()

    def log_message(self, *arguments):
        pass
