"""The judged collections of DATA/retrieval, whole or stripped, and mean average precision."""

import json
import lzma
import re
from collections import defaultdict
from statistics import mean

LANGS = {"cranfield": "en", "cisi": "en", "cacm": "en", "med": "en", "piaf": "fr"}
TOP = 1000


def _lines(data, name, part):
    return lzma.decompress((data / "retrieval" / f"{name}.{part}.xz").read_bytes()).decode().rstrip("\n").split("\n")


def _bare(text):
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def read_collection(data, name, stripped=False):
    """Documents, queries, and the relevant ids of each query.

    A stripped copy has no titles, capitals or punctuation. A document that is only a title keeps that as its text.
    """
    documents, queries = (list(map(json.loads, _lines(data, name, f"{part}.jsonl"))) for part in ("docs", "queries"))
    relevant = defaultdict(set)
    for query, doc, _ in map(str.split, _lines(data, name, "qrels.tsv")):
        relevant[query].add(doc)
    if stripped:
        documents = [row | {"title": "", "text": _bare(row["text"] or row["title"])} for row in documents]
        queries = [row | {"text": _bare(row["text"])} for row in queries]
    return documents, queries, relevant


def mean_average_precision(rankings, relevant):
    def average_precision(query):
        ranks = [rank for rank, doc in enumerate(rankings.get(query, ()), 1) if doc in relevant[query]]
        return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(relevant[query])

    return 100 * mean(map(average_precision, relevant))
