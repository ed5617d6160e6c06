"""From a slot's value in one record, its values in the page's other records.

The learner needs several examples, and takes a record without a label for a counter-example. So a slot that is added
to a list is first completed by analogy: in each record's stretch, the like element, or what follows the same slot or
the same words.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from webfoot.extraction.attributes import base_of, resolved
from webfoot.extraction.labels.occurrences import TEXT, fold
from webfoot.extraction.surroundings import block_at, classes, lineage, text_range
from webfoot.page import Node, Page
from webfoot.project.labelling.files import Mark, Marks
from webfoot.project.labelling.values import text_mark

_WORDS_BEFORE = re.compile(r"(?:(?:[^\W\d]+ )?[^\W\d]+[^\w\n]{0,3}|[^\w\n]{1,3})\Z")
_WORD_AFTER = re.compile(r" ?(?:[^\W\d]+|[^\w\s])")
_GAP = re.compile(r"[^\w\n]{1,5}")
_NUMBER = r"[-−+]?\d+(?:[.,]\d+)*"


def like_values(page: Page, records: Sequence[Marks], slot: str, model: int) -> dict[int, Mark]:
    """By the record's number, what stands in it as the value of `slot` does in the record `model`."""
    extents, marks = _extents(records, slot), records[model][slot]
    if len(marks) > 1 or model not in extents or len(extents) < 2:
        return {}
    mark = marks[0]
    before = mark.start < extents[model][0]
    stretches = _stretches(extents, before)
    if mark.origin == TEXT and page.blocks and block_at(page, mark.start) is block_at(page, extents[model][1] - 1):
        # The last record's stretch is a guess, which would reach into the next paragraph.
        blocks = {number: block_at(page, end - 1) for number, (_, end) in extents.items()}
        stretches = {n: (max(low, blocks[n].start), min(high, blocks[n].end)) for n, (low, high) in stretches.items()}
    for candidates in _candidates(page, mark, extents[model][0], _beginnings(page, records, slot, model)):
        starts = [one.start for one in candidates]
        within = {
            number: candidates[bisect_left(starts, low) : bisect_left(starts, high)][:: -1 if before else 1]
            for number, (low, high) in stretches.items()
        }
        rank = next((n for n, one in enumerate(within[model]) if one.start == mark.start), None)
        found = {n: own[rank] for n, own in within.items() if rank is not None and n != model and rank < len(own)}
        if found:
            return {n: one for n, one in found.items() if one.text and not _is_taken(one, records[n], slot)}
    return {}


def _extents(records: Sequence[Marks], slot: str) -> dict[int, tuple[int, int]]:
    """Where each record's other values lie, in page order. A heading that records share belongs to none."""
    uses = Counter(mark for record in records for marks in record.values() for mark in set(marks))
    extents = {}
    for number, record in enumerate(records):
        own = [mark for name, marks in record.items() if name != slot for mark in marks if uses[mark] == 1 and mark.end]
        if own := [mark for mark in own if mark.origin == TEXT] or own:
            extents[number] = min(mark.start for mark in own), max(mark.end for mark in own)
    return dict(sorted(extents.items(), key=lambda item: item[1]))


def _stretches(extents: dict[int, tuple[int, int]], before: bool) -> dict[int, tuple[int, int]]:
    """From each record's start to the next one's; or, for a value `before` the others, from the previous one's."""
    starts = [start for start, _ in extents.values()]
    reach = 2 * max(after - start for start, after in pairwise(starts))
    edges = [starts[0] - reach, *starts] if before else [*starts, starts[-1] + reach]
    return {number: (edges[rank], edges[rank + 1]) for rank, number in enumerate(extents)}


def _beginnings(page: Page, records: Sequence[Marks], slot: str, model: int) -> list[int]:
    """If the model's value follows another of its values, with only punctuation between: that place in each record."""
    start = records[model][slot][0].start
    for name, marks in records[model].items():
        gap = page.text[marks[-1].end : start]
        if name != slot and marks[-1].origin == TEXT and 0 < marks[-1].end <= start and _GAP.fullmatch(gap):
            ends = {record[name][-1].end for record in records if name in record}
            return sorted(end + len(gap) for end in ends if end and page.text.startswith(gap, end))
    return []


def _candidates(page: Page, mark: Mark, record_start: int, beginnings: Sequence[int]) -> list[list[Mark]]:
    """The page's values that are like this one: by a strict likeness, then by looser ones."""
    base = base_of(page)

    def read(node: Node) -> Mark:
        if mark.origin == TEXT:
            return text_mark(page, *text_range(page, node.start, node.end))
        value = node.attr(mark.origin)
        return Mark(value and resolved(value, mark.origin, base), node.start, node.end, mark.origin)

    around = (node for node in reversed(page.nodes) if node.start <= mark.start and mark.end <= node.end)
    holder = next((node for node in around if _fills(page, node, mark, base)), None)
    if not holder:
        if mark.origin != TEXT or not mark.end:
            return []
        return [_from_beginnings(page, mark, beginnings), _after_same_words(page, mark)]
    path = [node.tag for node in lineage(holder)]
    like = [node for node in page.nodes if node.depth == holder.depth and [up.tag for up in lineage(node)] == path]
    if (cell := _cell_of(holder)) and not cell.start <= record_start < cell.end:  # A record is a row, not one cell.
        like = [node for node in like if (own := _cell_of(node)) and own.position == cell.position]
    strict = [node for node in like if classes(node)[:1] == classes(holder)[:1]]
    return [list(map(read, strict)), *([list(map(read, like))] if mark.origin != TEXT else [])]


def _cell_of(node: Node) -> Node | None:
    return next((one for one in lineage(node) if one.tag in ("td", "th")), None)


def _fills(page: Page, node: Node, mark: Mark, base: str) -> bool:
    if mark.origin == TEXT:
        return text_range(page, node.start, node.end) == (mark.start, mark.end)
    return fold(resolved(node.attr(mark.origin), mark.origin, base)) == fold(mark.text)


def _from_beginnings(page: Page, mark: Mark, beginnings: Sequence[int]) -> list[Mark]:
    """Each goes on as the model does: for a number, or up to the same word, or to the end of the line."""
    after = _WORD_AFTER.match(page.text, mark.end)
    is_number = re.fullmatch(_NUMBER, page.text[mark.start : mark.end])
    value = re.compile(_NUMBER if is_number else rf"\S[^\n]*?(?={re.escape(after[0]) if after else '$'})", re.M)
    return [text_mark(page, *found.span()) for start in beginnings if (found := value.match(page.text, start))]


def _after_same_words(page: Page, mark: Mark) -> list[Mark]:
    text, value = page.text, page.text[mark.start : mark.end]
    before = _WORDS_BEFORE.search(text, max(mark.start - 40, 0), mark.start)
    after = _WORD_AFTER.match(text, mark.end)
    opening, closing = re.escape(before[0]) if before else "^", re.escape(after[0]) if after else "$"
    if re.fullmatch(_NUMBER, value):
        pattern = f"{opening}({_NUMBER})" + ("" if before else f"(?={closing})")
    elif before or after:
        pattern = rf"{opening}(\S[^\n]{{0,{4 * len(value) + 20}}}?)(?={closing})"
    else:
        return []
    return [text_mark(page, *found.span(1)) for found in re.finditer(pattern, text, re.M)]


def _is_taken(mark: Mark, record: Marks, slot: str) -> bool:
    others = (other for name, marks in record.items() if name != slot for other in marks)
    return any((other.start, other.end, other.origin) == (mark.start, mark.end, mark.origin) for other in others)
