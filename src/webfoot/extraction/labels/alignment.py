"""Aligning labels with their page: which of a value's occurrences does its label mean?

A label that carries its position says so itself. For the others: a slot's values stand in like settings, a record's
values stand close together, and records come in page order. Each round chooses the occurrences that best fit the last
round's choices.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from webfoot.extraction.labels.lookup import Located, Mention, look_up, spans_cells
from webfoot.extraction.labels.occurrences import TEXT, Spot, fold, is_declared
from webfoot.extraction.records import Example
from webfoot.extraction.surroundings import lineage, runs_upto
from webfoot.page import Page

_ROUNDS = 3
_MAX_ANCHORS = 8
_AGREEMENT = 6.0  # The worth of a setting that all the slot's other values share.
_NEARNESS = 0.7  # The cost of each e-fold of distance from the rest of the record.
_SHARING = 1.5  # The cost of standing where another value does.
_SIDE = 2.0  # The cost of standing on the unusual side of the record's other values.
_DISORDER = 8.0  # The cost of coming before the previous record's value.
_STRUCK, _IN_MENU = 1.0, 0.5  # The cost of being struck out, and of standing in a menu or a footer.
_PROMINENCE = {"h1": 1.2, "title": -0.5, "option": -5.0}
_WORD_BEFORE = re.compile(r"(\w+|\S)?\s*$")
_WORD_AFTER = re.compile(r"\s*(\w+|\S)?")


@dataclass(frozen=True, slots=True, eq=False)
class _Setting:
    traits: frozenset[str]
    plausibility: float


def locate(examples: Sequence[Example]) -> list[Located]:
    """Find every label's values on its page. Raises `WebfootError` for those that are not there."""
    located = look_up(examples)
    _settle(located)
    lifted = [replace(page, mentions=_lifted(page)) for page in located]
    if any(new.mentions != old.mentions for new, old in zip(lifted, located, strict=True)):
        _settle(lifted)
    return [replace(page, mentions=_merged(page.mentions)) for page in lifted]


def _settle(located: Sequence[Located]) -> None:
    settings = {}
    for page in located:
        known: dict[tuple[str, int], list[_Setting]] = {}
        for mention in page.mentions:
            if (key := (mention.slot, id(mention.spots))) not in known:
                known[key] = [_setting(spot, mention, page.example.page) for spot in mention.spots]
            settings[mention] = known[key]
    for round_ in range(_ROUNDS):
        _weigh_settings(located, settings, chosen_only=round_ > 0)
        before = [mention.spot for mention in settings]
        for page in located:
            _choose(page.mentions, placed=round_ > 0)
        if round_ and before == [mention.spot for mention in settings]:
            break


def _lifted(page: Located) -> list[Mention]:
    """A value that all records have, and most have no occurrence of, heads them: it stands above the first.

    So it is if it has settled on another slot's value, as the name of a class may on the type that a method returns.
    """
    mentions, count = page.mentions, len(page.example.labels)
    for slot in dict.fromkeys(mention.slot for mention in mentions):
        own, others = ([one for one in mentions if (one.slot == slot) == side] for side in (True, False))
        chosen, taken = (
            {(one.spot.start, one.spot.end) for one in side if one.spot.origin == TEXT} for side in (own, others)
        )
        is_shared = len({one.text for one in own}) == 1 and sum(len(one.records) for one in own) == count
        is_astray = is_shared and 2 * len(chosen) < count and not chosen.isdisjoint(taken)
        if is_astray and (above := [spot for spot in own[0].spots if spot.end <= min(taken)[0]]):
            mentions = [Mention(slot, own[0].text, list(range(count)), above, above[0]), *others]
    return mentions


def _merged(mentions: list[Mention]) -> list[Mention]:
    """Join the mentions of one value in neighbouring records where it is a heading over them, or a cell that spans.

    It is a heading if the second record was given an occurrence that stands above the first record's other values.
    """
    last: dict[int, int] = defaultdict(int)
    for mention in mentions:
        last[mention.records[0]] = max(last[mention.records[0]], mention.spot.start)
    merged: list[Mention] = []
    for one in mentions:
        above = merged[-1] if merged else None
        if not above or above.spots is not one.spots or above.slot != one.slot or is_declared(one.spot.origin):
            merged.append(one)
        elif one.spot == above.spot or (
            one.spot.start < last[above.records[-1]] and not _in_line(one.spot, above.spot)
        ):
            above.records = above.records + one.records
            above.spot = max(above.spot, one.spot, key=lambda spot: one.merits[one.spots.index(spot)])
        else:
            merged.append(one)
    return merged


def _in_line(one: Spot, other: Spot) -> bool:
    """Whether two spots lie in cells that share a row of a table."""
    a, b = one.node and one.node.cell, other.node and other.node.cell
    return bool(a and b and a.table is b.table and a.row < b.row + b.rows and b.row < a.row + a.rows)


def _setting(spot: Spot, mention: Mention, page: Page) -> _Setting:
    """What surrounds an occurrence, and how much it looks like a value in itself."""
    text = page.text
    traits = [f"origin {spot.origin}", *_element_traits(spot)]
    if spot.origin != TEXT:
        return _Setting(frozenset(traits), 0.0)
    before, after = text[max(spot.start - 24, 0) : spot.start], text[spot.end : spot.end + 24]
    opens, closes = before.rstrip(" \t")[-1:] in "\n", after.lstrip(" \t")[:1] in "\n"
    if spot.node:
        opens = opens or next(runs_upto(page, spot.start)).start == spot.start
        closes = closes or next(runs_upto(page, spot.end - 1)).end == spot.end
    previous, following = _word(_WORD_BEFORE, before), _word(_WORD_AFTER, after)
    traits += [f"opens {opens}", f"closes {closes}", f"after {previous}", f"before {following}"]
    traits.append(f"label {' '.join(re.findall(r'[a-z]+', before.lower())[-2:])}")
    edges = (opens or 0.4 * (not previous.isalnum())) + (closes or 0.4 * (not following.isalnum()))
    as_typed = "".join(text[spot.start : spot.end].split()) == "".join(mention.text.split())
    named = mention.slot.lower() in before.lower() + (spot.node.attr("class").lower() if spot.node else "")
    prominence = (
        sum(_PROMINENCE.get(node.tag, 0.0) for node in (spot.node, spot.node.parent) if node) if spot.node else 0
    )
    prominence -= _IN_MENU * any(node.tag in ("nav", "footer") for node in lineage(spot.node))
    prominence -= _STRUCK * bool(spot.node and spot.node.struck)
    return _Setting(
        frozenset(traits), 0.6 * edges + 0.8 * (opens and closes) + 3.0 * as_typed + 0.7 * named + prominence
    )


def _word(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return re.sub(r"\d+", "0", match[1].lower()) if match and match[1] else ""


def _element_traits(spot: Spot) -> Iterator[str]:
    node, path = spot.node, ""
    for height in range(4):
        if node:
            path = f"{node.tag}/{path}"
            yield f"{height} {path} {node.attr('class')}"
            node = node.parent
    if spot.node:
        yield f"depth {spot.node.depth}"
    if spot.node and spot.node.cell:  # A row often has one figure in two columns.
        yield f"column {spot.node.cell.column}"


def _weigh_settings(located: Sequence[Located], settings: dict[Mention, list[_Setting]], chosen_only: bool) -> None:
    """Score each occurrence by how many of its slot's other values have the same traits.

    Equal values do not vouch for each other: they would agree just as well on a menu that lists them.
    """
    slots: dict[str, dict[str, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for page in located:
        answers: dict[str, str] = {}
        for mention in page.mentions:
            spelt = (
                answers.setdefault(mention.slot, mention.text) if mention.slot in page.example.any_of else mention.text
            )
            slots[mention.slot][fold(spelt)].append(mention)
    for values in slots.values():
        votes = [_votes(mentions, settings, chosen_only) for mentions in values.values()]
        totals: Counter[str] = Counter()
        for vote in votes:
            totals.update(vote)
        scale = _AGREEMENT / max(len(votes) - 1, 1)
        for mentions, own in zip(values.values(), votes, strict=True):
            merits: dict[_Setting, float] = {}
            for mention in mentions:
                for one in settings[mention]:
                    if one not in merits:
                        support = math.fsum(totals[trait] - own.get(trait, 0) for trait in one.traits)
                        merits[one] = one.plausibility + scale * support / len(one.traits)
                mention.merits = [merits[one] for one in settings[mention]]


def _votes(mentions: list[Mention], settings: dict[Mention, list[_Setting]], chosen_only: bool) -> dict[str, float]:
    """How much one value speaks for each trait, from 0 to 1."""
    if chosen_only:
        voters = [settings[mention][mention.spots.index(mention.spot)] for mention in mentions]
    else:
        voters = [one for mention in {id(m.spots): m for m in mentions}.values() for one in settings[mention]]
    counts = Counter(trait for setting in voters for trait in setting.traits)
    return {trait: math.sqrt(count / len(voters)) for trait, count in counts.items()}


def _choose(mentions: list[Mention], placed: bool) -> None:
    """Settle one slot after another, the least ambiguous first. `placed` says that all have been settled before."""
    slots, records = defaultdict(list), defaultdict(list)
    for mention in mentions:
        slots[mention.slot].append(mention)
        records[mention.records[0]].append(mention)
    settled = set(slots) if placed else set()
    sides = _sides(records.values()) if placed and len(records) > 1 else {}
    for slot in sorted(slots, key=lambda slot: sum(len(m.spots) for m in slots[slot]) / len(slots[slot])):
        scores = []
        for mention in slots[slot]:
            others = [other for other in records[mention.records[0]] if other.slot != slot and other.slot in settled]
            scores.append(_scores(mention, others, sides, _NEARNESS if len(records) > 1 else _NEARNESS / 3))
        for mention, spot in zip(slots[slot], _best_path(slots[slot], scores), strict=True):
            mention.spot = spot
        settled.add(slot)
    for record in records.values():
        _swap_equals(record)


def _sides(records: Iterable[list[Mention]]) -> dict[tuple[str, str], float]:
    """For two slots, how often the first comes before the second. Ambiguous values count little."""
    before: dict[tuple[str, str], float] = defaultdict(float)
    for record in records:
        for one, other in permutations({mention.slot: mention for mention in record}.values(), 2):
            before[one.slot, other.slot] += (one.spot.start < other.spot.start) / (
                len(one.spots) * len(other.spots)
            ) ** 2
    return {(one, other): n / (n + before[other, one]) for (one, other), n in before.items() if n + before[other, one]}


def _swap_equals(record: list[Mention]) -> None:
    """If two slots have one value, the first to choose may have taken the other's place. Ties go by page order."""

    def worth(first: Spot, second: Spot) -> float:
        merit = one.merits[one.spots.index(first)] + other.merits[other.spots.index(second)]
        return merit + 0.1 * (first.start < second.start)

    for one, other in combinations({mention.slot: mention for mention in record}.values(), 2):
        if one.spots == other.spots and worth(other.spot, one.spot) > worth(one.spot, other.spot):
            one.spot, other.spot = other.spot, one.spot


def _scores(
    mention: Mention, others: list[Mention], sides: Mapping[tuple[str, str], float], nearness: float
) -> list[float]:
    """Each occurrence's merit, less its distance from the other values of its record."""
    anchors = [other for other in others if not is_declared(other.spot.origin)][:_MAX_ANCHORS]
    if not anchors or len(mention.spots) == 1:
        return mention.merits
    scores = list(mention.merits)
    for anchor in anchors:
        # A heading comes before its records.
        before = 1.0 if len(mention.records) > 1 else sides.get((mention.slot, anchor.slot), 0.5)
        there = anchor.spot
        for number, spot in enumerate(mention.spots):
            wrong_side = 1 - before if spot.start < there.start else before
            scores[number] -= (nearness * math.log(10 + _distance(spot, there)) + _SIDE * wrong_side) / len(anchors)
            if spot.origin == there.origin and there.start < spot.end and spot.start < there.end:
                scores[number] -= _SHARING
    return scores


def _distance(one: Spot, other: Spot) -> float:
    """The characters between two spots. Cells of one column are near, as a table may give each record a column."""
    gap = max(one.start - other.end, other.start - one.end, 0)
    if (spans_cells(one) or spans_cells(other)) and _in_line(one, other):
        return min(gap, 20)
    a, b = one.node and one.node.cell, other.node and other.node.cell
    return gap / 4 if a and b and a.table is b.table and a.column == b.column and a.row != b.row else gap


def _best_path(mentions: list[Mention], scores: list[list[float]]) -> list[Spot]:
    """One occurrence of each mention, for the highest total score. Going back up the page has its price."""
    totals, links = scores[0], []
    for previous, mention, own in zip(mentions, mentions[1:], scores[1:], strict=False):
        leader = max(range(len(totals)), key=totals.__getitem__)
        disorder = _DISORDER if mention.records != previous.records else _DISORDER / 8
        best, passed, steps = (totals[leader] - disorder, leader), 0, []
        for spot in mention.spots:
            while passed < len(totals) and previous.spots[passed].start < spot.start:
                if totals[passed] > best[0]:
                    best = totals[passed], passed
                passed += 1
            same = passed < len(totals) and previous.spots[passed].start == spot.start
            steps.append(max(best, (totals[passed] - _SHARING / (1 + 4 * spans_cells(spot)), passed)) if same else best)
        totals = [total + score for (total, _), score in zip(steps, own, strict=True)]
        links.append([link for _, link in steps])
    path = [max(range(len(totals)), key=totals.__getitem__)]
    for link in reversed(links):
        path.append(link[path[-1]])
    return [mention.spots[choice] for mention, choice in zip(mentions, reversed(path), strict=True)]
