"""Search keeps its mean average precision.

The weights of the ranking were chosen on these collections, so the floors guard against regressions and are no results.
"""

import json

import pytest

import webfoot
from benchmarks.search_scores import mean_average_precision, read_collection


@pytest.mark.parametrize(("name", "lang", "floor"), [("cranfield", "en", 33.5), ("piaf", "fr", 79)])
def test_search_keeps_its_mean_average_precision(data, tmp_path, name, lang, floor):
    source, project = tmp_path / "documents.jsonl", webfoot.Project(tmp_path / "project")
    documents, queries, relevant = read_collection(data, name)
    source.write_text("\n".join(map(json.dumps, documents)), encoding="utf-8")
    project.corpus([source], lang=lang, keep_duplicates=True)
    relevant = dict(list(relevant.items())[:200])
    queries = {row["id"]: row["text"] for row in queries}
    found = project.search_batch({query: queries[query] for query in relevant}, top=100)
    rankings = {query: [match.id for match in matches] for query, matches in found}
    assert mean_average_precision(rankings, relevant) >= floor
