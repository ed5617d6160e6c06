"""Train the main-text classifier on the `articles`, `snippets` and `wcxb` sets.

    python training/maintext.py DATA                   writes the model into the package
    python training/maintext.py DATA --held-out FILE   writes each page's text, by a model that never saw its site

`benchmarks/text.py DATA --held-out FILE` scores the second.
"""

import argparse
import json
import lzma
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

import numpy as np
from maintext_labels import label
from maintext_network import TrainingPage, fit
from maintext_variants import bare, shortened

from webfoot.corpus import maintext
from webfoot.corpus.blocks import classifier
from webfoot.corpus.blocks.classifier import BlockModel, feature_matrix, standardised
from webfoot.corpus.blocks.features import BlockFeatures, measure_blocks
from webfoot.corpus.blocks.name_features import NAME_BITS
from webfoot.corpus.blocks.network import graph
from webfoot.corpus.blocks.text_features import WORD_BITS
from webfoot.corpus.blocks.tree import Integers, Reals
from webfoot.corpus.document import joined
from webfoot.page import HTML, read_page

SET_WEIGHTS = {"articles": 2.0, "snippets": 1.0, "wcxb": 1.0}
FOLDS = 5
_SMOOTHING = 4
_FEWEST_SITES = 2

Row = dict[str, Any]
Votes = tuple[Integers, Reals]
"""Some hashes, and a page's vote on each: a row for main text and a row for the rest, which sum to at most 1."""


@dataclass(frozen=True, slots=True)
class Sample:
    site: str
    features: BlockFeatures
    labels: Reals
    weights: Reals
    f1_weight: float
    votes: tuple[Votes, Votes] | None
    """On the names and on the words that it holds. A page that was made from another has no vote."""


def site_of(row: Row) -> str:
    """The registered name, without its endings, so that a site's subdomains and national editions stay together."""
    labels = (urlsplit(row["url"] or "").hostname or row["id"]).split(".")
    suffix = 2 if len(labels) > 2 and labels[-2] in ("ac", "co", "com", "edu", "gov", "net", "org") else 1
    return labels[max(len(labels) - suffix - 1, 0)]


def fold_of(site: str, salt: str = "") -> int:
    return sha256((salt + site).encode()).digest()[0] % FOLDS


def samples(row: Row, weight: float) -> Iterator[Sample]:
    """The page, and perhaps a variant of a sort that the sets lack."""
    page = read_page(row["html"], HTML, row["url"], with_menus=False)
    if not page.blocks:
        return
    features = measure_blocks([page])
    labels, weights = label(page, features, row)
    f1_weight = weight * bool("text" in row and labels.any())
    sample = Sample(site_of(row), features, labels, weight * weights, f1_weight, None)
    yield replace(sample, votes=(_name_votes(sample), _word_votes(sample)))

    # Where a text comes twice, its place in the main text gives its label.
    known = {page.blocks[index].text: (labels[index], sample.weights[index]) for index in labels.argsort()}
    draw = crc32(row["id"].encode())
    if f1_weight and draw % 5 == 0:
        variant, weights_factor = bare(page, labels), 0.5
    elif row.get("type", "article") == "article" and (labels > 0.5).sum() > 4 and (f1_weight or draw % 2):
        variant, weights_factor = shortened(page, features, labels, 2 + draw % 3, draw % 7 < 4), 2
    else:
        return
    labels, weights = np.array([known.get(block.text, (0, 0)) for block in variant.blocks]).T
    labels *= [block.kind != "title" for block in variant.blocks]
    yield Sample(sample.site, measure_blocks([variant]), labels, weights_factor * weights, f1_weight, None)


def _name_votes(sample: Sample) -> Votes:
    features, names = sample.features, sample.features.names
    sides = [
        np.bincount(names.of_node, features.tree.totals(sample.weights * side)[features.units])[names.owners]
        for side in (sample.labels, 1 - sample.labels)
    ]
    return _votes(names.words, sides, 0.003)


def _word_votes(sample: Sample) -> Votes:
    text = sample.features.text
    per_word = sample.weights / np.maximum(np.bincount(text.owners, minlength=len(sample.labels)), 1)
    return _votes(text.words, [(per_word * side)[text.owners] for side in (sample.labels, 1 - sample.labels)], 0.001)


def _votes(hashes: Integers, sides: list[Reals], doubt: float) -> Votes:
    distinct, index = np.unique(hashes, return_inverse=True)
    totals = np.array([np.bincount(index, side, len(distinct)) for side in sides]).clip(0)
    return distinct, totals / (totals.sum(0) + doubt)


def vocabularies(voters: Sequence[Sample]) -> list[Reals]:
    """The log odds of each hashed name, and of each hashed word. A site's many pages count little more than one."""
    pages = Counter(sample.site for sample in voters if sample.votes)
    tables = []
    for which, bits in enumerate((NAME_BITS, WORD_BITS)):
        totals = np.zeros((2, 1 << bits))
        for sample in voters:
            if sample.votes:
                hashes, votes = sample.votes[which]
                totals[:, hashes] += votes / pages[sample.site] ** 0.7
        prior = totals.sum(1, keepdims=True) / totals.sum()
        favour, against = np.log(totals / prior + _SMOOTHING)
        tables.append(np.round(16 * (favour - against) * (totals.sum(0) > _FEWEST_SITES)).astype(np.float32) / 16)
    return tables


def train(training: Sequence[Sample]) -> BlockModel:
    """The network learns how far to trust the vocabularies from their odds on sites that did not vote.

    It also sees each page without its words, as if in another language; also without what it declares of
    itself; and without its names.
    """
    others = [vocabularies([one for one in training if fold_of(one.site, "inner") != fold]) for fold in range(FOLDS)]
    tables = [others[fold_of(sample.site, "inner")] for sample in training]
    rows = [feature_matrix(sample.features, *table) for sample, table in zip(training, tables, strict=True)]
    spread = np.hstack([each[:, ::5] for each in rows]).astype(float)
    model = {"mean": spread.mean(1).astype(np.float32), "scale": 1 / (spread.std(1) + 0.02).astype(np.float32)}
    examples = []
    for sample, (names, words), whole in zip(training, tables, rows, strict=True):
        silent = replace(sample.features, declared=np.zeros_like(sample.features.declared))
        nameless = replace(sample.features, families=np.zeros_like(sample.features.families))
        no_names, no_words = np.zeros_like(names), np.zeros_like(words)
        partial = [(sample.features, names, no_words), (silent, names, no_words), (nameless, no_names, words)]
        matrices = [whole, *(feature_matrix(*one) for one in partial)]
        usual, foreign, undeclared, unnamed = (standardised(each, model) for each in matrices)
        versions = [usual] * 6 + [foreign, undeclared, undeclared, unnamed]
        examples.append(TrainingPage(versions, graph(sample.features), sample.labels, sample.weights, sample.f1_weight))
    names, words = vocabularies(training)
    return model | fit(examples) | {"names": names, "words": words}


def held_out(rows: Sequence[Row], training: Sequence[Sample]) -> Iterator[Row]:
    for fold in range(FOLDS):
        model = train([sample for sample in training if fold_of(sample.site) != fold])
        for row in rows:
            if fold_of(site_of(row)) == fold:
                page = read_page(row["html"], HTML, row["url"], with_menus=False)
                (scores,) = classifier.block_scores([page], model)
                scored = maintext.scored_page(page, scores, maintext.TextSettings())
                yield {"id": row["id"], "title": scored.title, "text": joined(maintext.choose(scored.paragraphs))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--held-out", type=Path, metavar="FILE")
    arguments = parser.parse_args()
    rows, training = [], []
    for name, weight in SET_WEIGHTS.items():
        with lzma.open(arguments.data / "maintext" / f"{name}.jsonl.xz") as lines:
            for row in map(json.loads, lines):
                rows.append(row)
                training += samples(row, weight)
    if arguments.held_out:
        arguments.held_out.write_text("".join(json.dumps(row) + "\n" for row in held_out(rows, training)))
    else:
        np.savez_compressed(Path(classifier.__file__).with_name(classifier.MODEL_FILE), **train(training))


if __name__ == "__main__":
    main()
