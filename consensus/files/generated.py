"""Which files a tool wrote: those that Git's attributes mark, and lock files."""

import os
import posixpath
import tempfile
from collections.abc import Collection
from pathlib import Path, PurePosixPath

import webencodings

from consensus.files import git
from consensus.files.blobs import blobs

LOCK_FILE = "a lock file"

_ATTRIBUTES_FILE = ".gitattributes"
_MARKS = ("linguist-generated", "gitlab-generated")
_LOCK_FILES = {
    *("package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "deno.lock"),
    *("uv.lock", "poetry.lock", "pdm.lock", "pipfile.lock", "pylock.toml", "pixi.lock", "conda-lock.yml"),
    *("cargo.lock", "go.sum", "go.work.sum", "gopkg.lock", "gemfile.lock", "composer.lock", "mix.lock"),
    *("pubspec.lock", "podfile.lock", "package.resolved", "packages.lock.json", "paket.lock", "renv.lock"),
    *("gradle.lockfile", "module.bazel.lock", "flake.lock", "chart.lock", ".terraform.lock.hcl"),
}


def is_lock_file(path: str) -> bool:
    return posixpath.basename(path).casefold() in _LOCK_FILES


def generated(top: Path, base: str, paths: Collection[str]) -> dict[str, str]:
    """What kind each generated file among `paths` is, by the attributes in the tree `base`."""
    marks, kinds = _marks(top, base, paths), {}
    for path in paths:
        name = posixpath.basename(path).casefold()
        # A new mark must be seen in the change that makes it.
        if name == _ATTRIBUTES_FILE or marks.get(path) is False:
            continue
        if is_lock_file(path):
            kinds[path] = LOCK_FILE
        elif marks.get(path):
            kinds[path] = "marked as generated"
    return kinds


def _marks(top: Path, base: str, paths: Collection[str]) -> dict[str, bool]:
    """Asked in an empty repository, where neither the working tree nor .git/info has a say."""
    folders = {folder for path in paths for folder in PurePosixPath(path).parents if ".." not in folder.parts}
    wanted = {str(folder / _ATTRIBUTES_FILE) for folder in folders}
    listed = git.run(top, "ls-tree", "-r", "-z", base).decode(errors="backslashreplace").split("\0")
    entries = (entry.partition("\t") for entry in listed)
    files = {path: about.split()[2] for about, _, path in entries if path in wanted and about[:3] == "100"}
    if not files:
        return {}
    with tempfile.TemporaryDirectory(prefix="consensus-") as scratch, blobs(top, webencodings.UTF8) as read:
        git.run(scratch, "init", "--template=", variables=git.UNCONFIGURED)
        for path, blob in files.items():
            copy = Path(scratch, path)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(read(blob).text.encode(errors="backslashreplace"))
        settings = ("-c", f"core.attributesFile={os.devnull}", "-c", "core.ignoreCase=false")
        names = "".join(f"{path}\0" for path in paths).encode()
        command = (*settings, "check-attr", "-z", "--stdin", *_MARKS)
        fields = git.run(scratch, *command, stdin=names, variables=git.UNCONFIGURED).decode().split("\0")
    values = zip(fields[0::3], fields[2::3], strict=False)
    return {path: value in ("set", "true") for path, value in values if value != "unspecified"}
