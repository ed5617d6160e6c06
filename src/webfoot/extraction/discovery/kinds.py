"""Is a page a list, or is it about one thing? A logistic model weighs the signs."""

import math
import re
from collections.abc import Sequence
from statistics import fmean

from webfoot.extraction.discovery import objects
from webfoot.extraction.discovery.details import add_labelled
from webfoot.extraction.discovery.findings import Row, first
from webfoot.extraction.discovery.outline import Zone
from webfoot.extraction.discovery.ranking import Listing
from webfoot.extraction.discovery.tables import Headed
from webfoot.extraction.discovery.wording import PRICE

WEIGHTS = {
    "bias": -3.19,
    "share": -0.86,
    "score": 3.27,
    "records": -0.6,
    "likeness": 2.09,
    "linked": 2.04,
    "titled": 0.76,
    "priced": 0.57,
    "table": 1.64,
    "before": -1.37,
    "prose": -1.68,
    "labelled": -1.61,
    "pairs": -0.85,
    "own_price": -3.41,
    "item": -1.94,
    "article": -2.83,
    "said_item": -1.6,
    "said_article": -2.01,
    "paged": 1.73,
    "several": -1.5,
    "varying_share": 2.16,
    "everywhere": 0.82,
}
"""Fitted by training/page_kinds.py."""
_NEAR = 25
"""How many texts after the headline are still about it."""


def list_odds(listings: Sequence[Listing]) -> float:
    """The log odds that pages of one template are lists, given the best list of each."""
    return sum(WEIGHTS[name] * value for name, value in mean_signs(listings).items())


def mean_signs(listings: Sequence[Listing]) -> dict[str, float]:
    """Of the pages where the list is longest: the last page of a listing may hold one record."""
    pages = [
        _signs(listing) for listing in sorted(listings, key=lambda one: -len(one.spans))[: (len(listings) + 1) // 2]
    ]
    several = len({listing.page.outline.text for listing in listings}) > 1
    signs = {name: fmean(page[name] for page in pages) for name in pages[0]}
    return signs | {
        "several": several,
        "varying_share": several * signs["share"],
        "everywhere": fmean(bool(one.spans) for one in listings),
    }


def _signs(listing: Listing) -> dict[str, float]:
    page, outline = listing.page, listing.page.outline
    inside = {number for span in listing.spans for number in outline.between(*span)}
    outside = [
        n for n, run in enumerate(outline.runs) if n not in inside and outline.zones[run.node.number] == Zone.MAIN
    ]
    labelled: Row = {}
    add_labelled(outline, labelled)
    values = [
        outline.between(0, first(found).start + 1).stop - 1
        for key, found in labelled.items()
        if key.startswith("label")
    ]
    headline = outline.between(0, outline.headline.end).stop if outline.headline else None
    near = [n for n in outside if headline is not None and 0 <= n - headline < _NEAR and n < min(inside, default=n + 1)]
    main = objects.main_item(outline.page)
    kind, said = objects.schema_type(main[1]) if main else "", outline.page.meta.get("og:type", "").lower()
    share, traits = listing.weight / (page.total or 1), listing.traits
    start = listing.spans[0][0] if listing.spans else len(outline.text)
    before = (
        page.weight(outline.headline.end if outline.headline else 0, start)
        if not outline.headline or outline.headline.end <= start
        else page.total
    )
    is_table = isinstance(listing.locator, Headed)
    return {
        "bias": 1.0,
        "share": share,
        "score": min(listing.score / (page.total or 1), 1.5) ** 0.5,
        "records": math.log(min(len(listing.spans), 30) + 1) / 3,
        "likeness": traits["likeness"],
        "linked": max(traits["linked"], is_table),
        "titled": traits["titled"],
        "priced": traits["priced"],
        "table": is_table,
        "before": (max(before, 0) / (page.total or 1)) ** 0.5,
        "prose": math.log1p(sum(page.weights[n] for n in outside if len(outline.texts[n]) > 100) / 40) / 3,
        "labelled": math.log1p(sum(page.weights[n] for n in values if n not in inside) / 5) / 2,
        "pairs": min(1.0, sum(n in inside for n in values) / (len(listing.spans) or 1)) * (traits["fields"] < 2.5),
        "own_price": any(
            PRICE.search(outline.texts[n]) and len(outline.texts[n]) < 25 and not outline.runs[n].node.linked
            for n in near
        ),
        "item": (bool(kind) and not re.search("Article|Posting$|Business|Store|Service|Application", kind))
        or kind == "JobPosting",
        "article": bool(re.search("Article|BlogPosting", kind)),
        "said_item": said not in ("", "website", "article", "object", "blog", "product.group"),
        "said_article": said == "article",
        "paged": outline.page.document is not None
        and outline.page.document.select_one("[rel~=next]:not(a), [class*=pagina], [class*=pager]") is not None,
    }
