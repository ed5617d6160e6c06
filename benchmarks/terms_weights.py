"""The weights of keyness, chosen on two of ACTER's domains and scored on the third."""

import argparse
from pathlib import Path
from statistics import mean

import numpy as np
from measuring import print_table
from terms_scores import agreement, lines, texts

from webfoot.api.corpora import corpus_of
from webfoot.lang.frequencies import Rates
from webfoot.lang.groups import tally
from webfoot.selection import Selection
from webfoot.tables import read_table
from webfoot.terminology import scores
from webfoot.terminology.counts import counted
from webfoot.terminology.evidence import Evidence
from webfoot.terminology.partitions import Partition
from webfoot.terminology.variants import VariantGroups

LANGS = ("fr", "en", "nl")
DOMAINS = ("corp", "wind", "equi")
ROUNDS = 7


class Sample:
    """The candidates of one language and domain, which can be ranked under any weights."""

    def __init__(self, data, lang, domain):
        with counted(corpus_of(texts(data, lang, domain), Selection(), lang)) as counts:
            words, (rows,) = read_table(counts.vocabulary()), Partition().read(counts.postings())
        groups = VariantGroups.of(rows)
        documents = np.bincount(tally(groups.occurrence_term, groups.occurrences["doc"].astype(np.uint32))[0])
        self.evidence = Evidence(groups, documents, Rates.counted(words), Rates.general(words))
        self.parts = scores.keyness_parts(self.evidence)
        others = groups.other_forms(self.evidence.forms).to_pylist()
        self.variants = [[form, *rest] for form, rest in zip(self.evidence.forms.to_pylist(), others, strict=True)]
        gold = {line.split("\t")[0] for line in lines(data, f"{lang}_{domain}.terms.tsv")}
        forms = [set(map(str.lower, variants)) for variants in self.variants]
        self.sizes, self.hits = np.array([(len(own), len(own & gold)) for own in forms]).T

    def order(self, weights):
        order = np.argsort(-scores.weighed(self.evidence, self.parts, weights), kind="stable")
        return order[self.evidence.admitted[order]]


def choose(samples):
    """A logistic regression of whether a form is in ACTER's list, with a constant for each sample, by Newton's method.

    The weights are scaled so that the ratio has 1.
    """
    kept = np.concatenate([one.evidence.admitted for one in samples])
    parts = [np.concatenate([one.parts[name] for one in samples]) for name in scores.WEIGHTS]
    owner = np.repeat(np.arange(len(samples)), [len(one.hits) for one in samples])
    table = np.column_stack([*parts, np.eye(len(samples))[owner]])[kept]
    sizes, hits = (np.concatenate([getattr(one, name) for one in samples])[kept] for name in ("sizes", "hits"))
    weights = np.zeros(table.shape[1])
    for _ in range(ROUNDS):
        chance = 1 / (1 + np.exp(-table @ weights))
        curvature = (table.T * (sizes * chance * (1 - chance))) @ table + np.eye(len(weights))
        weights += np.linalg.solve(curvature, table.T @ (hits - sizes * chance) - weights)
    return dict(zip(scores.WEIGHTS, (weights / weights[0]).round(2).tolist(), strict=False))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    samples = {(lang, domain): Sample(data, lang, domain) for lang in LANGS for domain in DOMAINS}
    chosen = {left: choose([one for (_, domain), one in samples.items() if domain != left]) for left in DOMAINS}
    rows = []
    for lang in LANGS:
        found = []
        for domain in DOMAINS:
            sample = samples[lang, domain]
            found.append(
                agreement(data, lang, domain, [sample.variants[term] for term in sample.order(chosen[domain])])[0]
            )
        rows.append([lang, *(f"{value:.1f}" for value in (*found, mean(found)))])
    print_table(["Language", *DOMAINS, "Mean F1"], rows)
    weights = ([name, weight, *(chosen[domain][name] for domain in DOMAINS)] for name, weight in scores.WEIGHTS.items())
    print_table(["Part", "Shipped", *(f"Without {domain}" for domain in DOMAINS)], weights)


if __name__ == "__main__":
    main()
