"""Checks that files hold bytes that passed review."""

from collections.abc import Iterable, Sequence

from consensus.config.options import StrPath, as_list
from consensus.config.schema import Config
from consensus.files.discover import discover
from consensus.files.document import printable_name
from consensus.run.inputs import without_context
from consensus.signoff.verify import Verification
from consensus.signoff.verify import verify as verify_files


def verify(
    paths: StrPath | Iterable[StrPath],
    *,
    config: Config | StrPath | None = None,
    profile: str | None = None,
    local: bool = False,
    include: str | Sequence[str] = (),
    exclude: str | Sequence[str] = (),
    changed: str | None = None,
    require_approval: bool = False,
    require_current: bool = False,
    allow_inherited: bool = False,
) -> list[Verification]:
    """Check files, and the documents in folders, against their receipts. No model is called.

    A file that did not pass, or cannot be read, has `verified` false. The list is empty only if nothing
    has `changed`. Raises if the configuration, the waivers or the blocker store cannot be read.
    """
    named = as_list(paths)
    listed = discover(named, include=as_list(include), exclude=as_list(exclude), changed=changed)
    listed = without_context(listed, named, {"config": config}, changed).documents
    found = [_unreadable(path, problem) for path, problem in listed if problem]
    if readable := [path for path, problem in listed if not problem]:
        found += verify_files(
            readable,
            {"config": config, "profile": profile, "local": local},
            require_approval=require_approval,
            require_current=require_current,
            allow_inherited=allow_inherited,
        )
    return found


def _unreadable(path: str, problem: str) -> Verification:
    return Verification(
        path=printable_name(path),
        verified=False,
        code="unreadable",
        reason=problem,
        remedy="Then verify again.",
    )
