"""The labelled sets, their splits, and exact-match F1 of values and of whole records. Standard library only."""

import gzip
import json
import lzma
import random
import unicodedata
from collections import Counter, defaultdict

SITES = {"swde": (1, 2, 5), "recipes": (1,), "wien": (2,), "shops": (2,)}
WEATHER = ("nws", "plain", "html")
TEXTS = ("seminars", "cora")
FOREIGN = "other sites"


def load(data, name):
    path = data / (f"weather/{name}.jsonl.gz" if name in WEATHER else f"extraction/{name}.jsonl.xz")
    with (gzip if name in WEATHER else lzma).open(path) as file:
        return [json.loads(line) for line in file]


def protocols(name, pages, repeats):
    """The splits of each protocol, as the numbers of their training and test pages."""
    if name in SITES:
        groups = defaultdict(list)
        for number, page in enumerate(pages):
            groups[page["group"]].append(number)
        sites, skip = list(groups.values()), 5 if name in ("swde", "wien") else 0
        found = {f"k={k}": [(site[:k], site[skip or k :]) for site in sites if site[skip or k :]] for k in SITES[name]}
        size = min(2, max(SITES[name]))
        others = [(site[:size], [other[-1] for other in sites if other is not site]) for site in sites]
        return found | ({f"k={size}, {FOREIGN}": others} if name in ("swde", "recipes") else {})
    orders = [list(range(len(pages))) for _ in range(min(repeats, 10 if name in WEATHER else 3))]
    for seed, order in enumerate(orders):
        random.Random(seed).shuffle(order)
    if name in TEXTS:
        half = len(pages) // 2
        sizes = {"k=20": 20, "half": half}
        found = {label: [(order[:k], order[half:]) for order in orders] for label, k in sizes.items()}
        return found | {"k=300": [(orders[0][:300], orders[0][300:])]}
    tenth = round(len(pages) / 10)
    found = {f"k={k}": [(order[:k], order[k:]) for order in orders] for k in (2, 5)}
    sources = dict.fromkeys(page["group"] for page in pages)
    found["source left out"] = [
        tuple([n for n, page in enumerate(pages) if (page["group"] == source) == is_test] for is_test in (False, True))
        for source in sources
    ]
    return found | {"90/10": [(order[tenth:], order[:tenth]) for order in orders]}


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
