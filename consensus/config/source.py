"""Where a configuration came from, which decides what it may name."""

from dataclasses import dataclass
from pathlib import Path

import webencodings

from consensus.core.characters import unix_lines
from consensus.errors import ConfigError

MAX_BYTES = 1024 * 1024


@dataclass(frozen=True)
class ConfigSource:
    folder: Path = Path()
    """What relative paths start from."""
    project: Path | None = None
    """Set for a file that was found in the project rather than named, and so is not trusted."""

    def path(self, name: str) -> Path:
        """Absolute, with every symbolic link followed."""
        try:
            return (self.folder / Path(name).expanduser()).resolve()
        except (OSError, RuntimeError, ValueError) as error:
            raise ConfigError(f"Cannot follow the path {name!r}: {error}. Correct it.") from error

    def refuse_if_untrusted(self, action: str) -> None:
        if self.project:
            raise ConfigError(
                f"A configuration that is found in the project may not {action}. "
                "If you trust this file, name it with --config or CONSENSUS_CONFIG."
            )

    def confine(self, path: Path) -> Path:
        if self.project and not path.is_relative_to(self.project):
            self.refuse_if_untrusted(f"lead to a file outside the project ({str(path)!r})")
        return path


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ConfigError(f"{path} is over the limit of 1 MB for a configuration file. Check the path.")
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise ConfigError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    if "\0" in text:
        raise ConfigError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return unix_lines(text)
