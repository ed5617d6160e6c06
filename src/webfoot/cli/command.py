"""What all commands have in common: groups of options, the layout of `--help`, and checks of their arguments."""

import os
import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

import webfoot
from webfoot import UsageError
from webfoot.cli.output import file_of

_LARGEST = 10**15
_EXCLUDED_WORD = re.compile(r"-(?!f(csv|tsv|jsonl|table|trec)$)\w([\w'’-]+|.*\s.*)")


class Command(TyperCommand):
    """Shows arguments as their metavars spell them, without Python's types, and options under their headings."""

    def invoke(self, ctx: Any) -> Any:
        for name, value in ctx.params.items():
            if isinstance(value, int) and value > _LARGEST:
                raise UsageError(f"--{name.replace('_', '-')} is too large. Give a smaller number.")
        if output := file_of(ctx.params.get("output")) or _redirection():
            others = (value for name, value in ctx.params.items() if name != "output")
            listed = (one for value in others for one in (value if isinstance(value, list | tuple) else [value]))
            paths = [one for one in listed if one and isinstance(one, str | Path)]
            in_query = re.findall(r"'([^']+)'", str(ctx.params.get("query")))  # SQL can read files.
            webfoot.announce_output(output, [*paths, *in_query])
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


def _redirection() -> Path | None:
    """The file that the shell sends standard output to, on systems that tell."""
    path = os.path.realpath("/dev/stdout")
    return Path(path) if not path.startswith("/dev/") and os.path.isfile(path) else None  # noqa: PTH113


class SearchCommand(Command):
    """Takes `-diesel` for a word of the query, where `-oil` would otherwise write a file named "il"."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        valued = {name for one in self.params if not getattr(one, "is_flag", True) for name in one.opts}
        end = args.index("--") if "--" in args else len(args)
        others: list[str] = []
        words: list[str] = []
        for before, one in zip(["", *args], args[:end], strict=False):
            is_word = not one.startswith("-") or _EXCLUDED_WORD.fullmatch(one)
            (words if is_word and before not in valued else others).append(one)
        return super().parse_args(ctx, [*others, "--", *words, *args[end + 1 :]])


class Commands(TyperGroup):
    """Lists the commands in `--help` under the jobs that they serve."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        width = max(map(len, self.commands))
        for name, command in self.commands.items():
            row = name.ljust(width), command.get_short_help_str(formatter.width - width - 6)
            sections.setdefault(getattr(command, "rich_help_panel"), []).append(row)  # noqa: B009
        for job, rows in sections.items():
            with formatter.section(job):
                formatter.write_dl(rows)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """`command`, with the fields of a dataclass as its options wherever a parameter has that dataclass as its type."""
    groups: dict[str, Any] = {}
    flat: list[Parameter] = []
    for one in signature(command).parameters.values():
        if is_dataclass(one.annotation):
            groups[one.name] = one.annotation
            flat += signature(groups[one.name]).parameters.values()
        else:
            flat.append(one)

    @wraps(command)
    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        command(**values)

    run.__signature__ = Signature([one.replace(kind=Parameter.KEYWORD_ONLY) for one in flat])  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in flat}
    return run
