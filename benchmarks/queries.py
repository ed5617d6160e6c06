"""Concordances, sketches and word lists on a large generated corpus, as whole commands.

    python benchmarks/queries.py DATA FOLDER [--words N]

The text is that of generated_corpus.py, without its HTML. FOLDER keeps the project, so a second run only asks.
"""

import argparse
import json
import shlex
from pathlib import Path

import numpy as np
from generated_corpus import SITES, WORDS_PER_DOCUMENT, paragraphs
from measuring import WEBFOOT, measure, print_table

import webfoot

COMMANDS = (
    "concordance --top 100 {word}",
    "concordance {word}",
    "concordance --top 100 --sort right {word}",
    "concordance --top 100 '{opening}*'",
    "concordance --top 100 --site journal7.example {word}",
    """concordance --top 100 '[lemma="{word}"] [tag="ADJ"]'""",
    """concordance --top 100 '[tag="VERB"] []{{0,3}} [lemma="{word}"] within s'""",
    "concordance --count-by site {word}",
    "collocates {word}",
    "sketch {word}",
    "ngrams --containing {word}",
    "trends {word}",
    "words",
    "concordance --top 100 de",
    """concordance --top 100 '[tag="NOUN"] [tag="ADJ"]'""",
)


def write_documents(data, path, words):
    chance = np.random.default_rng(0)
    with path.open("w", encoding="utf-8") as file:
        for number in range(words // WORDS_PER_DOCUMENT):
            row = {
                "url": f"http://journal{number % SITES}.example/{number}",
                "date": f"2024-{number % 12 + 1:02}-01",
                "text": "\n\n".join(paragraphs(chance, data, WORDS_PER_DOCUMENT)),
            }
            file.write(json.dumps(row, ensure_ascii=False) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--words", type=int, default=100_000_000)
    arguments = parser.parse_args()
    project, options = webfoot.Project(arguments.folder / "project"), ["--workers", 1]
    options += ["-p", project.path]
    if not project.exists():
        arguments.folder.mkdir(parents=True, exist_ok=True)
        write_documents(arguments.data, source := arguments.folder / "documents.jsonl", arguments.words)
        measure([*WEBFOOT, "corpus", source, "--keep-duplicates", "--lang", "fr", *options])
        source.unlink()
    building = {"tagging": ["sql", "SELECT 1 FROM tokens LIMIT 1"], "the token index": ["words", "--top", 1]}
    costs = {label: measure([*WEBFOOT, *command, *options]) for label, command in building.items()}
    print_table(
        ["Once", "CPU s", "Peak MB"], [[label, f"{one.cpu:.0f}", f"{one.peak_mb:.0f}"] for label, one in costs.items()]
    )
    # Of middling frequency: the noun nearest to 100 in a million words.
    noun = min(project.frequencies(2000, tags="NOUN"), key=lambda one: abs(one.per_million - 100))
    size = sum(path.stat().st_size for path in project.path.glob("tables/token-index/*"))
    print(f"{noun}, of {noun.frequency / noun.per_million:.0f} million words. The index has {size / 1e6:,.0f} MB.\n")
    rows = []
    for command in (one.format(word=noun.lemma, opening=noun.lemma[:5]) for one in COMMANDS):
        cost = min((measure([*WEBFOOT, *shlex.split(command), *options]) for _ in range(2)), key=lambda one: one.cpu)
        rows.append([f"`{command}`", f"{cost.cpu:.2f}", f"{cost.peak_mb:.0f}"])
    print_table(["Command", "CPU s", "Peak MB"], rows)


if __name__ == "__main__":
    main()
