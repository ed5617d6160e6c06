"""The tables of some pages of one template, and which of them is the main one."""

import math
from collections.abc import Iterator, Sequence

from webfoot.extraction.discovery import kinds, objects
from webfoot.extraction.discovery.contents import Contents, is_contents
from webfoot.extraction.discovery.details import Subject
from webfoot.extraction.discovery.findings import Row
from webfoot.extraction.discovery.layouts import Finder, Layout, PageKind, fit_layout, spread
from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.ranking import FoundList, Locator, WeighedPage, weigh
from webfoot.extraction.discovery.releases import Releases, is_changelog
from webfoot.extraction.discovery.tables import Headed
from webfoot.extraction.text_types import type_of
from webfoot.page import Node

_SEARCHED_PAGES = 3
_JUDGED_PAGES = 6
_LISTS_A_PAGE = 5
_MOST_LISTS = 12
_CERTAIN = 2.5
_DOUBTFUL = -2.0
_EMPTY_PAGE = 150
"""The weight of text under which a page may be a shell, whose records are in its scripts."""


class Survey:
    def __init__(self, outlines: Sequence[Outline]) -> None:
        self.outlines = outlines
        self.lists: list[Finder] = []
        """The best first."""
        self.odds = -math.inf
        """The log odds that the pages are lists, and not each about one thing."""
        self._fitted: dict[int, tuple[Layout, list[list[Row]]]] = {}
        self._subject = Subject()
        self._has_fair_list = False
        first = outlines[0].page
        if first.json is not None:
            self.lists += (finder for _, finder in objects.collections(first))
            self.odds = -math.inf if objects.is_one_object(first.json) else math.inf
            return
        pages = weigh(outlines)
        for searched in 1, _SEARCHED_PAGES:  # Mostly the first page leaves no doubt.
            listings = list(best_lists(pages, searched))
            self.odds = kinds.list_odds(listings[0]) if listings else -math.inf
            is_list = self.odds > _CERTAIN and all(one.spans for one in listings[0])
            if len(pages) == 1 or is_list or (listings and self.odds < -2 * _CERTAIN):
                break
        if len(pages) == 1 and self.odds <= 0 and (table := _data_table([own[0] for own in listings])):
            listings.sort(key=lambda own: own[0] is not table)
            self.odds = 0.5
        self.lists += (own[0].locator for own in listings)
        self._has_fair_list = bool(listings) and listings[0][0].is_fair
        data = [(weight, finder) for weight, finder in objects.collections(first)[:3] if weight > 12]
        shown = listings[0][0].score if listings else 0
        if (
            data
            and pages[0].total < _EMPTY_PAGE
            and data[0][0] > max(0.5 * pages[0].total, 3 * shown)
            and not objects.main_item(first)
        ):
            self.lists.insert(0, data.pop(0)[1])
            self.odds = 2.0
        self.lists += (finder for _, finder in data)
        if listings and (finer := listings[0][0].finer) and finer.locator not in self.lists:
            place = self.lists.index(listings[0][0].locator) if listings[0][0].only_groups else len(self.lists)
            self.lists.insert(place, finer.locator)
        if all(map(is_contents, spread(outlines, _SEARCHED_PAGES))):
            self.lists.insert(0, Contents())
            self.odds = _CERTAIN
        elif all(is_changelog(outline, self.odds > 0) for outline in spread(outlines, _SEARCHED_PAGES)):
            self.lists.insert(0, Releases())
            self.odds = _CERTAIN

    @property
    def kind(self) -> PageKind:
        return "list" if self.odds > 0 else "detail"

    @property
    def may_be_list(self) -> bool:
        """Whether to take the pages for lists, if there is a reason to expect one."""
        return self.odds > 0 or (
            self._has_fair_list and (self.odds > _DOUBTFUL or not objects.main_item(self.outlines[0].page))
        )

    def finders(self, kind: PageKind | None = None) -> list[Finder]:
        """The main table's first. A detail page's lists are tables too."""
        return self.lists if (kind or self.kind) == "list" else [self._subject, *self.lists]

    def table(self, finder: Finder) -> tuple[Layout, list[list[Row]]]:
        """A finder's layout, and the rows of each page."""
        if id(finder) not in self._fitted:
            self._fitted[id(finder)] = fit_layout(finder, self.outlines)
        return self._fitted[id(finder)]


def _data_table(listings: Sequence[FoundList]) -> FoundList | None:
    """Whoever gives one article with a table of some size wants the table. On the page of a product it is a detail."""
    for listing in listings:
        if not isinstance(listing.locator, Headed):
            continue
        rows, share = len(listing.spans), listing.weight / (listing.page.total or 1)
        is_large = (len(listing.locator.headers) - 1) * rows >= 10 and rows > 3 and share > 0.02
        is_series = _is_series(listing)
        if is_large or (is_series and share > 0.1):
            signs = kinds.mean_signs([listing])
            is_item = any(signs[name] > 0.5 for name in ("item", "said_item", "own_price", "own_phone"))
            return None if is_item or (signs["pairs"] > 0.5 and not is_series) else listing
    return None


def _is_series(listing: FoundList) -> bool:
    """Whether every row ends in a figure of one type. The properties of one thing have values of several."""
    outline = listing.page.outline
    cells = (region.children[-1] for region in listing.regions)
    types = [type_of(outline.text_of(cell)) for cell in cells if isinstance(cell, Node)]
    return len(types) > 1 and len(set(types)) == 1 and types[0] != "text"


def best_lists(pages: Sequence[WeighedPage], searched: int = _SEARCHED_PAGES) -> Iterator[list[FoundList]]:
    """The lists that overlap no better one, the best first, each as it is on several of the pages."""
    judged = spread(pages, _JUDGED_PAGES)
    fullest = sorted(judged[1:], key=lambda page: -page.total)
    locators: list[Locator] = []
    for page in judged[0], *spread(fullest, searched - 1):
        most = _LISTS_A_PAGE * (2 if len(pages) == 1 else 1)
        for rank, (_, locator) in enumerate(page.locators[:40]):
            if (rank < most or isinstance(locator, Headed)) and locator not in locators:
                locators.append(locator)
    found = [[page.listing(locator) for page in judged] for locator in locators]
    scores = [sum(one.score**0.7 for one in own) for own in found]
    kept: list[list[FoundList]] = []
    for score, own in sorted(zip(scores, found, strict=True), key=lambda pair: -pair[0]):
        best = max(range(len(own)), key=lambda number: own[number].score)
        worthwhile = score > 0.15 * max(scores) or isinstance(own[0].locator, Headed)
        if worthwhile and len(kept) < _MOST_LISTS and not any(own[best].overlaps(other[best]) for other in kept):
            kept.append(own)
            yield own
