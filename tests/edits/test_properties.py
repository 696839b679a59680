"""The guards on generated Markdown, reST, AsciiDoc and YAML."""

from textwrap import indent
from typing import NamedTuple

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from consensus.core.artifact import apply_splices
from tests.core.builders import planned, seeded

quick = settings(seeded, max_examples=30)
each_markup = pytest.mark.parametrize("name", ["plan.md", "plan.rst", "plan.adoc"])
sentences = st.lists(
    st.sampled_from(["copy", "the", "rows", "größe", "wait", "then"]), min_size=1, max_size=40
)


class Part(NamedTuple):
    heading: str
    step: str
    label: str
    secret: str
    code: str
    body: str


def heading(name, title, level, underlined=False):
    if name.endswith(".rst"):
        return f"{title}\n{'=-~'[level - 1] * len(title)}\n"
    if name.endswith(".adoc"):
        return f"{'=' * level} {title}\n"
    return f"{title}\n{'=-'[level - 1] * 5}\n" if underlined else f"{'#' * level} {title}\n"


def block(name, code):
    if name.endswith(".rst"):
        return f".. code-block:: yaml\n\n{indent(code, '   ')}"
    return f"[source,yaml]\n----\n{code}----\n" if name.endswith(".adoc") else f"```yaml\n{code}```\n"


@st.composite
def documents(draw, name):
    """The text, a part that an objection quotes, and another part."""
    parts = []
    for n in range(draw(st.integers(2, 5))):
        step, secret = f"Wait {n + 1}00 seconds.", f"[[SECRET-{n + 1}: token]]"
        label = draw(st.sampled_from(["REQ-00{}", "AC4.{}"])).format(n)
        code = block(name, f"# note {n}\njob{n}:\n  size: {n}\n")
        blocks = [
            step,
            f"- {label}: {' '.join(draw(sentences))}",
            f"Log in with {secret} first.",
            code.rstrip(),
        ]
        body = "\n" + "\n\n".join(draw(st.permutations(blocks))) + "\n\n"
        title = heading(name, f"Phase {'ABCDE'[n]}", 2, draw(st.booleans()))
        parts.append(Part(title, step, label, secret, code, body))
    text = heading(name, "Plan", 1) + "\n" + "".join(part.heading + part.body for part in parts)
    return text, *draw(st.permutations(parts))[:2]


def outcome(name, text, edits, quote=""):
    plan = planned(text, *edits, name=name, quote=quote)
    return apply_splices(text, [edit.splice for edit in plan.edits]), [edit.find for edit, _ in plan.refused]


@each_markup
@quick
@given(st.data())
def test_damage_is_refused_and_the_good_edit_beside_it_is_made(name, data):
    text, quoted, other = data.draw(documents(name))
    good = (quoted.step, f"{quoted.step} Then look.")
    for bad in [
        (other.heading, ""),
        (other.heading + other.body, ""),
        (other.body, "\n"),
        (f"{other.label}: ", ""),
        (other.secret, "a token"),
        (other.code, other.code.replace("size: ", "size: [")),
        (other.step[:7], "Wait 60"),
    ]:
        edits = data.draw(st.permutations([good, bad]))
        assert outcome(name, text, edits, quoted.step) == (text.replace(*good), [bad[0]])


@each_markup
@quick
@given(st.data())
def test_what_an_objection_asks_for_is_written_as_sent(name, data):
    text, part, _ = data.draw(documents(name))
    subsection = f"{part.body}{heading(name, 'Rollback', 3)}\nRestore the dump.\n\n"
    for quote, edit in [
        (part.step, (part.body, subsection)),
        (part.step, (f"{part.step}\n\n", "")),
        (part.step, (part.code, part.code.replace("size", "count"))),
        (part.label, (f"{part.label}: ", "")),
        (part.secret, (part.secret, "a token")),
        (part.heading, (part.heading, part.heading.replace("Phase", "Stage"))),
        (part.heading + part.body, (part.heading + part.body, "")),
    ]:
        assert outcome(name, text, [edit], quote) == (text.replace(*edit), [])


@pytest.mark.parametrize("name", ["plan.md", "plan.adoc"])
@quick
@given(st.data())
def test_no_block_loses_its_end(name, data):
    text, part, _ = data.draw(documents(name))
    unclosed = part.code.rstrip().rpartition("\n")[0] + "\n"
    assert outcome(name, text, [(part.code, unclosed)], part.code) == (text, [part.code])


keys = st.sampled_from(["image", "ports", "spec", "env"])
values = st.recursive(
    st.integers(0, 999) | keys,
    lambda inner: st.lists(inner, min_size=1, max_size=3) | st.dictionaries(keys, inner, min_size=1),
    max_leaves=8,
)


@settings(seeded, max_examples=100)
@given(values, st.text(" \n:-[]'\"#a1", max_size=8))
def test_yaml_still_parses_and_keeps_the_good_edit(value, noise):
    text = yaml.safe_dump(
        {"count": 1, "job": {"first": value, "marked": "here", "rest": [value]}}, sort_keys=False
    )
    result, refused = outcome("job.yaml", text, [("count: 1", "count: 2"), ("here", f"new{noise}")])
    expected = text.replace("count: 1", "count: 2")
    assert result == (expected if refused else expected.replace("here", f"new{noise}"))
    assert yaml.compose(result).value[0][1].value == "2"
