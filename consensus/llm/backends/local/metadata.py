"""Translates a model's configuration and tokenizer into the header of a GGUF file."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf

from consensus.llm.backends.local.pipe import LocalModelError


@dataclass(frozen=True)
class Family:
    architecture: gguf.MODEL_ARCH
    # llama.cpp's name for the rule that splits text before byte-pair merging.
    splitter: str


_FAMILIES = {
    "granite": Family(gguf.MODEL_ARCH.GRANITE, "refact"),
    "smollm3": Family(gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe"),
    # Right for SmolLM2, the one Llama in the catalog; other Llamas split text differently.
    "llama": Family(gguf.MODEL_ARCH.LLAMA, "smollm"),
}


def read_json(path: Path) -> dict[str, Any]:
    content: dict[str, Any] = json.loads(path.read_bytes())
    return content


def family_of(config: dict[str, Any]) -> Family:
    if config["model_type"] not in _FAMILIES or config.get("rope_scaling"):
        raise LocalModelError(
            f"Cannot convert this {config['model_type']!r} model. "
            "Name a published .gguf file in local.models."
        )
    return _FAMILIES[config["model_type"]]


def describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    setters: dict[str, Any] = {
        "vocab_size": writer.add_vocab_size,
        "max_position_embeddings": writer.add_context_length,
        "num_hidden_layers": writer.add_block_count,
        "hidden_size": writer.add_embedding_length,
        "intermediate_size": writer.add_feed_forward_length,
        "num_attention_heads": writer.add_head_count,
        "num_key_value_heads": writer.add_head_count_kv,
        "rms_norm_eps": writer.add_layer_norm_rms_eps,
        "rope_theta": writer.add_rope_freq_base,
    }
    if config["model_type"] == "granite":
        setters |= {
            "embedding_multiplier": writer.add_embedding_scale,
            "attention_multiplier": writer.add_attention_scale,
            "residual_multiplier": writer.add_residual_scale,
            "logits_scaling": writer.add_logit_scale,
        }
    for key, setter in setters.items():
        setter(config[key])
    writer.add_rope_dimension_count(head_size(config))


def head_size(config: dict[str, Any]) -> int:
    return int(config["hidden_size"] // config["num_attention_heads"])


def describe_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any], source: Path) -> None:
    tokenizer = read_json(source / "tokenizer.json")
    # The embedding table may have more rows than the tokenizer has tokens.
    texts = [f"<unused {row}>" for row in range(config["vocab_size"])]
    kinds = [gguf.TokenType.UNUSED] * len(texts)
    for text, row in tokenizer["model"]["vocab"].items():
        texts[row], kinds[row] = text, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        texts[added["id"]] = added["content"]
        kinds[added["id"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(family_of(config).splitter)
    writer.add_token_list(texts)
    writer.add_token_types(kinds)
    # The chat template writes whatever opens a prompt.
    writer.add_add_bos_token(False)
    # Merges, special token ids and the chat template.
    special = gguf.SpecialVocab(source, load_merges=True, n_vocab=len(texts))
    special.add_special_token.pop("bos", None)
    special.add_to_gguf(writer, quiet=True)
