"""`segment`, `learn`, `extract`, `evaluate`, and the commands for a project's rules and records."""

from pathlib import Path
from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.databases import Append, chosen_database_format, emit_items
from webfoot.cli.fetching import Fetching
from webfoot.cli.options import open_project
from webfoot.cli.output import chosen_format, emit, emit_rules, emit_text, say, show
from webfoot.cli.progress import progress

commands = typer.Typer()

Examples = Annotated[
    Path,
    typer.Argument(
        metavar="EXAMPLES",
        help='JSON Lines pages with `records`, or a CSV or xlsx sheet with a row per record and a column "page".',
    ),
]
Pages = Annotated[
    Path | None,
    typer.Option(
        "--pages", "--project", "-p", metavar="PATH", help="The project, folder or file with a sheet's pages."
    ),
]
Domain = Annotated[str | None, typer.Option(metavar="FILE", help='Delimiters and a lexicon: a file, or "weather".')]
Method = Annotated[
    str, typer.Option(metavar="values|fields", help="Extract exact values, or whole fields as in the paper.")
]
Tolerance = Annotated[
    float | None, typer.Option(metavar="RATE", help="For fields: the errors allowed to a definition. Default: 0.1.")
]
MinCoverage = Annotated[
    int | None, typer.Option(metavar="N", help="For fields: the examples that a definition must cover. Default: 2.")
]
RulesFile = Annotated[Path, typer.Argument(metavar="RULES", help="A file that `webfoot learn` wrote.")]
Details = Annotated[bool, typer.Option("--details", help="Give each value's position, rule, confidence and reading.")]
MinConfidence = Annotated[
    float, typer.Option(metavar="X", show_default=False, help="Leave out values with less confidence, such as 0.9.")
]
Strict = Annotated[
    bool, typer.Option("--strict", help="Fail, and write no file, if the pages no longer fit the rules.")
]


@commands.command()
def segment(
    reading: options.Reading, domain: Domain = None, format: options.Format = None, output: options.Output = None
) -> None:
    """Cut pages into segments and fields by their layout.

    JSON Lines has a row per page, the other formats a row per field.
    """
    known = webfoot.load_domain(domain)
    pages = ((one.id, webfoot.segment(page, domain=known)) for one, page in reading.pages().parsed())
    if chosen_format(format, output) == "jsonl":
        emit(({"id": name, "segments": segments} for name, segments in pages), format, output)
        return
    rows = (
        {"id": name, "segment": number, "field": place, "text": text}
        for name, segments in pages
        for number, fields in enumerate(segments, 1)
        for place, text in enumerate(fields, 1)
    )
    emit(rows, format, output, ("id", "segment", "field", "text"))


@commands.command()
def learn(
    examples: Examples,
    output: options.RulesOutput,
    fetching: Fetching,
    pages: Pages = None,
    encoding: options.Encoding = None,
    domain: Domain = None,
    method: Method = "values",
    tolerance: Tolerance = None,
    min_coverage: MinCoverage = None,
) -> None:
    """Learn extraction rules from labelled pages.

    Label every record of each page, with its values as the page shows them. Two pages are often enough.
    """
    rules = webfoot.learn(
        examples,
        pages=pages,
        encoding=encoding,
        **fetching.fetch_options(),
        domain=domain,
        method=method,
        tolerance=tolerance,
        min_coverage=min_coverage,
    )
    emit_rules(rules, output, "Learned")


@commands.command()
def extract(
    rules: RulesFile,
    reading: options.Reading,
    typed: Annotated[bool, typer.Option("--typed", help="Add the readings of numbers, prices and dates.")] = False,
    details: Details = False,
    min_confidence: MinConfidence = 0.0,
    strict: Strict = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say which constraints fail on each page.")] = False,
    site: options.Site = None,
    where: options.Where = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Apply rules to pages and print their records.

    JSON Lines has a row per page. The other formats have a row per record or, with --details, per value.
    """
    loaded, pages = webfoot.load_rules(rules), reading.pages().selected(site, where)
    if explain:
        emit_text((f"{one.id}\n{loaded.explain(page)}\n\n" for one, page in pages.parsed()), output)
        return
    rows = webfoot.extract_all(
        loaded,
        pages,
        typed=typed,
        details=details,
        min_confidence=min_confidence,
        strict=strict,
        workers=reading.workers,
    )
    if chosen_format(format, output) == "jsonl":
        emit(rows, format, output)
    else:
        columns, flat = webfoot.tabulate(rows, loaded.columns(typed), details)
        emit(flat, format, output, columns)


@commands.command()
def evaluate(
    examples: Examples,
    fetching: Fetching,
    pages: Pages = None,
    encoding: options.Encoding = None,
    domain: Domain = None,
    method: Method = "values",
    tolerance: Tolerance = None,
    min_coverage: MinCoverage = None,
    repeats: Annotated[int, typer.Option(min=1, metavar="N", help="How many random splits to make.")] = 50,
    slots: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Score this combination of slots. May be repeated.")
    ] = None,
    curve: Annotated[bool, typer.Option("--curve", help="Score learning from 1, 2, 5, 10... pages.")] = False,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Measure recall and precision on labelled pages.

    Each split learns from 90% of the pages and tests on the rest. A domain is tested with and without its delimiters.
    """
    rows = webfoot.evaluate(
        examples,
        pages=pages,
        encoding=encoding,
        **fetching.fetch_options(),
        domain=domain,
        method=method,
        tolerance=tolerance,
        min_coverage=min_coverage,
        repeats=repeats,
        concepts=[[slot.strip() for slot in names.split(",")] for names in slots] if slots else None,
        curve=curve,
        progress=progress,
    )
    emit(rows, format, output, list(dict.fromkeys(key for row in rows for key in row)))


@commands.command()
def rules(
    rules: Annotated[str | None, typer.Argument(metavar="[RULES]", help="A file, or a project's rule set.")] = None,
    project: Annotated[Path | None, typer.Option("--project", "-p", metavar="DIR", help="The project folder.")] = None,
    format: options.Format = None,
) -> None:
    """Say rules in plain words, or list a project's rule sets."""
    if rules:
        show((open_project(project).rule_set(rules) if project else webfoot.load_rules(rules)).describe())
    elif project:
        sets = open_project(project).rule_sets().items()
        rows = ({"name": name, "match": one.match, "method": one.method, "slots": one.slots} for name, one in sets)
        emit(rows, format, None, ("name", "match", "method", "slots"))
    else:
        raise webfoot.UsageError("Name a file of rules, or a project with -p.")


@commands.command("add-rules")
def add_rules(
    rules: RulesFile,
    project: options.ProjectPath,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Default: that of the file.")] = None,
    match: Annotated[
        str | None,
        typer.Option(metavar="PATTERN", help="A site, the start of a URL, or a URL with * in it. Default: all pages."),
    ] = None,
) -> None:
    """Keep rules in a project, bound to some of its pages."""
    name = open_project(project).add_rules(rules, name=name, match=match)
    say(f'Added the rules "{name}". Get their records with: webfoot records -p {project}')


@commands.command("remove-rules")
def remove_rules(
    name: Annotated[str, typer.Argument(metavar="NAME", help="As `webfoot rules -p DIR` lists it.")],
    project: options.ProjectPath,
) -> None:
    """Delete a project's rule set and its records."""
    open_project(project).remove_rules(name)


@commands.command()
def records(
    *,
    project: options.ProjectPath,
    rules: Annotated[str | None, typer.Option(metavar="NAME", help="Only this rule set, or scraped table.")] = None,
    join: Annotated[
        str | None, typer.Option(metavar="NAME", help="Add what this rule set gives on the page that each links to.")
    ] = None,
    append: Append = False,
    details: Details = False,
    min_confidence: MinConfidence = 0.0,
    strict: Strict = False,
    selecting: options.Selecting,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
    cluster: options.Cluster = None,
) -> None:
    """Apply a project's rules to its pages and print the records.

    `-o FILE.sqlite` writes a database with the tables `records` and `record_values`. A table that was scraped, or
    collected in the app, is given as by `scrape`, with its corrections.
    """
    format = chosen_database_format(format, output, append)
    opened = open_project(project, workers, cluster)
    if join:
        if not rules or details or min_confidence or any(vars(selecting).values()):
            raise webfoot.UsageError("--join needs the listing's --rules, and takes no --details and no selection.")
        emit_items(opened.join_records(rules, join), format, output, append)
        return
    tables, sets = opened.tables(), opened.rule_sets()
    if tables and ((rules not in sets and rules in tables) or not sets):
        if details or min_confidence or any(vars(selecting).values()):
            raise webfoot.UsageError("A scraped table takes no --details, no --min-confidence and no selection.")
        if not rules and len(tables) > 1:
            raise webfoot.UsageError(f"The project has several tables. Name one with --rules: {', '.join(tables)}.")
        emit_items(opened.items(rules), format, output, append)
        return
    if tables and not rules:
        say(f"The project also has scraped tables, which --rules NAME gives: {', '.join(tables)}.")
    opened.extract(rules=rules, min_confidence=min_confidence, strict=strict)
    if output and format == "sqlite":
        opened.export_records(output, rules=rules, append=append, min_confidence=min_confidence, **vars(selecting))
        say(f"Wrote the tables records and record_values to {output}.")
    else:
        found = opened.records(rules=rules, details=details, min_confidence=min_confidence, **vars(selecting))
        emit(found, format, output, opened.record_columns(rules=rules, details=details))
