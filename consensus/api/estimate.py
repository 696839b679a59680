"""Estimates what a review or an audit would send and cost."""

from typing import Literal, Unpack, cast

from consensus.api.audit import load_subject
from consensus.api.review import load_document
from consensus.config.options import AnyOptions, AuditOptions, ReviewOptions, StrPath, refuse_unknown
from consensus.core.estimate import Estimate
from consensus.core.patch import is_diff
from consensus.errors import InputError
from consensus.run.estimate import estimate as estimate_documents


def estimate(
    path: StrPath | None = None,
    *,
    text: str | bytes | None = None,
    name: str = "-",
    diff: str | None = None,
    mode: Literal["review", "audit"] = "review",
    **options: Unpack[AnyOptions],
) -> Estimate:
    """Estimate the calls, tokens and cost of `review`, or of `audit`, with the same arguments.

    Nothing is sent or written. Bad input raises as in a real run; a missing key is listed in `obstacles`.
    """
    if mode not in ("review", "audit"):
        raise InputError(f'mode is "review" or "audit", not {mode!r}.')
    refuse_unknown(options, (AuditOptions if mode == "audit" else ReviewOptions).__optional_keys__)
    if mode == "audit":
        document = load_subject(path, text, name, diff, cast(AuditOptions, options))
    elif diff is None:
        document = load_document(path, text, name, options.get("encoding"))
    else:
        raise InputError('Only an audit reads a diff. Add mode="audit".')
    return estimate_documents([document], options, mode, diff=is_diff(document.text))
