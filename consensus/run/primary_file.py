"""Reads the primary verdict from a file or a mapping."""

import json
import os
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from consensus.config.options import StrPath
from consensus.core.characters import one_line
from consensus.errors import InputError
from consensus.files.document import read_document
from consensus.reviewers.primary import Primary

_FORM = 'Give {"verdict": "PASS" or "FAIL", "summary": "…", "findings": ["…"]}.'


def read_primary(given: StrPath | Mapping[str, Any]) -> Primary:
    name, data = "The primary verdict", given
    if isinstance(given, str | os.PathLike):
        document = read_document(given)
        name = document.name
        try:
            data = json.loads(document.text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name} is not JSON: {error}. {_FORM}") from None
    try:
        return Primary.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        where = "".join(f", {part}" for part in problem["loc"])
        raise InputError(one_line(f"{name}{where}: {problem['msg']}. {_FORM}")) from None
