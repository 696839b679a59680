"""Azure, Bedrock, Vertex, gateways, proxies and private authorities. No real service took part."""

import datetime
import ipaddress
import ssl

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from consensus.core.panel import Model
from consensus.llm.backends.hosted import headers
from consensus.llm.backends.hosted.litellm_import import LITELLM
from tests.support.replies import review
from tests.support.script import Answer, failure, in_turn
from tests.support.server import KEY, ScriptedServer, Unfinished
from tests.wire.company import CASES, SETUPS, cassette_of, script_exchanges, set_up
from tests.wire.hosted import FINDING, MODELS, ask_model
from tests.wire.tape import replaying

FORMATS = [*(f"{provider}/{name}" for provider, name in MODELS.items()), "ollama_chat/q", "ollama/q"]


def served_by(server, model_id, **keys):
    return Model(id=model_id, api_base=server.api_base(), **keys)


async def answer_of(model):
    return (await ask_model(model, "valid", max_attempts=1))["valid"]


@pytest.mark.parametrize("name", SETUPS)
async def test_the_recorded_exchanges(name, server, script, monkeypatch):
    model = set_up(name, server, monkeypatch)
    with replaying(cassette_of(name)):
        answers = await ask_model(model, *reversed(CASES))
    assert not script.calls
    assert (answers["valid"].reply.model_dump(), answers["valid"].substitutions) == (review(FINDING), [])
    assert answers["unknown stop"].reply is None
    assert "stopped early (new_reason)" in answers["unknown stop"].error


@pytest.mark.parametrize("name", SETUPS)
async def test_credentials_and_headers_reach_an_api_base(name, server, script, monkeypatch):
    script_exchanges(script)
    model = set_up(name, server, monkeypatch)
    more = (*(model.headers or ()), ("X-Team", headers.seal("platform")))
    answer = await answer_of(model.model_copy(update={"headers": more}))
    assert answer.reply, answer.error
    (call,) = script.calls
    header, start = SETUPS[name][2]
    assert call.headers[header].startswith(start)
    assert call.headers["x-team"] == "platform"
    assert "platform" not in str(call.body)


@pytest.mark.parametrize("name", SETUPS)
async def test_only_a_whole_stream_gives_a_result(name, server, script, monkeypatch):
    model = set_up(name, server, monkeypatch).model_copy(update={"stream": True})
    script.on("review", in_turn(review(), Answer(review(), finish_reason="new_reason"), Unfinished(review())))
    whole, odd, broken = [await answer_of(model) for _ in range(3)]
    assert whole.reply, whole.error
    assert (whole.substitutions, whole.spends[0].output_tokens) == ([], 20)
    assert "stopped early (new_reason)" in odd.error
    assert "ended early" in broken.error


async def test_a_role_that_may_not_stream_on_bedrock_is_asked_plainly(server, script, monkeypatch):
    model = set_up("bedrock", server, monkeypatch).model_copy(update={"stream": True})
    script.on("review", in_turn(failure(403, "Not allowed: bedrock:InvokeModelWithResponseStream"), review()))
    assert (await answer_of(model)).reply
    assert [call.path.rpartition("/")[2] for call in script.calls] == ["converse-stream", "converse"]


@pytest.mark.parametrize("model_id", FORMATS)
@pytest.mark.parametrize("reason", ["stop", "new_reason", "error", "length"])
async def test_only_a_known_stop_gives_a_result(model_id, reason, server, script):
    script.on("review", Answer(review(), finish_reason=reason))
    answer = await answer_of(served_by(server, model_id, headers=(("X-Team", headers.seal("platform")),)))
    assert (answer.reply is not None) == (reason == "stop"), answer.error
    assert [call.headers["x-team"] for call in script.calls] == ["platform"]


@pytest.mark.parametrize("model_id", [*FORMATS[:5], "openrouter/a/b", "hosted_vllm/q"])
async def test_reasoning_effort_changes_the_request(model_id, server, script):
    script.on("review", review())
    for effort in (None, "low"):
        answer = await answer_of(served_by(server, model_id, reasoning_effort=effort))
        assert answer.reply, answer.error
    plain, thinking = script.calls
    assert plain.body != thinking.body


async def test_claude_on_bedrock_gets_room_to_think(server, script, monkeypatch):
    script_exchanges(script)
    model = set_up("bedrock", server, monkeypatch)
    await answer_of(model)
    await answer_of(model.model_copy(update={"max_tokens": 900}))
    assert [call.body["inferenceConfig"]["maxTokens"] for call in script.calls] == [32_000, 900]


async def test_an_azure_deployment_is_no_fallback(server, script, monkeypatch):
    script.on("review", Answer(review(), served_model="gpt-6.2-sol"))
    answer = await answer_of(set_up("azure-key", server, monkeypatch))
    assert (answer.served_model, answer.substitutions) == ("gpt-6.2-sol", [])


async def test_a_renewed_azure_token_is_the_one_sent(server, script, monkeypatch):
    script_exchanges(script)
    model = set_up("azure-token", server, monkeypatch)
    await LITELLM.acquire()  # Keeps its clients between the calls, as a long run does.
    try:
        for token in ("first", "second"):
            monkeypatch.setenv("AZURE_AD_TOKEN", token)
            await answer_of(model)
    finally:
        await LITELLM.release()
    assert [call.headers["authorization"] for call in script.calls] == ["Bearer first", "Bearer second"]


async def test_a_failed_entra_sign_in_is_named_and_sends_nothing(server, script, monkeypatch):
    def refuse(*_, **__):
        raise RuntimeError("The login has expired.")

    model = set_up("azure-entra", server, monkeypatch)
    monkeypatch.setattr("azure.identity.AzureCliCredential.get_token_info", refuse)
    answer = await answer_of(model)
    assert "Entra gave no token" in answer.error
    assert (script.calls, answer.spends) == ([], [])


async def test_a_gateway_that_refuses_its_headers_has_them_named(server, script):
    script.on("review", failure(403, "Forbidden"))
    answer = await answer_of(served_by(server, "openai/corp", headers=(("X-Pass", headers.seal("stale")),)))
    assert "Check its headers (X-Pass)" in answer.error


async def test_a_header_that_the_gateway_echoes_is_masked(server, script, monkeypatch):
    script.on("review", failure(400, f"No such pass: {KEY}"))
    answer = await answer_of(set_up("gateway", server, monkeypatch))
    assert "No such pass: [key]" in answer.error


@pytest.mark.parametrize("model_id", FORMATS[:4])
async def test_a_proxy_carries_the_request(model_id, server, script, monkeypatch):
    script.on("review", review())
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{server.server_port}")
    answer = await answer_of(Model(id=model_id, api_base="http://gateway.invalid/v1"))
    assert answer.reply, answer.error
    assert script.calls[0].headers["host"] == "gateway.invalid"


def private_certificate(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=Test"), datetime.timedelta(days=1)
    here = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(here, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    return path


@pytest.mark.parametrize("model_id", FORMATS[:2])
@pytest.mark.parametrize("variable", [None, "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"])
async def test_only_a_named_authority_is_trusted(model_id, variable, script, tmp_path, monkeypatch):
    script.on("review", review())
    bundle, context = private_certificate(tmp_path / "ca.pem"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(bundle)
    for shared in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
        monkeypatch.setenv(shared, "")  # So that they are put back afterwards.
    if variable:
        monkeypatch.setenv(variable, str(bundle))
    server = ScriptedServer(script)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with server:
        answer = await answer_of(Model(id=model_id, api_base=f"https://127.0.0.1:{server.server_port}"))
    assert (answer.reply is not None) == bool(variable), answer.error
