"""Choose the ranking's weights by leaving each collection out, and show what each part adds.

    python benchmarks/search_tuning.py DATA [--trials N]

Settings are drawn at random. Each is scored by its gain over plain BM25 on the collections, whole and stripped: the
mean gain plus the least. The five best are averaged, since one winner is partly luck.
"""

import argparse
import random
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import mean

import pyarrow as pa
from measuring import print_table
from search_scores import LANGS, TOP, mean_average_precision, read_collection

from webfoot.search.entries import entry
from webfoot.search.index import SearchIndex
from webfoot.search.scoring import SCORING, Scoring
from webfoot.search.searcher import Search
from webfoot.search.syntax import read_query
from webfoot.search.writing import write_index

RANGES = {
    "k1": (0.7, 1.5), "b": (0.4, 0.8), "lead": (0, 1), "rarity": (1, 1.4), "burstiness": (0.3, 1.1),
    "form": (0.1, 0.6), "family": (0, 0.7), "pair": (0.05, 0.35), "window": (0, 0.6), "smoothing": (0.5, 2),
}  # fmt: skip
PLAIN = Scoring(k1=1.5, b=0.75, lead=0, rarity=1, burstiness=0, form=0, family=0, pair=0, window=0, smoothing=0)
PARTS = ("lead", "rarity", "burstiness", "form", "family", "pair", "window", "smoothing")
_MOST_QUERIES = 1000
_AVERAGED = 5


def scorer(data, name, stripped, work):
    """A function that gives the MAP of a setting on one copy of a collection."""
    documents, queries, relevant = read_collection(data, name, stripped)
    queries = {row["id"]: read_query(row["text"], False) for row in queries[:: len(queries) // _MOST_QUERIES + 1]}
    table = pa.Table.from_pylist([row | {"lang": LANGS[name], "langs": None} for row in documents])
    words, ids = entry(table), table["id"].to_numpy()

    def score(scoring):
        path = work / "index"
        path.unlink(missing_ok=True)
        write_index(path, lambda columns: iter(words.select(columns).to_batches()), table.select(["id"]), scoring)
        index = SearchIndex(path)
        rankings = {key: ids[Search(index, one, scoring=scoring).ranked(TOP)[0]] for key, one in queries.items()}
        return mean_average_precision(rankings, {key: relevant[key] for key in queries})

    return score


def chosen(trials, names):
    def merit(trial):
        gains = [gain for (name, _), gain in trial[1].items() if name in names]
        return mean(gains) + min(gains)

    best = [scoring for scoring, _ in sorted(trials, key=merit)[-_AVERAGED:]]
    return Scoring(**{key: round(mean(getattr(one, key) for one in best), 2) for key in RANGES})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--trials", type=int, default=30, help="0 shows only what each part adds")
    arguments, chance = parser.parse_args(), random.Random(1)
    with tempfile.TemporaryDirectory() as work:
        copies = [(name, stripped) for stripped in (False, True) for name in LANGS]
        scorers = {copy: scorer(arguments.data, *copy, Path(work)) for copy in copies}
        plain = {copy: score(PLAIN) for copy, score in scorers.items()}

        def gains(scoring, wanted):
            return {copy: 100 * (scorers[copy](scoring) / plain[copy] - 1) for copy in wanted}

        def cells(found):
            return [f"{gain:+.1f}" for gain in found.values()]

        if not arguments.trials:
            settings = {"the default": SCORING}
            settings |= {f"without {part}": replace(SCORING, **{part: getattr(PLAIN, part)}) for part in PARTS}
            rows = [[label, *cells(gains(one, copies[: len(LANGS)]))] for label, one in settings.items()]
            print_table(["% above plain BM25", *LANGS], rows)
            return
        drawn = [Scoring(**{key: chance.uniform(*RANGES[key]) for key in RANGES}) for _ in range(arguments.trials)]
        trials = [(scoring, gains(scoring, copies)) for scoring in drawn]
        rows = [
            [name, *cells(gains(chosen(trials, LANGS.keys() - {name}), [(name, False), (name, True)]))]
            for name in LANGS
        ]
        print_table(["Left out", "% above plain BM25, whole", "stripped"], rows)
        print("Chosen on all:", best := chosen(trials, LANGS), cells(gains(best, copies)))


if __name__ == "__main__":
    main()
