"""Reviews one document."""

from typing import Unpack, cast

from consensus.api.questions import QuestionCallback, person_for
from consensus.api.sync import make_sync
from consensus.config.options import AnyOptions, ReviewOptions, StrPath, refuse_unknown
from consensus.core.result import Result
from consensus.errors import InputError
from consensus.files.document import Document, document_from, read_document
from consensus.run.session import Session


async def areview(
    path: StrPath | None = None,
    *,
    text: str | bytes | None = None,
    name: str = "-",
    on_question: QuestionCallback | None = None,
    **options: Unpack[ReviewOptions],
) -> Result:
    """Review the file at `path`, or `text`, revise it, and return the verdict.

    `on_question` gets each objection that has a `question` for the author, and returns an answer or None.
    Raises `ConfigError` or `InputError` before any call. A failed call is reported in the result.
    """
    refuse_unknown(options, ReviewOptions.__optional_keys__)
    document = load_document(path, text, name, options.get("encoding"))
    person = person_for(on_question, document, options) if on_question else None
    async with Session(cast(AnyOptions, options), person=person) as session:
        return await session.run(document)


review = make_sync(areview)


def load_document(
    path: StrPath | None, text: str | bytes | None, name: str, encoding: str | None
) -> Document:
    if path is not None and text is None:
        return read_document(path, encoding)
    if text is not None and path is None:
        return document_from(text, name, encoding)
    raise InputError("Give either a path or text=..., not both and not neither.")
