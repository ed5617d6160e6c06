"""Main text keeps its F1 on the first pages of each set.

The shipped model was trained on `articles`, `snippets` and `wcxb`, so their floors guard against regressions and are
no results. docs/benchmarks/ has figures for sites that were left out.
"""

import pytest

import webfoot
from benchmarks.text_scores import f1, read_set, without_headline


@pytest.mark.parametrize(("name", "floor"), [("articles", 97.9), ("snippets", 95.2), ("wcxb", 90.1), ("daniel", 91.2)])
def test_main_text_keeps_its_f1(data, name, floor):
    rows = read_set(data, name, first=60)
    documents = [webfoot.text(row["html"], url=row.get("url")) for row in rows]
    texts = [without_headline(one.text, one.title) if name == "articles" else one.text for one in documents]
    assert f1(name, rows, texts) >= floor
