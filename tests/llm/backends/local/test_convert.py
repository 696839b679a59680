import pytest

from consensus.llm.backends.local.runtime import LocalModelError
from tests.llm.backends.local.client import post

TOKENS = [5, 80, 33, 200, 17, 91, 140, 64, 3, 250]


@pytest.mark.parametrize("family", ["granite", "smollm3", "llama"])
async def test_the_served_model_computes_what_the_original_does(tiny, runtime, tmp_path, family):
    model = tiny.converted(tiny.write_source(tmp_path, family), tmp_path / "tiny.gguf")
    async with runtime.serving(str(model)) as endpoint:
        reply = post(endpoint, "/completion", prompt=TOKENS, n_predict=1, n_probs=20, grammar='root ::= "a"')
        tokens = post(endpoint, "/tokenize", content="cab<|endoftext|>", add_special=True)["tokens"]
    served = {top["id"]: top["logprob"] for top in reply["completion_probabilities"][0]["top_logprobs"]}
    expected = tiny.next_token_logprobs(tmp_path, TOKENS)
    assert len(served) == 20
    assert served == pytest.approx({token: expected[token] for token in served}, abs=0.1)
    assert tokens == [ord("c") - ord("!"), 256, tiny.END]


def test_four_bits_spare_the_embedding_and_the_norms(tiny, source, tmp_path):
    reader = tiny.gguf.GGUFReader(tiny.converted(source, tmp_path / "tiny.gguf", "Q4_0"))
    kinds = {tensor.name: tensor.tensor_type.name for tensor in reader.tensors}
    names = ["token_embd.weight", "output_norm.weight", "blk.0.attn_q.weight"]
    assert [kinds[name] for name in names] == ["Q8_0", "F32", "Q4_0"]


@pytest.mark.parametrize("change", [{"model_type": "mamba"}, {"rope_scaling": {"factor": 2}}])
def test_a_network_that_would_come_out_wrong_is_refused(tiny, tmp_path, change):
    with pytest.raises(LocalModelError, match="Cannot convert"):
        tiny.converted(tiny.write_source(tmp_path, "llama", **change), tmp_path / "tiny.gguf")
