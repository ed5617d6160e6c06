"""Text that a page has twice, and that discovery passes over: once more for phones, or for screen readers."""

import re
from bisect import bisect_left
from collections import defaultdict
from itertools import islice

from webfoot.extraction.copies import links_in, standbys
from webfoot.extraction.surroundings import SHOWN_IF_WIDE, classes, enclosing_link, lineage
from webfoot.page import Node, Page, Run

_ONLY_IF_WIDE = re.compile(f"{SHOWN_IF_WIDE.pattern}|hidden-xs|desktop|hide-for-small")
_WORD = re.compile(r"\w+")
_SHORT = 300
_FEW_SIBLINGS = 4

_Setting = tuple[str, ...]
"""The tag and the first class of a text's element, and of the one around that."""


def repeated_nodes(page: Page) -> list[bool]:
    """For each node, whether it is or lies in a standby that its siblings make up for.

    Any other standby stays, and is left out only if it turns out to be a record that its list has twice.
    """
    hidden = standbys(page)
    if not hidden:
        return [False] * len(page.nodes)
    screen = _WideScreen(page, hidden)
    repeated: list[bool] = []
    for node in page.nodes:
        is_outermost = node in hidden and node.parent not in hidden
        is_inside = node.parent is not None and repeated[node.parent.number]
        repeated.append(screen.makes_up_for(node) if is_outermost else is_inside)
    return repeated


class _WideScreen:
    """What a wide screen shows of a page."""

    def __init__(self, page: Page, hidden: frozenset[Node]) -> None:
        self._page = page
        self._runs = [run for block in page.blocks for run in block.runs]
        self._starts = [run.start for run in self._runs]
        self._places: dict[tuple[str, str, _Setting], list[int]] = defaultdict(list)
        """Where each text is shown, by its link and its setting; and under no setting, in whichever."""
        for run in (run for run in self._runs if run.node not in hidden):
            for setting in _setting(run), ():
                self._places[*self._said(run), setting].append(run.start)
        self._settings = {setting for _, _, setting in self._places}
        self._shown: dict[Node | None, list[Node]] = defaultdict(list)
        for node in page.nodes:
            if node not in hidden and node.end > node.start:
                self._shown[node.parent].append(node)

    def makes_up_for(self, node: Node) -> bool:
        if not (parent := node.parent):
            return False
        runs = self._runs[bisect_left(self._starts, node.start) : bisect_left(self._starts, node.end)]
        if len(runs) < 2 and self._is_short_form(node):
            return True
        if node.end - node.start > _SHORT:
            return all(self._is_shown(run, parent) for run in runs)
        if titles := [run for run in runs if run.node.linked or run.node.kind == "heading"]:
            return all(self._is_shown(run, parent) for run in titles)
        text, start, end = self._page.text, max(parent.start, node.start - _SHORT), min(parent.end, node.end + _SHORT)
        around = set(_WORD.findall(f"{text[start : node.start]} {text[node.end : end]}"))
        is_part = len(self._shown[parent]) <= _FEW_SIBLINGS or node.tag in ("td", "th")
        return bool(runs) and is_part and around.issuperset(_WORD.findall(text, node.start, node.end))

    def _is_short_form(self, node: Node) -> bool:
        """Whether it takes turns with one of a few siblings, as "Man Utd" does with "Manchester United"."""
        siblings = self._shown[node.parent]
        return (len(siblings) <= _FEW_SIBLINGS or node.tag in ("td", "th")) and any(
            _ONLY_IF_WIDE.search(one.attr("class")) and links_in(self._page, node) <= links_in(self._page, one)
            for one in siblings
            if one.end == node.start or one.start == node.end
        )

    def _is_shown(self, run: Run, parent: Node) -> bool:
        """A text that is set like those of a list must be shown in that setting, or the list would lose its item.

        So must the headline.
        """
        setting = _setting(run)
        needed = setting if setting in self._settings or "h1" in setting else ()
        places = self._places.get((*self._said(run), needed), [])
        return bisect_left(places, parent.start) < bisect_left(places, parent.end)

    def _said(self, run: Run) -> tuple[str, str]:
        link = enclosing_link(run.node)
        return self._page.text[run.start : run.end], link.attr("href") if link else ""


def _setting(run: Run) -> _Setting:
    return tuple(name for node in islice(lineage(run.node), 2) for name in (node.tag, *classes(node)[:1]))


def is_echo(page: Page, before: Run, run: Run) -> bool:
    """Whether a run only says again what the one before it does, and one of them is kept from screen readers."""
    return page.text[run.start : run.end] == page.text[before.start : before.end] and any(
        node.attr("aria-hidden") == "true" for one in (before, run) for node in islice(lineage(one.node), 2)
    )
