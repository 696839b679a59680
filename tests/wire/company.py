"""Company set-ups, with made-up credentials and a scripted server in place of each cloud."""

from consensus.core.panel import Model
from consensus.llm.backends.hosted import clouds, headers
from tests.support.replies import review
from tests.support.script import Answer
from tests.support.server import KEY
from tests.wire.hosted import FINDING
from tests.wire.tape import CASSETTES

CASES = ("valid", "unknown stop")
AZURE = {"id": "azure/reviews", "api_version": "2024-10-21"}
BEDROCK = {"id": "bedrock/us.anthropic.claude-sonnet-5-5"}
AWS = {"AWS_ACCESS_KEY_ID": "made-up-id", "AWS_SECRET_ACCESS_KEY": KEY, "AWS_REGION": "eu-west-1"}
GOOGLE = {"VERTEXAI_PROJECT": "acme", "VERTEXAI_LOCATION": "europe-west4"}
BEARER = ("authorization", f"Bearer {KEY}")
GATEWAY = (("X-Gateway-Key", headers.seal("Token ${GATEWAY_PASS}")),)
# The model, the environment, and how the header that lets the request in begins.
SETUPS = {
    "azure-key": (AZURE, {"AZURE_API_KEY": KEY}, ("api-key", KEY)),
    "azure-token": (AZURE, {"AZURE_AD_TOKEN": KEY}, BEARER),
    "azure-entra": (AZURE, {"AZURE_TOKEN_CREDENTIALS": "AzureCliCredential"}, BEARER),
    "bedrock": (BEDROCK, AWS, ("authorization", "AWS4-HMAC-SHA256 Credential=made-up-id/")),
    "bedrock-key": (BEDROCK, {"AWS_BEARER_TOKEN_BEDROCK": KEY, "AWS_REGION": "eu-west-1"}, BEARER),
    "vertex-gemini": ({"id": "vertex_ai/gemini-3.8-flash"}, GOOGLE, BEARER),
    "vertex-claude": ({"id": "vertex_ai/claude-sonnet-5-5"}, GOOGLE, BEARER),
    "gateway": (
        {"id": "openai/house-model", "headers": GATEWAY, "reasoning_effort": "low"},
        {"GATEWAY_PASS": KEY},
        ("x-gateway-key", f"Token {KEY}"),
    ),
}


def cassette_of(name):
    return CASSETTES / "company" / f"{name}.yaml"


def script_exchanges(script):
    def answer(call):
        return Answer(review(FINDING), finish_reason="stop" if "Case: valid." in call.text else "new_reason")

    script.on("review", answer)


def set_up(name, server, monkeypatch):
    """Entra's and Google's libraries are real, but are handed their token, so that they call no one."""
    keys, environment, _ = SETUPS[name]
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    if name == "azure-entra":
        from azure.core.credentials import AccessTokenInfo

        clouds._entra.cache_clear()
        token = AccessTokenInfo(KEY, 2**33)
        monkeypatch.setattr("azure.identity.AzureCliCredential.get_token_info", lambda *_, **__: token)
    if name.startswith("vertex"):
        from google.oauth2.credentials import Credentials

        monkeypatch.setenv("VERTEXAI_CREDENTIALS", '{"type": "service_account"}')
        monkeypatch.setattr(Credentials, "refresh", lambda *_: None)
        monkeypatch.setattr(
            "google.oauth2.service_account.Credentials.from_service_account_info",
            lambda *_, **__: Credentials(KEY),
        )
    return Model(**keys, api_base=f"http://127.0.0.1:{server.server_port}")
