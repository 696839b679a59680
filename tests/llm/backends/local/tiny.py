"""A one-layer model with random weights, laid out as on the hub, and what it ought to compute."""

import json

import gguf
import ml_dtypes
import numpy as np
from safetensors.numpy import load_file, save_file

from consensus.llm.backends.local.convert import convert

WIDTH, HEADS, SHARED_HEADS, HEAD, VOCABULARY = 128, 4, 2, 32, 288
END = 257
SCALES = {
    "embedding_multiplier": 3.0,
    "attention_multiplier": 0.25,
    "residual_multiplier": 0.6,
    "logits_scaling": 2.0,
}
SHAPES = {
    "embed_tokens": (VOCABULARY, WIDTH),
    "norm": (WIDTH,),
    "layers.0.input_layernorm": (WIDTH,),
    "layers.0.post_attention_layernorm": (WIDTH,),
    **{f"layers.0.self_attn.{part}_proj": (WIDTH, WIDTH) for part in "qo"},
    **{f"layers.0.self_attn.{part}_proj": (SHARED_HEADS * HEAD, WIDTH) for part in "kv"},
    **{f"layers.0.mlp.{part}_proj": (WIDTH, WIDTH) for part in ("gate", "up", "down")},
}


def write_source(folder, family, **changes):
    random = np.random.default_rng(0)
    weights = {
        f"model.{name}.weight": random.normal(len(shape) == 1, 0.1, shape).astype(ml_dtypes.bfloat16)
        for name, shape in SHAPES.items()
    }
    save_file(weights, folder / "model.safetensors")
    config = {
        "model_type": family,
        "vocab_size": VOCABULARY,
        "max_position_embeddings": 1024,
        "num_hidden_layers": 1,
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "num_attention_heads": HEADS,
        "num_key_value_heads": SHARED_HEADS,
        "rms_norm_eps": 1e-5,
        "rope_theta": 500.0,
        "bos_token_id": END,
        "eos_token_id": END,
    }
    texts = [*gguf.vocab.bytes_to_unicode().values(), "ab"]
    documents = {
        "config.json": config | (SCALES if family == "granite" else {}) | changes,
        "tokenizer.json": {
            "model": {"vocab": {text: row for row, text in enumerate(texts)}, "merges": [["a", "b"]]},
            "added_tokens": [{"id": END, "content": "<|endoftext|>", "special": True}],
        },
        "tokenizer_config.json": {"chat_template": "{% for m in messages %}{{ m.content }}\n{% endfor %}"},
    }
    for name, document in documents.items():
        (folder / name).write_text(json.dumps(document), "utf-8")
    return folder


def converted(source, target, quantisation="Q8_0"):
    convert(source, target, quantisation, lambda done, total: None)
    return target


def next_token_logprobs(source, tokens):
    """The forward pass over the original weights, in their original layout."""
    config = json.loads((source / "config.json").read_bytes())
    weights = load_file(source / "model.safetensors")
    w = {key.split(".")[-2]: value.astype(np.float64) for key, value in weights.items()}
    angles = np.arange(len(tokens))[:, None, None] * config["rope_theta"] ** (-np.arange(0, HEAD, 2) / HEAD)

    def normalise(x, name):
        return w[name] * x / np.sqrt((x**2).mean(-1, keepdims=True) + config["rms_norm_eps"])

    def rotate(x):
        turned = (x[..., : HEAD // 2] + 1j * x[..., HEAD // 2 :]) * np.exp(1j * angles)
        return np.concatenate([turned.real, turned.imag], -1)

    x = w["embed_tokens"][tokens] * config.get("embedding_multiplier", 1)
    normal = normalise(x, "input_layernorm")
    q, k, v = ((normal @ w[f"{part}_proj"].T).reshape(len(tokens), -1, HEAD) for part in "qkv")
    k, v = (part.repeat(HEADS // SHARED_HEADS, 1) for part in (rotate(k), v))
    scores = np.exp((rotate(q)[-1] * k).sum(-1) * config.get("attention_multiplier", HEAD**-0.5))
    attended = ((scores / scores.sum(0))[..., None] * v).sum(0).ravel()
    residual = config.get("residual_multiplier", 1)
    last = x[-1] + residual * w["o_proj"] @ attended
    normal = normalise(last, "post_attention_layernorm")
    gate = w["gate_proj"] @ normal
    last += residual * w["down_proj"] @ (gate / (1 + np.exp(-gate)) * (w["up_proj"] @ normal))
    logits = w["embed_tokens"] @ normalise(last, "norm") / config.get("logits_scaling", 1)
    return logits - np.log(np.exp(logits).sum())
