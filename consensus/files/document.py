"""A user's file as text, with what it takes to write it back byte for byte."""

import codecs
import hashlib
import os
import re
import stat
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import webencodings

from consensus.errors import InputError
from consensus.files import convert

MAX_BYTES = convert.MAX_TEXT_BYTES
STDIN_NAME = "-"

_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True)
class Document:
    name: str
    """The path as typed."""
    path: Path | None
    """Absolute. None for text that came from no file."""
    data: bytes = field(repr=False)
    text: str = field(repr=False)
    """Without the BOM, with the file's own line ends."""
    encoding: str
    editable: bool
    """False when `text` does not encode back to `data`, so that an edit would change other bytes too."""
    warnings: tuple[str, ...] = ()
    """What `text` leaves out of its source."""
    reread: Callable[[], bytes] | None = field(default=None, repr=False, compare=False)
    """Gives `data` as it would be now, for a source that is not a file and can change."""
    converted_from: str | None = None
    """`Word` or `PDF`, when `text` was drawn from `data` and cannot be put back."""
    gap: str | None = None
    """Why an audit of `text` cannot pass: it lacks something that had to be read."""
    project: Path | None = None
    """The root of the project that it is about, where `path` and the current folder do not tell."""

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def encoded(self, text: str) -> bytes:
        """`text` with this document's BOM and encoding. UnicodeEncodeError if that lacks a character."""
        if text == self.text:
            return self.data
        return _bom(self.data) + text.encode(self.encoding)


def read_document(path: str | os.PathLike[str], encoding: str | None = None) -> Document:
    name = printable_name(os.fspath(path))
    if not name:
        raise InputError("The file name is empty. Name the file to review.")
    file = Path(path).absolute()
    if kind := convert.kind_of(name):
        return converted_document(file, _read(file, name, convert.MAX_FILE_BYTES), name, kind)
    return replace(document_from(_read(file, name, MAX_BYTES), name, encoding), path=file)


def converted_document(file: Path, data: bytes, name: str, kind: str) -> Document:
    text, warnings = convert.convert(data, name, kind)
    text = _SURROGATE.sub("\ufffd", text)
    if len(text.encode()) > MAX_BYTES:
        raise convert.too_much_text(name)
    return Document(name, file, data, text, "utf-8", editable=False, warnings=warnings, converted_from=kind)


def document_from(content: str | bytes, name: str, encoding: str | None = None) -> Document:
    """`encoding` is for bytes that have no BOM. A `str` is held as UTF-8."""
    name = printable_name(name)
    label = "Standard input" if name == STDIN_NAME else name
    if isinstance(content, str):
        if _SURROGATE.search(content):
            raise InputError(f"{label} holds a lone surrogate, which is not text. Pass its bytes instead.")
        content, encoding = content.encode(), None
    if content.startswith((b"%PDF-1.", b"%PDF-2.", b"PK\x03\x04")):
        raise InputError(
            f"{label} is binary, not text. If it is a Word or PDF document, "
            "name a file that ends in .docx or .pdf."
        )
    if len(content) > MAX_BYTES:
        raise InputError(f"{label} is over the limit of 2 MB. Split it, and review the parts.")
    text, codec = _decode(content, label, encoding)
    if "\0" in text:
        raise _binary(label)
    if not text.strip():
        raise InputError(f"{label} is empty. Check the path, or save the file first.")
    return Document(name, None, content, text, codec, editable=_round_trips(content, text, codec))


def printable_name(name: str) -> str:
    """Python keeps a file name's undecodable bytes as surrogates, which JSON and UTF-8 cannot hold."""
    return _SURROGATE.sub("\ufffd", name)


def _read(file: Path, name: str, limit: int) -> bytes:
    try:
        # Asked first, because opening a named pipe blocks.
        mode = file.stat().st_mode
        if stat.S_ISDIR(mode):
            raise InputError(f"{name} is a folder. Name a file in it.")
        if not stat.S_ISREG(mode):
            raise InputError(f"{name} is not a regular file. Save it to one, or pipe it in and name `-`.")
        with file.open("rb") as stream:
            return stream.read(limit + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{name} does not exist. Check the path.") from None
    except PermissionError:
        raise InputError(f"No permission to read {name}. Check its owner and mode.") from None
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}. Check the path.") from None
    except ValueError:
        raise InputError(f"{name!r} is not a valid file name. Check the path.") from None


def _decode(data: bytes, label: str, encoding: str | None) -> tuple[str, str]:
    try:
        text, used = webencodings.decode(data, named_encoding(encoding or "utf-8"), errors="strict")
    except UnicodeError as error:
        if bom := _bom(data):
            kind = "UTF-8" if bom == codecs.BOM_UTF8 else "UTF-16"
            raise InputError(
                f"{label} is marked as {kind}, but is damaged{_place(error)}. Save it again as UTF-8."
            ) from None
        if b"\0" in data:
            raise _binary(label) from None
        raise InputError(
            f"{label} is not valid {encoding or 'UTF-8'}{_place(error)}. "
            "Save it as UTF-8, or name its encoding, as in `--encoding cp1252`."
        ) from None
    return text, used.codec_info.name


def named_encoding(encoding: str) -> webencodings.Encoding:
    try:
        "a".encode(encoding)  # Unlike `codecs.lookup`, this refuses base64 and its kind.
    except (LookupError, ValueError):
        raise InputError(
            f"{encoding!r} is not a known text encoding. Give --encoding a name such as cp1252 or shift_jis."
        ) from None
    return webencodings.Encoding(encoding, codecs.lookup(encoding))


def _place(error: UnicodeError) -> str:
    if not isinstance(error, UnicodeDecodeError) or error.encoding.startswith(("utf-16", "utf-32")):
        return ""
    line = len(error.object[: error.start + 1].splitlines())
    return f" (byte 0x{error.object[error.start]:02X} on line {line})"


def _binary(label: str) -> InputError:
    return InputError(
        f"{label} is binary, not text: it holds NUL bytes. Save it as UTF-8 text. "
        "For UTF-16 with no byte order mark, use `--encoding utf-16-le`."
    )


def _bom(data: bytes) -> bytes:
    return next((bom for bom in _BOMS if data.startswith(bom)), b"")


def _round_trips(data: bytes, text: str, codec: str) -> bool:
    try:
        return _bom(data) + text.encode(codec) == data
    except UnicodeError:
        return False
