import re
from zlib import crc32


def embed(text):
    """Counts long words, so texts are near only when they share some."""
    vector = [0.0] * 512
    for word in re.findall(r"\w{6,}", text.lower()):
        vector[crc32(word.encode()) % len(vector)] += 1
    return vector


def use(monkeypatch):
    monkeypatch.setattr("consensus.role_overlap.embedding.load", lambda notify: embed)
