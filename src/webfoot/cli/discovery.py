"""`discover`, and the options that it shares with `scrape`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.output import chosen_format, emit, say

commands = typer.Typer()


@dataclass(frozen=True)
class Choosing:
    """The options that overrule discovery. Hand them to the API as `**choosing.choices()`."""

    kind: Annotated[
        str | None,
        typer.Option(metavar="list|detail", help="Whether a page has several records or one. Default: decide."),
    ] = None
    table: Annotated[int, typer.Option(min=1, metavar="N", help="Which of the tables that were found.")] = 1
    columns: Annotated[
        str | None, typer.Option(metavar="A,B", help="Keep just these columns, in this order. A=NAME renames one.")
    ] = None
    max_columns: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Keep the best so many; 0 for all.", show_default="up to 25")
    ] = None

    def choices(self) -> dict[str, Any]:
        pairs = (name.partition("=") for name in (self.columns or "").split(",") if name.strip())
        names = {old.strip(): new.strip() or old.strip() for old, _, new in pairs}
        return vars(self) | {"columns": None if self.columns is None else names}


@commands.command()
def discover(
    reading: options.Reading,
    choosing: Choosing,
    tables: Annotated[bool, typer.Option("--tables", help="List the tables that were found, and give none.")] = False,
    save_rules: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write rules for the columns.")] = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Find the records of pages, with no labels.

    Give one list page, or several pages of one template. JSON Lines has a row per page, the other formats a row per
    record.
    """
    format = chosen_format(format, output)
    found = webfoot.discover(reading.pages(), workers=reading.workers, **choosing.choices())
    if tables:
        rows = (
            {
                "table": one.number,
                "kind": one.kind,
                "pages": one.pages,
                "records": len(one.records),
                "columns": one.columns,
            }
            for one in found.tables()
        )
        emit(rows, format, output, ("table", "kind", "pages", "records", "columns"))
        return
    if format == "jsonl":
        emit(found, format, output)
    else:
        columns, flat = webfoot.tabulate(found, found.columns, False)
        emit(flat, format, output, columns)
    for line in _remarks(found):
        say(line)
    if save_rules and not found.reason:
        rules = found.rules()
        rules.save(save_rules)
        say(f"Wrote rules for {', '.join(rules.slots)} to {save_rules}.")


def _remarks(found: "webfoot.Discovery") -> list[str]:
    if found.reason:
        lines = [f"Found no records. {found.reason}"]
    else:
        count, other = sum(len(page["records"]) for page in found), "detail" if found.kind == "list" else "list"
        lines = [f"Found {count:,} record{'s' * (count != 1)} in {found.kind} pages (or try --kind {other})."]
    if found.other_pages:
        lines.append(f"Pages of other templates, which give no records in this table: {found.other_pages:,}.")
    if more := found.table_count - (found.table <= found.table_count):
        following = found.table + 1 if found.table < found.table_count else 1
        lines.append(
            f"{more} more table{'s' * (more != 1)}; --table {following} gives the next, and --tables lists them."
        )
    if spare := len(found.spare_columns):
        lines.append(f"{spare} more column{'s' * (spare != 1)}; --max-columns 0 gives all.")
    return lines
