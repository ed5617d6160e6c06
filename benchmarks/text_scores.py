"""The four main-text sets and their measures, each as its source or the data's README defines it."""

import json
import lzma
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

SETS = ("articles", "snippets", "wcxb", "daniel")
Row = dict[str, Any]

_WORD = re.compile(r"\w+")
_WORD_OR_IDEOGRAPH = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")


def read_set(data: Path, name: str, first: int | None = None) -> list[Row]:
    with lzma.open(data / "maintext" / f"{name}.jsonl.xz") as lines:
        return [json.loads(line) for line in islice(lines, first)]


def without_headline(text: str, title: str | None) -> str:
    """The text less a first line that repeats the title, which the gold text of `articles` leaves out."""
    first, _, rest = text.partition("\n")
    return rest if _WORD.findall(first) == _WORD.findall(title or "") else text


def f1(name: str, rows: Sequence[Row], texts: Sequence[str]) -> float:
    """The set's F1, in per cent, of a text for each of its rows."""
    pairs = list(zip(rows, texts, strict=True))
    if name == "snippets":
        return 100 * _snippets(pairs)
    if name == "wcxb":
        return 100 * fmean(_bag_of_words(row["text"], text) for row, text in pairs)
    return 100 * _shingles(pairs, _WORD if name == "articles" else _WORD_OR_IDEOGRAPH)


def _snippets(pairs: list[tuple[Row, str]]) -> float:
    right = wrong = 0
    for row, text in pairs:
        text = " ".join(text.split())
        found = [" ".join(snippet.split()) in text for snippet in row["with"]]
        right += sum(found)
        wrong += found.count(False) + sum(" ".join(snippet.split()) in text for snippet in row["without"])
    return 2 * right / (2 * right + wrong)


def _bag_of_words(gold: str, text: str) -> float:
    wanted, given = (Counter(_WORD.findall(each.lower())) for each in (gold, text))
    return 2 * (wanted & given).total() / (wanted.total() + given.total()) if given else 0


def _shingles(pairs: list[tuple[Row, str]], word: re.Pattern[str]) -> float:
    precisions, recalls = [], []
    for row, text in pairs:
        wanted, given = (_runs_of_four(word.findall(each)) for each in (row["text"], text))
        shared = (wanted & given).total()
        if given:
            precisions.append(shared / given.total())
        if wanted:
            recalls.append(shared / wanted.total())
    precision, recall = fmean(precisions or [0]), fmean(recalls)
    return 2 * precision * recall / (precision + recall) if recall else 0


def _runs_of_four(words: list[str]) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[i : i + 4]) for i in range(max(len(words) - 3, 1) if words else 0))
