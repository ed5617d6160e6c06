"""Every tuned number of the learner. The costs of single features stand beside them, in `features/table.py`,
and bounds on time and size beside the code that they bound.

They were chosen by the errors on the benchmark sets, always on pages that the rules were not learned from.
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
    trait_power: float = 0.3
    """In running text no more is left than the chance of a new trait, 1 / (labelled values + 2), to this power."""
    block_end: float = 0.3
    """The chance that a value ends with a block, though no rule says so."""
    quorum: float = 0.34
    """More than this share of a definition's votes settles a unit, and more against it unsettles it."""
    well_tried: int = 20
    """The coverage at which the vote for an end is squared, so that a failed rule counts for more."""
    unlike_element: float = 0.45
    """What traits leave of an element's score at least: "Ask us" for a price is doubtful, but a value."""
    misnamed_element: float = 0.45
    misnamed_page: float = 0.7
    """What is left without the labelled values' class, if the page has it elsewhere and if it has not."""
    icon_gain: float = 4.0
    """An icon names its value as a label does, so a rule about it outweighs those about position so many times."""
    other_icon: float = 0.3
    """What is left if it opens with another icon than the labelled values did."""
    faint_element: float = 0.05
    """Elements that score less are not followed up."""
    tie: float = 0.05
    """No smaller lead of one score over another counts."""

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
    unlike_folds: float = 0.02
    """With more errors than this for each value tested, rules alone have lost, whatever the CRF makes of the halves."""
    proven_records: int = 10
    """A list in markup needs no trial if one definition a side explains so many records."""

    # Forming records by the order of values
    even_score: float = 0.12
    """The score at which a value is as well kept as dropped, its neighbours aside."""
    sequence_weight: float = 0.2
    """How much the usual sequence of slots counts beside the scores."""
    first_score: float = 0.6
    """Of two values in a row for a slot that never had two, the first is taken if it scores this much."""
    sure_score: float = 0.9
    """Two values of one slot that both score this much belong to two records, and one makes a record alone."""
    heading_share: float = 0.3
    """A slot is a heading if this share of some page's records inherit its value."""
    no_heading: float = 0.04
    """Where pages have a heading, its best candidate must score more than this and all its rivals together."""

    # Inducing rules
    tolerance: float = 0.1
    """CRYSTAL's error tolerance: the share of a definition's finds that may be wrong."""
    last_tolerance: float = 0.9
    """The tolerance at which even a value with many unlabelled doubles gets a rule."""
    second_place: float = 0.6
    """The weight of a definition that finds the same values elsewhere on their pages."""
    steady_share: float = 0.7
    """A definition that covers this much of the widest one's values counts them all, new or not."""
    trusted_share: float = 0.6
    """If a definition explains more of the pages than this, the others' labels may be what is wrong."""
    short_value: int = 8
    """The most words of a value that is taken to have no markup inside."""
    leeway_in_markup: float = 3.0
    leeway_in_text: float = 9.0
    """How much less merit than the chosen occurrence of a label another may have, and be learned from too."""
    beyond_end: int = 4
    """How many tokens after a value its end must differ from."""
    full_stop_share: float = 0.6
    """If about this share of the values end with their sentence, a rule says just that."""
    filling_share: float = 0.8
    """The share of a slot's values that must fill an element, for the slot to take whole elements."""

    # Mixing the rules with the CRF
    crf_part_in_start: float = 0.45
    crf_part_in_end: float = 0.1
    """The CRF's least part in a score, however good the rules look."""
    crf_part_in_free_text: float = 0.8
    """The same in plain text with one record a page."""
    definition_decay: float = 0.6
    """The CRF's part grows with what a few definitions leave unexplained. Each further one explains this much less."""
    crf_half_trusted: int = 6
    """With so many labelled values, the CRF has half of its part."""
    prose_part: float = 0.4
    """If the CRF has a greater part in a start's score, the pages are running text."""

    # Choosing a template, and judging whether it fits a page
    alike_markup: float = 0.35
    """The least share of markup that a labelled page has in common with one of its template."""
    good_fit: float = 0.85
    """No further template is tried once one fits so well."""
    least_fit: float = 0.33
    least_fit_of_markup: float = 0.48
    """The fit that a page needs to give records, if no landmarks tell its kind. Any site has an <h1> and a list."""
    certain_score: float = 0.97
    """One value with this score lets markup pass with the lower of those."""
    least_fit_if_own: float = 0.3
    least_fit_if_unsure: float = 0.68
    least_fit_if_redesigned: float = 0.4
    """The same, by what the landmarks say of the page."""
    unchanged_fit: float = 0.95
    """With this fit, a page is not tried as a redesigned one."""
    outlasting_score: float = 0.6
    """If a slot scores less on a restyled page, the rules that name no tags are tried, and need this score."""
    firm_score: float = 0.5
    """From this score a value counts as found: for a page's fit, as a sign of a record, or as a rival."""

    # Choosing among candidates
    enough_in_list: float = 0.45
    near_best: float = 0.7
    """A list's values need the first score, or else this much of the best one's."""
    least_score: float = 0.28
    """The score that a value needs."""
    least_score_if_whole: float = 0.38
    """Where a whole element or text node is missing, a neighbour meets a rule or two."""
    least_score_in_prose: float = 0.16
    """In running text the scores are lower, for right values as for wrong ones."""
    least_score_in_sequence: float = 0.04
    """Among many records in running text, a value's neighbours speak for it too."""
    least_score_if_redesigned: float = 0.55
    fixed_line_score: float = 0.8
    """The score that a value needs if it is one of the template's fixed lines."""
    second_witness: float = 0.5
    """How much a second place with the same text counts."""
    least_in_pool: float = 0.2
    """The score that a whole element needs to gain by that."""
    label_gain: float = 3.0
    """How many times its score a value may get for standing beside its label, or a heading for being set as one."""
    settled_score: float = 0.8
    echo_score: float = 0.4
    """Unless the rules reach the first score, a text that the page's JSON-LD repeats gets the second."""
    mostly: float = 0.7
    """What counts as most of a list's values or records, and as most of the best score."""
    unheaded: float = 0.7
    """What is left of a score on a page that has none of the columns' names."""

    # Pruning a definition to short rules
    reuse_cost: float = 2.5
    """What a cost is multiplied by each time that a rule takes the same evidence."""
    share_decay: float = 0.7
    """How fast a rule's share of the vote falls with its cost."""
    minor_share: float = 0.1
    """A rule with less than this much of the best one's share is dropped."""
    inward_end_cost: float = 2.0
    inward_start_cost: float = 0.55
    """Added to a constraint that looks from one edge into the value, and so fixes its length."""
    own_word_cost: float = 3.0
    """Added for the value's own words, divided by the square of the number of different values."""
    numbered_name_cost: float = 1.5
    """Added for a class or an id with a digit."""
    particular_cost: float = 0.3
    """Added for each word of a quoted text, and for each e-fold of a place among siblings."""

    # Records from a page's structure
    least_record_score: float = 0.4
    """The score that a record's values need together."""
    least_opening_score: float = 0.15
    """With this score the words that open a container are a record all the same, though their end is in doubt."""
    better_partition: float = 1.5
    """How much more another way to cut the page must be worth, to take the place of the learned one."""
    lone_value_discount: float = 0.9
    """How little a container's best value counts toward that worth: records have several."""
    nearly_all: float = 0.9
    """The share of the labelled records that must have a container of their own, or the same label."""
    shared_heading: float = 0.2
    """A slot is a heading if this share of the records have its value from outside."""
    own_class_spread: float = 1.5
    """A class is a slot's own if a page has it fewer than this many times for each value."""

    # Landmarks
    some_landmarks: float = 0.3
    own_site_landmarks: float = 0.45
    most_landmarks: float = 0.72
    """The shares of the landmarks that a page needs: near the values, to be of the site, and to be sure."""
    template_lines: float = 0.7
    """Of a single page's lines, about this share is its template's."""
    telling_lines: int = 3
    """So many lines that several pages had tell a site. Of a single page it takes twice as many."""
    landmark_pages: float = 0.8
    """A landmark is on more than this share of the labelled pages."""

    # Confidence: a weight for each of `confidence.Signs`, from training/confidence.py
    confidence_in_markup: tuple[float, ...] = (2.3, 0.65, -0.19)
    confidence_in_text: tuple[float, ...] = (0.34, 0.8, 0.67)


SETTINGS = Settings()
