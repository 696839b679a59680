"""Converts a folder of safetensors to one quantised GGUF file, a few rows at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16, which safetensors then reads)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from consensus.llm.backends.local import metadata
from consensus.llm.backends.local.pipe import LocalModelError

Encoding = gguf.GGMLQuantizationType
_ROWS_AT_ONCE = 1024


@dataclass(frozen=True)
class _Tensor:
    shard: Path
    key: str
    name: str
    shape: tuple[int, ...]
    encoding: Encoding


def convert(source: Path, target: Path, quantisation: str, progress: Callable[[int, int], None]) -> None:
    """Write `target`, reporting weights done and weights in all."""
    config = metadata.read_json(source / "config.json")
    architecture = metadata.family_of(config).architecture
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    tensors = _list_tensors(source, names, gguf.GGMLQuantizationType[quantisation])
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    try:
        writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
        writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantisation}"])
        metadata.describe_network(writer, config)
        metadata.describe_tokenizer(writer, config, source)
        # The index goes first, so that each tensor can be written and dropped in turn.
        for tensor in tensors:
            size = math.prod(gguf.quant_shape_to_byte_shape(tensor.shape, tensor.encoding))
            writer.add_tensor_info(tensor.name, tensor.shape, np.dtype(np.float32), size, tensor.encoding)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        done, total = 0, sum(math.prod(tensor.shape) for tensor in tensors)
        for tensor in tensors:
            writer.write_tensor_data(_encode(tensor, metadata.head_size(config)))
            done += math.prod(tensor.shape)
            progress(done, total)
    finally:
        writer.close()


def _list_tensors(source: Path, names: gguf.TensorNameMap, wanted: Encoding) -> list[_Tensor]:
    tensors = []
    for shard in sorted(source.glob("*.safetensors")):
        with safe_open(shard, framework="numpy") as weights:
            for key in weights.offset_keys():
                name = names.get_name(key, try_suffixes=(".weight",))
                if name is None:
                    raise LocalModelError(
                        f"Cannot convert the tensor {key!r}. Name a published .gguf file in local.models."
                    )
                shape = tuple(weights.get_slice(key).get_shape())
                tensors.append(_Tensor(shard, key, name, shape, _encoding_for(name, shape, wanted)))
    return tensors


def _encoding_for(name: str, shape: tuple[int, ...], wanted: Encoding) -> Encoding:
    if len(shape) == 1:
        return Encoding.F32
    # These two choose the next token directly, so they keep more precision.
    return Encoding.Q8_0 if name in ("token_embd.weight", "output.weight") else wanted


def _encode(tensor: _Tensor, head_size: int) -> NDArray[np.generic]:
    # Opened for each tensor, so that the pages already read leave this process's memory.
    with safe_open(tensor.shard, framework="numpy") as weights:
        values = weights.get_tensor(tensor.key)
    if tensor.name.endswith((".attn_q.weight", ".attn_k.weight")):
        values = values[_rotary_row_order(len(values), head_size)]
    pieces = (values[row : row + _ROWS_AT_ONCE] for row in range(0, len(values), _ROWS_AT_ONCE))
    return np.concatenate([gguf.quantize(piece.astype(np.float32), tensor.encoding) for piece in pieces])


def _rotary_row_order(rows: int, head_size: int) -> list[int]:
    """Transformers rotates row i of a head with row i + half; llama.cpp rotates neighbours."""
    half = head_size // 2
    return [head + i + step for head in range(0, rows, head_size) for i in range(half) for step in (0, half)]
