"""The tree that `--diff REF` compares the working tree with."""

from pathlib import Path
from typing import NamedTuple

from consensus.errors import InputError
from consensus.files import git


class Base(NamedTuple):
    tree: str
    warnings: tuple[str, ...] = ()


def base_of(ref: str, top: Path) -> Base:
    """For a commit, its merge base with HEAD: what it gained later is no part of this change."""
    start, dots, end = ref.partition("...")
    tree = git.tree_of(start, top)
    commit, head = git.commit_of(start, top), git.commit_of("HEAD", top)
    warnings = []
    if dots:
        if not head or git.commit_of(end or "HEAD", top) != head:
            raise InputError(
                f"{ref!r} does not end at HEAD. Check out {end or 'a commit'} first, "
                f"or pipe it in: `git diff {ref} | consensus audit -`."
            )
        if git.snapshot(top) != git.tree_of(head, top):
            warnings.append("Uncommitted work was audited too: the verdict is for the working tree.")
    if not commit or not head:
        return Base(tree, tuple(warnings))
    # During a merge, the working tree already holds the other side's commits.
    merging = filter(None, [git.commit_of("MERGE_HEAD", top)])
    fork = git.run(top, "merge-base", commit, head, *merging, accept=(0, 1)).decode().strip()
    if not fork:
        warnings.append(
            f"{start} and HEAD have no merge base here, so their files were compared directly, and its own "
            "commits may show as undone. In a shallow clone, run `git fetch --unshallow`."
        )
    elif fork != commit:
        warnings.append(f"{start} has commits that HEAD lacks, so their merge base, {fork[:12]}, was used.")
    return Base(git.tree_of(fork or commit, top), tuple(warnings))
