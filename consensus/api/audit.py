"""Audits one document or one change: a single round, straight into the gate."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from typing import Unpack, cast

from consensus.api.review import load_document
from consensus.api.sync import make_sync
from consensus.config.options import AnyOptions, AuditOptions, StrPath, as_list, refuse_unknown
from consensus.config.setup import setup_for
from consensus.core.patch import is_diff
from consensus.core.result import Result
from consensus.errors import InputError
from consensus.files.changes import changes_since
from consensus.files.document import Document
from consensus.run.session import Session
from consensus.store.record import record_files


async def aaudit(
    path: StrPath | None = None,
    *,
    text: str | bytes | None = None,
    name: str = "-",
    diff: str | None = None,
    **options: Unpack[AuditOptions],
) -> Result:
    """Audit the file at `path`, or `text`, or the working tree's changes since the Git revision `diff`.

    There is no triage and no revision: a required seat's blocker is final.
    """
    refuse_unknown(options, AuditOptions.__optional_keys__)
    if diff is None:
        document = load_subject(path, text, name, diff, options)
    else:
        # Git can take seconds, which would stall the event loop.
        document = await asyncio.to_thread(load_subject, path, text, name, diff, options)
    given = cast(AnyOptions, options)
    async with Session(given, setup_for(given, "audit", diff=is_diff(document.text))) as session:
        return await session.run(document)


audit = make_sync(aaudit)


def load_subject(
    path: StrPath | None, text: str | bytes | None, name: str, diff: str | None, options: AuditOptions
) -> Document:
    """The file, the text or the changes that an audit reads."""
    if diff is not None:
        if path is not None or text is not None:
            raise InputError("Give either a document or --diff, not both.")
        return _load_changes(diff, options)
    if options.get("exclude"):
        raise InputError("--exclude chooses among changed files. Use it with --diff.")
    return load_document(path, text, name, options.get("encoding"))


def _load_changes(ref: str, options: AuditOptions) -> Document:
    # A verdict that was saved in the working tree would reach the models as a new file.
    primary, out = options.get("primary"), options.get("out")
    saved = [Path(primary)] if isinstance(primary, str | os.PathLike) else []
    # A folder that cannot be read is refused later, with the remedy.
    with suppress(OSError):
        saved += record_files(Path(out)) if out else []
    include, exclude = as_list(options.get("include")), as_list(options.get("exclude"))
    return changes_since(ref, None, options.get("encoding"), saved, include=include, exclude=exclude)
