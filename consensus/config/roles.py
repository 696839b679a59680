"""The shipped roles, users' own, and the rubric that they share."""

import re
from pathlib import Path
from typing import get_args

from ruamel.yaml import YAML

from consensus.config.messages import suggestion
from consensus.config.source import ConfigSource, read_text
from consensus.core.checklist import Item
from consensus.core.objection import Category
from consensus.core.panel import Role
from consensus.errors import ConfigError
from consensus.paths import shipped

_CATEGORIES: dict[str, Category | None] = {name: name for name in get_args(Category)} | {"auditor": None}
NAMES = tuple(_CATEGORIES)
_ALIASES = {
    "securityanalyst": "security",
    "planreviewer": "plan",
    "scopeanalyst": "scope",
    "codereviewer": "code",
}
_SUFFIXES = (".md", ".markdown", ".txt")


def locate(role: str, source: ConfigSource) -> str:
    """A shipped role's name, or the absolute path of a user's role."""
    word = re.sub(r"[ _-]", "", role.lower())
    if word in NAMES or word in _ALIASES:
        return _ALIASES.get(word, word)
    if not re.search(r"[./\\]", role):
        raise ConfigError(
            f"Unknown role {role!r}. {suggestion(role, NAMES)} Your own role is the path of a Markdown file."
        )
    path = source.confine(source.path(role))
    # Judged after links are followed, so that a project cannot send its user's .env to a model.
    if path.suffix.lower() not in _SUFFIXES:
        raise ConfigError(f"The role {role!r} is not a Markdown file. Name a file that ends in .md.")
    if not path.is_file():
        raise ConfigError(
            f"There is no role file at {str(path)!r}. A relative path starts at the configuration's folder."
        )
    return str(path)


def role_name(located: str) -> str:
    return Path(located).stem


def load_role(located: str) -> Role:
    path = shipped("roles", f"{located}.md") if located in NAMES else Path(located)
    text = read_text(path).strip()
    if not text:
        raise ConfigError(f"The role file {path} is empty. Write the reviewer's remit in it.")
    return Role(name=role_name(located), text=text, category=_CATEGORIES.get(located))


def load_rubric() -> str:
    return read_text(shipped("roles", "rubric.md")).strip()


def load_checklist() -> tuple[Item, ...]:
    return tuple(map(Item.model_validate, YAML(typ="safe").load(shipped("roles", "checklist.yaml"))))
