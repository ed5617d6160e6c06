"""Fit the weights that turn the scores of extracted values into confidences, and test them on left-out sites.

python training/confidence.py DATA

Rules are learned from a few pages of each labelled set and applied to others: as they are, with changed markup, and
from other sources. Copy the two lines of weights into src/webfoot/extraction/values/settings.py.
"""

import argparse
import re
import sys
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from webfoot.api.examples import read_examples
from webfoot.extraction import values
from webfoot.extraction.values.confidence import Signs, is_in_text, signs
from webfoot.extraction.values.features.index import PageIndexes

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
from extraction_scores import SITES, TEXTS, WEATHER, load, protocols, squeezed, values_of

TEST_PAGES = {"swde": 5, "wien": 2, "seminars": 80, "cora": 80}
PROTOCOLS = {"swde": ("k=1", "k=2"), "recipes": ("k=1",), "wien": ("k=2",), "shops": ("k=2",)}
PROTOCOLS |= dict.fromkeys(WEATHER, ("k=2", "k=5", "source left out")) | dict.fromkeys(TEXTS, ("k=20", "half"))
OTHER_TAGS = {"div": "section", "span": "em", "b": "i"}
CAUTION = 2
"""A wrong value counts this many times: the learner was developed on these sets, and others will be harder."""
FOLDS = 5
SURE = 0.9


class Case(NamedTuple):
    """An extracted value."""

    row: str
    """Of the report."""
    site: str
    in_text: bool
    signs: Signs
    right: bool


def changes(page):
    """The page with other class names; with other tags too; and without the element of one value after another."""
    renamed = re.sub(
        r'(?<=\sclass=")[^"]*', lambda names: " ".join(f"x{n[::-1]}" for n in names[0].split()), page["content"]
    )
    yield "other class names", page | {"content": renamed}
    retagged = re.sub(
        r"(?i)(?<=[</])(div|span|h\d|b)(?=[\s>])", lambda tag: OTHER_TAGS.get(tag[0].lower(), "h4"), renamed
    )
    yield "other tags", page | {"content": retagged}
    first, *rest = page["records"]
    for value in list(first.values())[:3]:
        element = rf"<(\w+)\b[^<>]*>\s*{re.escape(str(value))}\s*</\1>"
        if (without := re.sub(element, "", page["content"])) != page["content"] and not rest:
            yield "a value taken out", page | {"content": without}


def judged(model, page, row):
    """The values that rules find on a labelled page. Each label vouches for one of them, and a heading counts once."""
    (example,) = read_examples([page | {"records": []}])
    match = model.match(PageIndexes(example.page, model.domain))[1]
    wanted = Counter(pair for record in page["records"] for pair in values_of(record))
    for slot, value, own in dict.fromkeys(signs(match.records(example.page))):
        wanted[slot, squeezed(value.text)] -= 1
        if match.template.slots[slot].learned and not value.rival:
            yield Case(
                row, page["group"], is_in_text(match.template.slots[slot]), own, wanted[slot, squeezed(value.text)] >= 0
            )


def cases(data):
    for name, chosen in PROTOCOLS.items():
        pages = load(data, name)
        examples, splits = read_examples(pages), protocols(name, pages, 1 if name in TEXTS else 3)
        for protocol in chosen:
            for training, test in splits[protocol]:
                model = values.learn([examples[number] for number in training])
                for number in test[: TEST_PAGES.get(name, 12)]:
                    page = pages[number]
                    yield from judged(model, page, name)
                for row, page in changes(pages[test[0]]) if name in SITES else ():
                    yield from judged(model, page, row)


def fitted(some):
    """Logistic regression by Newton's method. A site with many values counts for no more than a hundred."""
    sizes = Counter(case.site for case in some)
    shares = np.array([min(1, 100 / sizes[case.site]) * (1 if case.right else CAUTION) for case in some])
    x, y = np.array([case.signs for case in some]), np.array([case.right for case in some])
    weights = np.zeros(x.shape[1])
    for _ in range(12):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * shares * p * (1 - p)) @ x + np.eye(len(weights))
        weights += np.linalg.solve(curvature, x.T @ (shares * (y - p)) - weights)
    return weights


def report(found):
    rows = defaultdict(list)
    for in_text in False, True:
        own = [case for case in found if case.in_text == in_text]
        print("confidence_in_text" if in_text else "confidence_in_markup", tuple(fitted(own).round(2).tolist()))
        for fold in range(FOLDS):
            weights = fitted([case for case in own if zlib.crc32(case.site.encode()) % FOLDS != fold])
            for case in own:
                if zlib.crc32(case.site.encode()) % FOLDS == fold:
                    for row in case.row, "all":
                        rows[row].append((1 / (1 + np.exp(-weights @ case.signs)), case.right))
    print(f"\n| Set | Values | At {SURE} or more | Right among those | Among the others; their mean confidence |")
    print("| --- | --- | --- | --- | --- |")
    for row in sorted(rows, key="all".__eq__):
        chances, right = np.array(rows[row]).T
        sure = chances >= SURE
        others = f"{right[~sure].mean():.0%}; {chances[~sure].mean():.2f}" if not sure.all() else ""
        print(f"| {row} | {len(sure):,} | {sure.mean():.0%} | {right[sure].mean():.1%} | {others} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    report(list(cases(parser.parse_args().data)))
