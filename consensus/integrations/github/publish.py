"""Posts the results of a review to its pull request."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from consensus.core.result import Refusal, Result
from consensus.integrations.github import bodies
from consensus.integrations.github.checkout import committed_bytes
from consensus.integrations.github.client import GitHubClient, GitHubError
from consensus.integrations.github.event import PullRequest
from consensus.integrations.github.findings import Finding, findings_of
from consensus.integrations.github.markers import Marker, marker_of
from consensus.integrations.github.placement import LineRange, Placement
from consensus.integrations.github.plan import NewComment, PostedComment, plan_comments
from consensus.reports.annotations import is_incomplete


@dataclass(frozen=True)
class Publisher:
    client: GitHubClient
    pull: PullRequest
    checkout: Path
    scope: str
    bot: str
    """The login behind an app's token, which cannot ask for its own."""

    def publish(self, results: Sequence[Result | Refusal], *, passed: bool) -> None:
        """GitHubError if anything was not posted. The summary is tried even if the comments fail."""
        client, repository = self.client, f"repos/{self.pull.repository}"
        pull = f"{repository}/pulls/{self.pull.number}"
        conversation = f"{repository}/issues/{self.pull.number}/comments"
        if client.get(pull)["head"]["sha"] != self.pull.head:
            raise GitHubError("The pull request has a newer commit, whose own run will comment")
        login = self._login()
        posted = [_posted(*own) for own in self._own(f"{pull}/comments", login)]
        summaries = [each for each, marker in self._own(conversation, login) if marker.kind == "summary"]
        findings = list(self._findings(results, f"{pull}/files"))
        unfinished = {each.path for each in results if isinstance(each, Refusal) or is_incomplete(each)}
        plan = plan_comments(findings, posted, unfinished, self.scope)
        commented: set[tuple[str, str]] = set()
        failure = None
        try:
            if plan.new:
                client.write(
                    "POST",
                    f"{pull}/reviews",
                    commit_id=self.pull.head,
                    event="COMMENT",
                    body="New from consensus. Its summary comment has the verdict.",
                    comments=list(map(_request, plan.new)),
                )
            commented |= plan.added
            for id, body in plan.edits.items():
                client.write("PATCH", f"{repository}/pulls/comments/{id}", body=body)
            commented |= plan.known
        except GitHubError as error:
            failure = error
        body = bodies.summary(
            results, findings, commented, scope=self.scope, commit=self.pull.head, passed=passed
        )
        if summaries and summaries[0]["body"] != body:
            client.write("PATCH", f"{repository}/issues/comments/{summaries[0]['id']}", body=body)
        elif results and not summaries:
            client.write("POST", conversation, body=body)
        if failure:
            raise failure

    def _login(self) -> str:
        try:
            return str(self.client.get("user")["login"])
        except GitHubError as error:
            if not error.denied:
                raise
            return self.bot

    def _own(self, path: str, login: str) -> Iterator[tuple[Any, Marker]]:
        """Anyone can paste a marker, so it counts only in a comment that this account wrote."""
        for comment in self.client.pages(path):
            if (comment.get("user") or {}).get("login", "").casefold() == login.casefold():
                marker = marker_of(comment.get("body") or "")
                if marker and marker.scope == self.scope:
                    yield comment, marker

    def _findings(self, results: Sequence[Result | Refusal], path: str) -> Iterator[Finding]:
        reviewed = [result for result in results if isinstance(result, Result) and result.objections]
        # A binary or very large file has no patch.
        patches = (
            {file["filename"]: file.get("patch", "") for file in self.client.pages(path)} if reviewed else {}
        )
        for result in reviewed:
            data = (self.checkout / result.path).read_bytes()
            committed = committed_bytes(self.checkout, self.pull.head, result.path)
            yield from findings_of(result, data, Placement(data, committed, patches.get(result.path, "")))


def _posted(comment: Any, marker: Marker) -> PostedComment:
    last = comment.get("line")
    lines = LineRange(comment.get("start_line") or last, last) if last else None
    return PostedComment(comment["id"], comment["path"], lines, comment["body"], marker)


def _request(comment: NewComment) -> dict[str, object]:
    first, last = comment.lines
    start = {"start_line": first, "start_side": "RIGHT"} if first < last else {}
    return {"path": comment.path, "body": comment.body, "line": last, "side": "RIGHT", **start}
