"""Discovery keeps its F1. It was developed on these sets, so the floors only guard against regressions."""

from statistics import fmean

import pytest

import webfoot
from benchmarks.discovery_scores import site_scores, sites_of


@pytest.mark.parametrize(
    ("name", "step", "floor"),
    [("swde", 3, 80), ("recipes", 3, 95), ("wien", 2, 99), ("shops", 1, 98), ("irregular", 1, 99)],
)
def test_values_are_found(data, name, step, floor):
    def score(pages):
        found = webfoot.discover([{"html": page["content"]} for page in pages])
        return site_scores(pages, [row["records"] for row in found])[0]

    assert fmean(map(score, sites_of(data, name)[::step])) >= floor
