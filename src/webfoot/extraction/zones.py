"""Which parts of a page are about its subject, and which are its menus, or stand beside it?"""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import islice, takewhile

from turbohtml import Element

from webfoot.extraction.prices import CURRENCY
from webfoot.extraction.surroundings import classes, lineage, runs_upto
from webfoot.page import Node, Page

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_MOST_PRICES = 12


class Zone(IntEnum):
    MAIN = 0
    ASIDE = 1
    """Beside the main part, as a sidebar is. It may still tell of the page's subject."""
    OTHERS = 2
    """About other things: related items, comments."""
    MENU = 3


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?<!has-)(?<!with-)(?<!no-)(?:{'|'.join(words.split())})(?![a-z])")


_MENU = _any_word(r"\w*nav(?:bar|igation)? \w*menu breadcrumbs? pagina\w+ pager dropdown")
_OTHER_SUBJECTS = _any_word(
    r"related\w* recommend\w* similar up-?sells? cross-?sells? recently comments? comment-?list "
    "navbox reflist references"
)
_FURNITURE = _any_word(
    "side-?bar footer facets? filters? refinements? cookies? consent modal drawer off-?canvas popup "
    "share social newsletter toc"
)
_OTHER_SUBJECTS_HEADING = re.compile(
    r"related|similar|also (?:like|bought|viewed|enjoy)|(?:may|might) (?:also )?like|recently viewed|recommended"
    r"|see also|more (?:like|from)|similaires|aimerez|voir aussi|ähnliche|auch (?:gefallen|interess)|kauften auch"
    r"|relacionad|correlati|simili\b|gerelateerd|podobne|похожие|関連|相关",
    re.I,
)
_ADVERT = re.compile(r"(?<![a-z])(?:ads?|advert\w*|adslot|promo|banner|sponsor\w*|newsletter|cta)(?![a-z])", re.I)
_ADVERT_NOTICE = re.compile(
    r"ad|advert(?:isement)?|sponsored(?: \w+)?|promoted|anzeige|werbung|publicité|publicidade?|pubblicità|advertentie"
    r"|reklama?|реклама|広告|广告|PR",
    re.I,
)
_BY_TAG = dict.fromkeys(("nav", "select", "footer", "head"), Zone.MENU) | dict.fromkeys(("aside", "dialog"), Zone.ASIDE)
_BY_ROLE = dict.fromkeys(("navigation", "menu", "menubar", "contentinfo", "banner"), Zone.MENU)
_BY_ROLE |= dict.fromkeys(("complementary", "dialog"), Zone.ASIDE)


@lru_cache(maxsize=2)
def zones_of(page: Page) -> list[Zone]:
    """The zone of each node. One that holds the `<h1>` or `<main>` is in the main zone, whatever it is called."""
    zones = [Zone.MAIN] * len(page.nodes)
    marked = [node for node in page.nodes if node.tag in ("main", "h1") and node.end > node.start and not node.linked]
    central = {above for node in marked for above in lineage(node)}
    mains = [node for node in marked if node.tag == "main"]
    # A <main> with next to no text is a slip of the template, and says nothing of the rest.
    around_main = set(lineage(mains[0].parent)) if len(mains) == 1 and 6 * _size(mains[0]) > len(page.text) else set()
    for node in page.nodes:
        zone = max(zones[node.number], zones[node.parent.number]) if node.parent else Zone.MAIN
        if zone < Zone.MENU and node.end > node.start and node not in central:
            zone = max(zone, _own_zone(page, node), Zone.ASIDE if node.parent in around_main else Zone.MAIN)
            if node.tag in HEADINGS and _announces_others(page, node):
                for sibling in _under(page, node):
                    zones[sibling.number] = Zone.OTHERS
                zone = Zone.OTHERS
        zones[node.number] = zone
    return zones


def is_among_others(page: Page, node: Node) -> bool:
    """Whether an element lies in one of several related items. The zones are found only if something hints at it."""
    named = (_named_zone(one.element.attr("class"), one.element.attr("id"))[0] for one in lineage(node))
    before = takewhile(lambda block: block.start < node.start, page.blocks)
    is_likely = Zone.OTHERS in named or any(
        block.kind == "heading" and _OTHER_SUBJECTS_HEADING.search(block.text) for block in before
    )
    around = takewhile(lambda one: zones_of(page)[one.number] == Zone.OTHERS, lineage(node))
    return is_likely and any(map(_is_one_of_linked, around))


def _is_one_of_linked(node: Node) -> bool:
    """Whether it and nearly all its like siblings have a link. A page's own text may follow "See also" too."""
    kind = node.tag, classes(node)[:1]
    siblings = (one for one in (node.parent.element.children if node.parent else ()) if isinstance(one, Element))
    alike = [one for one in siblings if (one.tag, (one.attr("class") or "").split()[:1]) == kind]
    linked = [one for one in alike if one.tag == "a" or one.select_one("a[href]") is not None]
    return node.element in linked and len(linked) >= max(2, len(alike) - 1)


def is_called_advert(page: Page, node: Node) -> bool:
    """Whether its class says that an element is an advertisement, or its first or last text does."""
    edges = (node.start + 2, node.end - 1) if node.end - node.start > 2 else ()
    runs = (run for offset in edges for run in islice(runs_upto(page, offset), 1))
    return bool(_ADVERT.search(node.attr("class"))) or any(
        _ADVERT_NOTICE.fullmatch(page.text, run.start, run.end) for run in runs
    )


def _size(node: Node) -> int:
    return node.end - node.start


def _own_zone(page: Page, node: Node) -> Zone:
    if node.tag in _BY_TAG:
        # A card has a footer too.
        is_inner = node.tag == "footer" and any(above.tag in ("article", "li", "blockquote") for above in lineage(node))
        return Zone.MAIN if is_inner else _BY_TAG[node.tag]
    if node.tag == "header" and node.depth < 6 and _is_links(page, node):
        return Zone.MENU
    attribute = node.element.attr
    if (role := attribute("role")) in _BY_ROLE:
        return _BY_ROLE[role]
    zone, largest = _named_zone(attribute("class"), attribute("id"))
    if not zone or _size(node) > largest * len(page.text) or (zone == Zone.MENU and not _is_links(page, node)):
        return Zone.MAIN
    return zone


@lru_cache(maxsize=8192)
def _named_zone(classes: str | None, identifier: str | None) -> tuple[Zone, float]:
    """With the most of a page that may be so named: a larger "sidebar" is the layout that has one."""
    # A post's later classes are its tags and categories, which may be any word.
    names = " ".join([*(classes or "").split()[:3], identifier or ""])
    names = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower()
    for words, zone, largest in (
        (_OTHER_SUBJECTS, Zone.OTHERS, 0.9),
        (_FURNITURE, Zone.ASIDE, 0.5),
        (_MENU, Zone.MENU, 0.8),
    ):
        if words.search(names):
            return zone, largest
    return Zone.MAIN, 1.0


def _is_links(page: Page, node: Node) -> bool:
    """Whether it holds little but links, and these are not goods with prices."""
    if len(CURRENCY.findall(page.text, node.start, node.end)) > _MOST_PRICES:
        return False
    return 2 * sum(len(link.text.strip()) for link in node.element.select("a, button")) >= _size(node)


def _announces_others(page: Page, heading: Node) -> bool:
    """Whether it says "You may also like" or the like, and is not the linked title of an item."""
    said = _size(heading) < 60 and _OTHER_SUBJECTS_HEADING.search(page.text, heading.start, heading.end)
    return bool(said) and not heading.linked and heading.element.select_one("a") is None


def _under(page: Page, heading: Node) -> list[Node]:
    """The heading, or the box that holds only it, and the siblings up to the next heading."""
    while heading.parent and _size(heading.parent) - _size(heading) < 20:
        heading = heading.parent
    found = [heading]
    for node in map(page.nodes.__getitem__, range(heading.number + 1, len(page.nodes))):
        if node.depth < heading.depth or (node.depth == heading.depth and node.tag in HEADINGS):
            break
        if node.depth == heading.depth:
            found.append(node)
    return found
