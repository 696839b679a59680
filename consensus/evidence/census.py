"""Counts what models could read in a repository, and what they could not, for a dry run."""

from collections import defaultdict

from consensus.core.estimate import ClosedFiles, OpenRepository
from consensus.evidence.tracked import THE_DOCUMENT, ClosedFile, TrackedFiles
from consensus.files.document import printable_name

_EXAMPLES = 5


def take_census(tracked: TrackedFiles) -> OpenRepository:
    """The document counts as open, since it is sent."""
    closed: defaultdict[str, list[str]] = defaultdict(list)
    for path in sorted(tracked.paths):
        try:
            tracked.opened(path)
        except ClosedFile as reason:
            if str(reason) != THE_DOCUMENT:
                closed[str(reason)].append(printable_name(path))
    return OpenRepository(
        root=printable_name(str(tracked.root)),
        open_files=len(tracked.paths) - sum(map(len, closed.values())),
        closed=[
            ClosedFiles(reason=reason, count=len(paths), examples=paths[:_EXAMPLES])
            for reason, paths in closed.items()
        ],
    )
