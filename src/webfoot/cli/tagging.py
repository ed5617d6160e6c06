"""`tag` and `train-tagger`."""

from pathlib import Path
from typing import Annotated

import typer

from webfoot.cli import options

commands = typer.Typer()

ModelFile = Annotated[Path | None, typer.Option(metavar="FILE", help="A model made by train-tagger.")]
GrammarFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A TOML file of noun phrase patterns and rules for tokens.")
]


@commands.command()
def tag(
    sources: options.Sources,
    lang: options.Lang = None,
    model: ModelFile = None,
    grammar: GrammarFile = None,
    site: options.Site = None,
    only_lang: options.OnlyLang = None,
    since: options.Since = None,
    until: options.Until = None,
    output: options.Output = None,
    workers: options.Workers = options.CORES,
) -> None:
    """Print each page's sentences, tags, lemmas and noun phrases as CoNLL-U.

    Documents in a language without a model are counted and left out.
    """
    from webfoot.api.inputs import read
    from webfoot.api.tagging import conllu
    from webfoot.cli.output import destination
    from webfoot.project.selection import Selection

    selection = Selection.of(site, only_lang, since, until)
    documents = conllu(read(*sources), lang=lang, model=model, grammar=grammar, selection=selection, workers=workers)
    with destination(output) as stream:
        stream.writelines(document.encode() for document in documents)
