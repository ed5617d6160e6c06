"""`tag` and `train-tagger`."""

from pathlib import Path
from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.output import destination, say, show

commands = typer.Typer()

ModelFile = Annotated[Path | None, typer.Option(metavar="FILE", help="A model made by train-tagger.")]
GrammarFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A TOML file of noun phrase patterns and rules for tokens.")
]


@commands.command()
def tag(
    *,
    reading: options.Reading,
    lang: options.Lang = None,
    model: ModelFile = None,
    grammar: GrammarFile = None,
    selecting: options.Selecting,
    output: options.Output = None,
) -> None:
    """Print each page's sentences, tags, lemmas and noun phrases as CoNLL-U.

    Documents in a language without a model are counted and left out.
    """
    sentences = webfoot.conllu(
        reading.pages(),
        lang=lang,
        model=model,
        grammar=grammar,
        workers=reading.workers,
        by_sentence=True,
        **vars(selecting),
    )
    with destination(output) as stream:
        stream.writelines(map(str.encode, sentences))


@commands.command("train-tagger")
def train_tagger(
    treebanks: Annotated[list[Path], typer.Argument(metavar="CONLLU...", help="Treebanks with Universal tags.")],
    lang: Annotated[str, typer.Option(metavar="L", help="Their language, such as fi.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The model to write.")],
    grammar: GrammarFile = None,
    test: Annotated[Path | None, typer.Option(metavar="CONLLU", help="Measure the model on this treebank.")] = None,
) -> None:
    """Train a model of tags and lemmas from CoNLL-U files.

    It takes about a minute for 200,000 words. Use the model with `--model`.
    """
    accuracy = webfoot.train_tagger(treebanks, output, lang=lang, grammar=grammar, test=test)
    say(f"Wrote {output}.")
    if accuracy:
        show(accuracy)
