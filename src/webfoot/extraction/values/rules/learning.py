"""Learning to find values among the units of one grain: the CRF, and each slot's rules."""

import random
from collections.abc import Sequence
from dataclasses import replace

from webfoot.extraction.induction import members
from webfoot.extraction.values.crf.model import Crf
from webfoot.extraction.values.crf.training import fit
from webfoot.extraction.values.features.index import bits
from webfoot.extraction.values.features.table import FEATURES, Constraint, Side
from webfoot.extraction.values.features.training_set import TrainingSet
from webfoot.extraction.values.rules.boundaries import Boundary
from webfoot.extraction.values.rules.examples import Marks
from webfoot.extraction.values.rules.finder import WHOLE, Edge, Finder
from webfoot.extraction.values.rules.pruning import meeting_all
from webfoot.extraction.values.rules.traits import OF_TEXT, TRAITS, Traits
from webfoot.extraction.values.rules.validation import crf_wins
from webfoot.extraction.values.rules.voting import Definition, ShortRule
from webfoot.extraction.values.settings import SETTINGS

_MAX_ANSWERS = 400  # How many of a slot's values its rules are induced from.
_MAX_DEFINITIONS = {False: 24, True: 8}  # For one side of a slot, without and with a CRF.
_MAX_SAMPLE = 8000  # How many units of values the CRF's constraints are drawn from.
_SENTENCE_END = ("word+1", "."), ("ends_bare_field", "yes")


def learn_finders(training: TrainingSet, marks: dict[str, Marks], many: bool) -> tuple[list[Finder], Crf | None]:
    """Each slot's finder and, for tokens, a CRF if it wins in cross-validation."""

    def learn(part: TrainingSet, own: dict[str, Marks], with_crf: bool) -> tuple[list[Finder], Crf | None]:
        crf = _crf(part, own) if with_crf else None
        return [_finder(name, own[name], part, crf is not None, many) for name in own], crf

    alone = learn(training, marks, False) if training.marked_up else None
    most = max((len(one.answers) for one in marks.values()), default=0)
    # Markup that one definition a side explains is a template, and needs no trial.
    is_template = alone and (not many or most >= SETTINGS.proven_records) and all(map(_is_exact, alone[0]))
    if training.grain == "tokens" and most > 1 and not is_template and crf_wins(training, marks, many, learn):
        return learn(training, marks, True)
    return alone or learn(training, marks, False)


def _is_exact(finder: Finder) -> bool:
    return all(len(edge.definitions) == 1 and not edge.definitions[0].errors for edge in (finder.start, finder.end))


def _crf(training: TrainingSet, marks: dict[str, Marks]) -> Crf | None:
    """Weigh the constraints that recur in the values, or in a sample of the other units."""
    if all(len(one.answers) < 2 for one in marks.values()):
        return None
    values = {name: one.spans for name, one in marks.items()}
    inside = {unit for spans in values.values() for units in spans for unit in (*units[:4], *units[-3:], *units[::4])}
    everywhere = list(members(training.everything))
    chance = random.Random(0)
    sample = chance.sample(sorted(inside), min(len(inside), _MAX_SAMPLE))
    sample += chance.sample(everywhere, min(len(everywhere), len(sample) // 2))
    return fit(training, training.common(bits(sample, training.size), least=2), values)


def _finder(name: str, marks: Marks, training: TrainingSet, has_crf: bool, many: bool) -> Finder:
    """Induce a slot's rules. `has_crf` says that it has a CRF, and `many` that a page has many records."""
    is_free_text = not many and not training.marked_up
    spans, answers, grain = marks.spans, marks.answers, training.grain
    if len(answers) > _MAX_ANSWERS:
        answers = random.Random(0).sample(answers, _MAX_ANSWERS)
    # An end is only ever sought after a start, so it need not differ from the whole page.
    beyond = SETTINGS.beyond_end if grain == "tokens" else 0
    near = bits(
        (u for units in spans for u in range(units.start, min(units.stop + beyond, training.size))), training.size
    )

    def edge(side: Side, units: list[int], rivals: int) -> Edge:
        right = bits(units, training.size)
        boundary = Boundary(training, answers, rivals & training.everything & ~right, side)
        definitions = boundary.induce(_MAX_DEFINITIONS[has_crf])
        always = tuple(one for one in WHOLE[side] if grain == "tokens" and _uncut(one, units, spans, training))
        usual = SETTINGS.crf_part_in_start if side == "first" else SETTINGS.crf_part_in_end
        least = SETTINGS.crf_part_in_free_text if is_free_text else usual
        return Edge(definitions, _trust(definitions, len(answers), least) if has_crf else 0.0, always)

    start = edge("first", [units[0] for units in spans], ~bits(marks.neutral, training.size))
    end = edge("last", [units[-1] for units in spans], near)
    if has_crf and "ends_text" not in end.always:
        end = replace(end, definitions=end.definitions + _full_stop(spans, training))
    if training.marked_up and grain == "tokens" and not has_crf and (plain := _plain_end(marks, training)):
        end = replace(end, definitions=(Definition((ShortRule((plain,), 1.0),), 1.0, len(spans), 0),))
    never = _never(marks, training, grain == "tokens" and (has_crf or not training.marked_up))
    return Finder(name, grain, start, end, max(map(len, spans)), never)


def _plain_end(marks: Marks, training: TrainingSet) -> Constraint | None:
    """If each value runs to the end of its line, or is one number, that is all there is to say of its end."""
    inside = bits((unit for units in marks.spans for unit in units), training.size)
    lasts = bits((units[-1] for units in marks.spans), training.size)
    are_numbers = not any(letter.isalpha() for answer in marks.answers for letter in answer.text)
    ends = [("ends_line", "yes"), *[("ends_word", "yes")] * are_numbers]
    return next((end for end in ends if training.meeting[end] & inside == lasts), None)


def _full_stop(spans: Sequence[range], training: TrainingSet) -> tuple[Definition, ...]:
    """If values end with their sentence, a definition that says just that.

    The induced ones must also tell a value's end from that of a short sentence after it, which takes accidents.
    """
    ends = meeting_all(_SENTENCE_END, training.meeting, training.everything)
    stops = (ends & bits((units[-1] for units in spans), training.size)).bit_count()
    passes = (ends & bits((unit for units in spans for unit in units[:-1]), training.size)).bit_count()
    weight = round(stops / (stops + 3 * passes + 2), 2)
    return (
        (Definition((ShortRule(_SENTENCE_END, 1.0),), weight, stops, passes),)
        if weight > SETTINGS.full_stop_share
        else ()
    )


def _never(marks: Marks, training: TrainingSet, of_tokens: bool) -> frozenset[str]:
    """The traits that none of the values has."""
    pages = [Traits(index, of_tokens) for index in training.pages]
    seen = {
        trait
        for answer in marks.answers
        for units in answer.occurrences
        for base in [training.bases[answer.page]]
        for trait in pages[answer.page].of(answer.text.strip(), units[0] - base, units[-1] - base)
    }
    return frozenset(TRAITS if of_tokens else OF_TEXT) - seen


def _uncut(name: str, edges: list[int], spans: Sequence[range], training: TrainingSet) -> bool:
    """Whether the values keep to one of `WHOLE` at these edges. For wrapped lines, which are rare, half will do."""
    if name in FEATURES:
        return not bits(edges, training.size) & ~training.meeting[name, "yes"]
    pages = zip(training.pages, training.bases, strict=False)
    cutting = {base + unit for index, base in pages for unit in Edge(always=(name,)).moves(index)}
    whole = sum(not cutting.isdisjoint(units[:-1]) for units in spans) if name == "ends_wrapping" else 0
    return len(cutting.intersection(edges)) <= whole


def _trust(definitions: Sequence[Definition], count: int, least: float) -> float:
    """The CRF's part in a score: small if there are few examples, or if a few rules explain them all."""
    if count < 2:
        return 0.0
    explained = (
        sum(max(one.coverage - one.errors, 0) * SETTINGS.definition_decay**rank for rank, one in enumerate(definitions))
        / count
    )
    return round(count / (count + SETTINGS.crf_half_trusted) * min(least + 2 * max(1 - explained, 0), 1), 2)
