"""Finding values by their name: a JSON path, a meta tag, or a hand-written CSS selector, XPath or expression."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from turbohtml import Element, parse

from webfoot.extraction.attributes import base_of, resolved
from webfoot.extraction.element_text import text_of
from webfoot.extraction.json_paths import JsonPath
from webfoot.extraction.labels.occurrences import TEXT, cuts_word
from webfoot.extraction.patterns import captured, captures, compiled
from webfoot.extraction.records import Value
from webfoot.extraction.surroundings import node_at, text_range
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.page import Node, Page

KINDS = ("css", "xpath", "json", "meta", "regex")

_PSEUDO = re.compile(r"::(?:text|attr\(\s*([^\s()]+)\s*\))\s*$")  # Scrapy's endings.


@dataclass(frozen=True)
class Selector:
    """Raises `ValueError` if the expression is not valid."""

    slot: str
    kind: str
    """One of `KINDS`."""
    expression: str
    attribute: str = ""
    """For `css`: read this in place of the text."""
    source: str = ""
    """For `json`: the kind of JSON at whose top the path starts."""
    regex: str = ""
    """Takes the value out of what was selected."""
    shown: bool = False
    """Whether it only says which text of the page is meant. The labels stood both there and in the text."""
    within: str = ""
    """For an `xpath` that starts with a dot: the CSS selector of the records."""

    def __post_init__(self) -> None:
        compiled(self.regex)
        try:
            list(self._values(Page("", [], [], None, parse("<p>"))))
        except (TypeError, RecursionError) as error:
            raise ValueError(str(error)) from None

    @cached_property
    def path(self) -> JsonPath:
        return JsonPath(self.expression, self.source)

    @property
    def rule_id(self) -> str:
        return f"{self.slot}.{self.kind}"

    def find(self, page: PageIndexes) -> Iterator[Value]:
        for value in self._values(page.page):
            if not self.regex:
                yield _in_text(value, page.page) if self.shown else value
            elif text := " ".join(captured(self.regex, _readable(value, page.page)).split()):
                yield _narrowed(value, text, page.page)

    def _values(self, page: Page) -> Iterator[Value]:
        rule = self.rule_id
        if self.kind == "json":
            yield from (Value(leaf.text, 0, 0, rule, 1.0, leaf.origin, holder=leaf) for leaf in self.path.find(page))
        elif self.kind == "meta":
            if text := page.meta.get(self.expression.lower()):
                yield Value(text, 0, 0, rule, 1.0, f"meta {self.expression.lower()}")
        elif self.kind == "regex":
            for start, end in (text_range(page, *span) for span in captures(self.expression, page.text)):
                if start < end:
                    yield Value(" ".join(page.text[start:end].split()), start, end, rule, 1.0)
        elif selected := list(self._selected(page)):
            nodes, base = {node.element: node for node in page.nodes}, base_of(page)
            for element, name, text in selected:
                around = [element, *element.ancestors] if element is not None else []
                node = next((nodes[one] for one in around if one in nodes), None)
                is_seen = node is not None and node.element == element
                value = _value(page, node, name, element.text if text is None and not is_seen else text, base)
                if value.text:
                    yield replace(value, rule=rule)

    def _selected(self, page: Page) -> Iterator[tuple[Any, str, str | None]]:
        """Each result's element, its attribute's name if it is one, and its text unless it is the whole element."""
        if page.document is None:
            return
        if self.kind == "css":
            pseudo = _PSEUDO.search(self.expression)
            name = self.attribute or (pseudo and pseudo[1]) or ""
            for element in page.document.select(_PSEUDO.sub("", self.expression)):
                yield element, name, element.attr(name) or "" if name else None
            return
        relative = self.within and self.expression.lstrip("( ").startswith(".")
        for root in page.document.select(self.within) if relative else [page.document]:
            results = root.xpath(self.expression, smart_strings=True)
            for result in results if isinstance(results, list) else [results]:
                if isinstance(result, Element):
                    yield result, "", None
                elif hasattr(result, "getparent"):
                    yield result.getparent(), getattr(result, "attrname", None) or "", str(result)
                else:
                    yield root if relative else None, "", f"{result:g}" if isinstance(result, float) else str(result)


def _value(page: Page, node: Node | None, name: str, text: str | None, base: str) -> Value:
    """What was selected at or inside a node. Without a `text`, it is the node itself."""
    start, end = (node.start, node.end) if node else (0, 0)
    if name:
        return Value(resolved(text or "", name, base), start, end, "", 1.0, name, holder=node)
    if text is None:
        start, end = text_range(page, start, end)
        return Value(" ".join(page.text[start:end].split()), start, end, "", 1.0, holder=node)
    return _narrowed(Value("", start, end, "", 1.0, holder=node), " ".join(text.split()), page)


def _readable(value: Value, page: Page) -> str:
    """An element's text without what is struck out, unless all of it is."""
    return (value.origin == TEXT and value.holder and text_of(page, value.start, value.end)) or value.text


def _narrowed(value: Value, text: str, page: Page) -> Value:
    """A part of a value, with its own range if the page's text has it."""
    if value.origin != TEXT:
        return replace(value, text=resolved(text, value.origin, base_of(page)) if value.holder else text)
    start = page.text.find(text, value.start, value.end) if text else -1
    if start < 0:
        return replace(value, text=text, origin="computed")
    return replace(value, text=text, start=start, end=start + len(text), holder=None)


def _in_text(value: Value, page: Page) -> Value:
    """The same text where a reader sees it, if anywhere."""
    after_title = len(page.title) if page.title and page.text.startswith(page.title) else 0
    start = page.text.find(value.text, after_title)
    while start >= 0 and cuts_word(page.text, start, start + len(value.text)):
        start = page.text.find(value.text, start + 1)
    if start < 0 or ((node := node_at(page, start)) and node.struck):
        return value
    return Value(value.text, start, start + len(value.text), value.rule, value.confidence)
