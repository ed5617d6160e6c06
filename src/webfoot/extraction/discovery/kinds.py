"""Is a page a list, or is it about one thing? A logistic model weighs the signs."""

import math
import re
from collections.abc import Sequence
from statistics import fmean

from webfoot.extraction.discovery import objects
from webfoot.extraction.discovery.findings import Row, first
from webfoot.extraction.discovery.outline import Child, Outline
from webfoot.extraction.discovery.pairs import add_labelled
from webfoot.extraction.discovery.purposes import is_control, is_toggle
from webfoot.extraction.discovery.ranking import FoundList
from webfoot.extraction.discovery.tables import Headed
from webfoot.extraction.discovery.wording import QUESTION_MARKS, folded, is_signature
from webfoot.extraction.surroundings import block_at
from webfoot.extraction.text_types import type_of
from webfoot.extraction.zones import Zone
from webfoot.page import Node

WEIGHTS = {
    "bias": -1.97,
    "score": 2.83,
    "share": 0.31,
    "paragraphs": -1.7,
    "chapters": -2.66,
    "definitions": 1.19,
    "likeness": 1.5,
    "linked": 1.82,
    "grid": 1.55,
    "opinions": -0.93,
    "late": -0.27,
    "prose": -1.22,
    "labelled": -2.11,
    "pairs": -0.75,
    "own_price": -4.05,
    "own_phone": -3.14,
    "item": -1.41,
    "item_is_headline": -3.38,
    "article": -3.07,
    "said_item": -1.5,
    "said_article": -2.2,
    "paged": 1.75,
}
"""Fitted by training/page_kinds.py."""
_NEAR = 25
"""How many texts after the headline are still about it."""
_JUDGED_PAGES = 3
_HANDFUL = 6
_OPINIONS = re.compile(r"review|comment|rating|testimonial|avis|(?<![a-z])com-", re.I)
_OF_ANY_PAGE = re.compile("Article|BlogPosting|Business|Store|Service|Application")
"""The schema.org types that sites put on their listings too."""


def list_odds(listings: Sequence[FoundList]) -> float:
    """The log odds that pages of one template are lists, given the best list as it is on each."""
    signs = mean_signs(listings)
    odds = sum(WEIGHTS[name] * value for name, value in signs.items())
    # The training pages have few lists without links. A page that is nothing but such records is one all the same.
    best = max(listings, key=lambda one: len(one.spans))
    is_all = best.weight > 0.8 * best.page.total and len(best.spans) > 3 and best.traits.fields >= 2
    against = max(signs[name] for name in ("paragraphs", "chapters", "pairs", "item", "article", "own_price"))
    # Nor have they many pages of questions and answers, whose prose looks like an article's chapters.
    is_faq = best.weight > 0.5 * best.page.total and len(best.spans) > 2 and _are_panels(best)
    is_item = max(signs[name] for name in ("item", "said_item", "own_price")) > 0.5
    if (
        _are_facts(best)
        or _is_marginal(best)
        or (signs["paragraphs"] > 0.5 and best.traits.fields < 1.5 and best.traits.linked < 0.7)
    ):
        odds = min(odds, -0.1)
    is_reference = best.weight > 0.6 * best.page.total and len(best.spans) > _HANDFUL and _are_declarations(best)
    return max(odds, 1.0) if (is_all and against < 0.5) or ((is_faq or is_reference) and not is_item) else odds


def _is_marginal(listing: FoundList) -> bool:
    """Whether it is a handful of short lines that make up little of the page, as a box of links does."""
    are_short = listing.traits.fields < 2 and not isinstance(listing.locator, Headed)
    return are_short and len(listing.spans) <= _HANDFUL and listing.weight < 0.2 * listing.page.total


def _are_declarations(listing: FoundList) -> bool:
    """Whether most records open with a function's signature, or with a name above code. Chapters open with prose."""
    page, declared = listing.page.outline.page, 0
    for start, end in listing.spans:
        heading = block_at(page, listing.page.outline.span(start, end)[0])
        below = block_at(page, listing.page.outline.span(heading.end, end)[0])
        is_named_code = below.kind == "code" and heading.text.count(" ") < 2
        declared += heading.kind == "heading" and (is_named_code or is_signature(heading.text))
    return declared > 0.7 * len(listing.spans)


def _are_facts(listing: FoundList) -> bool:
    """Whether it is a handful of bare texts on a page that has more to say, as a job's place and hours are."""
    are_bare = listing.traits.fields < 1.5 and not listing.traits.linked and not isinstance(listing.locator, Headed)
    return are_bare and len(listing.spans) <= _HANDFUL and listing.weight < 0.7 * listing.page.total


def _are_panels(listing: FoundList) -> bool:
    """Whether most records open with a question, or with something to click that unfolds the rest."""
    outline = listing.page.outline
    openings = [outline.runs[n] for span in listing.spans for n in outline.between(*span)[:1]]
    panels = sum(
        block_at(outline.page, run.start).text.endswith(QUESTION_MARKS) or is_toggle(run.node) for run in openings
    )
    return panels > 0.7 * len(listing.spans)


def mean_signs(listings: Sequence[FoundList]) -> dict[str, float]:
    """Of the pages where the list is longest: the last page of a listing may hold one record."""
    longest = sorted((one for one in listings if one.spans), key=lambda one: -len(one.spans))
    pages = [
        _of_list(one) | _of_the_rest(one) | _declared(one)
        for one in longest[: min((len(listings) + 1) // 2, _JUDGED_PAGES)]
    ]
    signs = {"bias": 1.0} | {name: fmean(page[name] for page in pages) for name in pages[0]}
    # Only several pages show which text is the template's, and so how much of the rest the list holds.
    several = len({listing.page.outline.text for listing in listings}) > 1
    return signs | {"share": several * (signs["share"] - 0.5)}


def _of_list(listing: FoundList) -> dict[str, float]:
    total, traits, locator = listing.page.total or 1, listing.traits, listing.locator
    share, many = listing.weight / total, min(len(listing.spans), 12) / 12
    outline, opening = listing.page.outline, [region.children[0] for region in listing.regions[:5]]
    length = fmean(end - start for start, end in listing.spans)
    headed = fmean(
        any(outline.runs[n].node.kind == "heading" for n in outline.between(*span)[:2]) for span in listing.spans
    )
    is_grid = isinstance(locator, Headed) and len(locator.headers) > 2
    return {
        "score": min(listing.score / total, 1.5) ** 0.5,
        "share": share,
        "paragraphs": all(_is_flow(one, outline) for one in opening) * min(length / 150, 1),
        "chapters": (1 - traits.titled) * headed * min(length / 600, 1),
        "definitions": any(isinstance(one, Node) and one.tag in ("dl", "dt") for one in opening) * min(length / 100, 1),
        "likeness": traits.likeness,
        "linked": max(traits.linked, is_grid),
        "grid": is_grid * many**0.5,
        "opinions": not isinstance(locator, Headed)
        and bool(_OPINIONS.search(" ".join([*locator.path.split()[-3:], *locator.classes]))),
    }


def _is_flow(child: Child, outline: Outline) -> bool:
    """Whether it is a paragraph, or a listing of code between paragraphs."""
    if not isinstance(child, Node):
        return False
    return child.tag == "p" or block_at(outline.page, outline.span(child.start, child.end)[0]).kind == "code"


def _of_the_rest(listing: FoundList) -> dict[str, float]:
    page, outline = listing.page, listing.page.outline
    inside = {number for span in listing.spans for number in outline.between(*span)}
    outside = [
        n for n, run in enumerate(outline.runs) if n not in inside and outline.zones[run.node.number] == Zone.MAIN
    ]
    labelled: Row = {}
    add_labelled(outline, labelled, tiles=False)  # Listings show such figures too: "1,200 openings".
    found = [first(value) for key, value in labelled.items() if key.startswith("label")]
    values = {outline.between(0, one.start + 1).stop - 1: one for one in found}
    pairs = sum(number in inside and len(one.text) < 50 for number, one in values.items())
    start, headline = listing.spans[0][0], outline.headline.end if outline.headline else 0
    opening = (
        outline.between(headline, start if start >= headline else len(outline.text))[:_NEAR] if headline else range(0)
    )
    # A price that can be clicked is a filter's, or that of another item.
    plain = (n for n in opening if not (outline.runs[n].node.linked or is_control(outline.runs[n].node)))
    near = [outline.texts[n] for n in plain if n not in inside and page.weights[n] > 1]
    return {
        "late": (page.weight(headline, start) / (page.total or 1)) ** 0.5 if headline <= start else 1,
        "prose": math.log1p(sum(page.weights[n] for n in outside if len(outline.texts[n]) > 100) / 40) / 3,
        "labelled": math.log1p(sum(page.weights[n] for n in values if n not in inside) / 5) / 2,
        "pairs": min(1.0, pairs / len(listing.spans)) * (listing.traits.fields < 2.5),
        "own_price": any(type_of(text) == "price" for text in near),
        "own_phone": any(type_of(text) == "phone" for text in near),
    }


def _declared(listing: FoundList) -> dict[str, float]:
    page = listing.page.outline.page
    main, said = objects.main_item(page), page.meta.get("og:type", "").lower()
    kind = objects.schema_type(main[1]) if main else ""
    is_item, name = (
        bool(kind) and not _OF_ANY_PAGE.search(kind),
        folded(str(main[1].get("name") or main[1].get("title") or ""))[:12] if main else "",
    )
    pager = page.document and page.document.select_one("[class*=pagina], [class*=pager]")
    return {
        "item": is_item,
        "item_is_headline": is_item and kind != "Product" and bool(name) and name in folded(page.title or ""),
        "article": kind.endswith(("Article", "BlogPosting")),
        "said_item": said not in ("", "website", "article", "object", "blog", "product.group"),
        "said_article": said == "article",
        "paged": pager is not None,
    }
