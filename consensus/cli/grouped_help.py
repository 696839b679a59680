"""Help with its options under headings. Typer has such panels only through Rich, which is slow to import."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from typer.core import TyperCommand

_UNLISTED = "Other options"


class GroupedHelp(TyperCommand):
    groups: ClassVar[Mapping[str, Sequence[str]]] = {}
    """Each heading's flags, in the order shown."""
    examples: ClassVar[Mapping[str, str]] = {}
    """Command lines, by what they do."""

    def sections(self, ctx: Any) -> dict[str, list[Any]]:
        """Every parameter, under its heading."""
        params = self.get_params(ctx)
        by_flag = {flag: param for param in params for flag in param.opts}
        sections = {"Arguments": [param for param in params if param.param_type_name == "argument"]}
        sections |= {title: [by_flag[flag] for flag in flags] for title, flags in self.groups.items()}
        listed = [param for group in sections.values() for param in group]
        sections[_UNLISTED] = [param for param in params if param not in listed]
        return {title: group for title, group in sections.items() if group}

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, params in self.sections(ctx).items():
            with formatter.section(title):
                formatter.write_dl([row for param in params if (row := param.get_help_record(ctx))])

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Examples"):
            for purpose, command in self.examples.items():
                formatter.write_text(f"{purpose}:")
                formatter.write(f"    {command}\n")  # Never wrapped, so that it can be copied.
