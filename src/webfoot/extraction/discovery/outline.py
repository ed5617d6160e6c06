"""A page as discovery sees it: each element's children, style, path and zone, and the shape of its content.

A *style* is a tag with one class, and a *path* the styles from the root down. A *shape* is the set of styles of an
element's texts, kept as the bits of an integer. Records of one list have one path and similar shapes.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from enum import IntEnum
from functools import cached_property, lru_cache

from webfoot.extraction.discovery.wording import has_words, is_label
from webfoot.page import Node, Page, Run

Child = Node | Run
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
EMPHASIS = frozenset({"b", "strong", "em", "i", "u", "mark", "font", "sup", "sub", "code", "tt", "abbr", "wbr", "nobr"})
_LEFT_OUT_OF_PATHS = EMPHASIS | {"html", "body", "tbody", "center", "form"}
_LONGEST_PATH = 2000
_MOST_STYLES = 4000
_DIGITS = re.compile(r"\d+")
_STATE = re.compile(r"(?:.*[-_])?(?:odd|even|first|last|alt|active|current|selected|clearfix|loaded|lazyload)")
_COLUMN_GAP = re.compile(r"\S+(?: \S+)*")
_FOOTNOTE = re.compile(r"\[?\w{0,3}\]|\[|\W{1,2}")
_WORD_START = r"(?<![a-z])(?<!has-)(?<!with-)(?<!no-)"
_MENU = re.compile(
    _WORD_START + r"(?:\w*nav(?:bar|igation)?|\w*menu|breadcrumbs?|pagina\w+|pager|dropdown|toc)(?![a-z])"
)
_ASIDE = re.compile(
    _WORD_START + r"(?:side-?bar|footer|related\w*|recommend\w*|similar|up-?sells?|cross-?sells?|recently|comments?"
    r"|comment-?list|facets?|filters?|refinements?|cookies?|consent|modal|drawer|off-?canvas|popup|share|social|newsletter|navbox|reflist|references)(?![a-z])"
)
_ASIDE_HEADING = re.compile(
    r"related|similar|also (?:like|bought|viewed|enjoy)|(?:may|might) (?:also )?like|recently viewed|recommended"
    r"|see also|more (?:like|from)|similaires|aimerez|voir aussi|ähnliche|auch (?:gefallen|interess)|kauften auch"
    r"|relacionad|correlati|simili\b|gerelateerd|podobne|похожие|関連|相关",
    re.I,
)
_ZONE_TAGS = {"nav": 2, "select": 2, "footer": 2, "aside": 1, "head": 2, "dialog": 1}
_ZONE_ROLES = {"navigation": 2, "menu": 2, "menubar": 2, "contentinfo": 2, "banner": 2, "complementary": 1, "dialog": 1}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.I)
_HIDING_CLASSES = frozenset({"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "sortkey"})


class Zone(IntEnum):
    MAIN = 0
    ASIDE = 1
    """Beside the page's subject: a sidebar, comments, related items."""
    MENU = 2


class Outline:
    def __init__(self, page: Page) -> None:
        self.page, self.text = page, page.text
        self.runs = _runs(page)
        self.starts = [run.start for run in self.runs]
        self.texts = [page.text[run.start : run.end] for run in self.runs]
        self.classes = [_classes(node.element.attr("class")) for node in page.nodes]
        """Each node's classes, with digits masked and without those that tell a passing state."""
        self.children: list[list[Child]] = [[] for _ in page.nodes]
        runs, taken = self.runs, 0
        for node in page.nodes:
            while taken < len(runs) and runs[taken].start < node.start:
                self.children[runs[taken].node.number].append(runs[taken])
                taken += 1
            if node.parent:
                self.children[node.parent.number].append(node)
        for run in runs[taken:]:
            self.children[run.node.number].append(run)
        self.styles = self._styles()
        self.zones = self._zones()
        self.bits: dict[str, int] = {"img": 1}
        """The bit that stands for each style of text in this page's shapes."""
        self.run_styles = [self._style_of(run, text) for run, text in zip(self.runs, self.texts, strict=True)]
        """Empty for a separator."""
        for style in dict.fromkeys(filter(None, self.run_styles)):
            self.bits[style] = 1 << min(len(self.bits), _MOST_STYLES)
        self.run_bits = [self.bits.get(style, 0) for style in self.run_styles]

    @cached_property
    def shapes(self) -> list[int]:
        shapes = [int(node.tag == "img") for node in self.page.nodes]
        for run, bit in zip(self.runs, self.run_bits, strict=True):
            shapes[run.node.number] |= bit
        for node in reversed(self.page.nodes):
            if node.parent:
                shapes[node.parent.number] |= shapes[node.number]
        return shapes

    @cached_property
    def groups(self) -> dict[str, list[Node]]:
        """The elements that show something, by their tag after their parent's path. "!" marks a change of zone."""
        paths: list[str] = []
        groups = defaultdict(list)
        for node, style, zone, shape in zip(self.page.nodes, self.styles, self.zones, self.shapes, strict=True):
            above = paths[node.parent.number][-_LONGEST_PATH:] if node.parent else ""
            mark = "!" if node.parent and zone > self.zones[node.parent.number] else ""
            paths.append(above if node.tag in _LEFT_OUT_OF_PATHS and not mark else f"{above} {mark}{style}")
            if shape:
                groups[f"{above} {mark}{node.tag}"].append(node)
        return groups

    @cached_property
    def headline(self) -> Node | None:
        """The heading that names the page's subject: the one that its title repeats, or else its first `<h1>`."""
        titles = f"{self.page.title} {self.page.meta.get('og:title')}".casefold()
        found = [(node, self.text_of(node)) for node in self.page.nodes if node.tag in ("h1", "h2")]

        def merit(heading: tuple[Node, str]) -> float:
            node, text = heading
            opening = self.texts[self.between(node.start, node.end)[0]]
            echoed = any(len(one) > least and one.casefold()[:60] in titles for one, least in ((text, 3), (opening, 8)))
            return (node.tag == "h1") + echoed * (1 + min(len(text), 40) / 80) - node.linked - self.zones[node.number]

        best = max((one for one in found if one[1]), key=merit, default=None)
        return best[0] if best and merit(best) > 0 else None

    def between(self, start: int, end: int) -> range:
        """The numbers of the runs that start in a range of the text."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """A range of text without the white space, and what is hidden from the eye, at its ends."""
        numbers = self.between(start, end)
        if len(numbers) > 1:
            first = next((n for n in numbers if not self.is_hidden(self.runs[n].node, start)), numbers[0])
            last = next((n for n in reversed(numbers) if not self.is_hidden(self.runs[n].node, start)), numbers[-1])
            numbers = range(first, last + 1)
        return (self.starts[numbers[0]], self.runs[numbers[-1]].end) if numbers else (start, start)

    def text_of(self, child: Child) -> str:
        start, end = self.span(child.start, child.end)
        return " ".join(self.text[start:end].split())

    def is_hidden(self, node: Node | None, since: int) -> bool:
        """Whether the element is hidden, by itself or by an ancestor that starts no earlier than `since`."""
        while node and node.start >= since - 2:
            if _HIDING_STYLE.search(node.attr("style")) or not _HIDING_CLASSES.isdisjoint(self.classes[node.number]):
                return True
            node = node.parent
        return False

    def shape_of(self, styles: list[str]) -> int:
        return sum(self.bits.get(style, 0) for style in styles)

    def styles_in(self, shape: int) -> list[str]:
        return [style for style, bit in self.bits.items() if bit & shape]

    def _styles(self) -> list[str]:
        """A class that half of the siblings of one tag have is the class of all: their others only modify it."""
        classes = self.classes
        styles = [
            f"{node.tag}.{own[0]}" if own else node.tag for node, own in zip(self.page.nodes, classes, strict=True)
        ]
        for children in self.children:
            if len(children) < 2:
                continue
            by_tag = defaultdict(list)
            for child in children:
                if isinstance(child, Node):
                    by_tag[child.tag].append(child.number)
            for tag, numbers in by_tag.items():
                if len(numbers) > 1 and len({styles[number] for number in numbers}) > 1:
                    counts = Counter(name for number in numbers for name in classes[number] or ("",))
                    name, count = counts.most_common(1)[0]
                    if count == len(numbers) or (count > 2 and 2 * count >= len(numbers)):
                        for number in numbers:
                            styles[number] = f"{tag}.{name}" if name else tag
        return styles

    def _zones(self) -> list[int]:
        """An element that holds the `<h1>` or most of the text is never an aside, whatever it is called."""
        nodes, zones = self.page.nodes, [0] * len(self.page.nodes)
        central = set()
        for node in nodes:
            if node.tag == "main" or (node.tag == "h1" and not node.linked and node.end > node.start):
                above: Node | None = node
                while above and above.number not in central:
                    central.add(above.number)
                    above = above.parent
        for node in nodes:
            number, size = node.number, node.end - node.start
            zone = max(zones[number], zones[node.parent.number]) if node.parent else 0
            if zone < Zone.MENU and size and number not in central:
                own = _ZONE_TAGS.get(node.tag, 0)
                if not own and size < 0.8 * len(self.text) and (attrs := node.element.attrs):
                    own = _ZONE_ROLES.get(node.attr("role"), 0) if "role" in attrs else 0
                    own = own or _named_zone(node.element.attr("class"), node.element.attr("id"))
                    if own == Zone.MENU and not self._is_links(node):
                        own = 0
                if node.tag == "header" and node.depth < 6 and self._is_links(node):
                    own = Zone.MENU
                zone = max(zone, own)
                if (
                    node.tag in HEADINGS
                    and size < 60
                    and not node.linked
                    and _ASIDE_HEADING.search(self.text, node.start, node.end)
                ):
                    self._set_aside_after(node, zones)
            zones[number] = zone
        return zones

    def _set_aside_after(self, heading: Node, zones: list[int]) -> None:
        if any(self.runs[number].node.linked for number in self.between(heading.start, heading.end)):
            return  # The title of an item.
        while heading.parent and heading.parent.end - heading.end < 20 and heading.parent.start >= heading.start - 20:
            heading = heading.parent
        siblings = self.children[heading.parent.number] if heading.parent else []
        for sibling in siblings[siblings.index(heading) + 1 :] if siblings else []:
            if isinstance(sibling, Node):
                if sibling.tag in HEADINGS:
                    break
                zones[sibling.number] = Zone.ASIDE

    def _is_links(self, node: Node) -> bool:
        runs = [self.runs[number] for number in self.between(node.start, node.end)[:60]]
        return 2 * sum(run.end - run.start for run in runs if run.node.linked) >= sum(
            run.end - run.start for run in runs
        )

    def _style_of(self, run: Run, text: str) -> str:
        """A label is a style of its own. Emphasis inside a longer text, or inside a link, is none."""
        if len(text) < 4 and not has_words(text):
            return ""
        if text[-1] == ":" and is_label(text):
            return text
        node = run.node
        while node.tag in EMPHASIS and (parent := node.parent) and not self.classes[node.number]:
            if not parent.linked and node.end - node.start >= parent.end - parent.start - 3:
                break
            node = parent
        if own := self.classes[node.number]:
            style = f"{node.tag}.{'.'.join(own[:3])}"
        else:
            style = f"{self.styles[node.parent.number] if node.parent else ''}>{node.tag}"
        in_column = node.cell and node.cell.column and node.depth <= node.cell.table.depth + 5
        return f"{style}[{node.cell.column}]" if node.cell and in_column else style


def _runs(page: Page) -> list[Run]:
    """The runs, without the marks of footnotes and permalinks. Preformatted ones are cut at lines and wide gaps."""
    runs: list[Run] = []
    for block in page.blocks:
        for run in block.runs:
            if block.preformatted and not run.node.linked:
                runs += [Run(*one.span(), run.node) for one in _COLUMN_GAP.finditer(page.text, run.start, run.end)]
            elif not (run.node.linked and run.end - run.start < 6 and _is_mark(page, run)):
                runs.append(run)
    return runs


def _is_mark(page: Page, run: Run) -> bool:
    link = enclosing_link(run.node)
    return bool(
        link and link.attr("href").startswith("#") and _FOOTNOTE.fullmatch(page.text[link.start : link.end].strip())
    )


def enclosing_link(node: Node | None) -> Node | None:
    while node and node.linked and node.tag != "a":
        node = node.parent
    return node if node and node.linked else None


@lru_cache(maxsize=8192)
def _classes(attribute: str | None) -> tuple[str, ...]:
    names = _DIGITS.sub("#", attribute).split() if attribute else ()
    return tuple(dict.fromkeys(name for name in names if not _STATE.fullmatch(name)))


@lru_cache(maxsize=8192)
def _named_zone(classes: str | None, identifier: str | None) -> int:
    if not classes and not identifier:
        return 0
    # A post's later classes are its tags and categories, which may be any word.
    names = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", " ".join([*(classes or "").split()[:3], identifier or ""])).lower()
    return Zone.ASIDE if _ASIDE.search(names) else Zone.MENU if _MENU.search(names) else 0


def likeness(one: int, other: int) -> float:
    """The Jaccard index of two shapes."""
    return (one & other).bit_count() / ((one | other).bit_count() or 1)
