"""The parent's handle on a child process; `pipe.py` is the other end."""

import asyncio
import contextlib
import json
import os
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Self

from consensus.llm.backends.local.pipe import LocalModelError

# With -P the current folder, which may be anyone's project, is not on the child's import path.
# Our own location goes last, for a parent that found this package without installing it.
_BOOTSTRAP = (
    # The child's last words go into a message, so they hold no traceback.
    "import importlib, sys; sys.tracebacklimit = 0; "
    "sys.path.append(sys.argv[1]); importlib.import_module(sys.argv[2]).main()"
)
_PACKAGE_PARENT = str(Path(__file__).resolve().parents[4])
_QUIET = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
# By default OpenMP threads spin while they wait, which is many times slower once a core is shared.
_UNLESS_SET = {"OMP_WAIT_POLICY": "passive"}
_GRACE_SECONDS = 1.0
_LOG_TAIL_BYTES = 600


class ChildDied(Exception):
    """The child ended without an answer. The message is its exit code and its last output."""


class Child:
    def __init__(self, process: asyncio.subprocess.Process, log: IO[bytes]) -> None:
        self._process = process
        self._log = log

    @classmethod
    async def start(cls, module: str, request: Mapping[str, object]) -> Self:
        """Run `module.main()`. The request goes by stdin, where no process list shows it."""
        with contextlib.ExitStack() as on_failure:
            log = on_failure.enter_context(tempfile.TemporaryFile())
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-c", _BOOTSTRAP, _PACKAGE_PARENT, f"{__package__}.{module}"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                env={**_UNLESS_SET, **os.environ, **_QUIET},
            )
            on_failure.pop_all()
        assert process.stdin
        process.stdin.write(json.dumps(request).encode() + b"\n")
        return cls(process, log)

    @property
    def alive(self) -> bool:
        return self._process.returncode is None

    async def answer(self, notify: Callable[[str], None]) -> str:
        """Pass progress on until the child gives its result."""
        assert self._process.stdout
        async for line in self._process.stdout:
            match _message(line):
                case ["progress", str(text)]:
                    notify(text)
                case ["error", str(text)]:
                    raise LocalModelError(text)
                case ["result", str(text)]:
                    return text
        code = await self._process.wait()
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _LOG_TAIL_BYTES))
        last_words = " ".join(self._log.read().decode(errors="replace").split())
        raise ChildDied(f"exit code {code}: {last_words or 'no output'}")

    async def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), _GRACE_SECONDS)
        finally:
            if self.alive:
                with contextlib.suppress(ProcessLookupError):
                    self._process.kill()
            self._log.close()
        await self._process.wait()


def _message(line: bytes) -> object:
    try:
        return json.loads(line)
    except ValueError:
        # Something printed while the child was still importing.
        return None
