"""The project's configuration and roles as a commit has them."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from consensus import Config, ConfigError
from consensus.config.load import load_evidence, load_found
from consensus.config.schema import EvidenceConfig
from consensus.config.source import ConfigSource
from consensus.integrations.hooks import history
from consensus.paths import CONFIG_NAMES

_MOST_LINKS = 40


@dataclass(frozen=True)
class _Commit(ConfigSource):
    """Copies each file out of the commit when it is named. As little trusted as the project's own."""

    root: Path = Path()
    copies: Path = Path()
    files: dict[Path, history.File] = field(default_factory=dict)

    def path(self, name: str) -> Path:
        path = self._followed(self.folder / os.path.expanduser(name))  # noqa: PTH111 - never raises
        if path not in self.files:
            return super().path(name)
        copy = self.copies / path.relative_to(self.root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(history.content(self.files[path], self.root))
        return copy

    def confine(self, path: Path) -> Path:
        return path if path.is_relative_to(self.copies) else super().confine(path)

    def _followed(self, path: Path) -> Path:
        for _ in range(_MOST_LINKS):
            path = Path(os.path.normpath(path))
            link = next((p for p in (*path.parents, path) if p in self.files and self.files[p].link), None)
            if link is None:
                return path
            target = os.fsdecode(history.content(self.files[link], self.root))
            path = link.parent / target / path.relative_to(link)
        raise ConfigError(f"The symbolic links at {path} form a loop. Correct them.")


@contextmanager
def committed_config(commit: str, root: Path) -> Iterator[Config | None]:
    """None if the commit has none. Its role files last until the block ends."""
    files = history.files(commit, root)
    found = _nearest(files)
    if found is None:
        yield None
        return
    with tempfile.TemporaryDirectory(prefix="consensus-") as folder:
        source = _Commit(found.parent, root, root, Path(folder).resolve(), files)
        try:
            yield load_found(found.name, source)
        except ConfigError as error:
            message = str(error).replace(str(source.copies), str(root))
            raise ConfigError(f"With the configuration committed in {commit[:12]}: {message}") from None


def committed_evidence(commit: str | None, root: Path, named: Path | None) -> EvidenceConfig:
    """That section of the file `named`, or of the project's. The defaults, if the commit has none to read."""
    files = history.files(commit, root) if commit else {}
    found = named or _nearest(files)
    if found is None:
        return EvidenceConfig()
    with tempfile.TemporaryDirectory(prefix="consensus-") as folder, suppress(ConfigError):
        source = _Commit(found.parent, root, root, Path(folder).resolve(), files)
        if (copy := source.path(found.name)).is_relative_to(source.copies):
            return load_evidence(copy)
    return EvidenceConfig()


def _nearest(files: dict[Path, history.File]) -> Path | None:
    here = Path.cwd().resolve()
    places = (folder / name for folder in (here, *here.parents) for name in CONFIG_NAMES)
    return next((path for path in places if path in files), None)
