from consensus.core.replies import ReviewReply, RevisionReply
from consensus.core.sentences import MAX_SENTENCES, sentences
from consensus.llm.backends.local.schema import bounded, choices
from consensus.llm.schema import schema_of

TEXT = """\
# Plan

1. Stop the workers, e.g. with `halt`. Then wait 2.5 hours.
- Tell the whole team.
- Tell the whole team.
데이터를 복사하고 확인한다. 그다음 이전 표를 삭제한다.
"""


def field(reply, name, key, text=TEXT):
    schema = bounded(schema_of(reply), ["OBJ-00000000"], choices(text))
    return schema["properties"][name]["items"]["properties"][key]


def test_sentences_come_without_their_list_marks():
    assert sentences(TEXT) == (
        "Stop the workers, e.g. with `halt`.",
        "Then wait 2.5 hours.",
        "Tell the whole team.",
        "데이터를 복사하고 확인한다.",
        "그다음 이전 표를 삭제한다.",
    )


def test_a_sentence_that_is_wrapped_stays_whole():
    first = "Open the port on the new server to the office network only, so that\n  the team can connect."
    item = "Copy every table of the old server to the new one, in the order given"
    text = f"- {first} Close it afterwards.\n- {item}\n- Tell the whole team\nNothing else is left.\n"
    assert sentences(text) == (
        first,
        "Close it afterwards.",
        item,
        "Tell the whole team",
        "Nothing else is left.",
    )


def test_lines_that_only_look_wrapped_are_offered_one_by_one():
    lines = [f"rsync --archive --delete /srv/data/{n} backup.example:/srv/copy" for n in range(10)]
    assert sentences("\n".join(lines)) == tuple(lines)


def test_a_quote_is_any_passage_and_an_edit_only_one_that_occurs_once():
    quotes, finds = (
        field(ReviewReply, "objections", "quote")["enum"],
        field(RevisionReply, "edits", "find")["enum"],
    )
    assert set(quotes) - set(finds) == {"Tell the whole team."}


def test_a_text_with_no_usable_passages_is_quoted_freely():
    for text in ("Go.", "word " * 200, "".join(f"This is line {n}\n" for n in range(MAX_SENTENCES + 1))):
        assert "maxLength" in field(ReviewReply, "objections", "quote", text)
