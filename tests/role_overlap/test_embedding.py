import os
from types import SimpleNamespace

import pytest

from consensus.role_overlap import embedding


@pytest.fixture
def hub(monkeypatch):
    for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
        monkeypatch.setenv(name, "0")
    return pytest.importorskip("huggingface_hub")


def refusal(project):
    done = project.run("roles", "check")
    assert (done.exit_code, done.stdout) == (2, "")
    return done.stderr


def test_a_missing_extra_names_the_remedy(project, monkeypatch):
    monkeypatch.setattr(embedding, "find_spec", lambda name: name != "onnxruntime")
    assert 'pip install "consensus-review[roles]"' in refusal(project)


def test_a_failed_download_names_the_cause_and_remedy(project, monkeypatch, hub):
    def unreachable(url):
        raise OSError("No route")

    monkeypatch.setattr(embedding, "_EXTRA", ())
    monkeypatch.setattr(embedding, "cached", list)
    monkeypatch.setattr(hub, "get_hf_file_metadata", unreachable)
    assert "No route. Check the connection" in refusal(project)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"


@pytest.mark.skipif(not embedding.find_spec("onnxruntime"), reason="needs the roles extra")
def test_a_damaged_model_names_the_folder_to_delete(project, monkeypatch, hub):
    project.write("hub/snapshots/abc/file", "damaged")
    monkeypatch.setattr(embedding, "cached", lambda: [str(project.root / "hub/snapshots/abc/file")] * 2)
    assert f"Delete {project.root / 'hub'} " in refusal(project)


@pytest.mark.parametrize("length", [0, 1, 254, 255, 1000])
def test_every_token_is_read_within_the_window(length):
    tokenizers = pytest.importorskip("tokenizers")
    vocabulary = {"[CLS]": 0, "[SEP]": 0, "word": 1}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.enable_truncation(128)
    read = []

    def run(outputs, inputs):
        read.append(inputs["input_ids"])
        return [inputs["input_ids"][..., None]]

    embedding.Embedder(tokenizer, SimpleNamespace(run=run))("word " * length)
    assert sum(ids.sum() for ids in read) == length
    assert max(ids.size for ids in read) <= 256
