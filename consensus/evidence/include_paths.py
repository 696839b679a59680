"""Where each documentation tool looks for an included file."""

import posixpath
import re
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from consensus.evidence.includes import Include
from consensus.evidence.project_files import ProjectFiles, Stored
from consensus.evidence.tracked import ClosedFile

_ATTRIBUTE = re.compile(r"^:([\w-]++):[ \t]++(\S.*)", re.MULTILINE)
_REFERENCE = re.compile(r"\{([\w-]++)\}")
_ANTORA = re.compile(r"(?:([\w-]++):)?(partial|example|page)\$(.+)")


class IncludePaths:
    """For one document. All paths count from the project's root."""

    def __init__(self, files: ProjectFiles, folder: str) -> None:
        self._files, self._folder = files, folder
        self._above = [folder, *map(str, PurePosixPath(folder).parents)]
        self._attributes: dict[str, str] = {}

    def note_attributes(self, text: str) -> None:
        """An AsciiDoc target may use an attribute that an including file sets."""
        self._attributes |= {name: value.strip() for name, value in _ATTRIBUTE.findall(text)}

    def candidates(self, include: Include, beside: str) -> list[str]:
        """In the order in which to try them. `beside` is the folder of the file that holds `include`."""
        target, folders = include.target, [beside]
        if include.syntax == "snippet":
            folders = self._snippet_folders
        elif include.syntax == "mdx" and target.startswith("@site/"):
            target, folders = target.removeprefix("@site/"), self._above
        elif include.syntax == "rst" and target.startswith("/"):
            source, _ = self._nearest("conf.py")
            target, folders = (target.lstrip("/"), [source]) if source else (target, folders)
        elif include.syntax == "rst":
            # Sphinx starts at the document, and Docutils at the including file.
            folders = [self._folder, beside]
        elif include.syntax == "asciidoc":
            target = _REFERENCE.sub(lambda found: self._attributes.get(found[1], found[0]), target)
            if resource := _ANTORA.fullmatch(target):
                module = f"../{resource[1]}/" if resource[1] else ""
                target = f"{module}{resource[2]}s/{resource[3]}"
                folders = [each for each in self._above if PurePosixPath(each).parent.name == "modules"]
        return [posixpath.join(folder, target) for folder in dict.fromkeys(folders)]

    @cached_property
    def _snippet_folders(self) -> list[str]:
        site, settings = self._nearest("mkdocs.yml", "mkdocs.yaml")
        if site is None or settings is None:
            return [self._folder, "."]
        named = {"$config_dir": site, "$docs_dir": posixpath.join(site, "docs"), "": self._folder}
        folders = []
        # Nodes, because such a file has tags that only MkDocs can construct.
        with suppress(YAMLError, ValueError, AssertionError, RecursionError):
            top = YAML(typ="safe", pure=True).compose(settings.data.decode("utf-8-sig"))
            for docs in _under([top], "docs_dir"):
                named["$docs_dir"] = posixpath.join(site, str(docs.value))
            bases = _under(_under(_under([top], "markdown_extensions"), "pymdownx.snippets"), "base_path")
            for base in (each for each in bases if isinstance(each, ScalarNode)):
                start, _, rest = base.value.partition("/")
                if str(base.tag) == "!relative" and start in named:
                    folders.append(posixpath.join(named[start], rest))
                else:
                    folders.append(posixpath.join(site, base.value))
        return folders or [site, ".", self._folder]

    def _nearest(self, *names: str) -> tuple[str, Stored] | tuple[None, None]:
        for folder in self._above:
            for name in names:
                with suppress(ClosedFile):
                    if stored := self._files.open(posixpath.join(folder, name)):
                        return folder, stored
        return None, None


def _under(nodes: list[Node], key: str) -> list[Node]:
    """The values of `key` in any of `nodes`, with a list taken as its items."""
    pairs = (pair for node in nodes if isinstance(node, MappingNode) for pair in node.value)
    values = (value for name, value in pairs if name.value == key)
    return [
        each for value in values for each in (value.value if isinstance(value, SequenceNode) else [value])
    ]
