"""Measures the Word or PDF file on standard input, and prints a JSON string if it must be refused.

It is a process of its own because a small file can unpack to gigabytes inside one call of a parser,
and only ending the process stops that.
"""

import json
import os
import sys
import threading
import time
from itertools import accumulate
from typing import NoReturn

import psutil

from consensus.errors import InputError
from consensus.files.convert import MAX_TEXT_BYTES, reader_for, too_much_text

MAX_MEMORY_BYTES = 160 * 1024 * 1024
MAX_CPU_SECONDS = 3.5


def main(kind: str, name_as_json: str) -> None:
    name = json.loads(name_as_json)
    data, reader = sys.stdin.buffer.read(), reader_for(kind)
    threading.Thread(target=_watch, args=(name,), daemon=True).start()
    try:
        if any(total > MAX_TEXT_BYTES for total in accumulate(reader.measure(data, name))):
            raise too_much_text(name)
    except InputError as error:
        _refuse(str(error))


def _watch(name: str) -> None:
    process = psutil.Process()
    while process.memory_info().rss < MAX_MEMORY_BYTES:
        if time.process_time() > MAX_CPU_SECONDS:
            _refuse(f"{name} takes over {MAX_CPU_SECONDS} seconds to open. Split it, or save it as text.")
        time.sleep(0.005)
    _refuse(f"{name} unpacks to more than is safe to read. Split it, or save it as text.")


def _refuse(message: str) -> NoReturn:
    os.write(sys.stdout.fileno(), f"{json.dumps(message)}\n".encode())
    os._exit(0)
