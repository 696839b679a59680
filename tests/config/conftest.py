import json

import pytest

from consensus.config.load import load_config
from consensus.config.setup import resolve
from consensus.llm.providers import PROVIDERS


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """An empty work tree as the working folder, with no keys and no configuration anywhere."""
    for provider in PROVIDERS.values():
        for variable in (*provider.keys, *provider.base_variables):
            monkeypatch.delenv(variable, raising=False)
    monkeypatch.delenv("CONSENSUS_CONFIG", raising=False)
    monkeypatch.setattr("consensus.config.load.user_config_folder", lambda: tmp_path / "user")
    monkeypatch.setattr("consensus.llm.backends.local.catalog._EXTRA_MODULES", ())
    (tmp_path / "user").mkdir()
    (tmp_path / "project" / ".git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "project"


@pytest.fixture
def keys(monkeypatch):
    def set_keys(*providers):
        for provider in providers:
            monkeypatch.setenv(f"{provider.upper()}_API_KEY", f"{provider}-key")

    return set_keys


@pytest.fixture
def write():
    def write_config(path, **engine):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"consensus_engine": engine}), encoding="utf-8")
        return path

    return write_config


@pytest.fixture
def configured(tmp_path, write):
    """Loads the given keys of `consensus_engine` from a named file."""
    return lambda **engine: load_config(write(tmp_path / "named.yaml", **engine))


@pytest.fixture
def panel(configured):
    return lambda **engine: resolve(configured(**engine), check_keys=False).panel
