import pytest

from tests.support.documents import docx, run

word = pytest.importorskip("consensus.files.word", reason="needs the documents extra")


def level(depth, format="decimal", text="%1.", start=1, more=""):
    rules = f'<w:start w:val="{start}"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{text}"/>'
    return f'<w:lvl w:ilvl="{depth}">{rules}{more}</w:lvl>'


def numbering(*levels):
    """List 2 continues list 1, and list 3 starts it again."""
    shared = '<w:abstractNumId w:val="0"/>'
    again = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    lists = [f'<w:num w:numId="{id}">{shared}{again * (id == 3)}</w:num>' for id in (1, 2, 3)]
    return f'<w:abstractNum w:abstractNumId="0">{"".join(levels)}</w:abstractNum>{"".join(lists)}'


def item(text, depth=0, id=1):
    return f'<w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{id}"/></w:numPr></w:pPr>{run(text)}'


def styled(text, properties):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def lines(*paragraphs, **parts):
    return [line.rstrip() for line in word.read(docx(*paragraphs, **parts))[0].splitlines() if line]


def test_steps_count_on_past_other_paragraphs_until_they_are_restarted():
    steps = [item("a"), item("b"), "Note", item("c"), item("d", id=2), item("e", id=3), item("f", id=3)]
    assert lines(*steps, numbering=numbering(level(0))) == [
        "1. a", "2. b", "Note", "3. c", "4. d", "1. e", "2. f",
    ]  # fmt: skip


def test_a_sublist_starts_again_under_each_step():
    rules = numbering(level(0, start=4), level(1, "lowerLetter", "%1(%2)"))
    steps = [item("w"), item("x", 1), item("y", 1), item("z"), item("v", 1)]
    assert lines(*steps, numbering=rules) == ["4. w", "   4(a) x", "   4(b) y", "5. z", "   5(a) v"]


@pytest.mark.parametrize(
    ("format", "start", "label"),
    [("upperRoman", 14, "XIV."), ("lowerLetter", 28, "bb."), ("decimalZero", 7, "07."), ("bullet", 1, "-")],
)
def test_number_formats(format, start, label):
    assert lines(item("Go"), numbering=numbering(level(0, format, start=start))) == [f"{label} Go"]


def test_an_unknown_format_is_given_as_digits_with_a_note():
    text, notes = word.read(docx(item("Go"), numbering=numbering(level(0, "ordinalText"))))
    assert text == "1. Go"
    assert "given as digits" in notes[0]


def test_a_heading_is_numbered_by_its_style():
    style = (
        '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/>'
        '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    )
    heading = f'<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>{run("Plan")}'
    assert lines(heading, heading, numbering=numbering(level(0)), styles=style) == ["# 1. Plan", "# 2. Plan"]


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ('<w:vertAlign w:val="superscript"/>', "10<sup>6</sup>"),
        ('<w:vertAlign w:val="subscript"/>', "10<sub>6</sub>"),
        ('<w:rStyle w:val="Power"/>', "10<sup>6</sup>"),
        ('<w:position w:val="8"/>', "10<sup>6</sup>"),
        ('<w:position w:val="1"/>', "106"),
        ("<w:strike/>", "10~~6~~"),
        ("<w:dstrike/>", "10~~6~~"),
    ],
)
def test_type_that_changes_the_meaning_is_marked(properties, expected):
    style = (
        '<w:style w:type="character" w:styleId="Power">'
        '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
    )
    assert lines(run("10") + styled("6", properties), styles=style) == [expected]


def test_indented_code_keeps_its_spaces():
    code = run("db:") + "<w:r><w:br/></w:r>" + run("  port: 1")
    assert lines(code, run("  ") + run("  host: a")) == ["db:", "  port: 1", "    host: a"]


@pytest.mark.parametrize("symbol", ['<w:r><w:sym w:font="Other" w:char="F06D"/></w:r>', run("\uf06d")])
def test_a_symbol_font_is_noted(symbol):
    assert "symbol font" in word.read(docx(run("10 ") + symbol + run("s")))[1][0]
