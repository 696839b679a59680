"""Word and PDF files as text, with what that text leaves out."""

import importlib.util
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple, Protocol

from consensus.errors import InputError

MAX_FILE_BYTES = 50 * 1024 * 1024
MAX_TEXT_BYTES = 2 * 1024 * 1024

_KINDS = {".docx": "Word", ".pdf": "PDF"}
_SAVE_AS_DOCX = (".doc", ".odt", ".pages")
_EXTRA_MODULES = ("markitdown", "mammoth", "lxml", "pypdfium2")
_IMAGE = re.compile(r"!\[[^\[\]]*\]\(data:[^()]*\)")
# Run with -P, or a module in the folder under review could be imported. Our own location is added for
# a parent that found this package without installing it.
_MEASURE = (
    "import sys; sys.path.append(sys.argv[1]); from consensus.files.measure import main; main(*sys.argv[2:])"
)


class Reader(Protocol):
    def measure(self, data: bytes, name: str) -> Iterator[int]: ...

    def read(self, data: bytes) -> tuple[str, list[str]]: ...


class Conversion(NamedTuple):
    text: str
    warnings: tuple[str, ...]


def kind_of(name: str) -> str | None:
    """`Word` or `PDF`, for a file that is converted."""
    suffix = PurePath(name).suffix.lower()
    if suffix in _SAVE_AS_DOCX:
        raise InputError(f"{name} is a {suffix} file, which cannot be read. Save it as .docx or PDF.")
    return _KINDS.get(suffix)


def convert(data: bytes, name: str, kind: str) -> Conversion:
    if not data:
        raise InputError(f"{name} is empty. Check the path, or save the file first.")
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is over the limit of 50 MB. Compress its images, or split it.")
    require_extra(name)
    _require_within_limits(data, name, kind)
    try:
        text, notes = reader_for(kind).read(data)
    except Exception:  # The parsers have no error type in common.
        raise _damaged(name, kind) from None
    if not re.search(r"\w", _IMAGE.sub("", text)):
        raise no_text(name)
    return Conversion(text.strip() + "\n", tuple(f"{name} {note}." for note in notes))


def reader_for(kind: str) -> Reader:
    if kind == "Word":
        from consensus.files import word

        return word
    from consensus.files import pdf

    return pdf


def has_extra() -> bool:
    return all(importlib.util.find_spec(module) for module in _EXTRA_MODULES)


def require_extra(name: str) -> None:
    if not has_extra():
        raise InputError(
            f"Reading {name} needs the 'documents' extra. Install it with: "
            'pip install "consensus-review[documents]" (in a checkout: pip install ".[documents]")'
        )


def no_text(name: str) -> InputError:
    return InputError(
        f"{name} has no text that can be read, as with a scan. Run OCR on it, or review its source."
    )


def too_much_text(name: str) -> InputError:
    return InputError(f"The text of {name} is over the limit of 2 MB. Split it, and review the parts.")


def _require_within_limits(data: bytes, name: str, kind: str) -> None:
    command = [sys.executable, "-P", "-c", _MEASURE, str(Path(__file__).parents[2]), kind, json.dumps(name)]
    child = subprocess.run(command, input=data, capture_output=True, check=False)
    if child.returncode:
        raise _damaged(name, kind)
    if child.stdout:
        raise InputError(json.loads(child.stdout.splitlines()[0]))


def _damaged(name: str, kind: str) -> InputError:
    return InputError(f"{name} is damaged, or is not a {kind} file. Save it again, or correct its suffix.")
