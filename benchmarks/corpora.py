"""The paper's main experiment, a web corpus beside a classic one, as the tables of docs/benchmarks/corpora.md.

python benchmarks/corpora.py DATA [--report FILE]
"""

import argparse
import random
import tempfile
from pathlib import Path
from statistics import mean

from measuring import WEBFOOT, measure, print_table

import webfoot
from webfoot.project.statistics import sections as figure_sections

SOURCES = {"wcxb": "maintext/wcxb.jsonl.xz", "CISI": "retrieval/cisi.docs.jsonl.xz"}
SECTIONS = ("Pages", "Sizes", "Words", "Lexical coverage", "Grammatical categories", "Noun phrases")
SAMPLES = 5
AT_EQUAL_SIZE = {
    "Documents": lambda figures: figures.documents,
    "Words": lambda figures: figures.words,
    "Distinct words": lambda figures: figures.distinct_words,
    "Forms of simplemma found": lambda figures: figures.coverage[0].found,
    "Noun phrases": lambda figures: figures.phrases,
    "Distinct noun phrases": lambda figures: figures.distinct_phrases,
}
FORMATS = ("tei", "smart", "conllu", "vertical", "jsonl", "parquet", "txt")


def sample(web, words, seed, folder):
    """The figures of English documents of `web`, drawn at random until they hold about so many words."""
    query = r"""
        WITH sizes AS (SELECT doc, count(*) AS words FROM tokens WHERE regexp_matches(form, '\pL') GROUP BY doc)
        SELECT id, text, words FROM documents JOIN sizes USING (doc) WHERE lang = 'en' ORDER BY doc
    """
    rows = web.sql(query).to_pylist()
    random.Random(seed).shuffle(rows)
    drawn = []
    for row in rows:
        if row["words"] <= words:
            drawn.append(webfoot.Resource(row["id"], row["text"], "text/plain"))
            words -= row["words"]
    project = webfoot.Project(folder)
    project.corpus(drawn, lang="en", keep_duplicates=True)
    return project.stats()


def costs(project, folder):
    """Each command's first run on a project whose corpus is built, in this order."""
    commands = {
        "`stats`, with the tagging": ["stats"],
        "`stats` again": ["stats"],
        "`report`, with the terms": ["report"],
        "`report` again": ["report"],
        "`sql`: documents by site": ["sql", "SELECT site, count(*) FROM documents GROUP BY site"],
        **{f"`export --format {name}`": ["export", "-f", name, "-o", folder / "export"] for name in FORMATS},
    }
    for name, command in commands.items():
        cost = measure([*WEBFOOT, *command, "-p", project.path, "--workers", 1])
        yield name, f"{cost.cpu:.1f}", f"{cost.peak_mb:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--report", type=Path, help="also write the report that compares the two")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        web, classic = projects = [webfoot.Project(folder / name) for name in SOURCES]
        for project, source in zip(projects, SOURCES.values(), strict=True):
            project.corpus(arguments.data / source)
        timings = list(costs(web, folder))

        corpora = [project.stats() for project in projects]
        sections = figure_sections.sections(corpora)
        rows = [
            [title if line is sections[title][0] else "", line.label, *line.cells]
            for title in SECTIONS
            for line in sections[title]
        ]
        print_table(["", "", *SOURCES], rows)

        samples = [sample(web, corpora[1].words, seed, folder / f"sample-{seed}") for seed in range(SAMPLES)]
        rows = []
        for name, figure in AT_EQUAL_SIZE.items():
            values = list(map(figure, samples))
            rows.append(
                [name, f"{mean(values):,.0f}", f"{min(values):,} to {max(values):,}", f"{figure(corpora[1]):,}"]
            )
        print_table(["", "wcxb sample, mean", "Range", "CISI"], rows)

        print_table(["Command", "CPU s", "Peak MB"], timings)
        if arguments.report:
            web.report([classic], output=arguments.report)


if __name__ == "__main__":
    main()
