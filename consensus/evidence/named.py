"""Finds the tracked files that a document names or links. What is no such file is passed over."""

import posixpath
import re
from collections.abc import Container

from consensus.evidence.links import find_links

_WORD = re.compile(r"[\w.@+$/\\-]++")
_QUOTED = re.compile(r"`([^`\n]++)`|\"([^\"\n]++)\"")
_VARIABLE = re.compile(r"^(?:\$\w++)/")
_BRACED_VARIABLE = re.compile(r"\$\{\w++\}/")


def mentioned_files(text: str, path: str, tracked: Container[str]) -> set[str]:
    """`path` is the document's, from the root. A name counts from its folder, and from the root."""
    folder = posixpath.dirname(path)
    words = {_VARIABLE.sub("", word).rstrip(".") for word in _WORD.findall(_BRACED_VARIABLE.sub("", text))}
    # A plain word, such as "build", names a file only in quotes.
    names = {word for word in words if re.search(r"[./\\]", word)} | set(map("".join, _QUOTED.findall(text)))
    found = {_joined(start, name) for name in names for start in (folder, "")}
    for link in find_links(text, path):
        # Documentation sites leave out a page's suffix.
        found |= {_joined(folder, link.rstrip("/") + suffix) for suffix in ("", ".md", ".rst")}
    return {name for name in found if name in tracked and name != path}


def _joined(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))
