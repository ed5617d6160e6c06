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

    documents = conllu(
        read(*sources),
        lang=lang,
        model=model,
        grammar=grammar,
        site=site,
        only_lang=only_lang,
        since=since,
        until=until,
        workers=workers,
    )
    with destination(output) as stream:
        stream.writelines(document.encode() for document in documents)


@commands.command("train-tagger")
def train_tagger(
    treebanks: Annotated[list[Path], typer.Argument(metavar="CONLLU...", help="Treebanks with Universal tags.")],
    lang: Annotated[str, typer.Option(metavar="L", help="Their language, such as sv.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The model to write.")],
    grammar: GrammarFile = None,
    test: Annotated[Path | None, typer.Option(metavar="CONLLU", help="Measure the model on this treebank.")] = None,
) -> None:
    """Train a model of tags and lemmas from CoNLL-U files.

    It takes about a minute for 200,000 words. Use the model with `--model`.
    """
    from webfoot.api.tagging import train_tagger
    from webfoot.cli.output import say, show

    accuracy = train_tagger(treebanks, output, lang=lang, grammar=grammar, test=test)
    say(f"Wrote {output}.")
    if accuracy:
        show(accuracy)
