"""Exact-match F1 of values and of whole records, as the data's README defines it. Standard library only."""

import unicodedata
from collections import Counter


def listed(value):
    return value if isinstance(value, list) else [value]


def squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


def values_of(record, answers=None):
    """A record's (slot, value) pairs. `answers` maps the spellings of an `any_of` slot to one."""
    pairs = {(slot, squeezed(text)) for slot, value in record.items() for text in listed(value) if text.strip()}
    return frozenset((answers or {}).get(pair, pair) for pair in pairs)


def tally(page, records, whole=False):
    """How many values, or whole records, are right, returned and wanted on a labelled page."""
    any_of = page.get("any_of", ())
    answers = {pair: (pair[0], None) for record in page["records"] for pair in values_of(record) if pair[0] in any_of}
    sides = [[values_of(record, answers) for record in side] for side in (records, page["records"])]
    returned, wanted = (Counter(filter(None, side) if whole else (p for one in side for p in one)) for side in sides)
    return (returned & wanted).total(), returned.total(), wanted.total()


def f_measure(tallies):
    tallies = list(tallies)
    size = sum(returned + wanted for _, returned, wanted in tallies)
    return 200 * sum(right for right, _, _ in tallies) / size if size else 0.0
