"""`segment`, `learn`, `extract`, `evaluate`, and the commands for a project's rules and records."""

from pathlib import Path
from typing import Annotated

import typer

from webfoot.cli import options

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


@commands.command()
def segment(
    sources: options.Sources, domain: Domain = None, format: options.Format = None, output: options.Output = None
) -> None:
    """Cut pages into segments and fields by their layout.

    JSON Lines has a row per page, the other formats a row per field.
    """
    from webfoot.api import extraction
    from webfoot.api.inputs import read
    from webfoot.cli.output import chosen_format, emit
    from webfoot.extraction.domain import load_domain

    known = load_domain(domain)
    pages = ((one.id, extraction.segment(one.page(), domain=known)) for one in read(*sources))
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
    output: Annotated[Path, typer.Option("--output", "-o", metavar="RULES", help="The YAML file to write.")],
    pages: Pages = None,
    domain: Domain = None,
    method: Method = "values",
    tolerance: Tolerance = None,
    min_coverage: MinCoverage = None,
) -> None:
    """Learn extraction rules from labelled pages.

    Label every record of each page, with its values as the page shows them. Two pages are often enough.
    """
    from webfoot.api import extraction
    from webfoot.cli.output import destination, file_of, say

    rules = extraction.learn(
        examples, pages=pages, domain=domain, method=method, tolerance=tolerance, min_coverage=min_coverage
    )
    if file_of(output):
        rules.save(output)
    else:
        with destination(None) as stream:
            stream.write(rules.to_yaml().encode())
    say(f"Learned {', '.join(rules.slots)}. Pages: {rules.training.pages:,}. Records: {rules.training.records:,}.")


@commands.command()
def extract(
    rules: RulesFile,
    sources: options.Sources,
    typed: Annotated[bool, typer.Option("--typed", help="Add the readings of numbers, prices and dates.")] = False,
    details: Details = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say which constraints fail on each page.")] = False,
    site: options.Site = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Apply rules to pages and print their records.

    JSON Lines has a row per page. The other formats have a row per record or, with --details, per value.
    """
    from webfoot.api import extraction
    from webfoot.api.inputs import read
    from webfoot.cli.output import chosen_format, destination, emit
    from webfoot.extraction.rows import tabulate
    from webfoot.formats.rows import printable

    loaded, pages = extraction.load_rules(rules), read(*sources)
    if site:
        from webfoot.selection import Selection

        selection = Selection.of(site)
        pages = (page for page in pages if selection.accepts(page.site, "", None))
    if explain:
        with destination(output) as stream:
            stream.writelines(printable(f"{one.id}\n{loaded.explain(one.page())}\n\n").encode() for one in pages)
        return
    rows = extraction.extract_all(loaded, pages, typed=typed, details=details, workers=workers)
    if chosen_format(format, output) == "jsonl":
        emit(rows, format, output)
    else:
        columns, flat = tabulate(rows, loaded.columns(typed), details)
        emit(flat, format, output, columns)


@commands.command()
def evaluate(
    examples: Examples,
    pages: Pages = None,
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
    from webfoot.api import extraction
    from webfoot.cli.output import emit, progress

    rows = extraction.evaluate(
        examples,
        pages=pages,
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
    from webfoot.cli.output import emit, open_project, show
    from webfoot.errors import UsageError
    from webfoot.extraction.rules import Rules
    from webfoot.project.rule_sets import rule_file, rule_sets

    if rules:
        show(Rules.load(rule_file(open_project(project), rules) if project else rules).describe())
    elif project:
        sets = rule_sets(open_project(project)).items()
        rows = ({"name": name, "match": one.match, "method": one.method, "slots": one.slots} for name, one in sets)
        emit(rows, format, None, ("name", "match", "method", "slots"))
    else:
        raise UsageError("Name a file of rules, or a project with -p.")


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
    from webfoot.cli.output import open_project, say
    from webfoot.project import rule_sets

    name = rule_sets.add_rules(open_project(project), rules, name=name, match=match)
    say(f'Added the rules "{name}". Get their records with: webfoot records -p {project}')


@commands.command("remove-rules")
def remove_rules(
    name: Annotated[str, typer.Argument(metavar="NAME", help="As `webfoot rules -p DIR` lists it.")],
    project: options.ProjectPath,
) -> None:
    """Delete a project's rule set and its records."""
    from webfoot.cli.output import open_project
    from webfoot.project import rule_sets

    rule_sets.remove_rules(open_project(project), name)


@commands.command()
def records(
    project: options.ProjectPath,
    rules: Annotated[str | None, typer.Option(metavar="NAME", help="Only the records of this rule set.")] = None,
    details: Details = False,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    format: options.Format = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
    cluster: options.Cluster = None,
) -> None:
    """Apply a project's rules to its pages and print the records.

    `-o FILE.sqlite` writes a database with the tables `records` and `record_values`.
    """
    from webfoot.cli.output import chosen_format, emit, file_of, open_project, say
    from webfoot.errors import UsageError
    from webfoot.project.stages import records as stage

    format = chosen_format(format, output, sqlite="sqlite", sqlite3="sqlite", db="sqlite")
    if format == "sqlite" and not file_of(output):
        raise UsageError("A database needs a file. Add -o FILE.sqlite")
    folder = open_project(project, workers, cluster)
    stage.extract(folder)
    if output and format == "sqlite":
        stage.export_records(folder, output, rules=rules, site=site, only_lang=only_lang, since=since, until=until)
        say(f"Wrote the tables records and record_values to {output}.")
    else:
        found = stage.records(
            folder, rules=rules, details=details, site=site, only_lang=only_lang, since=since, until=until
        )
        emit(found, format, output, stage.column_names(folder, rules, details))
