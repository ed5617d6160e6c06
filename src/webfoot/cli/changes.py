"""`changes` and `relearn`: the same site, day after day."""

from pathlib import Path
from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.output import chosen_format, columns_of, emit, emit_rules, say

commands = typer.Typer()

Old = Annotated[Path, typer.Argument(metavar="OLD", help="The earlier snapshot: a project, a folder or a file.")]
New = Annotated[Path, typer.Argument(metavar="NEW", help="The later one.")]


@commands.command()
def changes(
    old: Old,
    new: New,
    key: Annotated[
        str | None, typer.Option(metavar="SLOT", help="Match records by this slot, or by A,B. Default: choose.")
    ] = None,
    rules: Annotated[Path | None, typer.Option(metavar="FILE", help="Compare the records of these rules.")] = None,
    pages: Annotated[bool, typer.Option(help="List the pages too, and not only the records.")] = True,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """List the records and pages added, removed or changed.

    OLD and NEW may also be two files of records, as scrape, discover and extract write them.
    """
    format = chosen_format(format, output)
    slots = None if key is None else [slot.strip() for slot in key.split(",")]
    found = webfoot.changes(old, new, key=slots, rules=rules, pages=pages)
    say(found)
    emit(found, format, output, columns_of(webfoot.Difference))


@commands.command()
def relearn(
    rules: Annotated[Path, typer.Argument(metavar="RULES", help="The rules that fit the old pages.")],
    old: Old,
    new: New,
    output: options.RulesOutput,
) -> None:
    """Mend rules after a site's redesign.

    What the rules give on the old pages labels the same pages in their new design.
    """
    emit_rules(webfoot.relearn(rules, old, new), output, "Mended")
