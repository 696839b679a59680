"""The real model, in a child process: only there may a download leave loopback."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from consensus.config.roles import NAMES
from consensus.role_overlap import embedding

# Taken before the `home` fixture hides the Hugging Face cache and any proxy.
OUTSIDE = dict(os.environ)
HALVES = YAML(typ="safe").load(Path(__file__).parents[2] / "benchmarks/role_overlap.yaml")
TEXTS = HALVES["tune"] | HALVES["check"]


@pytest.fixture
def check(project):
    allowed = OUTSIDE.get("REQUIRE_EMBEDDINGS")

    def run(files):
        for name, text in files.items():
            project.write(name, text)
        command = ["roles", "check", "--config", project.config, "--shipped", "--format", "json", *files]
        done = subprocess.run(
            [sys.executable, "-m", "consensus", *command],
            env=OUTSIDE | ({} if allowed else {"HF_HUB_OFFLINE": "1"}),
            capture_output=True,
            text=True,
            timeout=600,
        )
        if not allowed and any(words in done.stderr for words in ("Cannot download", "'roles' extra")):
            pytest.skip(f"needs the roles extra, and {embedding.REPO} cached or REQUIRE_EMBEDDINGS=1")
        assert done.returncode in (0, 1), done.stderr
        pairs = json.loads(done.stdout)["pairs"]
        return done.returncode, {(p["first"], p["second"]) for p in pairs if p["status"] == "too_close"}

    return run


def test_the_shipped_roles_pass_together_and_with_other_remits(check):
    others = {f"{name}.md": kinds["original"] for name, kinds in TEXTS.items() if name not in NAMES}
    assert check(others) == (0, set())


def test_a_reworded_copy_of_each_shipped_role_fails(check):
    code, close = check({f"{name}.md": TEXTS[name]["light"] for name in NAMES})
    assert code == 1
    assert close >= {(name, f"{name}.md") for name in NAMES}


def test_a_copy_in_another_style_fails(check):
    assert check({"mine.md": TEXTS["security"]["heavy"]}) == (1, {("security", "mine.md")})
