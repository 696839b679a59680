"""Parses shell scripts, as Bash reads them."""

from functools import lru_cache
from typing import TYPE_CHECKING

from consensus.edits.syntax.data import Parsed, near

if TYPE_CHECKING:
    from tree_sitter import Node

# The grammar takes these for commands when the start of their statement is gone.
_RESERVED = {b"then", b"elif", b"else", b"fi", b"do", b"done", b"esac", b"}"}
_BODY_STARTS = {"then", "else", "do", "{"}
_BODY_ENDS = {"fi", "elif", "else", "done", "}"}


@lru_cache(maxsize=4)
def parse_shell(text: str) -> Parsed:
    import tree_sitter_bash
    from tree_sitter import Language, Parser

    source = f"{text}\n".encode(errors="replace")
    tree = Parser(Language(tree_sitter_bash.language())).parse(source)

    def at(node: "Node") -> str:
        return near(text, source.count(b"\n", 0, node.start_byte))

    node = tree.root_node
    if node.has_error:
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        if node.is_missing and not node.is_named:
            return Parsed(f"{node.type!r} is missing {at(node)}")
        return Parsed(f"a quote, bracket or statement is unfinished {at(node)}")
    pending, previous = [node], ""
    while pending:
        node = pending.pop()
        kind = node.type
        if kind == "command":
            previous = kind
            if (name := node.child_by_field_name("name")) and name.text in _RESERVED:
                return Parsed(f"{name.text.decode()!r} belongs to no statement {at(node)}")
        elif kind == "heredoc_redirect" and not _is_ended(node):
            return Parsed(f"a here-document is not ended {at(node)}")
        elif children := node.children:
            pending.extend(reversed(children))
        elif kind in _BODY_ENDS and previous in _BODY_STARTS:
            return Parsed(f"no command follows {previous!r} {at(node)}")
        elif kind != "comment":
            previous = kind
    return Parsed()


def _is_ended(heredoc: "Node") -> bool:
    """The grammar lets the end of the script stand in for the closing word."""
    ends = (child for child in heredoc.children if child.type in ("heredoc_start", "heredoc_end"))
    return len({(end.text or b"").translate(None, b"'\"\\ \t") for end in ends}) == 1
