"""A Word file as Markdown. markitdown converts it, after what it would drop has been written in as text."""

import io
import os
import re
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lxml import etree

from consensus.errors import InputError
from consensus.files.convert import no_text
from consensus.files.word_numbers import Numbering, Styles, value

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

MAX_XML_BYTES = 50 * 1024 * 1024
MAX_ELEMENTS = 500_000
MAX_PARTS = 10_000

# Word keeps both its old format and any encrypted document in this container.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_XML_PART = re.compile(r"(?!customXml/|docProps/|word/(charts|diagrams|glossary)/).*\.(xml|rels)", re.I)
_STORIES = ("document", "footnotes", "endnotes")
# Stands for a leading space until the end, since the converter strips those. It is a noncharacter.
_INDENT = "\ufdd0"
# About how many bytes of Markdown each element adds to the text.
_MARKUP = {"p": 2, "tc": 3, "numPr": 6, "b": 4, "i": 2, "u": 7, "vertAlign": 11, "br": 3, "tab": 1}
_NOTES = {
    "ins del moveFrom moveTo": "has tracked changes, and was read as if all were accepted",
    "drawing pict object": "has images or drawings, which no model saw",
    "txbxContent": "has text boxes, whose text may be out of place or missing",
    "oMath": "has equations, which were rewritten as LaTeX and may be incomplete",
    "OLEObject": "has embedded objects, such as equations or spreadsheets, which no model saw",
    "sym": "has characters from a symbol font, which may be wrong or missing",
    "commentReference": "has comments, which no model saw",
    "headerReference footerReference": "has page headers or footers, which no model saw",
    "altChunk subDoc": "embeds another document, which no model saw",
    "vanish": "has hidden text, which was read like the rest",
}


def measure(data: bytes, name: str) -> Iterator[int]:
    """The sizes of the text's pieces, in bytes, without holding the document in memory."""
    if data.startswith(_COMPOUND_FILE):
        raise InputError(
            f"{name} is encrypted, or in the old .doc format. Save it as .docx, with no password."
        )
    too_large = InputError(f"{name} unpacks to more than is safe to read. Split it, or save it as text.")
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = [part for part in archive.infolist() if _XML_PART.fullmatch(part.filename)]
    if len(archive.infolist()) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_XML_BYTES:
        raise too_large
    elements, has_text = 0, False
    for part in filter(lambda part: part.file_size, parts):
        for _, element in etree.iterparse(archive.open(part), resolve_entities=False, huge_tree=True):
            if (elements := elements + 1) > MAX_ELEMENTS:
                raise too_large
            tag = _name(element)
            text = element.text or "" if tag == "t" else element.get("Target", "")
            has_text |= tag == "t" and bool(text.strip())
            yield len(text.encode()) + _MARKUP.get(tag, 0)
            element.clear()
    if not has_text:
        raise no_text(name)


def read(data: bytes) -> tuple[str, list[str]]:
    """The text, and notes on what it leaves out."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # Images and the like stay packed, since no model sees them.
        parts = {
            name: archive.read(name) if _XML_PART.fullmatch(name) else b"" for name in archive.namelist()
        }
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    roots = {name: etree.fromstring(xml, parser) for name, xml in parts.items() if xml}
    notes = _prepare(list(roots.values()))
    prepared = io.BytesIO()
    with zipfile.ZipFile(prepared, "w") as archive:
        for name in parts:
            archive.writestr(name, etree.tostring(roots[name], encoding="utf-8") if name in roots else b"")
    text = re.sub(f"(?m)^{_INDENT}+", lambda found: " " * len(found[0]), _markdown(prepared))
    if re.search(r"[\ue000-\uf8ff]", text) and _NOTES["sym"] not in notes:
        notes.append(_NOTES["sym"])
    return text.replace(_INDENT, ""), notes


def _markdown(stream: io.BytesIO) -> str:
    # markitdown imports ONNX Runtime, which reports to its maker unless told not to.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from markitdown import StreamInfo
    from markitdown.converters import DocxConverter

    # Called directly: `MarkItDown` would guess the type, and can fetch and load plugins.
    converter = DocxConverter()  # type: ignore[no-untyped-call]
    # Markdown's escapes would alter commands, and hide `ghp_...` or `API_KEY=` from the masking.
    as_written = {"escape_underscores": False, "escape_asterisks": False}
    return converter.convert(
        stream, StreamInfo(), sup_symbol="<sup>", sub_symbol="<sub>", **as_written
    ).markdown


def _prepare(roots: list["Element"]) -> list[str]:
    """Rewrites the document's parts for the converter, and gives notes on what it will still leave out."""

    def part(name: str) -> "Element":
        return next((root for root in roots if _name(root) == name), etree.Element(name))

    stories = [root for name in _STORIES for root in roots if _name(root) == name]
    present = {_name(element) for story in stories for element in story.iter(etree.Element)}
    notes = [note for tags, note in _NOTES.items() if present.intersection(tags.split())]
    styles = Styles.of(part("styles"))
    numbering = Numbering(part("numbering"), styles)
    for story in stories:
        _drop_unread(story)
        _keep_indents(story)
        _write_labels(story, numbering)
        _mark_scripts(story, styles)
    # Or the converter would number the lists again, each from 1.
    part("numbering").clear()
    if numbering.approximate:
        notes.append("has list numbers in words or in another script, which were given as digits")
    return notes


def _drop_unread(story: "Element") -> None:
    """Paragraphs that must not be counted: deleted ones, and the second copy that Word keeps of a shape."""
    unread = [
        *story.iterfind(".//{*}AlternateContent/{*}Choice"),
        *(row for row in story.iter("{*}tr") if row.find("{*}trPr/{*}del") is not None),
    ]
    for element in unread:
        if (parent := element.getparent()) is not None:
            parent.remove(element)


def _keep_indents(story: "Element") -> None:
    """Spaces at the start of a line, which carry meaning in YAML and Python."""
    at_start = True
    for element in story.iter("{*}p", "{*}br", "{*}t"):
        if _name(element) != "t":
            at_start = True
        elif at_start and (text := element.text):
            rest = text.lstrip(" ")
            element.text, at_start = _INDENT * (len(text) - len(rest)) + rest, not rest


def _write_labels(story: "Element", numbering: Numbering) -> None:
    for paragraph in list(story.iter("{*}p")):
        if any(paragraph.find("{*}pPr/{*}rPr/{*}" + gone) is not None for gone in ("del", "moveFrom")):
            continue
        if (label := numbering.label(paragraph)) and label.text:
            run = _element_like(paragraph, "r")
            run.append(text := _element_like(paragraph, "t"))
            text.text = f"{_INDENT * 3 * label.depth}{label.text} "
            paragraph.insert(1, run)


def _mark_scripts(story: "Element", styles: Styles) -> None:
    """The converter misses a superscript that comes from a style, or from text that was raised by hand."""
    for properties in story.iterfind(".//{*}r/{*}rPr"):
        if properties.find("{*}vertAlign") is not None:
            continue
        style = value(properties, "rStyle")
        script = styles.inherited(style, "rPr/vertAlign")
        # In half points. Less than 2 points only lines text up with its neighbours.
        shift = value(properties, "position") or styles.inherited(style, "rPr/position") or ""
        if not script and re.fullmatch(r"-?([4-9]|[1-9][0-9]+)", shift):
            script = "subscript" if shift.startswith("-") else "superscript"
        if script and properties.xpath("../*[local-name()='t']"):
            properties.append(mark := _element_like(properties, "vertAlign"))
            mark.set(etree.QName(etree.QName(mark).namespace, "val"), script)


def _element_like(element: "Element", name: str) -> "Element":
    return etree.Element(etree.QName(etree.QName(element).namespace, name))


def _name(element: "Element") -> str:
    return str(element.tag).rpartition("}")[2]
