"""The judged collections, and the mean average precision of rankings. Standard library only."""

import lzma
from collections import defaultdict
from statistics import mean


def lines(data, name, part):
    return lzma.decompress((data / "retrieval" / f"{name}.{part}.xz").read_bytes()).decode().rstrip("\n").split("\n")


def relevant_documents(data, name):
    relevant = defaultdict(set)
    for query, doc, _ in map(str.split, lines(data, name, "qrels.tsv")):
        relevant[query].add(doc)
    return relevant


def mean_average_precision(rankings, relevant):
    def average_precision(query):
        ranks = [rank for rank, doc in enumerate(rankings.get(query, ()), 1) if doc in relevant[query]]
        return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(relevant[query])

    return 100 * mean(map(average_precision, relevant))
