"""Terms keep their agreement with the lists of ACTER.

The ranking was chosen with these lists in view, so the floors guard against regressions and are no results.
"""

import pytest

import webfoot
from benchmarks.terms_scores import agreement, texts


@pytest.mark.parametrize(
    ("lang", "domain", "f1", "true_in_first_100"),
    [("en", "wind", 45.5, 79), ("fr", "equi", 50, 86), ("nl", "corp", 40, 56)],
)
def test_terms_keep_their_f1_and_precision(data, lang, domain, f1, true_in_first_100):
    rows = [{"id": str(number), "text": text} for number, text in enumerate(texts(data, lang, domain))]
    ranked = [[term.term, *term.variants] for term in webfoot.terms(rows, lang=lang, top=2000)]
    scores = agreement(data, lang, domain, ranked)
    assert scores[0] >= f1
    assert scores[1] >= true_in_first_100
