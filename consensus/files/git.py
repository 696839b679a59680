"""Runs Git. It imports nothing heavy, so that a hook can ask whether anything changed in milliseconds."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from consensus.errors import InputError
from consensus.paths import main_worktree

Folder = str | os.PathLike[str]
Variables = Mapping[str, str]

NOT_RECORDS = ":(top,exclude,glob)**/.consensus/**"
GITLINK = "160000"
UNCONFIGURED = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}

# Settings that would run a program, write beside the user's index, or make Git overlook a change.
_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "core.untrackedCache=false",
    "core.splitIndex=false",
    "core.ignoreStat=false",
    "core.trustctime=true",
    "core.checkStat=default",
    "core.safecrlf=false",
    "add.ignoreErrors=false",
    "diff.suppressBlankEmpty=false",
)
_NOT_SPARSE = ("-c", "core.sparseCheckout=false", "-c", "index.sparse=false")
_NOT_INHERITED = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_DIFF_OPTS",
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
)


class NoChanges(InputError):
    """The working tree is the same as the revision that it was compared with."""


class NotARepository(InputError):
    """The folder is in no Git working tree."""


def start(folder: Folder, *arguments: str, variables: Variables | None = None) -> "subprocess.Popen[bytes]":
    # A full path, because Windows would look in the repository first.
    program = shutil.which("git")
    if not program or not Path(program).is_absolute():
        raise InputError("Git is not installed, or not on PATH. Install it, or audit a saved diff instead.")
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    settings = [part for setting in _SETTINGS for part in ("-c", setting)]
    try:
        return subprocess.Popen(
            [program, "--no-replace-objects", *settings, *arguments],
            cwd=folder,
            env={**inherited, "LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", **(variables or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
    except (OSError, ValueError) as error:
        raise InputError(f"Git could not be started in {folder}: {error}. Check the folder.") from None


def run(
    folder: Folder,
    *arguments: str,
    stdin: bytes = b"",
    variables: Variables | None = None,
    accept: tuple[int, ...] = (0,),
) -> bytes:
    """Git's standard output. An exit code that is not in `accept` raises InputError."""
    with start(folder, *arguments, variables=variables) as process:
        output, errors = process.communicate(stdin)
    said = " ".join(errors.decode(errors="replace").split())[-600:]
    # Git only warns of a folder that it cannot list, whose files would then go unread.
    if process.returncode in accept and b"could not open directory" not in errors:
        return output
    if "not a git repository (or any" in said or "must be run in a work tree" in said:
        raise NotARepository(f"{folder} is not in a Git working tree. Run this in one, or name a file.")
    raise InputError(f"Git could not read the changes. Mend what it reports, and run this again: {said}")


def root(cwd: Folder | None = None) -> Path:
    """The top of the working tree that holds `cwd`."""
    return Path(_line(run(Path(cwd or ".").absolute(), "rev-parse", "--show-toplevel")))


def identity() -> str:
    """The user as `Name <address>`, or as much of that as Git knows. Empty without Git."""
    try:
        name, email = (
            run(".", "config", key, accept=(0, 1)).decode(errors="replace").strip()
            for key in ("user.name", "user.email")
        )
    except InputError:
        return ""
    return f"{name} <{email}>" if name and email else name or email


def tree_of(ref: str, cwd: Folder | None = None) -> str:
    """The tree id for a commit or a tree. Before the first commit, HEAD is the empty tree."""
    folder = cwd or "."
    if (found := _object(ref, folder)) and (tree := _object(f"{found}^{{tree}}", folder)):
        return tree
    if ref == "HEAD" and run(folder, "symbolic-ref", "--quiet", "HEAD", accept=(0, 1)) and not found:
        return _empty_tree(folder)
    raise InputError(f"{ref!r} is not a commit in this repository. Name one, such as HEAD, HEAD~1 or main.")


def commit_of(ref: str, folder: Folder) -> str | None:
    found = _object(ref, folder)
    return found and _object(f"{found}^{{commit}}", folder)


def snapshot(cwd: Folder | None = None) -> str:
    """The tree id of the working tree as it is now: staged, unstaged and untracked, but not ignored."""
    top = root(cwd)
    with staged(top) as index:
        return write_tree(top, index)


def write_tree(top: Path, index: Variables) -> str:
    return _line(run(top, *_NOT_SPARSE, "write-tree", variables=index))


@contextmanager
def staged(top: Path) -> Iterator[Variables]:
    """The variables for a temporary index that holds the whole working tree."""
    with tempfile.TemporaryDirectory(prefix="consensus-") as scratch:
        copy = str(Path(scratch, "index"))
        with suppress(FileNotFoundError):
            # With its time, by which Git knows which entries may be stale.
            shutil.copy2(top / _line(run(top, "rev-parse", "--git-path", "index")), copy)
        index = {"GIT_INDEX_FILE": copy}
        listing = ("ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard")
        listed = run(top, *_NOT_SPARSE, *listing, "--", ".", NOT_RECORDS, variables=index)
        entries = [(entry[:1], entry[2:]) for entry in listed.split(b"\0") if entry]
        _unhide(top, index, entries)
        nested = [os.fsdecode(path[:-1]) for tag, path in entries if tag == b"?" and path.endswith(b"/")]
        # Agents keep worktrees inside the project. Such a folder is no change, and no submodule.
        own = [path for path in nested if main_worktree(top / path) == main_worktree(top)]
        unborn = [path for path in nested if path not in own and not _object("HEAD", top / path)]
        skipped = [f":(top,exclude,literal){path}" for path in (*own, *unborn)]
        run(top, *_NOT_SPARSE, "add", "--all", "--", ".", NOT_RECORDS, *skipped, variables=index)
        for path in unborn:  # `add` refuses a repository that has no commit.
            entry = ("--cacheinfo", GITLINK, _empty_tree(top), path)
            run(top, *_NOT_SPARSE, "update-index", "--add", *entry, variables=index)
        yield index


def _unhide(top: Path, index: Variables, entries: list[tuple[bytes, bytes]]) -> None:
    assumed = [path for tag, path in entries if tag.islower()]
    skipped = [path for tag, path in entries if tag in b"Ss"]
    if skipped and _line(run(top, "config", "--bool", "core.sparseCheckout", accept=(0, 1))) == "true":
        # What a sparse checkout leaves out was not deleted.
        skipped = [path for path in skipped if os.path.lexists(top / os.fsdecode(path))]
    for option, paths in (("--no-assume-unchanged", assumed), ("--no-skip-worktree", skipped)):
        if paths:
            names = b"\0".join(paths) + b"\0"
            run(top, *_NOT_SPARSE, "update-index", option, "-z", "--stdin", stdin=names, variables=index)


def _object(name: str, folder: Folder) -> str | None:
    if not name or name.startswith(("-", "^")) or "\0" in name:
        return None
    found = _line(run(folder, "rev-parse", "--quiet", "--verify", name, accept=(0, 1)))
    # A range fails the check, yet prints both of its ends.
    return found if found.isalnum() else None


def _empty_tree(folder: Folder) -> str:
    return _line(run(folder, "hash-object", "-t", "tree", "--stdin"))


def _line(output: bytes) -> str:
    return os.fsdecode(output.removesuffix(b"\n"))
