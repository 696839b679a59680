"""A loopback GitHub with one pull request, which refuses what the real one documents as invalid."""

import json
import os
import re
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from jsonschema import Draft4Validator

DESCRIPTION = os.environ.get("OPENAPI_DESCRIPTION")
TOKEN = "job-token-for-tests"
BOT = "github-actions[bot]"
PAGE = 2


@cache
def _description():
    return json.loads(Path(DESCRIPTION).read_bytes())


def violations(method, path, query, body):
    """What GitHub's published description does not allow. A field that it does not list counts too."""
    description = _description()
    for template, operations in description["paths"].items():
        if method.lower() in operations and re.fullmatch(re.sub(r"\{.*?\}", "[^/]+", template), path):
            operation = operations[method.lower()]
            break
    else:
        return [f"no operation {method} {path}"]
    shared = description["components"]["parameters"]
    parameters = (
        shared[p["$ref"].rpartition("/")[2]] if "$ref" in p else p for p in operation.get("parameters", [])
    )
    found = sorted(query.keys() - {parameter["name"] for parameter in parameters})
    if "requestBody" in operation:
        schema = _closed(operation["requestBody"]["content"]["application/json"]["schema"])
        found += [error.message for error in Draft4Validator(schema).iter_errors(body)]
    return found


def _closed(schema):
    if not isinstance(schema, dict):
        return schema
    closing = {"additionalProperties": False} if "properties" in schema else {}
    return {key: _closed(value) for key, value in schema.items()} | closing


class FakeGitHub(HTTPServer):
    def __init__(self, repository):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.repository, self.url = repository, f"http://127.0.0.1:{self.server_port}/api/v3"
        self.base = self.head = repository.git("rev-parse", "HEAD")
        self.comments, self.conversation, self.reviews, self.requests, self.invalid = [], [], [], [], []
        self.user = None
        self.interfere = lambda method, path: None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def push(self):
        """Comments follow their lines, and lose them once those are edited."""
        before, self.head = self.head, self.repository.git("rev-parse", "HEAD")
        for comment in filter(lambda comment: comment["line"], self.comments):
            old, new = (
                self.repository.git("show", f"{c}:{comment['path']}").split("\n") for c in (before, self.head)
            )
            lines = old[comment.get("start_line", comment["line"]) - 1 : comment["line"]]
            start = next((n for n in range(len(new)) if new[n : n + len(lines)] == lines), None)
            comment["line"] = None if start is None else start + len(lines)
            if "start_line" in comment:
                comment["start_line"] = None if start is None else start + 1

    def add(self, comments, body, login=None, **fields):
        id = len(self.comments) + len(self.conversation) + 1
        comments.append({"id": id, "body": body, "user": {"login": login or self.user or BOT}, **fields})

    def answer(self, method, path, body):
        match method, path.removeprefix("/repos/team/docs/").split("/"):
            case "GET", ["", "user"]:
                return (200, {"login": self.user}) if self.user else (403, {"message": "Not accessible"})
            case "GET", ["pulls", "7"]:
                return 200, {"head": {"sha": self.head}}
            case "GET", ["pulls", "7", "files"]:
                return 200, [{"filename": name, "patch": patch} for name, patch in self._patches().items()]
            case "GET", [kind, "7", "comments"]:
                return 200, self.comments if kind == "pulls" else self.conversation
            case "POST", ["issues", "7", "comments"]:
                self.add(self.conversation, body["body"])
            case "POST", ["pulls", "7", "reviews"]:
                if body["commit_id"] != self.head or not all(map(self._in_one_hunk, body["comments"])):
                    self.invalid.append("a line is outside the diff")
                    return 422, {"message": "Line could not be resolved"}
                self.reviews.append(body)
                for comment in body["comments"]:
                    self.add(self.comments, **comment)
            case "PATCH", [kind, "comments", id]:
                comments = self.comments if kind == "pulls" else self.conversation
                next(comment for comment in comments if comment["id"] == int(id)).update(body)
            case _:
                return 404, {"message": "Not Found"}
        return 200, {}

    def _patches(self):
        diff = ("diff", f"{self.base}...{self.head}")
        names = filter(None, self.repository.git(*diff, "--name-only", "-z").split("\0"))
        return {name: self.repository.git(*diff, "--", name) for name in names}

    def _in_one_hunk(self, comment):
        hunks = re.findall(r"(?m)^@@ \S+ \+(\d+),?(\d*)", self._patches().get(comment["path"], ""))
        shown = (range(int(start), int(start) + int(size or 1)) for start, size in hunks)
        first, last = comment.get("start_line"), comment["line"]
        return first != last and any(last in lines and (first or last) in lines for lines in shown)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        github, url = self.server, urlsplit(self.path)
        path, query = url.path.removeprefix("/api/v3"), dict(parse_qsl(url.query))
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        github.requests.append((self.command, path))
        github.invalid += violations(self.command, path, query, body) if DESCRIPTION else []
        if path == url.path or self.headers["Authorization"] != f"Bearer {TOKEN}":
            github.invalid.append("another address or token")
        if any(len(each.get("body", "")) > 65_536 for each in (body, *body.get("comments", []))):
            github.invalid.append("a body is too long")
        status, answer, *rest = github.interfere(self.command, path) or github.answer(
            self.command, path, body
        )
        headers = dict(*rest)
        if isinstance(answer, list):
            page = int(query.get("page", 1))
            if len(answer) > page * PAGE:
                headers["Link"] = f'<{github.url}{path}?page={page + 1}>; rel="next"'
            answer = answer[(page - 1) * PAGE : page * PAGE]
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_PATCH = do_GET

    def log_message(self, *_):
        pass
