"""The embedding model: its download, and a text of any length made into one vector."""

import math
import os
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from consensus.errors import ConsensusError

REPO = "Xenova/all-MiniLM-L6-v2"
# Pinned, because the threshold is calibrated on these weights.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("tokenizer.json", "onnx/model.onnx")
_EXTRA = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
# The model's 256 tokens, less the two that mark the start and the end.
_WINDOW = 254


class Embedder:
    def __init__(self, tokenizer: Any, session: Any) -> None:
        # The file's own settings would cut every text at 128 tokens.
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self._tokenizer, self._session = tokenizer, session

    def __call__(self, text: str) -> list[float]:
        """The mean of every token's vector, read in chunks that fit the window."""
        import numpy

        start, end = map(self._tokenizer.token_to_id, ("[CLS]", "[SEP]"))
        vectors = []
        for chunk in chunks(self._tokenizer.encode(text, add_special_tokens=False).ids, _WINDOW):
            ids = numpy.array([[start, *chunk, end]], dtype=numpy.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": numpy.ones_like(ids),
                "token_type_ids": numpy.zeros_like(ids),
            }
            vectors.append(self._session.run(None, inputs)[0][0])
        return [float(value) for value in numpy.concatenate(vectors).mean(axis=0)]


def chunks(ids: Sequence[int], most: int) -> list[Sequence[int]]:
    """Of even size, so that no short tail is read without its context."""
    count = max(1, math.ceil(len(ids) / most))
    return [ids[len(ids) * n // count : len(ids) * (n + 1) // count] for n in range(count)]


def load(notify: Callable[[str], None]) -> Embedder:
    """Downloads the model the first time. After that, it opens no connection."""
    if missing := [name for name in _EXTRA if not find_spec(name)]:
        raise ConsensusError(
            f"Comparing roles needs the 'roles' extra (missing: {', '.join(missing)}). "
            'Install it with: pip install "consensus-review[roles]" (in a checkout: pip install ".[roles]")'
        )
    # Both are read on import. ONNX Runtime's own builds report to Microsoft unless told not to.
    os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    tokenizer, weights = cached() or _download(notify)

    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    try:
        session = onnxruntime.InferenceSession(weights, providers=["CPUExecutionProvider"])
        return Embedder(Tokenizer.from_file(tokenizer), session)
    except Exception as error:  # Neither library's errors have a narrower base.
        folder = Path(tokenizer).parents[2]
        raise ConsensusError(
            f"Cannot load {REPO}: {_cause(error)}. Delete {folder} to download it again."
        ) from error


def cached() -> list[str]:
    """The paths of the files, or none unless all are there."""
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(REPO, name, revision=REVISION) for name in FILES]
    paths = [path for path in found if isinstance(path, str)]
    return paths if len(paths) == len(FILES) else []


def _download(notify: Callable[[str], None]) -> list[str]:
    import huggingface_hub

    notify(f"Downloading {REPO} (91 MB) from Hugging Face, once.")
    try:
        # Asked once, without the retries of a download, so that a machine offline finds out at once.
        huggingface_hub.get_hf_file_metadata(huggingface_hub.hf_hub_url(REPO, FILES[0], revision=REVISION))
        return [huggingface_hub.hf_hub_download(REPO, name, revision=REVISION) for name in FILES]
    except Exception as error:
        # The hub client lets through the errors of its HTTP and Xet libraries, which share no base.
        raise ConsensusError(
            f"Cannot download {REPO}: {_cause(error)}. Check the connection and try again, "
            "or set HF_HOME to a copy of a Hugging Face cache that holds it."
        ) from error


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
