"""A Git work tree, and its answers to look-ups."""

import subprocess

from consensus.core.lookups import Query
from consensus.evidence.repository import GitRepository
from consensus.masking.mask import mask


class Checkout:
    def __init__(self, root):
        self.root = root
        root.mkdir()
        self.git("init", "-q")

    def git(self, *arguments):
        subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def track(self, files, links=None):
        self.write(files)
        for name, target in (links or {}).items():
            (self.root / name).symlink_to(target)
        self.git("--literal-pathspecs", "add", "-f", "--", *files, *links or ())

    def add_submodule(self, name, files):
        self.write({f"{name}/{path}": content for path, content in files.items()})
        self.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},{name}")

    def open(self, document="docs/guide.md", text="", **settings):
        repository = GitRepository(self.root, **settings)
        return repository.for_document(self.root / document, text, [mask(text, document)])

    def ask(self, kind, target, **fields):
        return self.open().answer([Query(kind=kind, target=target, **fields)])[0]


def texts(repository, *queries):
    return [found.text for found in repository.answer([Query(kind=k, target=t) for k, t in queries])]
