"""The pull request that started a workflow, from what the runner provides."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from consensus.errors import InputError


class PullRequest(NamedTuple):
    repository: str
    """As `owner/name`."""
    number: int
    head: str
    """Its last commit, whose lines the comments count."""


def read_pull_request() -> PullRequest | None:
    """None for other events, such as a merge queue's."""
    if not (path := os.environ.get("GITHUB_EVENT_PATH")):
        return None
    try:
        event = json.loads(Path(path).read_bytes())
        if not (pull := event.get("pull_request")):
            return None
        return PullRequest(os.environ["GITHUB_REPOSITORY"], int(pull["number"]), str(pull["head"]["sha"]))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError("GITHUB_EVENT_PATH and GITHUB_REPOSITORY do not describe an event.") from None
