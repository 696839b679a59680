"""Audits one document or one change: a single round, straight into the gate."""

import asyncio
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Unpack, cast

from consensus.api.review import load_document
from consensus.api.sync import make_sync
from consensus.config.options import AnyOptions, AuditOptions, StrPath, refuse_unknown
from consensus.config.setup import setup_for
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
        refuse_patterns(options)
        document = load_document(path, text, name, options.get("encoding"))
    elif path is None and text is None:
        document = await asyncio.to_thread(load_changes, diff, options)
    else:
        raise InputError("Give either a document or --diff, not both.")
    given = cast(AnyOptions, options)
    async with Session(given, setup_for(given, "audit")) as session:
        return await session.run(document)


audit = make_sync(aaudit)


def load_changes(ref: str, options: AuditOptions) -> Document:
    # A verdict that was saved in the working tree would reach the models as a new file.
    primary, out = options.get("primary"), options.get("out")
    saved = [Path(primary)] if isinstance(primary, str | os.PathLike) else []
    # A folder that cannot be read is refused later, with the remedy.
    with suppress(OSError):
        saved += record_files(Path(out)) if out else []
    include, exclude = _patterns(options.get("include")), _patterns(options.get("exclude"))
    return changes_since(ref, None, options.get("encoding"), saved, include=include, exclude=exclude)


def refuse_patterns(options: AuditOptions) -> None:
    if options.get("exclude"):
        raise InputError("--exclude chooses among changed files. Use it with --diff.")


def _patterns(given: Sequence[str] | None) -> Sequence[str]:
    return [given] if isinstance(given, str) else given or ()
