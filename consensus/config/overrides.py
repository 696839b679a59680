"""Which override a document falls under."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from consensus.paths import place_of, project_path

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def matching_override(patterns: Sequence[tuple[str, ...]], path: Path | None) -> int | None:
    """The position of the last override that matches. `patterns` has the `paths` of each."""
    if path is None or not patterns:
        return None
    # They differ for a document in another project than the current one, such as a submodule.
    names = [name for name in (project_path(path), place_of(path).name) if not Path(name).is_absolute()]
    matches = (at for at, each in enumerate(patterns) if any(map(compiled(each).match_file, names)))
    return max(matches, default=None)


@cache
def compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    # In a `.gitignore`, a leading `./` would match nothing.
    anchored = (pattern[1:] if pattern.startswith("./") else pattern for pattern in patterns)
    return GitIgnoreSpec.from_lines(anchored, backend="simple")
