"""The script of the GitHub Action. Its inputs are INPUT_* variables, and it starts in the checkout.

The command runs in a scratch project with the pull request's tracked files and its receipts.
The rules come from the base commit, so that a pull request cannot weaken its own review.
"""

import glob
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from consensus.cli.output import print_message
from consensus.config.load import load_config, load_evidence, load_found
from consensus.config.source import ConfigSource
from consensus.core.gate import REFUSED, WORST_FIRST, worst_exit_code
from consensus.core.objection import digest
from consensus.errors import ConfigError, ConsensusError, InputError
from consensus.files import git
from consensus.integrations.github import checkout
from consensus.integrations.github.event import read_pull_request
from consensus.paths import CONFIG_NAMES, PROJECT_FOLDER
from consensus.signoff import receipt_store, waiver_store
from consensus.signoff.receipts import text_key

_PROGRAM = (sys.executable, "-I", "-m", "consensus")


def main() -> int:
    # Taken out, so that no process which the Action starts has it.
    token = os.environ.pop("INPUT_GITHUB_TOKEN", "").strip()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return _run(Path.cwd().resolve(), Path(scratch).resolve(), token)
    except (ConsensusError, OSError) as error:
        print_message(f"Error: {error}")
        return REFUSED


def _run(head: Path, scratch: Path, token: str) -> int:
    command = _input("command") or "verify"
    if command not in ("verify", "review", "pull-request"):
        raise InputError(f"command is {command!r}. Give pull-request, verify or review.")
    demands = [name for name in ("require-approval", "require-current", "allow-inherited") if _flag(name)]
    if demands and command != "verify":
        raise InputError(f"{demands[0]} works only with verify. Add a step that runs it.")
    names = [line.strip() for line in _input("files").split("\n") if line.strip()]
    if not names:
        raise InputError("files is empty. Name the documents, one a line.")
    base, project = scratch / "base", scratch / "project"
    _export(head, _input("base"), base)
    config = _config(base)
    options = [f"--config={config}"]
    options += [f"--profile={_input('profile')}"] if _input("profile") else []
    if command == "pull-request":
        options += _review_options(config)
        return _review_changes(project, head, base, config, names, options, token)
    options.append("--format=github")
    _assemble(project, head, base, names)
    _mirror_tracked(head, project)
    files = ["./-" if name == "-" else name for name in names]
    if command == "verify":
        options += [f"--{name}" for name in demands]
        return _consensus(project, "verify", *options, "--", *files)
    options += _review_options(config)
    codes = [_consensus(project, "review", "--no-revise", *options, "--", file) for file in files]
    crashes = [code for code in codes if code not in WORST_FIRST]
    return crashes[0] if crashes else worst_exit_code(codes)


def _review_changes(
    project: Path, head: Path, base: Path, config: Path, patterns: list[str], options: list[str], token: str
) -> int:
    from consensus.cli.action_report import post_comments, print_reports, read_results

    pull = read_pull_request()
    fork = checkout.fork_point(head, _input("base"), pull)
    # Without a pull request, nobody would see a suggestion.
    revise = (_flag("suggestions") or not _input("suggestions")) and pull
    code, output = 0, b""
    engine = load_config(config).consensus_engine
    rules = {each.rules_file.path for each in (engine, *engine.overrides) if each.rules_file}
    changed = checkout.changed_documents(head, fork, patterns)
    if names := [name for name in changed if base / name not in rules]:
        _assemble(project, head, base, names)
        _mirror_tracked(head, project)
        checkout.share_history(head, project)
        options = [*options, f"--since={fork}", "--format=json", *([] if revise else ["--no-revise"])]
        files = ["./-" if name == "-" else name for name in names]
        done = subprocess.run(
            [*_PROGRAM, "review", *options, "--", *files], cwd=project, stdout=subprocess.PIPE
        )
        code, output = done.returncode, done.stdout
    else:
        print_message("No document has changed, so nothing was reviewed.")
    results = read_results(output, project)
    posted = False
    # A run that broke off must not close the comments on documents that it never reached.
    if pull and token and len(results) == len(names):
        scope = digest("\n".join([*patterns, _input("config"), _input("profile")]))[:12]
        posted = post_comments(results, pull, passed=not code, token=token, scope=scope, bot=_input("bot"))
    print_reports(results, annotate=not posted)
    return code


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _flag(name: str) -> bool:
    value = _input(name).lower()
    if value not in ("", "true", "false"):
        raise InputError(f"{name} is {value!r}. Give true or false.")
    return value == "true"


def _review_options(config: Path) -> list[str]:
    budget = [f"--budget={_input('budget')}"] if _input("budget") else []
    return budget + _repo_option(config)


def _repo_option(config: Path) -> list[str]:
    """Always a flag: the base's configuration lies outside the scratch project."""
    if _input("repo"):
        return ["--repo" if _flag("repo") else "--no-repo"]
    return ["--repo"] if load_evidence(config).repository else []


def _export(head: Path, revision: str, target: Path) -> None:
    """Not `git archive`, which leaves out what is marked export-ignore."""

    def ask(*arguments: str, folder: Path = head, **variables: str) -> str:
        process = git.start(folder, *arguments, variables=variables)
        answer, complaint = process.communicate()
        if process.returncode:
            cause = complaint.decode(errors="replace").strip()
            raise InputError(
                f"The base commit {revision!r} cannot be read ({cause}). "
                "Run actions/checkout first, with `fetch-depth: 0`."
            )
        return os.fsdecode(answer).removesuffix("\n")

    commit = ask("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    target.mkdir()
    # As the work tree, so that the pull request's .gitattributes has no say.
    apart = {
        "GIT_DIR": ask("rev-parse", "--absolute-git-dir"),
        "GIT_WORK_TREE": str(target),
        "GIT_INDEX_FILE": str(target.with_suffix(".index")),
        "GIT_LFS_SKIP_SMUDGE": "1",
    }
    ask("read-tree", commit, folder=target, **apart)
    ask("checkout-index", "--all", folder=target, **apart)


def _config(base: Path) -> Path:
    named = _input("config")
    found = [name for name in ([named] if named else CONFIG_NAMES) if os.path.lexists(base / name)]
    if len(found) > 1:
        raise ConfigError(f"The base commit holds both {' and '.join(found)}. Name one as config.")
    if not found:
        if named:
            raise ConfigError(f"The base commit has no {named}. Merge the configuration first.")
        # Named, so that no other file is looked for.
        defaults = base.with_name("defaults.yaml")
        defaults.touch()
        return defaults
    path = base / found[0]
    if not path.resolve().is_relative_to(base):
        raise ConfigError(f"{found[0]} leads outside the repository. Name a file in it.")
    if not _flag("trust-config"):
        try:
            load_found(path.name, ConfigSource(path.parent, base))
        except ConfigError as error:
            hint = " In the Action, that is `trust-config: true`." if "--config" in str(error) else ""
            raise ConfigError(f"{error}{hint}".replace(f"{base}{os.sep}", "the base commit's ")) from None
    return path


def _assemble(project: Path, head: Path, base: Path, names: list[str]) -> None:
    project.mkdir()
    _copy(base, Path(waiver_store.NAME), project)
    for name in names:
        path = Path(name)
        if _is_reserved(path):
            raise InputError(f"{name} is not a document's path. Give it from the repository's root.")
        data = _copy(head, path, project)
        if data is None:
            continue
        _copy_notes(head, f"{text_key(data)}/*", project)
    # Those of other texts too, for an edited document. The base's come last: a pull request cannot drop one.
    for tree in (head, base):
        _copy_notes(tree, "*/fail-*", project)
    # A receipt names the path to which the revocation beside it belongs.
    for folder in {note.parent.name for note in (project / receipt_store.FOLDER).glob("*/fail-*")}:
        _copy_notes(head, f"{glob.escape(folder)}/pass-*", project)


def _mirror_tracked(head: Path, project: Path) -> None:
    """Evidence is what Git tracks, so the scratch project becomes a repository that tracks the same."""
    entries, links = [], []
    for entry in git.run(head, "ls-files", "-z", "--stage").split(b"\0")[:-1]:
        path = Path(os.fsdecode(entry.partition(b"\t")[2]))
        source, target = head / path, project / path
        if _is_reserved(path) or Path(os.path.realpath(source.parent)) != source.parent:
            continue
        entries.append(entry + b"\0")
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_symlink():
            links.append((target, source.readlink()))
        elif source.is_dir():
            target.mkdir(exist_ok=True)
        elif source.is_file() and not target.exists():
            shutil.copyfile(source, target)
    # Last, so that nothing is written through one.
    for link, destination in links:
        link.symlink_to(destination)
    object_format = git.run(head, "rev-parse", "--show-object-format").decode().strip()
    git.run(project, "init", "--quiet", "--template=", f"--object-format={object_format}")
    git.run(project, "update-index", "-z", "--index-info", stdin=b"".join(entries))


def _is_reserved(path: Path) -> bool:
    return path.is_absolute() or bool({"..", ".git", PROJECT_FOLDER} & {part.lower() for part in path.parts})


def _copy_notes(tree: Path, pattern: str, project: Path) -> None:
    for note in (tree / receipt_store.FOLDER).glob(pattern):
        _copy(tree, note.relative_to(tree), project)


def _copy(tree: Path, path: Path, project: Path) -> bytes | None:
    """None if there is no such file, which the command reports."""
    source, target = tree / path, project / path
    # A link could send the runner's files, or the token in .git, to a model.
    if Path(os.path.realpath(source)) != source:
        raise InputError(f"{path} is, or is under, a symbolic link. The Action reads only real files.")
    if not source.exists():
        return None
    if not source.is_file():
        raise InputError(f"{path} is not a file. Name each document.")
    data = source.read_bytes()
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(data)
    return data


def _consensus(project: Path, *arguments: str) -> int:
    return subprocess.run([*_PROGRAM, *arguments], cwd=project).returncode


if __name__ == "__main__":
    sys.exit(main())
