"""Leaves credential files and lock files out of a diff that was piped in or saved."""

from collections.abc import Sequence

from consensus.core.patch import FileDiff, file_diffs
from consensus.errors import InputError
from consensus.files.changes import CREDENTIALS, unread_warning
from consensus.files.credentials import is_credential_file
from consensus.files.generated import LOCK_FILE, is_lock_file
from consensus.files.patterns import typed_patterns


def readable_part(diff: str, include: Sequence[str] = ()) -> tuple[str, list[str]]:
    """The text for models, and warnings. Lines are emptied, so that the others keep their numbers."""
    included = typed_patterns(include, "--include")

    def reason_for(section: FileDiff) -> str | None:
        if any(map(is_credential_file, section.names)):
            return CREDENTIALS
        locked = [is_lock_file(name) and not included.match_file(name) for name in section.names]
        return LOCK_FILE if locked and all(locked) else None

    lines = diff.split("\n")
    unread: dict[str, dict[str, None]] = {}
    readable = False
    for section in file_diffs(diff):
        reason = reason_for(section)
        # A deletion can be judged by its name alone.
        readable = readable or not reason or section.deleted
        if not reason:
            continue
        unread.setdefault(reason, {})[section.names[-1]] = None
        for number in section.contents:
            lines[number] = ""
        if section.contents:
            lines[section.contents[0]] = f"Contents not shown: {reason}"
    warnings = [unread_warning(why, list(paths), generated=why == LOCK_FILE) for why, paths in unread.items()]
    if unread and not readable:
        raise InputError(
            f"No change can be read, so nothing was audited. {' '.join(warnings)} Check them yourself."
        )
    return "\n".join(lines), warnings
