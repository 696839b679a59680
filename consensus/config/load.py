"""Finding the configuration file, reading it, and saying what is wrong with it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from consensus.config.messages import PLAIN_WORDS, at_key, syntax_problem
from consensus.config.schema import UNION_TAGS, VERSION, Config, EvidenceConfig
from consensus.config.source import ConfigSource, read_text
from consensus.errors import ConfigError
from consensus.paths import CONFIG_NAMES, project_root, user_config_folder


class InvalidConfig(ConfigError):
    """Its message is the first of the file's problems."""

    def __init__(self, *problems: str) -> None:
        super().__init__(problems[0])
        self.problems = list(problems)


def load_config(given: Config | str | os.PathLike[str] | None = None) -> Config:
    """The first of: `given`, CONSENSUS_CONFIG, the project's file, the user's file, the defaults."""
    if isinstance(given, Config):
        return given
    if isinstance(given, Mapping):
        raise TypeError("config takes a path or a Config. Use Config.from_mapping(...).")
    found = find_config(Path(given) if given else None)
    return load_file(*found) if found else Config()


def find_config(named: Path | None = None) -> tuple[Path, Path | None] | None:
    """The file to use, and the project's root if the file was found there rather than named."""
    if named is not None:
        return named, None
    if chosen := os.environ.get("CONSENSUS_CONFIG"):
        path = Path(os.path.expanduser(chosen))  # noqa: PTH111 - Path's version raises for an unknown ~user
        if not os.path.lexists(path):
            raise ConfigError(f"CONSENSUS_CONFIG names {path}, which does not exist. Correct or unset it.")
        return path, None
    here, root, own = Path.cwd().resolve(), project_root(), user_config_folder()
    for folder in (here, *here.parents):
        if folder.is_relative_to(root) and folder != own.resolve() and (found := _file_in(folder)):
            return found, root
    found = _file_in(own)
    return (found, None) if found else None


def load_found(name: str, source: ConfigSource) -> Config:
    """A project's file, from wherever `source` keeps it and the files that it names."""
    path = source.confine(source.path(name))
    return _validated(_parse(path), str(path), source)


def load_evidence(path: Path) -> EvidenceConfig:
    """One section of a file, whose others may need a trust or files that are not at hand."""
    section = _parse(path)
    for key in ("consensus_engine", "evidence"):
        section = section.get(key) if isinstance(section, dict) else None
    data = {"consensus_engine": {"evidence": section or {}}}
    return _validated(data, str(path), ConfigSource(path.parent)).consensus_engine.evidence


def _file_in(folder: Path) -> Path | None:
    # A broken link counts: to skip it would run another panel without a word.
    found = [folder / name for name in CONFIG_NAMES if os.path.lexists(folder / name)]
    if len(found) > 1:
        raise ConfigError(f"{folder} holds both {' and '.join(CONFIG_NAMES)}. Remove one.")
    return found[0] if found else None


def load_mapping(data: Mapping[str, object], folder: Path, project: Path | None) -> Config:
    """With `project`, the data is not trusted, and may only name files in there."""
    plain = dict(data) if isinstance(data, Mapping) else data
    return _validated(plain, "The configuration", ConfigSource(folder.absolute(), project))


def load_file(path: Path, project: Path | None) -> Config:
    """With `project`, the file is not trusted, and may only name files in there."""
    source = ConfigSource(path.absolute().parent, project)
    if project:
        try:
            source.confine(source.path(path.name))
        except ConfigError as error:
            raise ConfigError(f"{path}: {error}") from error
    return _validated(_parse(path), str(path), source)


def _validated(data: object, name: str, source: ConfigSource) -> Config:
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(data, dict) and isinstance(version, str) and re.fullmatch(r"[0-9]{1,9}", version.strip()):
        version = data["version"] = int(version)
    # First, because a newer file's keys would be reported as misspellings.
    if isinstance(version, int | float) and version > VERSION:
        raise ConfigError(
            f"{name}: version {version} is newer than this release reads ({VERSION}). "
            "Upgrade with: pip install --upgrade consensus-review"
        )
    try:
        return Config.model_validate({} if data is None else data, context=source)
    except ValidationError as error:
        raise InvalidConfig(*(f"{name}: {_problem(each)}" for each in error.errors())) from None


def _parse(path: Path) -> object:
    text = read_text(path)
    try:
        return YAML(typ="safe", pure=True).load(text)
    except MarkedYAMLError as error:
        raise ConfigError(syntax_problem(str(path), error)) from None
    except (YAMLError, ValueError, TypeError, KeyError, AssertionError, RecursionError) as error:
        # ruamel.yaml lets these through for an impossible date, tag, key or %YAML line.
        problem = str(error).partition("\n")[0]
        raise ConfigError(f"{path} is not valid YAML: {problem}. Correct it.") from None


def _problem(problem: ErrorDetails) -> str:
    if problem["type"] == "value_error":
        message = str(problem["ctx"]["error"])
    else:
        message = PLAIN_WORDS.get(problem["type"]) or problem["msg"].replace("Input", "The value", 1) + "."
    return at_key((part for part in problem["loc"] if part not in UNION_TAGS), message)
