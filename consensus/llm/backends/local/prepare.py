"""The child process that downloads and converts a model. A process, unlike a thread, can be stopped."""

import contextlib
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from consensus.llm.backends.local.catalog import HubModel
from consensus.llm.backends.local.convert import convert
from consensus.llm.backends.local.download import download
from consensus.llm.backends.local.pipe import LocalModelError, ParentPipe

_SECONDS_BETWEEN_REPORTS = 0.5


class Preparation:
    """Builds `target` from a work folder beside it, and renames it into place when it is whole."""

    def __init__(self, name: str, model: HubModel, target: Path, notify: Callable[[str], None]) -> None:
        self._name = name
        self._model = model
        self._target = target
        self._notify = notify
        self._work = target.with_suffix(".work")
        self._staged = target.with_suffix(".incomplete")
        self._lock = FileLock(target.with_suffix(".lock"), thread_local=False)
        self._next_report = 0.0

    def run(self) -> None:
        self._target.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            self._notify(f"Waiting for another process that is fetching {self._name}")
            self._lock.acquire()
        try:
            if not self._target.is_file():
                self.drop_half_files()
                self._build()
        finally:
            self.drop_half_files()
            self._lock.release()

    def drop_half_files(self) -> None:
        """Whole downloads stay for the next try. Without the lock, the files are another process's."""
        if self._lock.is_locked:
            for half in (self._staged, *self._work.rglob("*.incomplete")):
                # Windows keeps a file that is still open; the next try removes it.
                with contextlib.suppress(OSError):
                    half.unlink()

    def _build(self) -> None:
        self._work.mkdir(exist_ok=True)
        self._notify(f"Downloading {self._name} from {self._model.repo}")
        download(self._model, self._work, self._downloaded)
        if self._model.file:
            (self._work / self._model.file).replace(self._staged)
        else:
            self._notify(f"Converting {self._name}")
            convert(self._work, self._staged, self._model.quantisation, self._converted)
        with self._staged.open("r+b") as staged:
            os.fsync(staged.fileno())
        # The sources go first: once the target exists, no later run comes back for them.
        shutil.rmtree(self._work, ignore_errors=True)
        self._staged.replace(self._target)

    def _downloaded(self, done: int, total: int) -> None:
        percent = 100 * done // max(total, 1)
        self._report(f"Downloading {self._name}: {done / 1e9:.2f} of {total / 1e9:.2f} GB ({percent}%)")

    def _converted(self, done: int, total: int) -> None:
        self._report(f"Converting {self._name}: {100 * done // total}%")

    def _report(self, line: str) -> None:
        if (now := time.monotonic()) >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self._notify(line)


def main() -> None:
    parent = ParentPipe()
    name, target = parent.request["name"], Path(parent.request["target"])
    model = HubModel(**parent.request["model"])
    preparation = Preparation(name, model, target, lambda line: parent.send("progress", line))
    parent.exit_with_parent(preparation.drop_half_files)
    try:
        preparation.run()
    except LocalModelError as error:
        parent.send("error", str(error))
    except OSError as error:
        remedy = f"Check that {target.parent} can be written and has free space."
        parent.send("error", f"Cannot store {name}: {error}. {remedy}")
    else:
        parent.send("result", str(target))
