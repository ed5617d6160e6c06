import pytest
from extraction.forecasts import forecast

from webfoot.api.examples import read_examples
from webfoot.api.extraction import evaluate
from webfoot.errors import WebfootError
from webfoot.extraction.domain import NO_DOMAIN, load_domain
from webfoot.extraction.evaluation import score_segments, splits
from webfoot.extraction.labels.alignment import locate
from webfoot.extraction.rules import METHODS

EXAMPLES = [forecast(number) for number in range(4)]


def figures(rows):
    return {row["concept"]: (row["recall"], row["precision"]) for row in rows if "recall" in row}


def test_splits_hold_a_tenth_out_whatever_the_training_size():
    for (training, test), (fewer, same) in zip(splits(30, 5, 27), splits(30, 5, 2), strict=True):
        assert sorted(training + test) == list(range(30))
        assert (len(test), same, fewer) == (3, test, training[:2])


@pytest.mark.parametrize("method", METHODS)
def test_a_rigid_template_scores_100(method):
    scores = figures(evaluate(EXAMPLES, method=method, repeats=2))
    assert len(scores) == 2**4 - 1 + 2
    assert set(scores.values()) == {(100, 100)}


def test_misses_cost_recall_and_unlabelled_finds_cost_precision():
    examples = list(EXAMPLES)
    ((_, (held,)),) = splits(4, 1, 3)
    page, records = examples[held]
    examples[held] = page, [records[0] | {"sky": "Wind from the west"}, *records[1:4]]
    scores = figures(evaluate(examples, method="fields", repeats=1, concepts=[["day"], ["day", "sky"]]))
    assert (scores["day"], scores["day, sky"]) == ((100, 80), (75, 60))


def test_the_curve_grows_to_all_training_pages():
    rows = evaluate(EXAMPLES, method="fields", repeats=1, curve=True)
    assert [row["pages"] for row in rows if row["concept"] == "(all values)"] == [1, 2, 3]


def test_segment_errors_with_and_without_domain_delimiters():
    text = ".MONDAY...Sunny.\n.TUESDAY...Rain.\n.FRIDAY...Fog.\n.SUNDAY...Hail."
    records = [{"day": "MONDAY", "sky": "Sunny"}, {"day": "TUESDAY", "sky": "Rain"}, {"day": "FRIDAY", "sky": "Hail"}]
    located = locate(read_examples([(text, records)]))
    assert score_segments(located, NO_DOMAIN) == {"correct": 0, "lumped": 1, "split": 0}
    assert score_segments(located, load_domain("weather")) == {"correct": 0.5, "lumped": 0, "split": 0.5}


def test_one_page_cannot_be_evaluated():
    with pytest.raises(WebfootError, match="at least two"):
        evaluate(EXAMPLES[:1])
