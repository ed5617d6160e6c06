"""Turns a page's gold text, or its snippets, into a label and a weight for each block."""

import re
from collections import defaultdict
from typing import Any

import numpy as np

from webfoot.corpus.blocks.features import BlockFeatures
from webfoot.corpus.blocks.tree import Reals
from webfoot.page import Page

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")
_SEED = 3
_MOST_PLACES = 20
_LEAST_GOLD_FOUND = 0.6


def label(page: Page, features: BlockFeatures, row: dict[str, Any]) -> tuple[Reals, Reals]:
    """For each block, the share of it that is main text, and how much a mistake on it costs."""
    return _from_gold(page, features, row["text"]) if "text" in row else _from_snippets(page, features, row)


def _from_gold(page: Page, features: BlockFeatures, gold: str) -> tuple[Reals, Reals]:
    blocks = [[] if block.kind == "title" else _WORD.findall(block.text.lower()) for block in page.blocks]
    sizes = np.array([len(block) for block in blocks])
    wanted = _WORD.findall(gold.lower())
    matched = _tile([word for block in blocks for word in block], wanted)
    share = np.bincount(np.repeat(np.arange(len(blocks)), sizes), matched, len(blocks)) / np.maximum(sizes, 1)
    lines = {tuple(_WORD.findall(line.lower())) for line in gold.split("\n")}
    kept = {tuple(block) for block, value in zip(blocks, share, strict=True) if value > 0.5}
    near = np.convolve(share > 0.5, np.ones(5))[2:-2] > 0
    known = np.ones(len(blocks))
    for index, block in enumerate(map(tuple, blocks)):
        if share[index] > 0.5:
            continue
        if 0 < len(block) < _SEED and block in lines and block not in kept and near[index]:
            share[index] = 1
        elif (len(block) > 7 and block in kept) or (not block and near[index]):
            known[index] = 0.1  # A second copy is as good as the first, and the gold says nothing of signs.
    labels = np.clip((share - 0.2) / 0.6, 0, 1)
    cost = _cost(features)
    trust = 1 if matched.sum() >= _LEAST_GOLD_FOUND * len(wanted) else 0.2
    return labels, trust * known * cost / (cost @ labels + 0.1 * (cost @ (1 - labels)) + 100)


def _cost(features: BlockFeatures) -> Reals:
    """The measures count words, but a reader minds a stray menu item more than its length says."""
    return (features.length + 10.0) ** 0.8


def _tile(words: list[str], wanted: list[str]) -> Reals:
    """Mark the words in runs shared with the gold, longest first, so that each gold word is matched once."""
    places = defaultdict(list)
    for place in range(len(wanted) - _SEED + 1):
        places[tuple(wanted[place : place + _SEED])].append(place)
    runs = []
    for start in range(len(words) - _SEED + 1):
        for place in places.get(tuple(words[start : start + _SEED]), [])[:_MOST_PLACES]:
            if start and place and words[start - 1] == wanted[place - 1]:
                continue
            size = _SEED
            while (
                start + size < len(words) and place + size < len(wanted) and words[start + size] == wanted[place + size]
            ):
                size += 1
            runs.append((-size, start, place))
    matched, used = np.zeros(len(words), bool), np.zeros(len(wanted), bool)
    for size, start, place in sorted(runs):
        here, there = slice(start, start - size), slice(place, place - size)
        free = ~(matched[here] | used[there])
        if free.sum() >= _SEED:
            matched[here] |= free
            used[there] |= free
    return matched.astype(float)


def _from_snippets(page: Page, features: BlockFeatures, row: dict[str, Any]) -> tuple[Reals, Reals]:
    """Blocks with a snippet are known. Prose between wanted ones is likely wanted, and what is far from them is not."""
    texts = ["" if block.kind == "title" else " ".join(block.text.split()) for block in page.blocks]
    wanted, unwanted = (
        [
            found
            for snippet in row[key]
            if (found := [i for i, text in enumerate(texts) if " ".join(snippet.split()) in text])
        ]
        for key in ("with", "without")
    )
    labels, weights = np.zeros(len(texts)), np.zeros(len(texts))
    sure = [found[0] for found in wanted if len(found) == 1]
    if len(set(sure)) > 1:
        tree, first, last = features.tree, min(sure), max(sure)
        unit = first
        while tree.last[unit] <= last:
            unit = tree.parent[unit]
        cost = _cost(features)
        between = np.isin(features.styles, features.styles[sure])
        between[:first] = between[last + 1 :] = False
        outside = features.prose < 0.2
        outside |= np.arange(len(texts)) > tree.last[unit] + 15
        outside[max(min(tree.first[unit], features.headlines[0]) - 2, 0) : tree.last[unit] + 3] = False
        labels[between] = 1
        weights = 0.3 * (between | outside) * cost / (cost @ between + 0.1 * (cost @ outside) + 300)
    for found in unwanted:
        labels[found], weights[found] = 0, 0.1 / len(found)
    labels[sure], weights[sure] = 1, 0.1
    return labels, weights
