"""Every tuned number of the learner. The costs of single features stand beside them, in `features/table.py`.

They were chosen on sites and sources that the rules were not learned from (docs/benchmarks/extraction.md).
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    # Scoring a candidate value
    faint: float = 0.03
    """Starts and ends that score less are not followed up."""
    end_power: float = 0.7
    """A value's score is that of its start, times that of its end to this power."""
    cut_penalty: float = 0.1
    """What is left of the score of a value that cuts a word or a text node, when no labelled value did."""
    trait_penalty: float = 0.72
    """What is left for each trait, such as having digits, that no labelled value had."""
    trait_power: float = 0.2
    """In running text no more is left than the chance of a new trait, 1 / (labelled values + 2), to this power."""
    block_end: float = 0.3
    run_end: float = 0.1
    """The chance that a value ends with a block or a text node, though no rule says so."""

    # Training the CRF
    crf_epochs: int = 12
    crf_steps: tuple[int, int] = (96, 1200)
    """The fewest and the most, whatever the number of epochs comes to."""
    crf_rate: float = 0.2
    """For a feature of cost 1. Dearer ones learn more slowly, and so count only where cheap ones fail."""
    crf_caution: float = 3.0
    """Adagrad's sum of squares at the start, which keeps the first steps short."""
    crf_shown: float = 0.4
    """The share of its constraints that a window shows in a step (dropout), so that no single one is relied on."""
    crf_idle: float = 2.0
    """How many windows without a value are drawn for each window with one, at most."""
    crf_smallest: float = 0.05
    """Smaller weights are dropped halfway, so that the others can make up for them."""
    crf_settled: float = 0.65
    """The result is the mean of the weights after this share of the steps."""
    crf_softening: float = 0.8
    """What the weights are then multiplied by, since new pages are less regular than the labelled ones."""

    # Deciding whether to keep the CRF
    fold_pages: int = 10
    """The most pages in each half of the cross-validation."""
    fold_score: float = 0.25
    """The score from which a candidate counts as found there."""
    unlike_folds: float = 0.25
    """With more errors than this for each value tested, rules alone do not carry over from one half to the other."""

    # Forming records by the order of values
    even_score: float = 0.15
    """The score at which a value is as well kept as dropped, its neighbours aside."""
    sequence_weight: float = 0.2
    """How much the usual sequence of slots counts beside the scores."""
    sure_score: float = 0.9
    """Two values of one slot that both score this much belong to two records, and one makes a record alone."""
    heading_share: float = 0.3
    """A slot is a heading if this share of some page's records inherit its value."""
    no_heading: float = 0.04
    """Where pages have a heading, its best candidate must score more than this and all its rivals together."""


SETTINGS = Settings()
