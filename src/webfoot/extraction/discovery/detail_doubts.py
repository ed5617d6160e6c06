"""Columns of detail pages that would mislead: they are kept as spare ones, or lose a name that they do not bear out."""

import re
from collections.abc import Iterable, Sequence

from webfoot.extraction.discovery.columns import Candidate
from webfoot.extraction.discovery.findings import each, first
from webfoot.extraction.discovery.naming import is_section_name
from webfoot.extraction.discovery.purposes import is_definition
from webfoot.extraction.prices import amount_of

SPARE = 0.1
"""A merit with which a column is shown only when asked for."""
_TO_THE_READER = re.compile(r"\b(?:you|your|we|our|us|my)\b|^(?:You|Your|We|Our|Free|Easy|Secure|Show|Select|Search)\b")
_PROSE = 60
_FEW_SECTIONS = 4
"""A job or a recipe has a few sections, each a field. A manual or an advertisement has many, and they are not."""
_PLURAL = frozenset({"ingredients", "instructions", "features", "tags", "category", "genre", "author", "size", "color"})
_OF_ANY_BOX = frozenset({"subtitle", "badge", "status", "region", "features", "shipping"})


def doubt_slogans(found: Sequence[Candidate], pages: int) -> None:
    """On a page with a price, what speaks to the reader is no field, nor is prose under a heading that names none.

    Of several pages, only what never varies is judged so.
    """
    if any(one.column.name == "price" for one in found):
        named = (one for one in found if one.sort in ("label", "under", "first") and (pages == 1 or one.is_constant))
        _spare(one for one in named if _is_slogan(one))


def _is_slogan(one: Candidate) -> bool:
    speaks = one.sample.text.count(" ") > 2 and _TO_THE_READER.search(one.sample.text) is not None
    is_named = is_section_name(one.column.name)
    return bool(_TO_THE_READER.search(one.sample.label.capitalize())) or (
        not is_named and (speaks or (one.sort == "under" and _is_prose(one)))
    )


def doubt_glossary(found: Sequence[Candidate], pages: int) -> None:
    """Many terms with their definitions, such as a command's options, are no fields unless most pages share them."""
    definitions = [one for one in found if one.sort in ("label", "first") and is_definition(one.sample.node)]
    if sum(map(_is_prose, definitions)) > max(_FEW_SECTIONS, len(definitions) / 2):
        _spare(one for one in definitions if len(one.values) < max(2, 0.7 * pages))


def doubt_one_page(found: Sequence[Candidate]) -> None:
    """One page does not show what its template is. So a name counts once, and prose needs a name that is a field's."""
    prose = [one for one in found if one.sort in ("label", "under") and _is_prose(one) and one.merit > SPARE]
    if len(prose) > _FEW_SECTIONS:
        _spare(one for one in prose if not is_section_name(one.column.name))
    _spare(one for one in found if one.sort in ("at", "all", "line") and _is_furniture(one))
    best: dict[str, Candidate] = {}
    for one in sorted(found, key=lambda one: -one.merit):
        if best.setdefault(one.column.name, one) is not one and not _may_share_name(one, best[one.column.name]):
            _spare([one])
    titles = " ".join(one.plain[0] for one in found if one.sort == "title")
    _spare(one for one in found if one.column.name == "name" and one.sort == "at" and one.plain[0] not in titles)


def _is_furniture(one: Candidate) -> bool:
    """Whether a text that only its class names is likelier a part of the template than a value."""
    name = one.column.name
    if one.column.many:
        return name not in _PLURAL
    return name in _OF_ANY_BOX or one.plain[0].rstrip("s") == name.rstrip("s")


def _spare(columns: Iterable[Candidate]) -> None:
    for one in columns:
        one.merit = min(one.merit, SPARE)


def _may_share_name(one: Candidate, better: Candidate) -> bool:
    """Whether the page names it so itself, or it is a list whose items the better one may lack."""
    name = one.column.name
    if one.sort in ("label", "first", "title") or name in ("text", "number") or (name, one.sort) == ("title", "data"):
        return True
    return one.column.many and name in _PLURAL


def doubt_repeats(found: Sequence[Candidate]) -> None:
    """A column without a name of its own adds little if it is a piece of another, or another's value in more words."""
    prices = [one for one in found if one.column.name == "price" and one.merit > SPARE]
    _spare(one for one in found if one.column.name == "old_price" and prices and not _is_dearer(one, prices[0]))
    shown: list[Candidate] = []
    for one in sorted(found, key=lambda one: -one.merit):
        is_piece = one.extra and one.column.name.endswith(("_part", "_number")) and not _is_listed_apart(one)
        if is_piece or any(_rewords(one, other) for other in shown):
            _spare([one])
        elif one.merit > SPARE:
            shown.append(one)


def _is_dearer(old: Candidate, price: Candidate) -> bool:
    """Whether a former price is ever above the one that holds, or either cannot be read."""
    amounts = ([amount_of(first(one.values[n]).text) for one in (old, price)] for n in old.values if n in price.values)
    return not all(was and now and was <= now for was, now in amounts) or old.values.keys().isdisjoint(price.values)


def _is_listed_apart(part: Candidate) -> bool:
    """Whether commas alone cut it out, as they do a town from its state, or it is an amount or its unit."""
    cut, is_one_thing = part.column.cut, part.column.name.startswith(("address", "phone"))
    return cut is not None and set(cut.tokens) == ({","} if cut.piece == "all" else set()) and not is_one_thing


def _rewords(one: Candidate, other: Candidate) -> bool:
    name = one.column.name
    same_name = name == other.column.name and name not in ("text", "number", "title")
    if not (same_name or name == "text") or (other.length < 8 and not same_name):
        return False
    pairs = [(text, other.plain[page]) for page, text in one.plain.items() if page in other.plain]
    if name == "description":
        return sum(own[:40] in theirs or theirs[:40] in own for own, theirs in pairs) > 0.7 * len(one.plain)
    rests = (own.replace(theirs, "") for own, theirs in pairs if theirs in own)
    return sum(not any(map(str.isdigit, rest)) for rest in rests) > 0.7 * len(one.plain)


def _is_prose(one: Candidate) -> bool:
    """Whether it is sentences or code. Under a heading, so is all but a list of short items that are not links."""
    values, node = each(next(iter(one.values.values()))), one.sample.node
    if node and node.kind == "code":
        return True
    if one.column.many:
        are_links = one.sort == "under" and all(value.node and value.node.linked for value in values)
        return one.length > _PROSE * len(values) or are_links
    is_sentence = values[0].text.count(" ") > 1 and values[0].text.endswith((".", "!", "?"))
    return one.sort == "under" or is_sentence or one.length > 3 * _PROSE
