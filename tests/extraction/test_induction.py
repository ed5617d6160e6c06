from dataclasses import dataclass

from webfoot.extraction import induction


@dataclass
class Words:
    """Instances are sets of words, and a definition is the words that an instance must have."""

    seeds: list
    negatives: list

    def similarity(self, definition, seed):
        return len(definition & seed)

    def unify(self, definition, seed):
        return definition & seed

    def test(self, definition):
        covered = sum(1 << number for number, seed in enumerate(self.seeds) if definition <= seed)
        return induction.Tested(definition, covered, sum(definition <= negative for negative in self.negatives))


def training(positives, negatives):
    return Words(*([set(text.split()) for text in texts] for texts in (positives, negatives)))


HIGHS = training(["highs in the 50s", "highs in the 60s", "highs in the 70s", "top of 8"], ["lows in the 50s"])


def test_similar_examples_are_unified_and_an_odd_one_keeps_its_own_definition():
    found = induction.cover(HIGHS, tolerance=0)
    assert [(one.definition, one.coverage, one.errors) for one in found] == [
        ({"highs", "in", "the"}, 3, 0),
        ({"top", "of", "8"}, 1, 0),
    ]


def test_a_tolerance_buys_coverage_with_errors():
    (only,) = induction.cover(HIGHS, tolerance=0.2)
    assert (only.definition, only.coverage, only.errors) == (set(), 4, 1)


def test_definitions_below_the_minimum_coverage_are_dropped():
    assert [one.coverage for one in induction.cover(HIGHS, tolerance=0, min_coverage=2)] == [3]


def test_the_number_of_seeds_can_be_bounded():
    assert len(induction.cover(HIGHS, tolerance=0, max_seeds=1)) == 1


def test_a_seed_that_errs_beyond_the_tolerance_gives_no_definition():
    assert induction.cover(training(["rain"], ["rain"]), tolerance=0.2) == []
