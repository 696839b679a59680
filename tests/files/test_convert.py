import hashlib
import io
import time
import zipfile
import zlib
from pathlib import Path

import pytest

import consensus
from consensus.errors import InputError
from consensus.files.convert import MAX_FILE_BYTES
from tests.support.documents import docx, pdf, run
from tests.support.project import DEFECT, FIXED

pytest.importorskip("markitdown", reason="needs the documents extra")
BOTH = pytest.mark.parametrize(("name", "make"), [("Plan.DOCX", docx), ("plan.Pdf", pdf)])


def sent(project):
    return " ".join(m["content"] for request in project.backend.requests for m in request.messages)


@BOTH
def test_a_pass_is_for_the_originals_bytes(project, name, make):
    data = make("Stop the workers.")
    result = consensus.review(project.write(name, data), record=True)
    assert (result.exit_code, result.converted) == (0, True)
    assert result.submitted_sha256 == result.final_sha256 == hashlib.sha256(data).hexdigest()
    assert Path(result.final_path).read_bytes() == data
    assert any(text.startswith("[CONVERTED") for text in result.disclosures)
    assert "Stop the workers." in sent(project)


@BOTH
def test_a_blocker_is_reported_and_nothing_is_revised(project, script, name, make):
    script.defect("plan", DEFECT, FIXED)
    data = make("Stop the workers.", DEFECT)
    path = project.write(name, data)
    result = consensus.review(path, out="record")
    assert result.exit_code == 1
    assert DEFECT in result.final_text.split("\n")[result.objections[0].line - 1]
    assert not script.asked("revise")
    assert path.read_bytes() == data
    assert DEFECT in Path("record/annotated.md").read_text()


def test_write_is_refused_before_any_call(project):
    with pytest.raises(InputError, match="never written to"):
        consensus.review(project.write("a.docx", docx("Text")), write=True)
    assert not project.backend.requests


def test_context_is_converted_with_its_warnings(project):
    result = project.review(context=[project.write("notes.pdf", pdf("Backups run nightly.", None))])
    assert "Backups run nightly." in sent(project)
    assert not result.converted
    assert any("notes.pdf from PDF" in text for text in result.disclosures)
    assert any("no text on page 2" in text for text in result.warnings)


def test_images_beside_text_are_warned_of(project):
    result = consensus.review(project.write("a.pdf", pdf("See the figure.", picture=True)))
    assert any("images on page 1" in text for text in result.warnings)


def test_tracked_changes_are_read_as_accepted(project):
    changed = f'<w:del w:id="1"><w:r><w:delText>Monday</w:delText></w:r></w:del><w:ins w:id="2">{run("Friday")}</w:ins>'  # noqa: E501
    result = consensus.review(project.write("a.docx", docx(changed)))
    assert result.final_text == "Friday\n"
    assert any("tracked changes" in text for text in result.warnings)


def packed_pdf(megabytes):
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(b" " * 2**20) for _ in range(megabytes)) + packer.flush()
    stream = b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(packed), packed)
    before, after = pdf("Text").split(b"5 0 obj\n")
    return before + b"5 0 obj\n" + stream + after.partition(b"endstream")[2]


REFUSED = {
    "scan.pdf": (lambda: pdf(None, None), "OCR"),
    "blank.docx": (lambda: docx(" "), "no text"),
    "locked.pdf": (lambda: pdf("Text", encrypted=True), "encrypted"),
    "locked.docx": (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"),
    "old.DOC": (lambda: b"\xd0\xcf\x11\xe0", "Save it as .docx"),
    "cut.docx": (lambda: docx("Text")[:60], "damaged"),
    "cut.pdf": (lambda: pdf("Text")[:60], "damaged"),
    "words.pdf": (lambda: b"Only text", "not a PDF"),
    "renamed.txt": (lambda: pdf("Text"), "ends in .docx or .pdf"),
    "empty.pdf": (bytes, "empty"),
    "long.docx": (lambda: docx("a" * 3_000_000), "2 MB"),
    "bomb.docx": (lambda: docx("a" * 60_000_000), "unpacks"),
    "bomb.pdf": (lambda: packed_pdf(megabytes=400), "unpacks"),
    "long.pdf": (lambda: pdf(*["Text"] * 2001), "2000 pages"),
    "huge.pdf": (lambda: bytes(MAX_FILE_BYTES + 1), "50 MB"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused(project, name):
    make, cause = REFUSED[name]
    with pytest.raises(InputError, match=cause):
        consensus.review(project.write(name, make()))
    assert not project.backend.requests


def test_a_missing_extra_is_named(project, monkeypatch):
    monkeypatch.setattr("consensus.files.convert.has_extra", lambda: False)
    outcome = project.run("review", project.write("a.pdf", pdf("Text")))
    assert outcome.exit_code == 2
    assert "consensus-review[documents]" in outcome.stderr


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("Log in with ghp_{}.", "q7Lm2Xv9Tb4Rk8Zc1Wn6Hd3Jf5Ys0PaGu2Ee"),
        ("export STRIPE=sk_live_{}", "q7Lm2Xv9Tb4Rk8Zc1Wn6Hd3J"),
        ("export API_KEY={}", "q7Lm2Xv9Tb4Rk8Zc"),
    ],
)
def test_a_secret_in_a_word_file_is_masked(project, line, secret):
    consensus.review(project.write("a.docx", docx(line.format(secret))))
    assert secret not in sent(project)


def test_commands_in_a_word_file_are_read_as_written(project):
    consensus.review(project.write("a.docx", docx("SELECT * FROM orders_v2")))
    assert "SELECT * FROM orders_v2" in sent(project)


def test_a_batch_never_has_two_threads_in_pdfium(project, monkeypatch):
    import pypdfium2

    opened, most = set(), []

    class Watched(pypdfium2.PdfDocument):
        def __init__(self, data):
            opened.add(id(self))
            time.sleep(0.1)
            most.append(len(opened))
            super().__init__(data)

        def close(self):
            super().close()
            opened.discard(id(self))

    monkeypatch.setattr(pypdfium2, "PdfDocument", Watched)
    results = consensus.review_many([project.write(f"{n}.pdf", pdf(f"Step {n}.")) for n in range(3)])
    assert [result.exit_code for result in results] == [0, 0, 0]
    assert most == [1, 1, 1]


def test_apply_knows_a_large_file_that_passed(project):
    stream = io.BytesIO(docx("Stop the workers."))
    with zipfile.ZipFile(stream, "a") as archive:
        archive.writestr("word/media/figure.bmp", bytes(3_000_000))
    assert consensus.review(project.write("a.docx", stream.getvalue()), record=True).passed
    assert "Nothing to do" in project.run("apply", "last").stdout


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["verify", "huge"], 1, "over 50 MB"),
        (["approve", "huge", "--by", "Test"], 1, "over 50 MB"),
        (["verify", "huge", "--config", "huge"], 2, "limit of 1 MB"),
    ],
)
def test_a_huge_file_gets_a_plain_message(project, arguments, code, message):
    with Path("huge").open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    outcome = project.run(*arguments)
    assert outcome.exit_code == code
    assert message in outcome.stdout + outcome.stderr
