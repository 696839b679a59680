"""Where fetched models are kept. A file at its final name is always complete."""

from pathlib import Path

import platformdirs

from consensus.llm.backends.local.catalog import HubModel

# Raise this when the converter's output changes, so that older files are not taken for current ones.
CONVERSION_VERSION = 1


def cached_path(model: HubModel) -> Path:
    folder = platformdirs.user_cache_path("consensus", appauthor=False) / "models" / model.repo
    return folder / (model.file or f"converted-v{CONVERSION_VERSION}-{model.quantisation}.gguf")
