"""A child's end of its pipes: one request in, JSON lines out, and an exit when the parent is gone."""

import json
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any


class LocalModelError(Exception):
    """A local model cannot be fetched or started. The message names the cause and the remedy."""


class ParentPipe:
    def __init__(self) -> None:
        # Ctrl-C reaches the whole process group; the parent decides what ends.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        # Libraries print to stdout, some from C, so messages get a descriptor of their own.
        self._messages = os.dup(1)
        os.dup2(2, 1)
        self.request: dict[str, Any] = json.loads(sys.stdin.buffer.readline())

    def send(self, kind: str, text: str) -> None:
        os.write(self._messages, json.dumps([kind, text]).encode() + b"\n")

    def exit_with_parent(self, tidy: Callable[[], None] = lambda: None) -> threading.Thread:
        """End this process once stdin closes, which the system does even for a killed parent."""

        def watch() -> None:
            try:
                while os.read(0, 1024):
                    pass
                tidy()
            finally:
                os._exit(0)

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        return watcher
