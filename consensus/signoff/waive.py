"""Makes a person's decision on a blocker into a waiver."""

import getpass
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from consensus.config.load import load_config
from consensus.config.options import StrPath
from consensus.config.schema import Config
from consensus.config.setup import mask_rules
from consensus.core.artifact import PLACEHOLDER
from consensus.core.characters import one_line
from consensus.core.ledger import LedgerEntry
from consensus.core.masking import MaskRules
from consensus.core.result import Objection
from consensus.core.waivers import Waiver, full_id, is_unique_quote
from consensus.errors import ConfigError, InputError
from consensus.files import git
from consensus.files.document import Document, read_document
from consensus.llm.failures import without_keys
from consensus.masking.mask import Masked, mask
from consensus.paths import place_of, project_path, project_root
from consensus.signoff.find_objection import FoundObjection, find_objections
from consensus.signoff.waiver_store import load_waivers, today, update_waivers
from consensus.signoff.waiver_yaml import parse_date

MAX_TEXT_LENGTH = 4000
NO_FILE = "-"


def waive(
    typed: Sequence[str],
    reason: str,
    *,
    until: str | None = None,
    passage: bool = False,
    path: str | None = None,
    run: str | None = None,
    by: str | None = None,
    config: Config | StrPath | None = None,
) -> list[tuple[Waiver, bool]]:
    """Waives each whole defect that has one of these objections, or with InputError none.

    Gives a waiver for each defect, and whether it replaced one.
    """
    ids, last = _parse_ids(typed), None if until is None else _expiry_date(until)
    rules = _configured_rules() if config is None else mask_rules(load_config(config))
    found = {id: _find_blocker(id, run, path) for id in ids}
    places = {
        id: place_of(project_root() / each.path) if each.path else (project_root(), None)
        for id, each in found.items()
    }
    root = _one_root([root for root, _ in places.values()])
    known, by = load_waivers(root), author(by)
    made: list[tuple[Waiver, bool]] = []
    changes: dict[tuple[str | None, str], Waiver | None] = {}
    for id, (document, _, defect) in found.items():
        where, files = places[id][1], [project_root() / document] if document else []
        if any(earlier.path == where and id in earlier.ids for earlier, _ in made):
            continue
        objection = next((each for each in defect if each.id == id), defect[0])
        if passage:
            _require_passage(objection, files, rules)
        stated = {each.id for each in defect}
        replaced = [other for other in known if other.path == where and not stated.isdisjoint(other.ids)]
        also = [*stated, *(id for other in replaced for id in other.ids)]
        waiver = new_waiver(
            objection, where, redact(reason, files, rules=rules), by, last, passage=passage, also=also
        )
        changes[waiver.key] = waiver
        for other in replaced:
            changes.setdefault(other.key, None)
        made.append((waiver, bool(replaced)))
    update_waivers(changes, root)
    return made


def _find_blocker(id: str, run: str | None, path: str | None) -> FoundObjection:
    latest: dict[str | None, FoundObjection] = {}
    for found in find_objections(id, run, path):
        # A run that rates it lower does not close the blocker of an earlier one.
        if found.path not in latest or (found.defect and not latest[found.path].defect):
            latest[found.path] = found
    if not latest:
        raise InputError(
            f"No run of this project raised {id}. Copy the id from the report. "
            "If the record is in an --out folder, name that with --run."
        )
    chosen = latest[_choose_path(id, list(latest), path)]
    if not chosen.defect:
        raise InputError(f"{id} is not a required seat's blocker, so it fails nothing and needs no waiver.")
    return chosen


def _one_root(roots: Sequence[Path]) -> Path:
    """Two files cannot be written all or nothing."""
    if len(set(roots)) > 1:
        raise InputError("These ids belong to several projects. Give one command for each project.")
    return roots[0]


def unwaive(typed: Sequence[str], path: str | None) -> list[Waiver]:
    """Removes all of them, or with InputError none."""
    found = [_find_waiver(id, path) for id in _parse_ids(typed)]
    waivers = {waiver.key: waiver for waiver, _ in found}
    update_waivers(dict.fromkeys(waivers), _one_root([root for _, root in found]))
    return list(waivers.values())


def _find_waiver(id: str, path: str | None) -> tuple[Waiver, Path]:
    known = {waiver.path: (waiver, project_root()) for waiver in load_waivers() if id in waiver.ids}
    if path not in (None, NO_FILE):
        root, name = place_of(file := Path(str(path)))
        known |= {project_path(file): (w, root) for w in load_waivers(root) if w.path == name and id in w.ids}
    if not known:
        raise InputError(f"{id} has no waiver. `consensus waive --list` shows those that there are.")
    return known[_choose_path(id, list(known), path)]


def new_waiver(
    objection: Objection | LedgerEntry,
    path: str | None,
    reason: str,
    by: str,
    until: str | None = None,
    *,
    passage: bool = False,
    also: Sequence[str] = (),
) -> Waiver:
    if not any(character.isalnum() for character in reason):
        raise InputError("A waiver needs a reason. Say why the blocker can be lived with.")
    return Waiver(
        id=objection.id,
        also=tuple(sorted(set(also) - {objection.id})),
        path=path,
        quote=objection.quote.strip(),
        claim=objection.claim.strip(),
        passage=passage,
        reason=reason,
        by=by,
        at=datetime.now(UTC).isoformat(timespec="seconds"),
        until=until,
    )


def _expiry_date(typed: str) -> str:
    if (last := parse_date(typed)) is None:
        raise InputError(f"{typed!r} is not a real date. Write it as YYYY-MM-DD, such as {today()}.")
    if last < today():
        raise InputError(f"{last} is in the past: today is {today()} in UTC. Give that day or a later one.")
    return last


def author(given: str | None = None) -> str:
    if given is not None:
        if not one_line(given):
            raise InputError("--by is empty. Give a name, or leave it out to use Git's.")
        return one_line(given)
    if known := one_line(git.identity()):
        return known
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        raise InputError("Nothing says who you are. Set Git's user.name.") from None


def redact(
    words: str, files: Sequence[Path | Document], encoding: str | None = None, rules: MaskRules | None = None
) -> str:
    """A person's words on one line, less any secret: one that they show, or that `files` hold."""
    if len(words) > MAX_TEXT_LENGTH:
        raise InputError(f"That is over the limit of {MAX_TEXT_LENGTH:,} characters. Shorten it.")
    rules = _configured_rules() if rules is None else rules
    beside = [masked for file in files if (masked := _masked(file, rules, encoding))]
    masked = mask(words.encode(errors="replace").decode(), "", beside, rules)
    # A numbered marker in an edit would be turned back into whichever secret of the document has it.
    text = PLACEHOLDER.sub(lambda m: "[withheld]" if m[0] in masked.originals else m[0], masked.text)
    return one_line(without_keys(text))


def _configured_rules() -> MaskRules:
    """A waiver needs no panel, so a file that is only usable with --config does not stop one."""
    try:
        return mask_rules(load_config())
    except ConfigError:
        return MaskRules()


def _masked(file: Path | Document, rules: MaskRules, encoding: str | None = None) -> Masked | None:
    try:
        document = file if isinstance(file, Document) else read_document(file, encoding)
        return mask(document.text, "", rules=rules)
    except InputError:
        return None


def _require_passage(objection: Objection | LedgerEntry, files: Sequence[Path], rules: MaskRules) -> None:
    if files and (now := _masked(files[0], rules)):
        found = is_unique_quote(objection.quote, now.text)
    else:
        found = isinstance(objection, Objection) and objection.line is not None
    if not found:
        raise InputError(
            f"--passage needs a quote that the document holds exactly once, and {objection.id} has none. "
            "Waive it without --passage."
        )


def _parse_ids(typed: Sequence[str]) -> list[str]:
    if not typed:
        raise InputError("There is no id to waive. Copy one from the report, such as OBJ-1a2b3c4d.")
    # A report separates ids with commas, and they are copied with them.
    return list(dict.fromkeys(_parse_id(each.removesuffix(",")) for each in typed))


def _parse_id(typed: str) -> str:
    if id := full_id(typed):
        return id
    raise InputError(f"{typed!r} is not an objection's id. Copy one from the report, such as OBJ-1a2b3c4d.")


def _choose_path(id: str, paths: list[str | None], typed: str | None) -> str | None:
    listed = ", ".join(sorted(path or f"{NO_FILE} (a diff or piped text)" for path in paths))
    if typed is None:
        if len(paths) > 1:
            raise InputError(f"{id} is in several documents: {listed}. Choose one with --path.")
        return paths[0]
    # From here, or from the project's root as our own messages spell it.
    for path in [None] if typed == NO_FILE else [project_path(Path(typed)), typed]:
        if path in paths:
            return path
    raise InputError(f"{id} is not in {typed}, but in {listed}. Correct --path.")
