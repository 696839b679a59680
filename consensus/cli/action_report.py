"""How the Action reports on a pull request: in comments, or else in annotations."""

import json
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import httpx

from consensus.cli.output import append_job_summary, print_data
from consensus.core.result import Refusal, Result
from consensus.integrations.github.client import GitHubClient, GitHubError
from consensus.integrations.github.event import PullRequest
from consensus.integrations.github.publish import Publisher
from consensus.reports import github, text
from consensus.store.record import load_run


def read_results(output: bytes, project: Path) -> list[Result | Refusal]:
    """From what `--format json` printed in `project`, with the texts that only the records have."""
    results: list[Result | Refusal] = []
    for fields in map(json.loads, output.split(b"\n")[:-1]):
        if fields["verdict"] is None:
            results.append(Refusal.model_validate(fields))
            continue
        final = fields["final_path"]
        result = load_run((project / final).parent) if final else Result.model_validate(fields)
        # The record goes with the scratch project, so no report may point to it.
        results.append(result.model_copy(update={"final_path": None}))
    return sorted(results, key=lambda result: result.path)


def post_comments(
    results: Sequence[Result | Refusal], pull: PullRequest, *, passed: bool, token: str, scope: str, bot: str
) -> bool:
    """Whether all was posted. A failure only warns, whatever it is, so that the verdict stays."""
    try:
        with httpx.Client(base_url=os.environ["GITHUB_API_URL"], timeout=60) as http:
            Publisher(GitHubClient(http, token), pull, Path.cwd(), scope, bot).publish(results, passed=passed)
    except GitHubError as error:
        cause = (
            f"{error}." + " Comments need `pull-requests: write`, which a fork does not get." * error.denied
        )
    except Exception as error:
        # Its own words can quote a request.
        cause = f"Posting stopped unexpectedly ({type(error).__name__})."
    else:
        return True
    print_data(github.warning(f"Not every comment was posted, so see the annotations. {cause}"))
    return False


def print_reports(results: Sequence[Result | Refusal], *, annotate: bool) -> None:
    for result in results:
        print_data(github.render(result) if annotate else text.render(result))
        append_job_summary(result.path, partial(github.summary, result))
