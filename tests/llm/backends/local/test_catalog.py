import sys

import pytest

from consensus.errors import ConfigError
from consensus.llm.backends.local.catalog import CATALOG, DEFAULT, HubModel, require_extra, resolve


def test_a_name_is_found_in_any_letter_case():
    assert resolve(DEFAULT.upper()) == CATALOG[DEFAULT]


def test_a_misspelt_name_gets_the_nearest():
    with pytest.raises(ConfigError, match="Did you mean 'smollm3-3b'"):
        resolve("smolm3-3b")


def test_a_file_on_disk_wins_over_the_hub(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert resolve("owner/repo/m.gguf") == HubModel("owner/repo", "m.gguf")
    path = tmp_path / "owner/repo/m.gguf"
    path.parent.mkdir(parents=True)
    path.touch()
    assert resolve("owner/repo/m.gguf") == path.resolve()


@pytest.mark.parametrize("name", ["", "gone.gguf", "owner/repo/../../m.gguf", "../repo/m.gguf", "a\0.gguf"])
def test_other_names_are_refused(name):
    with pytest.raises(ConfigError, match=r"OWNER/REPO/FILE\.gguf"):
        resolve(name)


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    with pytest.raises(ConfigError, match=r"xllamacpp.*pip install"):
        require_extra()
