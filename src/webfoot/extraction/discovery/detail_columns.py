"""Choose, name and order the columns of detail pages."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import median

from webfoot.extraction.discovery.columns import Candidate, candidates, with_parts
from webfoot.extraction.discovery.detail_doubts import (
    doubt_glossary,
    doubt_one_page,
    doubt_repeats,
    doubt_slogans,
)
from webfoot.extraction.discovery.detail_merits import Merits
from webfoot.extraction.discovery.detail_prices import name_instalments, settle_prices, with_sale_prices
from webfoot.extraction.discovery.entries import Entries
from webfoot.extraction.discovery.findings import Finding, Row, each, first
from webfoot.extraction.discovery.naming import (
    GENERIC_NAMES,
    bears_out,
    column_name,
    field_in_markup,
    field_word,
    is_section_name,
    name_around,
    name_from_values,
    schema_name,
    word_in_markup,
)
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.wording import folded, has_words
from webfoot.extraction.prices import amount_of, is_price
from webfoot.extraction.surroundings import lineage

_MOST_CANDIDATES = 130
_MOST_COLUMNS = 60
_CORE = ("title", "name", "price", "author", "brand", "company", "date_published", "sku", "availability", "rating")
_LONG_CORE = ("description", "ingredients")
_NAMED_BY_PAGE = ("title", "data", "label", "meta", "under", "body")
"""The sorts of keys that one page is enough to believe in."""
_OF_THINGS = ("price", "ingredients", "sku", "salary")
_SMALL_PAGE = 1500
_SAME_NAME = 0.7
"""What a column counts for each better one of the same name: few people need a seventh price."""


def detail_columns(rows: Sequence[Row], outlines: Sequence[Outline]) -> list[Candidate]:
    """In the order to show them in. `rows` has one for each page."""
    found, merits = [one for one in candidates(rows) if _may_be_column(one, len(rows))], Merits(rows, outlines)
    for one in found:
        one.merit = merits.of(one)
    found = _best([one for one in found if one.merit > 0])[:_MOST_CANDIDATES]
    # One page does not show which texts are the template's, so an unnamed one counts only if it may be a figure.
    for one in found:
        one.column.name = _name(one)
        one.column.many &= 5 * sum(isinstance(value, list) and len(value) > 1 for value in one.values.values()) > len(
            one.values
        )
        is_figure = any(map(str.isdigit, one.sample.text)) and not one.sample.text.endswith((".", ":"))
        one.merit *= _by_name(one, len(rows) > 1 or (len(outlines[0].text) < _SMALL_PAGE and is_figure))
    entries = Entries(outlines)
    found = _with_whole_body([one for one in found if not entries.hold(one)])
    name_instalments(found, outlines)
    found = with_sale_prices(found)
    settle_prices(found, rows)
    found = _without_repeats(found)
    lists = [one for one in found if one.column.many and _changes_length(one)]
    found = [one for one in found if not any(_is_item_of(one, items) for items in lists)]
    found = _without_overlaps(found)
    parts = (
        [one] if one.column.name in ("title", "description", "body") else list(with_parts(one, rows)) for one in found
    )
    found = _without_repeats([part for own in parts for part in own])
    found = [one for one in found if has_words(one.sample.text) or one.sort == "label"]
    if not any(one.column.name in ("title", "name") for one in found):
        _name_title(found, outlines)
    doubt_glossary(found, len(rows))
    doubt_slogans(found, len(rows))
    doubt_repeats(found)
    if len(rows) == 1:
        doubt_one_page(found)
    names: Counter[str] = Counter()
    for one in _best(found):
        name = one.column.name
        if name == "page_title" and (names["title"] or len(rows) == 1):
            one.merit *= 0.1
        elif name != "text":
            one.merit *= _SAME_NAME ** names[name]
        one.column.name = "name" if name == "title" and names[name] == 1 else name
        names[name] += 1
    return sorted(found, key=_order)


def _best(found: Sequence[Candidate]) -> list[Candidate]:
    return sorted(found, key=lambda one: -one.merit)


def _order(one: Candidate) -> tuple[int, float]:
    """The fields that most sites have, then those that the page names, as they stand, then the rest."""
    if one.column.name in _CORE:
        return (0, _CORE.index(one.column.name)) if one.merit > 0.5 or one.column.name == "title" else (3, -one.merit)
    if one.sort in ("label", "under", "beside"):
        return 1, one.sample.start
    return 2 if one.column.name not in GENERIC_NAMES or one.merit > 1 else 3, -one.merit


def _may_be_column(one: Candidate, pages: int) -> bool:
    if one.sort in ("label", "data"):
        return (len(one.values) > 1 or pages < 8) and not (one.is_constant and one.length > 60 and one.sort == "label")
    if len(one.values) < min(2, pages):
        return one.sort == "at" and one.type == "price"  # One page alone may have a sale.
    word = field_word(one.column.keys[0].split()[1]) if one.sort in ("at", "meta") else None
    return one.sort == "title" or word in ("author", "brand", "availability", "price") or not one.is_constant


def _name(one: Candidate) -> str:
    sort, label = one.sort, column_name(one.sample.label)
    if sort in ("data", "meta"):
        return {"name": "title"}.get(name := schema_name(one.sample.label), name)
    if sort == "body":
        return "body"
    if label == "by":
        return "author"
    if sort in ("title", "label", "first", "under", "beside"):
        return "title" if sort == "title" else label or "text"
    if one.sample.node and one.sample.node.kind == "title":
        return "page_title"
    kind, field = name_from_values(one.findings), field_in_markup(one.findings)
    if (
        sort == "at"
        and kind == "text"
        and one.sample.node
        and any(node.tag == "h1" for node in lineage(one.sample.node))
        and one.length > 8
        and one.variety > 0.8
    ):
        return "name"
    if field and field not in ("title", "name") and kind != "image":
        return field if _is_borne_out(field, one) else "text"
    if sort == "after" and len(label) > 3 and label.count("_") < 3 and "." not in one.sample.label[:-1]:
        return label
    name = kind if field or kind not in GENERIC_NAMES else word_in_markup(one.findings) or _linked_name(one) or kind
    return name if _is_borne_out(name, one) else "text"


def _linked_name(one: Candidate) -> str | None:
    """What a link's folder calls it. A person's page may be that of any reader who has left a comment."""
    name = name_around(one.findings) if one.sample.node and one.sample.node.tag == "a" else None
    return None if name == "author" else name


def _is_borne_out(name: str, one: Candidate) -> bool:
    """On a page about one thing, several prices or a figure without a currency are no price of it."""
    if name in ("price", "old_price"):
        fitting = sum(is_price(found.text) or amount_of(found.text) is not None for found in one.findings)
        return 2 * fitting > len(one.findings) and not one.column.many
    return bears_out(name, one.findings)


def _by_name(one: Candidate, trusts_unnamed: bool) -> float:
    """What its name multiplies a column's merit by: more for a usual field, less for a guess or a slogan."""
    name = one.column.name
    guessed = name in GENERIC_NAMES and one.sort not in _NAMED_BY_PAGE and not field_in_markup(one.findings)
    if not guessed and (name in _CORE or name in _LONG_CORE):
        return 1.6
    if not guessed and field_word(name):
        return 1.3
    if not trusts_unnamed and one.sort == "under" and name.count("_") > 2:
        return 0.1  # A slogan, and not the name of a field.
    if not trusts_unnamed and one.sort not in _NAMED_BY_PAGE and one.type not in ("phone", "email", "date"):
        return 0.1
    return 0.9 if guessed else 1


def _changes_length(one: Candidate) -> bool:
    lengths = Counter(len(value) for value in one.values.values() if isinstance(value, list))
    return lengths.total() < 4 or max(lengths.values()) <= 0.6 * lengths.total()


def _is_item_of(one: Candidate, items: Candidate) -> bool:
    """Whether a column is only a piece of a list."""
    if one.sort in _NAMED_BY_PAGE or one is items or one.merit > 2 * items.merit:
        return False
    if one.column.many and one.length >= 0.7 * items.length:
        return False

    def is_inside(found: Finding, values: object) -> bool:
        own = values if isinstance(values, list) else []
        return any(item.start <= found.start < item.end or (not item.end and found.text in item.text) for item in own)

    return sum(map(is_inside, one.findings, map(items.values.get, one.values))) > 0.7 * len(one.values)


def _without_overlaps(found: list[Candidate]) -> list[Candidate]:
    """A box that holds the headline and more is no description, and a description's paragraphs are no columns."""
    titles = [one for one in found if one.sort == "title"]
    found = [one for one in found if not (one.column.name == "description" and any(_holds(one, t) for t in titles))]
    wholes = [one for one in found if one.column.name == "description" and not one.column.many]
    paragraphs = [
        one
        for one in found
        if one.column.name in GENERIC_NAMES and one.sort not in _NAMED_BY_PAGE and one.sample.text.endswith(".")
    ]
    pieces = [one for one in paragraphs if any(_holds(whole, one) for whole in wholes)]
    return [one for one in found if not any(one is piece for piece in pieces)]


def _with_whole_body(found: list[Candidate]) -> list[Candidate]:
    """A post's body takes the place of its pieces. Around a price or many labelled values, it is only a frame."""
    if not (body := next((one for one in found if one.sort == "body"), None)):
        return found
    inside = [one for one in found if one is not body and one.sample.end and _holds(body, one, or_equals=True)]
    if (
        any(one.column.name in _OF_THINGS and 2 * len(one.values) > len(body.values) for one in found)
        or sum(one.sort == "label" and 2 * len(one.values) > len(body.values) > 1 for one in inside) > 2
    ):
        return [one for one in found if one is not body]
    openings = (one for one in found if one.column.name == "description" and _opens(body, one))
    pieces = {*openings, *(one for one in inside if not _is_field_in(body, one))}
    return [one for one in found if one not in pieces]


def _is_field_in(body: Candidate, one: Candidate) -> bool:
    """A section is one by its name, or if most posts have it. One post alone cannot show that, so its lists are."""
    if one.sort != "under":
        return one.sort in ("title", "label", "attribute")
    is_shared = 2 * len(one.values) > len(body.values) if len(body.values) > 1 else one.column.many
    return one.column.name != "description" and (is_shared or is_section_name(one.column.name))


def _opens(whole: Candidate, part: Candidate) -> bool:
    """Whether on most pages a summary is only the first words of the text."""
    return sum(whole.plain.get(n, "").startswith(text[:40]) for n, text in part.plain.items()) > 0.7 * len(part.values)


def _holds(whole: Candidate, part: Candidate, or_equals: bool = False) -> bool:
    """Whether on most of its pages the text of `part` lies in that of `whole`, which is longer."""
    pairs = ((first(whole.values[n]), first(value)) for n, value in part.values.items() if n in whole.values)
    inside = sum(
        a.start <= b.start < b.end <= a.end and (or_equals or b.end - b.start < a.end - a.start) for a, b in pairs
    )
    return inside > 0.7 * len(part.values)


def _without_repeats(found: list[Candidate]) -> list[Candidate]:
    """Of columns that say the same the best stays. It takes a better name from the others, and values that it lacks."""
    kept: list[Candidate] = []
    for one in _best(found):
        place = next((n for n, other in enumerate(kept) if _may_repeat(one, other) and _repeats(one, other)), None)
        if place is None:
            kept += [one] * (len(kept) < _MOST_COLUMNS)
            continue
        other = kept[place]
        # A value is better without its wording, and a list is better in items.
        if (other.sort == "line" and one.length < other.length) or (
            one.column.many > other.column.many and one.length > 80
        ):
            one.merit, other, one = other.merit, one, other
        if _name_quality(one) > _name_quality(other):
            other.column.name = one.column.name
        shared = one.values.keys() & other.values.keys()
        exact = len(shared) > 1 and not one.is_constant and all(one.plain[n] == other.plain[n] for n in shared)
        fills = (
            len(shared) < len(one.values) and one.sort in _NAMED_BY_PAGE and not (one.column.cut or other.column.cut)
        )
        kept[place] = other.absorb(one) if exact and fills else other
    return kept


def _name_quality(one: Candidate) -> int:
    """Of two columns that say the same, the one with the higher number gives its name."""
    name = one.column.name
    if (name in GENERIC_NAMES and one.sort not in _NAMED_BY_PAGE) or one.extra or name.count("_") > 2:
        return 0
    if name == "title" or (name == "price" and one.sort in ("data", "meta")):
        return 4
    return 3 if one.sort in ("data", "label", "under", "beside") else 2 if field_word(name) else 1


def _may_repeat(one: Candidate, other: Candidate) -> bool:
    """A quick test, since every pair of columns is tested."""
    theirs = other.plain
    for number, own in islice(one.plain.items(), 3):
        if number in theirs and (own in theirs[number] or theirs[number] in own):
            return True
    return one.column.many and other.column.many


def _repeats(one: Candidate, other: Candidate) -> bool:
    both = one.values.keys() & other.values.keys()
    if 2 * len(both) <= len(one.values):
        return False
    if one.sort == other.sort and one.sort in ("label", "data") and (one.length < 12 or one.type != "text"):
        # Two labels may have one value by chance. Prices that agree on all of many pages are the same.
        return len(both) > 4 and not one.is_constant and one.plain == other.plain and one.length > 3
    if sum(one.plain[n] == other.plain[n] for n in both) > 0.75 * len(both):
        return True
    if one.column.many and other.column.many:
        own, theirs = ({(n, text) for n in both for text in _items(side, n)} for side in (one, other))
        return len(own & theirs) >= 0.8 * len(own | theirs)
    if other.sort == "line" and one.sort != "line":
        one, other = other, one
    if one.column.cut or one.length < other.length or other.length < (8 if one.sort != "line" else 1):
        return False
    # The same with fixed wording around it, as in "TITLE | Site".
    rests = {one.plain[n].replace(other.plain[n], "|", 1) if other.plain[n] in one.plain[n] else str(n) for n in both}
    return len(rests) == 1 and "|" in rests.pop() and (len(both) > 1 or one.column.name in ("title", "page_title"))


def _items(one: Candidate, page: int) -> list[str]:
    return [folded(item.text) for item in each(one.values[page])]


def _name_title(found: list[Candidate], outlines: Sequence[Outline]) -> None:
    """Without a headline, the title is the value that comes first in the page's own title."""

    def place(one: Candidate) -> float:
        fits = one.type == "text" and one.length > 6 and one.variety > 0.8 and one.sort != "label"
        places = (folded(outlines[page].page.title or "").find(plain) for page, plain in one.plain.items())
        return (
            median(n if n >= 0 else math.inf for n in places) if fits and one.column.name != "page_title" else math.inf
        )

    if found and place(title := min(found, key=place)) < math.inf:
        title.column.name = "title"
