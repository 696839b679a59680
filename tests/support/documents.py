"""The smallest Word and PDF files that their readers accept."""

import io
import zipfile

_W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_PICTURE = "q 90 0 0 90 72 72 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"


def run(text):
    return f"<w:r><w:t xml:space='preserve'>{text}</w:t></w:r>"


def docx(*paragraphs, **parts):
    """A paragraph is text, or the XML of its runs. `parts` gives the XML inside `numbering` or `styles`."""
    body = "".join(f"<w:p>{each if each.startswith('<') else run(each)}</w:p>" for each in paragraphs)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="{_W}"><w:body>{body}</w:body></w:document>'
        )
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="{_W}">{xml}</w:{name}>')
    return stream.getvalue()


def pdf(*pages, picture=False, encrypted=False):
    """A page is its text, its text operators as bytes, or None for a scanned one."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for text in pages:
        if isinstance(text, bytes):
            lines = text.decode()
        else:
            lines = " ".join(f"({line}) Tj T*" for line in (text or "").splitlines())
        drawn = f"BT /F 10 Tf 12 TL 72 720 Td {lines} ET {_PICTURE * picture}" if text else _PICTURE
        page = "/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<<{page}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream")
    out, places = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        places += f"{len(out):010} 00000 n \n"
        out += f"{number} 0 obj\n{body}\nendobj\n"
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<33><33>]"
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R{lock * encrypted}>>\nstartxref\n{len(out)}\n%%EOF\n"
    return f"{out}xref\n0 {size}\n0000000000 65535 f \n{places}{trailer}".encode()
