"""The columns of a list that have a role: its title, its own link, and the price that no longer holds."""

import re
from collections.abc import Iterator
from itertools import islice

from webfoot.extraction.discovery.columns import Candidate
from webfoot.extraction.discovery.findings import CROSS, each, first
from webfoot.extraction.discovery.naming import field_in_markup, field_word
from webfoot.extraction.discovery.purposes import is_control, is_toggle
from webfoot.extraction.discovery.splitting import find_split
from webfoot.extraction.discovery.wording import QUESTION_MARKS
from webfoot.extraction.prices import PRICE, amount_of, is_former, is_price_range
from webfoot.extraction.surroundings import enclosing_link, lineage
from webfoot.web import urls

_PER_UNIT = re.compile(r"/ ?\w|\b(?:per|pro|je) \w")
_OTHER_AMOUNTS = ("unit_price", "old_price", "shipping", "discount")
_OF_OTHERS = frozenset({"author", "tags", "category", "brand", "company", "comments"})


def name_title(found: list[Candidate], records: int) -> Candidate | None:
    title = max(found, key=lambda one: _titleness(one) * len(one.values), default=None)
    if not title or _titleness(title) * len(title.values) < 0.4 * records:
        title = _opening_text(found, records)
    if not title:
        return None
    title.column.many = False
    for one in found:
        if one.column.name == "title" and one is not title and not one.sample.label:
            one.column.name = "subtitle" if one.type == "text" else one.type
    title.column.name = "name" if title.column.name == "name" else "title"
    title.merit += 1
    return title


def _opening_text(found: list[Candidate], records: int) -> Candidate | None:
    """Where nothing stands out, the words that every record begins with, if they are short and its own."""
    texts = [one for one in found if one.sample.origin == "text" and len(one.values) == records and not one.extra]
    one = min(
        (one for one in texts if one.column.name != "section" and one.type != "number"),
        key=lambda one: one.sample.start,
        default=None,
    )
    is_plain = one and one.column.name == "text" and not one.column.many
    return one if one and is_plain and one.variety > 0.9 and not find_split(one.texts) else None


def _is_mostly_single(one: Candidate) -> bool:
    """A few records with two titles do not make a list of the column."""
    return sum(len(each(found)) == 1 for found in one.values.values()) >= 0.8 * len(one.values)


def _titleness(one: Candidate) -> float:
    name, node, origin = one.column.name, one.sample.node, one.sample.origin
    if not node or origin not in ("text", "alt", "title") or one.type not in ("text", "website"):
        return 0
    if (one.column.many and not _is_mostly_single(one)) or one.extra or name == "section":
        return 0
    if any(text.startswith(CROSS) for text in one.texts):  # It is one of a plan's features.
        return 0
    stressed = node.tag in ("b", "strong", "th") or any(above.tag == "dt" for above in islice(lineage(node), 4))
    prominence = 2 * (node.kind == "heading" or is_toggle(node)) + 1.5 * node.linked + 0.8 * stressed
    is_other = (field_word(name) and name != "description") or one.sample.label
    prominence += 2 if name in ("title", "name") else -2 if is_other else 0
    return prominence * one.variety * (1 if 5 < one.length < 150 else 0.6) * (1 if origin == "text" else 0.6)


def name_links(found: list[Candidate], title: Candidate | None) -> None:
    """The record's own link is `link`. Another is named after its text, and counts little if that is no column."""
    for one in found:
        if one.sample.origin == "href" and _is_tool(one):
            one.column.name, one.merit = "other_link", min(one.merit, 0.1)
    texts = {
        link: _text_of(link, found) for link in found if link.column.name == "link" and link.sample.origin == "href"
    }

    def merit(link: Candidate) -> float:
        text = texts[link]
        if title and _is_link_of(link, title):
            return 2 * len(link.values) * link.variety
        if text and (text.column.name in _OF_OTHERS or text.column.many):
            return 0
        is_local = link.sample.node is not None and "//" not in link.sample.node.attr("href")
        return (
            len(link.values)
            * link.variety
            * (1.2 if is_local else 1)
            * (0.8 if is_control(link.sample.node) else 1.2 if text else 1)
        )

    main = max(texts, key=merit, default=None)
    most = max((len(one.values) for one in found), default=0)
    for link, text in texts.items():
        if link is main and merit(link) > 0.5 * most:
            link.merit += 0.5
            continue
        name = text.column.name if text else field_in_markup([link.sample])
        link.column.name = f"{name or 'other'}_link"
        link.merit = 0.1 if not name or is_control(link.sample.node) or (text and text.column.many) else link.merit / 2


def _is_tool(link: Candidate) -> bool:
    """Whether it shows no words and leads to one page from every record, as an icon for editing the source does."""
    pages = {urls.without_anchor(text) for text in link.texts}
    return len(pages) * 3 <= len(link.texts) and all(found.start == found.end for found in link.findings)


def _text_of(link: Candidate, found: list[Candidate]) -> Candidate | None:
    number, around = next(iter(link.values)), link.sample
    texts = (one for one in found if one.sample.origin == "text" and number in one.values)
    inside = (one for one in texts if around.start <= first(one.values[number]).start < around.end)
    return max(inside, key=lambda one: one.merit, default=None)


def _is_link_of(link: Candidate, title: Candidate) -> bool:
    """Whether the title leads where this link does. The title's own link may have been dropped as a repeat of it."""
    own = enclosing_link(title.sample.node) or title.sample.node
    anchor = own and (own.element if own.tag == "a" else own.element.select_one("a[href]"))
    found = link.values.get(next(iter(title.values)))
    other = found and first(found).node
    return bool(
        anchor is not None
        and other
        and (anchor.attr("href") or "").split("?")[0] == other.attr("href").split("?")[0]
        and (other.attr("href").split("?")[0] or anchor.attr("href") == other.attr("href"))
    )


def name_plain_texts(found: list[Candidate], title: Candidate | None) -> None:
    """Name by their part in the record the texts that the markup does not name."""
    for one in sorted(found, key=lambda one: -one.merit):
        if one.column.name == "text" and not one.extra and one.sample.origin == "text":
            names = {other.column.name for other in found}
            one.column.name = next((name for name in _parts_played(one) if name not in names), "text")
    questions = sum(text.endswith(QUESTION_MARKS) for text in title.texts) if title else 0
    answer = max((one for one in found if one.column.name == "description"), key=lambda one: one.merit, default=None)
    is_linked = any(one.column.name == "link" for one in found)
    if title and answer and questions > 0.7 * len(title.texts) and not is_linked:
        title.column.name, answer.column.name = "question", "answer"


def _parts_played(one: Candidate) -> Iterator[str]:
    node, words = one.sample.node, [text.split() for text in one.texts[:40]]
    if one.column.many:
        yield "tags" if node and node.linked else "items"
    elif node and node.kind == "heading":
        yield "subtitle"
    elif sum(sum(map(str.islower, own)) > 1 for own in words) >= 0.5 * len(words) and one.variety > 0.5:
        yield "description"


def name_prices(found: list[Candidate]) -> None:
    """Tell the price that holds from the former one, where their classes do not or mislead."""
    _name_other_amounts([one for one in found if one.column.name == "price" and not one.extra])
    prices, former = (
        sorted((one for one in found if one.column.name == name and not one.extra), key=lambda one: -len(one.values))
        for name in ("price", "old_price")
    )
    if former and not prices and not (former[0].sample.node and former[0].sample.node.struck):
        former[0].column.name = "price"  # A "list" price that stands alone holds.
    for one in prices[1:]:
        if "regular" in one.column.keys[0].lower() and len(one.values) < len(prices[0].values):
            one.column.name = "old_price"
            return
    bare = [one for one in prices if PRICE.fullmatch(one.sample.text)]
    if len(bare) == 2 and not former:
        for dearer, other in bare, bare[::-1]:
            if len(dearer.values) <= len(other.values) and _is_reduced_to(dearer, other):
                dearer.column.name = "old_price"


def _name_other_amounts(prices: list[Candidate]) -> None:
    """Beside a plain price, one with words such as "Delivery", "Save" or "/kg" is not the price."""
    fullest = max((len(one.values) for one in prices), default=0)
    for one in prices if any(_is_plain(one) and len(one.values) > 0.8 * fullest for one in prices) else ():
        words = PRICE.sub("", one.sample.text).strip()
        name = "unit_price" if _PER_UNIT.search(words) else "old_price" if is_former(words) else field_word(words)
        if any(len(PRICE.findall(text)) > 1 and not is_price_range(text) for text in one.texts):  # It holds the others.
            one.extra, one.merit = True, one.merit / 10
        elif name and name in _OTHER_AMOUNTS:
            one.column.name = name


def _is_plain(one: Candidate) -> bool:
    return all(map(PRICE.fullmatch, one.texts[:40]))


def _is_reduced_to(dearer: Candidate, other: Candidate) -> bool:
    """Whether two bare prices stand side by side, and the first is never the lower, nor many times the higher."""
    pairs = [(first(value), first(other.values[n])) for n, value in dearer.values.items() if n in other.values]
    if not all(abs(a.start - b.start) < 30 and PRICE.fullmatch(a.text) and PRICE.fullmatch(b.text) for a, b in pairs):
        return False
    ratios = [(amount_of(b.text) or 0) / (amount_of(a.text) or 1) for a, b in pairs]
    return bool(ratios) and 0.2 < min(ratios) < 1 and max(ratios) <= 1
