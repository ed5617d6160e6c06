"""A page as discovery sees it: each element's children, style, path and zone, and the shape of its content.

A *style* is a tag with one class, and a *path* the styles from the root down. A *shape* is the set of styles of an
element's texts, kept as the bits of an integer. Records of one list have one path and similar shapes.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cached_property, lru_cache

from webfoot.extraction.discovery.twins import is_echo, repeated_nodes
from webfoot.extraction.discovery.wording import ends_sentence, has_words
from webfoot.extraction.element_text import is_placeholder
from webfoot.extraction.field_labels import is_label, label_prefix
from webfoot.extraction.prices import CURRENCY
from webfoot.extraction.surroundings import HIDING_STYLE, enclosing_link, is_ligature, is_switched_off
from webfoot.extraction.zones import zones_of
from webfoot.page import Block, Node, Page, Run

Child = Node | Run
EMPHASIS = frozenset({"b", "strong", "em", "i", "u", "mark", "font", "sup", "sub", "code", "tt", "abbr", "wbr", "nobr"})
_LEFT_OUT_OF_PATHS = EMPHASIS | {"html", "body", "tbody", "center", "form"}
_LONGEST_PATH = 2000
_MOST_STYLES = 4000
_DIGITS = re.compile(r"\d+")
_STATE = re.compile(r"(?:.*[-_])?(?:odd|even|first|last|alt|active|current|selected|clearfix|loaded|lazyload)")
_COLUMN_GAP = re.compile(r"\S+(?: \S+)*")
_FOOTNOTE = re.compile(r"\[?\w{0,3}\]|\[|\W{1,2}")
_HIDING_CLASSES = frozenset({"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "sortkey"})


class Outline:
    def __init__(self, page: Page) -> None:
        self.page, self.text = page, page.text
        self._repeated = repeated_nodes(page)
        self.runs = [run for run in _runs(page) if not self._repeated[run.node.number]]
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
            if node.parent and not self._repeated[node.number]:
                self.children[node.parent.number].append(node)
        for run in runs[taken:]:
            self.children[run.node.number].append(run)
        self.styles = self._styles()
        self.zones = zones_of(page)
        self.bits: dict[str, int] = {"img": 1}
        """The bit that stands for each style of text in this page's shapes."""
        self.run_styles = [self._style_of(run, text) for run, text in zip(self.runs, self.texts, strict=True)]
        """Empty for a separator."""
        for block in filter(_is_running_text, page.blocks):
            numbers = self.between(block.start, block.end)
            own = self._style_of(Run(block.start, block.end, block.node), "text") if block.node else ""
            # What a paragraph starts with may be its title.
            for number in numbers if numbers and self.runs[numbers[0]].node is block.node else numbers[1:]:
                self.run_styles[number] = own
        for style in dict.fromkeys(filter(None, self.run_styles)):
            self.bits[style] = 1 << min(len(self.bits), _MOST_STYLES)
        self.run_bits = [self.bits.get(style, 0) for style in self.run_styles]

    @cached_property
    def shapes(self) -> list[int]:
        shapes = [int(node.tag == "img" and not self._repeated[node.number]) for node in self.page.nodes]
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
            is_figure = sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))  # A price may be set as a headline.
            return (
                (node.tag == "h1" and not is_figure)
                + echoed * (1 + min(len(text), 40) / 80)
                - node.linked
                - self.zones[node.number]
            )

        best = max((one for one in found if one[1]), key=merit, default=None)
        return best[0] if best and merit(best) > 0 else None

    @cached_property
    def sentences(self) -> dict[int, Block]:
        """The block of each run that is a piece of a sentence or of a listing, cut out by a link or an emphasis."""
        blocks = (block for block in self.page.blocks if len(block.runs) > 1 and _is_sentence(block))
        return {number: block for block in blocks for number in self.between(block.start, block.end)}

    def between(self, start: int, end: int) -> range:
        """The numbers of the runs that start in a range of the text."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """A range of text without the white space, and what is hidden from the eye, at its ends."""
        numbers = self.between(start, end)
        if len(numbers) > 1 and (
            self._hiders[self.runs[numbers[0]].node.number] or self._hiders[self.runs[numbers[-1]].node.number]
        ):
            shown = [number for number in numbers if not self.is_hidden(self.runs[number].node, start)]
            numbers = range(shown[0], shown[-1] + 1) if shown else numbers
        return (self.starts[numbers[0]], self.runs[numbers[-1]].end) if numbers else (start, start)

    def text_of(self, child: Child) -> str:
        start, end = self.span(child.start, child.end)
        return " ".join(self.text[start:end].split())

    def is_hidden(self, node: Node | None, since: int) -> bool:
        """Whether the element is hidden, by itself or by an ancestor that starts no earlier than `since`."""
        hider = self._hiders[node.number] if node else None
        return hider is not None and hider.start >= since - 2

    @cached_property
    def _hiders(self) -> list[Node | None]:
        """For each node, the nearest of itself and its ancestors that is hidden."""
        hiders: list[Node | None] = []
        for node, classes in zip(self.page.nodes, self.classes, strict=True):
            style = node.element.attr("style")
            hidden = (style and HIDING_STYLE.search(style)) or not _HIDING_CLASSES.isdisjoint(classes)
            hiders.append(node if hidden else hiders[node.parent.number] if node.parent else None)
        return hiders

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

    def _style_of(self, run: Run, text: str) -> str:
        """A label is a style of its own. Emphasis inside a longer text, or inside a link, is none."""
        if len(text) < 4 and not has_words(text):
            return ""
        if text[-1] == ":" and is_label(text):
            return text
        node = run.node
        if ": " in text[:20] and len(text) < 60 and not node.linked and node.kind != "heading":
            return text[: text.index(": ") + 1]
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


def _is_running_text(block: Block) -> bool:
    """Whether it is a paragraph whose links and emphasis are all one text."""
    if len(block.runs) < 3 or len(block.text) < 80 or "\n" in block.text:
        return False
    return 2 * sum(run.end - run.start for run in block.runs if run.node is block.node) > len(block.text)


def _is_sentence(block: Block) -> bool:
    if block.kind == "code" or not ends_sentence(block.text):
        return block.kind == "code"
    is_line = "\n" not in block.text and block.text.count(" ") > 4 and not label_prefix(block.text)
    return is_line and (bool(block.node and block.node.tag == "p") or _is_running_text(block))


def _runs(page: Page) -> list[Run]:
    """The runs, without the marks of footnotes and permalinks. Preformatted ones are cut at lines and wide gaps."""
    runs: list[Run] = []
    for block in page.blocks:
        for before, run in zip((None, *block.runs), block.runs, strict=False):
            if block.preformatted and not run.node.linked:
                runs += [Run(*one.span(), run.node) for one in _COLUMN_GAP.finditer(page.text, run.start, run.end)]
            elif runs and runs[-1] is before and is_echo(page, before, run):
                continue
            elif not (_is_mark(page, run) or _is_spoken_wording(page, run) or _is_unread(page, run)):
                runs.append(run)
    return runs


def _is_mark(page: Page, run: Run) -> bool:
    link = enclosing_link(run.node) if run.end - run.start < 6 else None
    return bool(
        link and link.attr("href").startswith("#") and _FOOTNOTE.fullmatch(page.text[link.start : link.end].strip())
    )


def _is_unread(page: Page, run: Run) -> bool:
    """Whether no reader sees it as text: a script's blank, the name of an icon, or a state that is switched off."""
    is_blank = run.node.tag != "code" and is_placeholder(page.text[run.start : run.end])
    return is_blank or is_ligature(run.node) or is_switched_off(page, run.node)


def _is_spoken_wording(page: Page, run: Run) -> bool:
    """Whether only a screen reader says it, and it adds no figure: "Sale price", or "The price was: $5"."""
    if _HIDING_CLASSES.isdisjoint(_classes(run.node.element.attr("class"))):
        return False
    text = page.text[run.start : run.end]
    return not any(map(str.isdigit, text)) or (bool(CURRENCY.search(text)) and len(text.split()) > 2)


@lru_cache(maxsize=8192)
def _classes(attribute: str | None) -> tuple[str, ...]:
    names = _DIGITS.sub("#", attribute).split() if attribute else ()
    return tuple(dict.fromkeys(name for name in names if not _STATE.fullmatch(name)))


def likeness(one: int, other: int) -> float:
    """The Jaccard index of two shapes."""
    return (one & other).bit_count() / ((one | other).bit_count() or 1)
