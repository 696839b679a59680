"""A PDF as text, through PDFium, with its superscripts and subscripts marked."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from consensus.errors import InputError
from consensus.files.convert import no_text

MAX_PAGES = 2000

# PDFium is not thread-safe, even across documents, and a batch converts in threads.
_PDFIUM = threading.Lock()
# What PDFium puts for a hyphen and the line break after it.
_BREAKING_HYPHEN = "\x02"
_UNREADABLE = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\ue000-\uf8ff\ufffd-\uffff]")
_MATHEMATICS = re.compile(r"[∂∏∑√∫-∳\U0001d400-\U0001d7ff]")
_MATH_FONT = re.compile(rb"CMEX|CMMI|Math", re.I)
_RUN_TOGETHER = re.compile(r"[a-z]{30}")
_NOT_CONTENT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)


class _Place(NamedTuple):
    """Of a character, in points. `along` and `baseline` follow its line, even on a page that is turned."""

    along: float
    baseline: float
    size: float


def measure(data: bytes, name: str) -> Iterator[int]:
    """The size of each page's text, in bytes."""
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{name} is encrypted. Save a copy with no password.") from None
        raise
    if len(pdf) > MAX_PAGES:
        raise InputError(f"{name} is over the limit of {MAX_PAGES} pages. Split it.")
    has_text = False
    for page in pdf:
        with closing(page):
            text = page.get_textpage().get_text_range().replace("\r", "")
        has_text |= bool(text.strip())
        yield len(text.encode()) + 2
    if not has_text:
        raise no_text(name)


def read(data: bytes) -> tuple[str, list[str]]:
    """The text, and notes on what it leaves out."""
    texts = []
    pages_by_note: dict[str, list[int]] = {}
    with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
        for number, page in enumerate(pdf, 1):
            with closing(page):
                texts.append(text := _text(page.get_textpage()))
                for note in _losses(page, text):
                    pages_by_note.setdefault(note, []).append(number)
        notes = [note.format(_pages(numbers)) for note, numbers in pages_by_note.items()]
        if pdf.count_attachments():
            notes.append("has attachments, which no model saw")
    return "\n\n".join(filter(None, texts)), notes


def _losses(page: pypdfium2.PdfPage, text: str) -> Iterator[str]:
    if not text:
        yield "has no text on {}, as with a scan: whatever is there, no model saw it"
    elif next(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]), None):
        yield "has images on {}, which no model saw"
    if "\ufffd" in text:
        yield "has characters that could not be read on {}, shown as \ufffd"
    if _RUN_TOGETHER.search(text):
        yield "has words that may have lost their spaces on {}"
    if _MATHEMATICS.search(text) or any(map(_MATH_FONT.search, _fonts(page))):
        yield "may have equations on {}, whose layout was lost"
    if any(kind not in _NOT_CONTENT for kind in _annotations(page)):
        yield "has comments or form fields on {}, which no model saw"


def _fonts(page: pypdfium2.PdfPage) -> Iterator[bytes]:
    name = ctypes.create_string_buffer(256)
    for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        raw.FPDFFont_GetBaseFontName(raw.FPDFTextObj_GetFont(each), name, len(name))
        yield name.value


def _annotations(page: pypdfium2.PdfPage) -> Iterator[int]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        yield kind


def _text(page: pypdfium2.PdfTextPage) -> str:
    out: list[str] = []
    gap, script, previous = "", "", 0
    base = last = None
    for index in range(page.count_chars()):
        code = raw.FPDFText_GetUnicode(page.raw, index)
        character = chr(code) if code <= 0x10FFFF else "\ufffd"
        if character.isspace():
            gap += character.replace("\r", "")
            continue
        place = _place(page, index)
        now = _script(place, base, last) if base and last else ""
        # PDFium takes a change of baseline for a new line.
        if "\n" in gap and last and (now or (script and base and _same_line(place, base))):
            apart = page.get_charbox(index, loose=True)[0] - page.get_charbox(previous, loose=True)[2]
            gap = " " * (apart > 0.15 * place.size)
        if now != script:
            gap = f"</{script}>" * bool(script) + gap + f"<{now}>" * bool(now)
        hyphen = character == _BREAKING_HYPHEN and raw.FPDFText_IsHyphen(page.raw, index)
        out.append(gap + ("-" if hyphen else character))
        gap, script, last, previous = "\n" if hyphen else "", now, place, index
        base = base if now else place
    text = "".join(out) + f"</{script}>" * bool(script)
    # A character beyond the first 65,536 comes as two halves.
    return _UNREADABLE.sub(
        "\ufffd", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    ).strip()


def _script(place: _Place, base: _Place, last: _Place) -> str:
    """`sup` or `sub` for type that follows `last` closely, just off the baseline of `base`."""
    near = -base.size < place.along - last.along < 1.5 * base.size
    if not near or place.size > 1.01 * base.size:
        return ""
    rise = (place.baseline - base.baseline) / base.size
    if place.size > 0.9 * base.size:
        # Type of full size is often a little off its line, so only a clear rise counts.
        return "sup" if 0.25 < rise < 0.6 and place.along > last.along else ""
    return "sup" if 0.15 < rise < 0.7 else "sub" if -0.5 < rise < -0.07 else ""


def _same_line(one: _Place, other: _Place) -> bool:
    return abs(one.baseline - other.baseline) < 0.1 * other.size


def _place(page: pypdfium2.PdfTextPage, index: int) -> _Place:
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(page.raw, index, x, y)
    raw.FPDFText_GetMatrix(page.raw, index, matrix)
    scale = math.hypot(matrix.a, matrix.b) or 1
    cos, sin = matrix.a / scale, matrix.b / scale
    size = abs(raw.FPDFText_GetFontSize(page.raw, index) * (matrix.d * cos - matrix.c * sin)) or 1
    return _Place(x.value * cos + y.value * sin, y.value * cos - x.value * sin, size)


def _pages(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - 10} more" if len(numbers) > 10 else ""
    return f"page{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:10]))}{more}"
