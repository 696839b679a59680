import json

import pytest

from consensus.llm.backends.local.endings import with_clean_endings


def mended(name, text, room=0):
    fields = {"type": "object", "properties": {name: {"type": "string", "maxLength": len(text) + room}}}
    schema = {"type": "object", "properties": {"objections": {"type": "array", "items": fields}}}
    return json.loads(with_clean_endings(json.dumps({"objections": [{name: text}]}), schema))["objections"][
        0
    ][name]


@pytest.mark.parametrize(
    ("cut", "expected"),
    [
        ("No backup is made. The table is dro", "No backup is made."),
        ("No backup is made. It is dropped.", "No backup is made. It is dropped."),
        ("No backup is made before the tab", "No backup is made before the…"),
        ("The copy takes 2.5 hours, not 1.", "The copy takes 2.5 hours, not…"),
        ("It drops tables, e.g. Orders and cust", "It drops tables, e.g. Orders and…"),
        ("Yes. The table is dropped with no back", "Yes. The table is dropped with no…"),
        ("没有备份。表被删", "没有备份。"),
    ],
)
def test_prose_at_its_limit_gets_a_clean_end(cut, expected):
    assert mended("claim", cut) == expected


def test_prose_that_ended_by_itself_stays():
    assert mended("claim", "No backup. None at all", room=1) == "No backup. None at all"


@pytest.mark.parametrize("name", ["quote", "find", "replace", "path", "target"])
def test_what_must_match_a_file_stays(name):
    assert mended(name, "Take a backup. Drop the tab") == "Take a backup. Drop the tab"


@pytest.mark.parametrize("reply", [None, "", '{"claim": "cut of', '{"a":  [1]}'])
def test_any_other_reply_stays_as_it_came(reply):
    assert with_clean_endings(reply, {}) == reply
