import json
import socket
import urllib.request
from urllib.parse import urlsplit


def post(endpoint, path, **body):
    request = urllib.request.Request(
        endpoint.api_base.removesuffix("/v1") + path,
        json.dumps(body).encode(),
        {"Authorization": f"Bearer {endpoint.api_key}", "Content-Type": "application/json"},
    )
    with urllib.request.urlopen(request, timeout=60) as response:
        return json.load(response)


def chat(endpoint, text, **options):
    body = {"messages": [{"role": "user", "content": text}], "max_tokens": 1, "temperature": 0}
    # Random weights write broken UTF-8 unless a grammar holds them.
    return post(endpoint, "/v1/chat/completions", **body | (options or {"grammar": "root ::= [a-z]+"}))


def listening(api_base):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(api_base).port)) == 0
