"""Which files a tool call may name."""

import os
from pathlib import Path

from mcp.server.mcpserver.exceptions import ToolError

from consensus.paths import project_root


def inside_project(path: str) -> str:
    """`path` as it was given, if it leads to a place in the project that is not Git's own."""
    root = project_root()
    if Path(os.path.realpath(Path.home())).is_relative_to(root) or root == root.parent:
        raise ToolError(
            f"The server's project is {root}, which is too wide to read files from. "
            "Pass `text`, or ask the user to start the server in the project's folder."
        )
    if path == "~" or path.startswith(("~/", "~\\")):
        raise ToolError(f"`~` is not expanded in {path!r}. Name a file inside the project, {root}.")
    try:
        # `Path.resolve` raises on a loop of symlinks before Python 3.13.
        real = Path(os.path.realpath(path))
    except (ValueError, OSError):
        raise ToolError(f"{path!r} is not a valid file name. Check the path.") from None
    if not real.is_relative_to(root):
        raise ToolError(f"{path!r} leads outside the project. Name a file inside {root}.")
    if ".git" in (part.casefold() for part in real.relative_to(root).parts):
        raise ToolError(f"{path!r} is one of Git's own files. Name a file of the working tree.")
    return path
