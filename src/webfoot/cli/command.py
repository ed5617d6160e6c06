"""What all commands have in common: the layout of `--help`, and a bound on their numbers."""

from typing import Any

from typer.core import TyperArgument, TyperCommand

from webfoot.errors import UsageError

_LARGEST = 10**15


class Command(TyperCommand):
    """Shows arguments as their metavars spell them, without Python's types, and options under their headings."""

    def invoke(self, ctx: Any) -> Any:
        for name, value in ctx.params.items():
            if isinstance(value, int) and value > _LARGEST:
                raise UsageError(f"--{name.replace('_', '-')} is too large. Give a smaller number.")
        return super().invoke(ctx)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(str(one.metavar) for one in self.params if isinstance(one, TyperArgument))]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for one in self.get_params(ctx):
            if isinstance(one, TyperArgument):
                sections["Arguments"].append((str(one.metavar), one.help or ""))
            elif record := one.get_help_record(ctx):
                sections.setdefault(getattr(one, "rich_help_panel", None) or "Options", []).append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)
