"""The project's waivers, in a file meant for version control. Without one, nothing heavy is imported."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from consensus.core.characters import unix_lines
from consensus.errors import InputError
from consensus.paths import PROJECT_FOLDER, place_of, project_path, project_root

if TYPE_CHECKING:
    from consensus.core.waivers import Waiver

NAME = f"{PROJECT_FOLDER}/waivers.yaml"
MAX_BYTES = 1024 * 1024
WAIT_SECONDS = 30


def today() -> str:
    """In UTC, so that a waiver ends at the same moment on every machine."""
    return datetime.now(UTC).date().isoformat()


def load_waivers(root: Path | None = None) -> "list[Waiver]":
    """All of them, expired ones too. InputError if the file is damaged."""
    return parse_waivers(_read(_file(root or project_root())))


def parse_waivers(data: bytes) -> "list[Waiver]":
    if not data:
        return []
    from consensus.signoff.waiver_yaml import parse

    return parse(unix_lines(_decoded(data)), NAME)


def save_waiver(waiver: "Waiver", root: Path | None = None) -> None:
    """In place of any with its id and path."""
    update_waivers({waiver.key: waiver}, root or project_root())


def update_waivers(changes: "Mapping[tuple[str | None, str], Waiver | None]", root: Path) -> None:
    """In one write. `changes` is by `Waiver.key`, and None removes."""
    from consensus.files.write import write_atomically
    from consensus.signoff.waiver_yaml import with_waiver

    path = _file(root)
    if not path.is_relative_to(root):
        raise _symlink_error()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _locked(path.with_name("waivers.lock")):
            text = _decoded(_read(path))
            changed = unix_lines(text)
            for key, new in changes.items():
                changed = with_waiver(changed, NAME, key, new)
            data = changed.replace("\n", "\r\n" if "\r\n" in text else "\n").encode()
            _require_small(data)
            write_atomically(path, data)
    except OSError as error:
        raise InputError(
            f"{NAME} was not changed: {error.strerror} ({error.filename}). Check the rights and free space."
        ) from None


@contextmanager
def _locked(lock: Path) -> Iterator[None]:
    """The lock is in the project, which is all that two users or containers are sure to share."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(lock, timeout=WAIT_SECONDS, mode=0o666):
            try:
                yield
            finally:
                # Git must not find it. While it is held, so that whoever waits moves on to a new file.
                with suppress(OSError):
                    lock.unlink()
    except Timeout:
        raise InputError(f"Another process holds {lock}. End it, and try again.") from None


def _file(root: Path) -> Path:
    path = Path(os.path.realpath(root / NAME))
    if not path.is_relative_to(root) and os.path.lexists(root / NAME):
        raise _symlink_error()
    return path


def _symlink_error() -> InputError:
    return InputError(f"{NAME} leads outside the project, through a symlink. Put a real file there.")


def _read(path: Path) -> bytes:
    if not os.path.lexists(path):
        return b""
    try:
        if not path.is_file():
            raise InputError(f"{NAME} is not a file. Move what is there out of the way.")
        with path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {NAME}: {error.strerror}. Check its permissions.") from None


def _decoded(data: bytes) -> str:
    import webencodings

    _require_small(data)
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise InputError(f"{NAME} is not UTF-8 text. Save it as UTF-8.") from None
    if "\0" in text:
        raise InputError(f"{NAME} is not UTF-8 text. Save it as UTF-8.")
    return text


def _require_small(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"{NAME} may hold at most 1 MB. Delete the waivers that are no longer needed.")


class ProjectWaivers:
    """Finds a document's waivers, reading each project's file once. Given `fixed` ones, it reads none."""

    def __init__(self, fixed: "Sequence[Waiver] | None" = None) -> None:
        self._fixed = fixed is not None
        self._current = load_waivers() if fixed is None else fixed
        self._others: dict[Path, Sequence[Waiver]] = {project_root(): ()}

    def of(self, path: Path | None) -> "list[Waiver]":
        """Expired ones too. Those that the current project has for the document also count."""
        here = path and project_path(path)
        found = [waiver for waiver in self._current if waiver.path == here]
        if path is None or self._fixed:
            return found
        root, name = place_of(path)
        if root not in self._others:
            self._others[root] = load_waivers(root)
        return [*found, *(waiver for waiver in self._others[root] if waiver.path == name)]
