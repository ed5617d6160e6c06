"""Recognising menus by their names and their links. They hold a third of a page's elements: main text skips them."""

import re
from itertools import accumulate

from turbohtml import Document, Element

DEEPEST = 40
"""Deeper elements are not tested: each test reads the whole element, so deep nesting would take quadratic time."""


def _holding(attribute: str, words: str) -> str:
    return ", ".join(f"[{attribute}*={word} i]" for word in words.split())


_NAMED = (
    *("nav", "footer", "select", "header", "aside", "dialog"),
    f"ul:is({_holding('class', 'nav menu')}, {_holding('id', 'nav menu')})",
    f"div[class]:is({_holding('class', 'nav menu header footer sidebar')})",
    f"div[id]:is({_holding('id', 'nav menu footer sidebar')})",
)
"""A selector for one tag reads only the elements with that tag. A list of selectors would read them all."""
_SURE_TAGS = ("nav", "footer", "ul")
"""Elements with the other tags may also hold a byline or a headline, so they are tested further."""
_WITH_TEXT = re.compile(r"\b(?:has|with|no)(?![a-z])|layout|content|post|entry|arti[ck]|story|meta")
"""Names, such as "has-sidebar" and "post-footer", of an element that holds the text or its byline."""
_OF_THE_TEXT = "h1, main, article, time, [rel=author], [id^=fn], [id*=footnote], [role^=doc-]"
_FEWEST_LINKS = 3
_LONGEST_TEXT = 100
_UNLINKED_TEXT = 150
"""For a heading or a copyright line. Past it, most of a menu's text lies in its links."""


def named(document: Document) -> set[Element]:
    """The elements that may be menus, by their tag, class or id."""
    return {element for selector in _NAMED for element in document.select(selector)}


def is_menu(element: Element) -> bool:
    """Whether a `named` element holds little but links.

    A `<nav>` that was never closed, and so holds the article, is none. Nor is a restaurant's `<ul class=menu>`.
    """
    if element.tag == "select":
        return True
    if element.tag not in _SURE_TAGS and (
        element.closest("main, article") or _WITH_TEXT.search(f"{element.attr('class')} {element.attr('id')}".lower())
    ):
        return False
    if len(links := element.find_all("a")) < _FEWEST_LINKS:
        return False
    lengths = list(map(len, element.stripped_strings))
    linked, enough = accumulate((len(link.text.strip()) for link in links), initial=0), sum(lengths) - _UNLINKED_TEXT
    return (
        max(lengths, default=0) <= _LONGEST_TEXT
        and any(2 * length >= enough for length in linked)
        and element.select_one(_OF_THE_TEXT) is None
    )
