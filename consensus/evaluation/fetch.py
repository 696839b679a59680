"""Fetches the documents and the commits that pointers name, with Git, and keeps each in the cache."""

import os
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs
import psutil

from consensus.core.characters import one_line
from consensus.core.objection import digest
from consensus.errors import InputError
from consensus.evaluation.labels import Pointer
from consensus.files import git
from consensus.files.write import write_atomically
from consensus.paths import place_of

DEADLINE_SECONDS = 120.0
_NO_PROMPTS = {"GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": "", "GCM_INTERACTIVE": "never"}


class _TooSlow(InputError):
    """Ends the work on that commit, so that a dead server costs one deadline and not one for each file."""


def cached_path(pointer: Pointer) -> Path:
    """A commit and a path fix the bytes, whichever repository serves them."""
    return _cache() / digest(f"{pointer.commit}:{pointer.path}")


def _cache() -> Path:
    return platformdirs.user_cache_path("consensus", appauthor=False) / "cases" / "v1"


def check_out(pointer: Pointer, notify: Callable[[str], None]) -> Path:
    """The document's path in a work tree of its commit, which has no history and so no later correction."""
    root = _cache().resolve() / "checkouts" / pointer.commit
    if not root.exists():
        notify(f"Checking out {pointer.commit[:10]} from {pointer.url}")
        _fetch_work_tree(pointer, root)
    # Through a link, or without its `.git`, the models would be shown some other project.
    if place_of(root / pointer.path) != (root, pointer.path) or not (root / pointer.path).is_file():
        raise InputError(f"{pointer.path} is a link, or the checkout is damaged. If so, delete {root}.")
    return root / pointer.path


def _fetch_work_tree(pointer: Pointer, root: Path) -> None:
    root.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=root.parent, ignore_cleanup_errors=True) as folder:
        where = {"GIT_DIR": str(Path(folder, ".git"))}
        _git(folder, "init", "--quiet", "--template=", **where)
        _git(folder, "fetch", "--quiet", "--depth=1", "--no-tags", "--", pointer.url, pointer.commit, **where)
        # Unconfigured, so that the commit's attributes can start none of the user's filters.
        _git(folder, "checkout", "--quiet", "--detach", pointer.commit, **where, **git.UNCONFIGURED)
        try:
            Path(folder).rename(root)
        except OSError:
            if not root.exists():  # Otherwise another run was quicker.
                raise


def fetch(pointers: Sequence[Pointer], notify: Callable[[str], None]) -> dict[str, str]:
    """Fills the cache. Gives the reason, by id, for each case that is still not in it."""
    commits: dict[tuple[str, str], list[Pointer]] = {}
    for pointer in pointers:
        if not _is_cached(pointer):
            commits.setdefault((pointer.url, pointer.commit), []).append(pointer)
    failures: dict[str, str] = {}
    for (url, commit), wanted in commits.items():
        notify(f"Fetching {commit[:10]} from {url}")
        try:
            _fetch_commit(url, commit, wanted, failures)
        except (InputError, OSError) as error:
            failures = {each.id: str(error) for each in wanted if not _is_cached(each)} | failures
    return failures


def _is_cached(pointer: Pointer) -> bool:
    try:
        size = cached_path(pointer).stat().st_size
    except OSError:
        return False
    return pointer.bytes in (None, size)


def _fetch_commit(url: str, commit: str, wanted: Sequence[Pointer], failures: dict[str, str]) -> None:
    with TemporaryDirectory(prefix="consensus-", ignore_cleanup_errors=True) as folder:
        _git(folder, "init", "--quiet", "--bare", "--template=")
        _git(folder, "remote", "add", "--", "origin", url)
        # One commit and no file. `cat-file` then fetches the one file that it is asked for.
        _git(
            folder, "fetch", "--quiet", "--depth=1", "--filter=blob:none", "--no-tags", "--", "origin", commit
        )
        for pointer in wanted:
            try:
                data = _git(folder, "cat-file", "blob", f"{commit}:{pointer.path}")
            except _TooSlow:
                raise
            except InputError as error:
                failures[pointer.id] = str(error)
                continue
            if pointer.bytes not in (None, len(data)):
                failures[pointer.id] = f"It has {len(data):,} bytes, and the pointer says {pointer.bytes:,}."
                continue
            cached_path(pointer).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(cached_path(pointer), data, private=True)


def _git(folder: str, *arguments: str, **overrides: str) -> bytes:
    # The user's own settings can turn an https address into one for SSH, which has prompts of its own.
    ssh = os.environ.get("GIT_SSH_COMMAND", "ssh -o BatchMode=yes")
    variables = {**_NO_PROMPTS, "GIT_SSH_COMMAND": ssh, "GIT_DIR": folder, **overrides}
    with git.start(folder, "-c", "maintenance.auto=false", *arguments, variables=variables) as process:
        try:
            output, errors = process.communicate(timeout=DEADLINE_SECONDS)
        except subprocess.TimeoutExpired:
            _kill_with_helpers(process.pid)
            raise _TooSlow(f"Git did not finish in {DEADLINE_SECONDS:g} seconds.") from None
    if process.returncode:
        # The first error is the cause. The rest follow from it.
        said = (
            line for line in errors.decode(errors="replace").splitlines() if not line.startswith("warning:")
        )
        raise InputError(f"Git says: {one_line(next(said, f'exit {process.returncode}'))[:300]}")
    return output


def _kill_with_helpers(pid: int) -> None:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.Error):
                process.kill()
