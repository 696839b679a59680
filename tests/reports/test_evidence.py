import json
from xml.etree import ElementTree

import pytest

from consensus.core.lookups import Citation
from consensus.core.result import EvidenceFile
from consensus.integrations.hooks.findings import verdict_of
from consensus.integrations.mcp.reply import reply
from consensus.reports import github, junit, markdown, sarif, text
from consensus.reports.html import report as html
from tests.reports.samples import objection, result
from tests.support import replies
from tests.support.repository import STEP, USAGE, WRONG_FLAG, add_script

CITED = Citation(
    path="db/up.sql", quote="ON DELETE CASCADE", line=8, excerpt_line=7, excerpt="(\nON DELETE CASCADE"
)
UNVERIFIED = Citation(path="db/gone.sql", quote="")
FINDINGS = {
    "text": text.render,
    "markdown": markdown.render,
    "junit": lambda found: ElementTree.fromstring(junit.render(found)).findall(".//failure")[-1].text,
    "github": lambda found: github.render(found).split("\n")[1],
    "sarif": lambda found: sarif_result(found)["message"]["text"],
    "hook": lambda found: str(verdict_of(found)),
    "mcp": lambda found: reply(found, with_revision=False).content[0].text,
}


def sarif_result(found):
    return json.loads(sarif.render(found))["runs"][0]["results"][0]


@pytest.fixture
def cited():
    shorter = CITED.model_copy(update={"quote": "CASCADE"})
    return result(
        objection(1, evidence=[UNVERIFIED, shorter]),
        objection(2, evidence=[CITED, UNVERIFIED], duplicate_of="OBJ-00000001"),
        evidence=[EvidenceFile(path=f"lib/{name}.py", sha256="0") for name in "abcde"],
    )


@pytest.mark.parametrize("format", FINDINGS)
def test_a_defect_shows_each_passage_of_its_objections_once(cited, format):
    shown = FINDINGS[format](cited).replace("`", "")
    assert shown.count("Evidence at db/up.sql:8: ON DELETE CASCADE") == 1
    assert shown.count("Evidence (not verified) in db/gone.sql") == 1
    assert shown.count("Evidence") == 2


def test_only_a_verified_passage_is_a_related_location(cited):
    (related,) = sarif_result(cited)["relatedLocations"]
    place = related["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("db/up.sql", 8)
    assert "relatedLocations" not in sarif_result(result(objection()))


@pytest.mark.parametrize("render", [text.render, markdown.render])
def test_what_was_read_is_brief_unless_verbose(cited, render):
    assert "Read 5 other files: lib/a.py, lib/b.py, lib/c.py and 2 more" in render(cited)
    assert "lib/e.py" in render(cited, verbose=True)
    assert "other file" not in render(result())


def test_the_page_has_the_excerpt_beside_the_line_and_every_file(cited):
    document = html.render(cited).partition('<section id="document">')[2]
    assert '<div class="line" data-n="7">(</div>' in document
    assert '<div class="line cited" data-n="8">ON DELETE CASCADE</div>' in document
    assert "(not verified)" in document and "lib/e.py" in document


@pytest.mark.parametrize("render", [*FINDINGS.values(), html.render])
def test_repository_text_stays_text(render):
    words = "<b>x\x1b[2J\n::error::y"
    odd = Citation(path=words, quote=words, line=1, excerpt=words, excerpt_line=1)
    shown = render(result(objection(evidence=[odd]), evidence=[EvidenceFile(path=words, sha256="0")]))
    assert "\x1b" not in shown and not any(
        line.lstrip().startswith("::error::") for line in shown.split("\n")
    )
    assert render is not html.render or "<b>x" not in shown


def test_the_prompt_shows_the_evidence_of_the_whole_defect(project, script):
    add_script(project)
    bare = replies.finding(STEP, "That flag is unknown.")
    script.on("review", replies.review(bare), model="plan")
    script.on("review", replies.review(WRONG_FLAG), model="security")
    twin = {replies.id_of(WRONG_FLAG): replies.id_of(bare)}
    script.on(
        "triage",
        lambda c: {"decisions": [replies.decision(i, "defer", duplicate_of=twin.get(i)) for i in c.ids]},
    )
    done = project.run("review", "runbook.md", "--repo", "--interactive", input="s\n")
    assert done.stderr.count(f"Evidence at tools/copy.sh:2: {USAGE}") == 1
    assert "Read 1 other file: tools/copy.sh" in done.stdout
