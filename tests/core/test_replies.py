import json

import pytest
from pydantic import ValidationError

from consensus.core.characters import one_line, visible
from consensus.core.replies import CheckReply, ReviewReply, Ruling

FINDING = {"quote": "q", "claim": "c", "consequence": "d", "category": "plan", "severity": "high"}


def test_case_and_a_null_quote_are_tolerated():
    reply = {"objections": [FINDING | {"quote": None, "severity": " High", "category": "PLAN"}]}
    (found,) = ReviewReply.model_validate_json(json.dumps(reply)).objections
    assert (found.quote, found.severity, found.category) == ("", "high", "plan")


@pytest.mark.parametrize(
    "reply",
    [
        {},
        {"objections": None},
        {"objections": [], "findings": [FINDING]},
        {"objections": [FINDING | {"severity": "blocker"}]},
        {"objections": [FINDING | {"claim": " "}]},
    ],
)
def test_a_doubtful_review_is_not_a_review(reply):
    with pytest.raises(ValidationError):
        ReviewReply.model_validate_json(json.dumps(reply))


@pytest.mark.parametrize("holds", [0, "no", None])
def test_a_ruling_is_true_or_false(holds):
    with pytest.raises(ValidationError):
        CheckReply.model_validate_json(json.dumps({"rulings": [{"id": "x", "reason": "", "holds": holds}]}))


@pytest.mark.parametrize("sent", ["OBJ-1a2b3c4d", "obj-1A2B3C4D", " [OBJ-1a2b3c4d] ", "1a2b3c4d"])
def test_an_id_is_recognised_as_models_write_it(sent):
    assert Ruling(id=sent, reason="", holds=True).id == "OBJ-1a2b3c4d"


@pytest.mark.parametrize("sent", ["OBJ-1a2b3c4d5", "OBJ-1a2b3c4d, OBJ-00000000", "not OBJ-1a2b3c4d"])
def test_an_id_is_never_guessed(sent):
    assert Ruling(id=sent, reason="", holds=False).id == sent


def test_invisible_characters_are_shown_and_real_spelling_is_kept():
    assert one_line("a\x1b[2J\r\nb\u202ec\u200d\u200c\u200dd\ud83d") == "a\ufffd[2J b\ufffdc\ufffdd\ufffd"
    spelling = "می\u200cروم ❤\ufe0f\u200d🔥"
    assert visible(spelling) == spelling
