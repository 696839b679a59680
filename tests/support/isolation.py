"""An environment that holds nothing of the developer's: no key, server, configuration or data."""

import os
import re

_PERSONAL = re.compile(
    r"(CONSENSUS|XDG|LITELLM|LANGSMITH|LANGCHAIN|OPENAI|ANTHROPIC|GEMINI|ZAI|OPENROUTER|OLLAMA|GITHUB)_.*"
    r"|(AZURE|AWS|GOOGLE|VERTEX|VERTEXAI|CLOUDSDK)_.*|SSL_CERT_FILE|.*_CA_BUNDLE"
    r"|.*_(API_KEY|API_BASE|BASE_URL)|HF_TOKEN|(HTTPS?|ALL)_PROXY|(NO|FORCE)_COLOR|TTY_.*|COLUMNS",
    re.IGNORECASE,
)


def isolate(monkeypatch, home):
    for name in filter(_PERSONAL.fullmatch, list(os.environ)):
        monkeypatch.delenv(name)
    # Without credentials, the clouds' libraries would ask the machine's metadata service for some.
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    # With no key, the command looks for Ollama. This is no address, so nothing is connected to.
    monkeypatch.setenv("OLLAMA_API_BASE", "no-ollama")
    # The product sets this once, and LiteLLM reads it as late as a later test's first Anthropic call.
    monkeypatch.setenv("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
    folders = {
        "HOME": home,
        "USERPROFILE": home,
        "XDG_CONFIG_HOME": home / ".config",
        "XDG_DATA_HOME": home / ".local/share",
        "XDG_STATE_HOME": home / ".local/state",
        "XDG_CACHE_HOME": home / ".cache",
        "CONSENSUS_HOME": home / "consensus",
    }
    for name, folder in folders.items():
        monkeypatch.setenv(name, str(folder))
