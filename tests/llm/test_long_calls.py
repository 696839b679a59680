"""Streams, gateways that give up, and connections that fail."""

import json
import socket
import ssl

import pytest

from tests.llm import refusals
from tests.llm.asking import ask, every_provider, model
from tests.loop.helpers import BLOCKER
from tests.support.replies import review
from tests.support.script import Answer, failure, in_turn
from tests.support.server import Reset, Unfinished, Verbatim


def streamed(script):
    return [bool(call.body.get("stream")) or "stream" in call.path for call in script.calls]


@every_provider
async def test_a_stream_gives_what_a_plain_call_gives(script, provider):
    script.on("review", Answer(review(BLOCKER), input_tokens=900, output_tokens=70, served_model="other"))
    plain, stream = await ask(provider), await ask(model(provider, stream=True))
    assert streamed(script) == [False, True]
    assert plain.reply.objections
    assert (stream.reply, stream.spends, stream.notes) == (plain.reply, plain.spends, [])
    assert stream.served_model.endswith("other")


@every_provider
@pytest.mark.parametrize("cut", [failure(504), failure(524), Reset()], ids=[504, 524, "reset"])
async def test_a_call_that_was_cut_is_streamed(script, provider, cut):
    script.on("review", in_turn(cut, review()))
    answer = await ask(provider)
    assert answer.reply
    assert streamed(script) == [False, True]
    assert "streamed" in answer.notes[0]
    assert answer.errors[0].maybe_billed


def events(*chunks):
    framed = (f"data: {json.dumps({'id': '1', 'created': 0, 'model': 'm'} | chunk)}\n\n" for chunk in chunks)
    return Verbatim("".join(framed), headers={"Content-Type": "text/event-stream"})


def ending(**fields):
    return {
        "choices": [
            {"index": 0, "delta": {"content": json.dumps(review())}, "finish_reason": "stop", **fields}
        ]
    }


async def test_the_makers_stop_reason_counts_in_a_stream_from_openrouter(script):
    script.on("review", events(ending(native_finish_reason="new_reason")))
    assert "stopped early (new_reason)" in (await ask(model("openrouter", stream=True))).error


async def test_the_makers_stop_reason_counts_in_a_last_chunk_without_text(script):
    script.on(
        "review", events(ending(finish_reason=None), ending(delta={}, native_finish_reason="new_reason"))
    )
    assert "stopped early (new_reason)" in (await ask(model("openrouter", stream=True))).error


async def test_a_stream_without_token_counts_has_no_guessed_cost(script):
    script.on("review", events(ending()))
    answer = await ask(model("openai", stream=True))
    assert answer.reply
    assert (answer.spends[0].input_tokens, answer.spends[0].cost_usd) == (0, None)


async def test_a_refusal_in_a_stream_is_no_review(script):
    script.on("review", events({"choices": [{"index": 0, "delta": {"refusal": "No."}}]}, ending(delta={})))
    assert (await ask(model("openai", stream=True))).reply is None


async def test_stream_false_never_streams(script):
    script.on("review", in_turn(failure(504), review()))
    assert (await ask(model("openai", stream=False))).reply
    assert streamed(script) == [False, False]


@every_provider
@pytest.mark.parametrize("status", [408, 504, 524])
async def test_a_gateways_timeout_is_not_ours(script, provider, status):
    script.on("review", Verbatim("<html>A timeout occurred</html>", status))
    error = (await ask(provider, max_attempts=1)).error
    assert f"HTTP {status}" in error
    assert "timeout_seconds" not in error


@pytest.mark.parametrize(
    "refusal",
    [refusals.openai(400, "Your organization must be verified to stream this model."), Verbatim({"id": "1"})],
    ids=["refused", "ignored"],
)
async def test_a_server_that_cannot_stream_is_asked_plainly_again(script, refusal):
    script.on("review", in_turn(failure(504), refusal, review()))
    assert (await ask("openai", max_attempts=2)).reply
    assert streamed(script) == [False, True, False]


@every_provider
async def test_a_stream_without_its_end_is_no_review(script, provider):
    script.on("review", Unfinished(review()))
    answer = await ask(model(provider, stream=True), max_attempts=2)
    assert (answer.reply, streamed(script)) == (None, [True, True])
    assert "ended early" in answer.error


@every_provider
@pytest.mark.parametrize("reason", ["length", "content_filter", "error", "never_heard_of"])
async def test_a_stream_that_stops_oddly_is_no_review(script, provider, reason):
    script.on("review", Answer(review(), finish_reason=reason))
    assert (await ask(model(provider, stream=True), max_attempts=1)).reply is None


@every_provider
async def test_a_blocker_in_a_broken_stream_is_not_retried_away(script, provider):
    script.on("review", in_turn(Unfinished(json.dumps(review(BLOCKER))[:-2]), review()))
    answer = await ask(model(provider, stream=True), "openai/spare")
    assert (answer.reply, len(script.calls)) == (None, 1)
    assert [finding.claim for finding in answer.salvaged] == [BLOCKER["claim"]]


@every_provider
async def test_the_deadline_covers_a_stream(script, provider):
    script.on("review", Answer(review(), trickle=5))
    answer = await ask(model(provider, stream=True), timeout_seconds=0.15, max_attempts=1)
    assert "within 0.15 s" in answer.error


@every_provider
async def test_connections_are_kept_alive(provider, monkeypatch):
    options, plain = [], socket.socket.setsockopt
    monkeypatch.setattr(
        socket.socket, "setsockopt", lambda s, *option: options.append(option) or plain(s, *option)
    )
    assert (await ask(provider)).reply
    assert (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1) in options


@every_provider
async def test_a_private_certificate_authority_is_named(server, provider, monkeypatch):
    def distrust(self):
        raise ssl.SSLCertVerificationError(
            1,
            "certificate verify failed: unable to get local issuer certificate",
        )

    monkeypatch.setattr(ssl.SSLObject, "do_handshake", distrust)
    answer = await ask(model(provider, api_base=server.api_base(provider).replace("http", "https")))
    assert "private certificate authority, set SSL_CERT_FILE" in answer.error
    assert len(answer.errors) == 1
