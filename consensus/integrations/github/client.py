"""GitHub's REST API, with its paging and rate limits."""

import time
from collections.abc import Iterator
from itertools import count
from typing import Any

import httpx

from consensus.core.characters import one_line
from consensus.errors import ConsensusError

_ATTEMPTS = 4
_MOST_WAITING = 300
"""Seconds of waiting for rate limits, over all requests."""
_SECONDARY_WAIT = 60
_BETWEEN_WRITES = 1


class GitHubError(ConsensusError):
    def __init__(self, message: str, *, denied: bool = False) -> None:
        super().__init__(message)
        self.denied = denied
        """The token may not do this, however long one waits."""


class GitHubClient:
    def __init__(self, http: httpx.Client, token: str) -> None:
        self._http, self._token = http, token
        self._waited = 0.0
        self._has_written = False

    def get(self, path: str) -> Any:
        return self._request("GET", path).json()

    def pages(self, path: str) -> Iterator[Any]:
        """Every item of a list. Pages are counted here, so that no link can lead the token elsewhere."""
        for page in count(1):
            response = self._request("GET", f"{path}?per_page=100&page={page}")
            yield from (items := response.json())
            if not items or "next" not in response.links:
                return

    def write(self, method: str, path: str, **body: object) -> None:
        if self._has_written:
            time.sleep(_BETWEEN_WRITES)  # Faster writes run into the secondary rate limit.
        self._has_written = True
        self._request(method, path, body)

    def _request(self, method: str, path: str, body: object = None) -> httpx.Response:
        headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {self._token}",
            "User-Agent": "consensus",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        for attempt in range(_ATTEMPTS):
            try:
                response = self._http.request(method, path, json=body, headers=headers)
            except httpx.HTTPError as error:
                # Its own words can quote a header.
                problem, wait = f"GitHub did not answer ({type(error).__name__})", None
            else:
                if response.is_success:
                    return response
                said = one_line(response.text.replace(self._token, "[token]"))[:300]
                problem, wait = f"GitHub answered {response.status_code}: {said}", _wait(response, attempt)
                if wait is None and not response.is_server_error:
                    raise GitHubError(problem, denied=response.status_code in (403, 404))
            # A POST that failed in this way may still have been carried out.
            if wait is None and method == "POST":
                break
            wait = 2**attempt if wait is None else wait
            if attempt == _ATTEMPTS - 1 or self._waited + wait > _MOST_WAITING:
                break
            self._waited += wait
            time.sleep(wait)
        raise GitHubError(problem)


def _wait(response: httpx.Response, attempt: int) -> float | None:
    """The seconds that a rate limit asks for. None if this is no rate limit."""
    if response.status_code not in (403, 429):
        return None
    after, reset = response.headers.get("retry-after", ""), response.headers.get("x-ratelimit-reset", "")
    if after.isdecimal():
        return int(after)
    if response.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(int(reset) - time.time(), 0) + 1
    if response.status_code == 429 or "rate limit" in response.text.lower():
        return _SECONDARY_WAIT * 2.0**attempt
    return None
