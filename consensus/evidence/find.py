"""Answers `find`: a folder's entries, the paths that hold a string, or else the nearest."""

import posixpath
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz, process

from consensus.evidence.shown import ShownFiles, answer_text, fitting, how_many
from consensus.evidence.tracked import RECORDS, THE_DOCUMENT, ClosedFile, is_record

_ENTRIES = 200
_MATCHES = 60
_NEAREST = 6
_LIKENESS = 70


def typed_path(target: str, document: str | None) -> str:
    """A path as a model writes it, how_many from the root. `../` counts from the document, as in a link."""
    path = target.strip().strip("`'\"").replace("\\", "/")
    if document and path.startswith("../"):
        path = posixpath.join(posixpath.dirname(document), path)
    path = posixpath.normpath(path).lstrip("/")
    return "" if path == "." else path


def find(files: ShownFiles, target: str) -> str:
    tracked = files.tracked
    path = typed_path(target, tracked.document)
    if reason := out_of_reach(files, path):
        return reason
    part = path.casefold()
    matches = [name for name in tracked.paths if part in name.casefold()]
    if path in tracked.folders:
        others = sum(not name.startswith(f"{path}/") for name in matches) if path else 0
        if not others or "/" in target:
            return list_folder(files, path)
    # A folder that matches stands for its files, unless their own names match too.
    folders = [f"{name}/" for name in tracked.folders if _ends_in(name, part)]
    matches = [*folders, *(name for name in matches if _ends_in(name, part))]
    if not matches:
        hint = " `find` takes part of a path, not a pattern." * any(sign in path for sign in "*?")
        return answer_text(f"No tracked path holds that.{hint}", nearest_paths(files, path.replace("*", "")))
    matches.sort(key=lambda name: (not f"/{name.casefold()}".rstrip("/").endswith(f"/{part}"), *_depth(name)))
    rows = fitting(_labelled(files, matches[:_MATCHES]))
    return answer_text(f"{how_many(len(matches), 'matching path')}:", *rows, _cut(len(matches) - len(rows)))


def list_folder(files: ShownFiles, folder: str) -> str:
    tracked = files.tracked
    entries = [
        *sorted(f"{name}/" for name in tracked.folders if name and name.rpartition("/")[0] == folder),
        *sorted(name for name in tracked.paths if name.rpartition("/")[0] == folder),
    ]
    prefix = f"{folder}/" if folder else ""
    rows = fitting(_labelled(files, entries[:_ENTRIES], prefix))
    title = f"The folder {files.name(prefix)}" if folder else "The top folder"
    return answer_text(
        f"{title} holds:" if rows else f"{title} is empty.", *rows, _cut(len(entries) - len(rows))
    )


def out_of_reach(files: ShownFiles, path: str) -> str | None:
    """Why nothing can be said of `path`, not even whether it exists."""
    if f"{path}/".startswith("../"):
        return "That is outside the repository. Paths count from its top folder."
    if is_record(path):
        return f".consensus/ is closed: {RECORDS}."
    above = files.tracked.lies_in(path)
    if above and above != path:
        if above in files.tracked.submodules:
            return f"{files.name(above)} is a submodule. What it holds is closed."
        if files.tracked.resolved(above) is None:
            return f"{files.name(above)} is a link out of the repository. What it holds is closed."
    return None


def nearest_paths(files: ShownFiles, path: str) -> str:
    """By the last name, since a wrong folder is the usual mistake."""
    tracked, wanted = files.tracked, path.casefold()
    paths = [*tracked.paths, *(f"{name}/" for name in tracked.folders if name)]
    names = [_last_name(name).casefold() for name in paths]
    alike = process.extract(_last_name(wanted), names, scorer=fuzz.ratio, score_cutoff=_LIKENESS, limit=None)
    ranked = sorted((-score - fuzz.ratio(wanted, paths[at].casefold()), paths[at]) for _, score, at in alike)
    rows = fitting(_labelled(files, [name for _, name in ranked[:_NEAREST]]))
    return "\n".join(["The nearest:", *rows]) if rows else "Nothing has a name like it."


def _labelled(files: ShownFiles, paths: Sequence[str], prefix: str = "") -> Iterator[str]:
    for path in paths:
        name = files.name(path.removeprefix(prefix))
        try:
            if not path.endswith("/"):
                files.tracked.opened(path)
        except ClosedFile as closed:
            name += " (the document under review)" if str(closed) == THE_DOCUMENT else f" (closed: {closed})"
        yield name


def _ends_in(path: str, part: str) -> bool:
    """Whether a match of `part` reaches into the last name of `path`."""
    path = path.casefold()
    return (at := path.rfind(part)) >= 0 and "/" not in path[at + len(part) :]


def _last_name(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]


def _depth(path: str) -> tuple[int, str]:
    return path.rstrip("/").count("/"), path


def _cut(rest: int) -> str:
    return f"Cut short: {rest:,} more not shown. Give `find` more of the path." if rest else ""
