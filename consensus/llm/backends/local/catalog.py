"""The local models known by name, and what any other name means."""

import difflib
import importlib.util
import re
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from consensus.errors import ConfigError


@dataclass(frozen=True)
class HubModel:
    """A published GGUF `file`, or, without one, a repository of safetensors to convert."""

    repo: str
    file: str | None = None
    # A model under 1B loses too much at four bits.
    quantisation: str = "Q4_0"


DEFAULT = "qwen3.5-4b"
FALLBACK = "granite-3.3-2b"
CATALOG = {
    DEFAULT: HubModel("unsloth/Qwen3.5-4B-GGUF", "Qwen3.5-4B-Q4_K_M.gguf"),
    "gemma-4-e4b": HubModel("unsloth/gemma-4-E4B-it-GGUF", "gemma-4-E4B-it-Q4_K_M.gguf"),
    "granite-4.1-8b": HubModel("ibm-granite/granite-4.1-8b-GGUF", "granite-4.1-8b-Q4_K_M.gguf"),
    FALLBACK: HubModel("ibm-granite/granite-3.3-2b-instruct"),
    "smollm3-3b": HubModel("HuggingFaceTB/SmolLM3-3B"),
    "smollm2-135m": HubModel("HuggingFaceTB/SmolLM2-135M-Instruct", quantisation="Q8_0"),
}
SMALL = (DEFAULT, "gemma-4-e4b", FALLBACK, "smollm3-3b", "smollm2-135m")
"""Those of up to about 4B parameters, which are given the checklist."""

_EXTRA_MODULES = (
    "filelock",
    "gguf",
    "huggingface_hub",
    "joblib",
    "ml_dtypes",
    "numpy",
    "safetensors",
    "xllamacpp",
)
# No part starts with a dot, so a name cannot climb out of the cache folder.
_HUB_FILE = re.compile(r"(\w[\w.-]*/\w[\w.-]*)/((?:\w[\w.+-]*/)*\w[\w.+-]*)", re.ASCII)


def resolve(name: str) -> HubModel | Path:
    """What a name stands for. A file on disk wins over a hub file that is spelt the same."""
    if name.lower() in CATALOG:
        return CATALOG[name.lower()]
    if not name.lower().endswith(".gguf"):
        nearest = difflib.get_close_matches(name.lower(), CATALOG, n=1, cutoff=0.4)
        hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
        raise ConfigError(
            f"Unknown local model {name!r}.{hint} Use one of {', '.join(CATALOG)}, "
            "the path of a .gguf file, or OWNER/REPO/FILE.gguf on Hugging Face."
        )
    try:
        path = Path(name).expanduser()
        if path.is_file():
            return path.resolve()
    except (OSError, RuntimeError) as error:
        raise ConfigError(f"Cannot read the local model file {name!r}: {error}. Check the path.") from error
    if on_hub := _HUB_FILE.fullmatch(name):
        return HubModel(on_hub[1], on_hub[2])
    raise ConfigError(
        f"The local model file {name!r} does not exist. "
        "Correct the path, or name a file on Hugging Face as OWNER/REPO/FILE.gguf."
    )


def require_extra() -> None:
    missing = [module for module in _EXTRA_MODULES if importlib.util.find_spec(module) is None]
    if missing:
        raise ConfigError(
            f"Local models need the 'local' extra (missing: {', '.join(missing)}). "
            'Install it with: pip install "consensus-review[local]" '
            '(in a checkout: pip install ".[local]")'
        )


# Raise this when the converter's output changes, so that older files are not taken for current ones.
CONVERSION_VERSION = 1


def cached_path(model: HubModel) -> Path:
    folder = platformdirs.user_cache_path("consensus", appauthor=False) / "models" / model.repo
    return folder / (model.file or f"converted-v{CONVERSION_VERSION}-{model.quantisation}.gguf")
