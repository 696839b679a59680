"""Sorts the files that a command is given into documents and evidence."""

from collections.abc import Sequence
from os.path import realpath
from typing import NamedTuple

from consensus.config.load import load_config
from consensus.config.options import Options, as_list
from consensus.errors import InputError
from consensus.evidence.context import context_paths, read_context
from consensus.evidence.included import read_includes
from consensus.evidence.project_files import ProjectFiles
from consensus.files.discover import Found, discover
from consensus.files.document import Document, read_document
from consensus.paths import place_of, project_root


class SortedFiles(NamedTuple):
    documents: list[Found]
    context: list[Found]


def without_context(
    found: Sequence[Found], named: Sequence[str], options: Options, changed: str | None
) -> SortedFiles:
    """A context or rules file that was found in a folder is no document. One that is `named` is, but for
    a rules file among other paths, which a shell's glob will have brought.

    What is context only under another override than its own is still a document.
    """
    engine = load_config(options.get("config")).consensus_engine
    given, root = as_list(options.get("context")), project_root()
    rules = {str(each.rules_file.path) for each in (engine, *engine.overrides) if each.rules_file}
    context: set[str] = set()
    for override in (None, *engine.overrides):
        paths = context_paths(given, engine.under(override).context, root)
        context |= {str(path) for path in paths if engine.override_for(path) is override}
    chosen = set(map(realpath, named))
    context = context - chosen | (rules - chosen if chosen <= rules else rules)
    documents = [each for each in found if realpath(each.path) not in context]
    # A run over no document would look like a pass.
    if found and not documents and changed is None:
        raise InputError("Every file that was found is context. Name the documents, or narrow the context.")
    return SortedFiles(documents, [each for each in found if realpath(each.path) in context])


def all_documents(
    named: Sequence[str], include: Sequence[str], exclude: Sequence[str], options: Options
) -> list[Found]:
    """Changed or not: any of them can be another's sibling."""
    found = discover(named, include=include, exclude=exclude, skip=options.get("out"))
    return without_context(found, named, options, changed="").documents


def files_read_for(document: Document, options: Options) -> list[Document]:
    """The document, its context, its includes and its rules, none of them masked."""
    engine, encoding = load_config(options.get("config")).consensus_engine, options.get("encoding")
    engine = engine.under(engine.override_for(document.path))
    here = ProjectFiles(project_root(), engine.evidence.exclude)
    own = ProjectFiles(place_of(document.path).root, engine.evidence.exclude) if document.path else here
    context = read_context(as_list(options.get("context")), engine.context, here, encoding)
    included = (each.file for each in read_includes(document, own, encoding).read)
    rules = [read_document(engine.rules_file.path)] if engine.rules_file else []
    return [document, *context.files, *included, *rules]
