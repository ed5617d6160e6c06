"""Rule learning keeps its F1. Rules are scored on pages that they were not learned from.

The learner's settings were chosen on these sets, so the floors guard against regressions and are no results.
"""

from statistics import mean

import pytest

import webfoot
from benchmarks.extraction_scores import FOREIGN, SITES, f_measure, load, protocols, tally

TEST_PAGES = {"swde": 5, "wien": 3, "seminars": 100}


def given(page, *keys):
    return {key: page[key] for key in ("id", "media_type", "content", *keys) if key in page}


def extracted(pages, training, test):
    """Each test page with the records that rules from the training pages find on it."""
    rules = webfoot.learn([given(pages[number], "records", "any_of") for number in training])
    rows = webfoot.extract_all(rules, [given(pages[number]) for number in test])
    return [(pages[number], row["records"]) for number, row in zip(test, rows, strict=True)]


def score(name, results, whole):
    """Sites are scored one by one and averaged; random splits are pooled."""
    tallies = [[tally(page, records, whole) for page, records in result] for result in results]
    return mean(map(f_measure, tallies)) if name in SITES else f_measure(one for some in tallies for one in some)


@pytest.mark.parametrize(
    ("name", "protocol", "values", "records"),
    [
        ("swde", "k=2", 98, 87),
        ("recipes", "k=1", 93, 60),
        ("wien", "k=2", 99.5, 99),
        ("shops", "k=2", 99, 97),
        ("nws", "k=5", 96.5, 90),
        ("plain", "k=5", 72, 51),
        ("html", "k=5", 65, 58),
        ("seminars", "k=20", 78.5, 31),
        ("cora", "k=20", 79, 40),
    ],
)
def test_values_and_whole_records_keep_their_f1(data, name, protocol, values, records):
    pages = load(data, name)
    splits = protocols(name, pages, repeats=2)[protocol]
    results = [extracted(pages, training, test[: TEST_PAGES.get(name)]) for training, test in splits]
    assert score(name, results, whole=False) >= values
    assert score(name, results, whole=True) >= records


def test_pages_of_other_sites_give_no_records(data):
    pages = load(data, "swde")
    splits = protocols("swde", pages, repeats=1)[f"k=2, {FOREIGN}"][::3]
    empty = [not records for split in splits for _, records in extracted(pages, *split)]
    assert mean(empty) >= 0.98
