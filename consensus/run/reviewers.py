"""Gives each document the reviewers that are not models: the primary verdict, and the user's own."""

from consensus.config.options import AnyOptions
from consensus.config.setup import Setup
from consensus.reviewers.guarded import Guarded, GuardedReviewer
from consensus.reviewers.primary import PrimaryReviewer
from consensus.run.prepare import Prepared
from consensus.run.primary_file import read_primary


class Reviewers:
    def __init__(self, setup: Setup, options: AnyOptions) -> None:
        self._own = {reviewer.name: reviewer for reviewer in options.get("reviewers") or ()}
        given = options.get("primary")
        self._verdict = None if given is None else read_primary(given)
        self._timeout = setup.calls.timeout_seconds
        self._blocking = setup.panel.policy.blocking_severity

    def guarded(self, prepared: Prepared) -> Guarded:
        """Their words are masked: they may have read the real file, and models and reports get them."""
        reviewers = dict(self._own)
        if self._verdict:
            primary = PrimaryReviewer(self._verdict, self._blocking, prepared.job.text, prepared.redact)
            reviewers[primary.name] = primary
        return {
            name: GuardedReviewer(reviewer, prepared.redact, self._timeout, self._blocking)
            for name, reviewer in reviewers.items()
        }
