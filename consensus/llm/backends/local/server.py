"""The child process that serves one GGUF file over the OpenAI protocol, on loopback."""

import joblib  # type: ignore[import-untyped]
import xllamacpp

from consensus.llm.backends.local.pipe import ParentPipe


def usable_cores() -> int:
    """Physical cores, within the affinity mask and a container's quota: more threads only slow llama.cpp."""
    return int(joblib.cpu_count(only_physical_cores=True))


def main() -> None:
    parent = ParentPipe()
    watcher = parent.exit_with_parent()
    settings = xllamacpp.CommonParams()
    settings.model.path = parent.request["path"]
    settings.model_alias = {"local"}
    settings.n_ctx = parent.request["context_tokens"]
    settings.api_keys = [parent.request["api_key"]]
    settings.hostnames = ["127.0.0.1"]
    settings.port = 0
    settings.offline = True
    settings.ui = False
    settings.endpoint_slots = False
    settings.verbosity = 1
    settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = usable_cores()
    # One slot has the whole context, and keeps the last prompt for the next call to build on.
    settings.n_parallel = 1
    # Earlier prompts are kept too: a second round of reviews follows triage and revision.
    settings.cache_ram_mib = 1024
    # Thinking would spend the reply's token limit before the JSON starts.
    settings.enable_reasoning = 0
    settings.default_template_kwargs = {"enable_thinking": "false"}
    server = xllamacpp.Server(settings)
    parent.send("result", server.listening_address)
    watcher.join()
