"""From a definition with a hundred constraints to a few short rules that fail in different ways."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from webfoot.extraction.values.features.table import FEATURES, Constraint, Side
from webfoot.extraction.values.rules.voting import ShortRule
from webfoot.extraction.values.settings import SETTINGS

Meeting = Mapping[Constraint, int]
"""The training units that meet each constraint."""

Redesign = Literal["restyled", "rebuilt"]
"""A restyled page has other classes and ids, and a rebuilt one other elements too."""

_RULES = 6
_SPARE = 3  # For each kind of redesign.

_NAMED = re.compile(r"(.*class|(.*_)?id)([-+]\d)?")
_TAGGED = re.compile(r"(.*tag|.*path|child|parent|grandparent|depth|text_number)([-+]\d)?")
_QUOTED = re.compile(r"text[-+]\d|(previous|next)_text|(last_)?heading|row_(header|name)|column_header")
_COUNTED = re.compile(r"child|parent|grandparent|rank")
_PLACED = re.compile(r".*(path|child|parent|depth|place)")
_OWN = re.compile(r"(first_)?(tag|class)|id|itemprop|has|.*path|child|rank|extent|pattern|text_\w+")
_WORDED = re.compile(r"(word|text|text_first|text_last|prefix|suffix|\w+_has|also_after)([-+]\d)?")


def cost(constraint: Constraint, side: Side, texts: int) -> float:
    """How likely a constraint is to fit by accident, on one side of values that have so many different texts."""
    name, value = constraint
    feature = FEATURES[name]
    inward = feature.offset if side == "first" else -feature.offset
    total = feature.cost + _particularity(name, value)
    # An end that looks back at the start fixes the value's length.
    looks_inward = feature.layer == "tokens" and (inward > 0 or (name == "gap" and side == "last"))
    if looks_inward or feature.part not in ("all", side):
        total += SETTINGS.inward_end_cost if side == "last" else SETTINGS.inward_start_cost
    # What one or two values say is no sign of what the next will say.
    if _WORDED.fullmatch(name) and (inward == 0 or (inward > 0 and feature.layer == "tokens")):
        total += SETTINGS.own_word_cost / texts**2
    return total


def _particularity(name: str, value: str) -> float:
    """Numbered classes, long texts and late places belong to one page more than to its template."""
    if _NAMED.fullmatch(name):
        return SETTINGS.numbered_name_cost * any(map(str.isdigit, value))
    if _QUOTED.fullmatch(name) and not value.endswith(":"):
        return SETTINGS.particular_cost * min(1 + value.count(" "), 4)
    if _COUNTED.fullmatch(name):
        return SETTINGS.particular_cost * math.log(int(value.split()[-1]))
    if name.endswith("place"):
        return SETTINGS.particular_cost * math.log(max(map(int, re.findall(r"\d+", value)), default=1))
    return 0.0


def prune(
    costs: Mapping[Constraint, float], kept: list[Constraint], meeting: Meeting, negatives: int
) -> list[ShortRule]:
    """Rules that each err no more than all the constraints in `costs` do. Every rule has those in `kept`."""
    errors = meeting_all(costs, meeting, negatives).bit_count()
    negatives = meeting_all(kept, meeting, negatives)
    raised = dict(costs)
    merits: dict[tuple[Constraint, ...], float] = {}
    for _ in range(_RULES):
        rule = _shortest(raised, meeting, negatives, errors)
        # The rarest constraint comes first, since it leaves the fewest units to ask about the others.
        rule = sorted(rule, key=lambda one: (meeting[one].bit_count(), one)) + kept
        merits[tuple(rule)] = math.exp(-SETTINGS.share_decay * sum(costs[one] for one in rule))
        used = set(map(_evidence, rule))
        raised = {one: cost * SETTINGS.reuse_cost if _evidence(one) in used else cost for one, cost in raised.items()}
    if 2 * sum(any(_COUNTED.fullmatch(name) for name, _ in rule) for rule in merits) >= len(merits):
        merits |= {rule: merit * SETTINGS.icon_gain for rule, merit in merits.items() if "icon_class" in dict(rule)}
    best = max(merits.values())
    major = sorted((one for one in merits.items() if one[1] > SETTINGS.minor_share * best), key=lambda one: -one[1])
    return [ShortRule(rule, round(merit / sum(merit for _, merit in major), 2)) for rule, merit in major]


def spare_rules(
    costs: Mapping[Constraint, float], kept: list[Constraint], meeting: Meeting, negatives: int, errors: float
) -> list[tuple[Constraint, ...]]:
    """For each kind of redesign a few rules that would outlast it, if any make no more than so many errors."""
    rules: list[tuple[Constraint, ...]] = []
    for redesign in get_args(Redesign):
        lasting = {one: cost for one, cost in costs.items() if outlasts(one, redesign)}
        if meeting_all(lasting, meeting, negatives).bit_count() <= errors:
            rules += [rule.constraints for rule in prune(lasting, kept, meeting, negatives)[:_SPARE]]
    return list(dict.fromkeys(rules))


def outlasts(constraint: Constraint, redesign: Redesign) -> bool:
    return not (_NAMED.fullmatch(constraint[0]) or (redesign == "rebuilt" and _TAGGED.fullmatch(constraint[0])))


def is_about_itself(constraint: Constraint) -> bool:
    """Whether it tells of an element's own markup or text, and not of where the element stands."""
    return bool(_OWN.fullmatch(constraint[0]))


def meeting_all(constraints: Iterable[Constraint], meeting: Meeting, units: int) -> int:
    for constraint in constraints:
        if not (units := units & meeting[constraint]):
            break
    return units


def _shortest(costs: Mapping[Constraint, float], meeting: Meeting, negatives: int, errors: int) -> list[Constraint]:
    """Add the constraint that rules out most for its cost until few enough errors are left, then drop the needless."""
    rule: list[Constraint] = []
    wrong, useful = negatives, list(costs)
    while (count := wrong.bit_count()) > errors:
        left = {one: rest for one in useful if (rest := (wrong & meeting[one]).bit_count()) < count}
        rule.append(max(left, key=lambda one: math.log((count + 0.5) / (left[one] + 0.5)) / costs[one]))
        wrong, useful = wrong & meeting[rule[-1]], list(left)
    for dear in sorted(rule, key=lambda one: -costs[one]):
        if meeting_all((one for one in rule if one != dear), meeting, negatives).bit_count() <= errors:
            rule.remove(dear)
    return rule


def _evidence(constraint: Constraint) -> object:
    """Constraints with the same evidence fail together, as do all that name one class."""
    name, value = constraint
    if _PLACED.fullmatch(name):
        return "place"
    if name in ("in_class", "in_id"):
        return "ancestors"
    if name == "opens_class":  # After a prefix that no label had, a value opens none of its elements.
        return name
    if name.endswith("same_as"):
        return "same_as"
    return constraint if value == "yes" or value.isdigit() else value
