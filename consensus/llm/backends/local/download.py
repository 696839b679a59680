"""Fetches a model's files from Hugging Face, once it is known that they fit on the disk."""

import io
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub.errors import HfHubHTTPError
from tqdm import tqdm  # type: ignore[import-untyped]

from consensus.llm.backends.local.catalog import HubModel
from consensus.llm.backends.local.pipe import LocalModelError

_SOURCE_FILES = ["*.safetensors", "config.json", "tokenizer.json", "tokenizer_config.json", "*.jinja"]
# Eight-bit output is a little over half the size of sixteen-bit input; four-bit is less.
_CONVERTED_SHARE = 0.55


def download(model: HubModel, folder: Path, progress: Callable[[int, int], None]) -> None:
    """Put the model's files in `folder`, reporting bytes done and bytes in all."""
    try:
        sizes = _missing_files(model, folder)
        total = sum(sizes.values())
        _require_space(model, folder, total if model.file else round(total * (1 + _CONVERTED_SHARE)))
        done = 0

        class Bar(tqdm):  # type: ignore[misc]
            def __init__(self, **options: Any) -> None:
                super().__init__(**options | {"file": io.StringIO(), "disable": False})

            def update(self, n: int = 1) -> None:
                self.n += n
                progress(min(done + self.n, total), total)

            def update_transfer(self, n: int = 1) -> None:
                """With this method present, the hub opens no second bar for network bytes."""

            def set_transfer_postfix_str(self, *text: Any, **options: Any) -> None:
                """The rate of that second bar is not shown either."""

        for name, size in sizes.items():
            huggingface_hub.hf_hub_download(model.repo, name, local_dir=folder, tqdm_class=Bar)
            done += size
    except LocalModelError:
        raise
    except Exception as error:
        # The hub client lets through the errors of its HTTP and Xet libraries, which share no base.
        raise LocalModelError(f"Cannot download {model.repo}: {_explain(error)}") from error


def _missing_files(model: HubModel, folder: Path) -> dict[str, int]:
    if model.file:
        # Asked once, without the retries of a download, so that a machine offline finds out at once.
        url = huggingface_hub.hf_hub_url(model.repo, model.file)
        return {model.file: huggingface_hub.get_hf_file_metadata(url).size or 0}
    files = huggingface_hub.snapshot_download(
        model.repo, allow_patterns=_SOURCE_FILES, local_dir=folder, dry_run=True
    )
    return {file.filename: file.file_size or 0 for file in files if file.will_download}


def _require_space(model: HubModel, folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise LocalModelError(
            f"{model.repo} needs {needed / 1e9:.1f} GB of disk, and {folder.parent} has "
            f"{free / 1e9:.1f} GB free. Free some space, or choose a smaller model in local.models."
        )


def _explain(error: BaseException) -> str:
    """The hub client reports a refusal as a lost connection, so look at what caused its error."""
    while not isinstance(error, HfHubHTTPError) and error.__cause__:
        error = error.__cause__
    if isinstance(error, HfHubHTTPError) and (status := error.response.status_code) in (401, 403, 404):
        return (
            f"Hugging Face answered {status}. Check the name, set HF_TOKEN if the model is gated, "
            "or choose another in local.models."
        )
    cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    return f"{cause}. Check the connection and try again, or put the path of a .gguf file in local.models."
