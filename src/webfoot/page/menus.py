"""Recognising menus by their names and their links. They hold a third of a page's elements: main text skips them."""

import re

from turbohtml import Document, Element

DEEPEST = 40
"""Deeper elements are not tested: each test reads the whole element, so deep nesting would take quadratic time."""


def _holding(attribute: str, words: str) -> str:
    return ", ".join(f"[{attribute}*={word} i]" for word in words.split())


_NAMED = (
    f"nav, footer, select, ul:is({_holding('class', 'nav menu')}, {_holding('id', 'nav menu')}), header, aside, dialog,"
    f"div:is({_holding('class', 'nav menu header footer sidebar')}, {_holding('id', 'nav menu footer sidebar')})"
)
_SURE_TAGS = ("nav", "footer", "ul")
"""The others also hold bylines and headlines."""
_WITH_TEXT = re.compile(r"\b(?:has|with|no)(?![a-z])|layout|content|post|entry|arti[ck]|story|meta", re.IGNORECASE)
"""Names, such as "has-sidebar" and "post-footer", of an element that holds the text or its byline."""
_OF_THE_TEXT = "h1, main, article, time, [rel=author], [id^=fn], [id*=footnote], [role^=doc-]"
_FEWEST_LINKS = 3
_LONGEST_TEXT = 100
_UNLINKED_TEXT = 150
"""For a heading or a copyright line. Past it, most of a menu's text lies in its links."""


def named(document: Document) -> set[Element]:
    """The elements that may be menus, by their tag, class or id."""
    return set(document.select(_NAMED))


def is_menu(element: Element) -> bool:
    """Whether a `named` element holds little but links.

    A `<nav>` that was never closed, and so holds the article, is none. Nor is a restaurant's `<ul class=menu>`.
    """
    if element.tag == "select":
        return True
    if len(links := element.find_all("a")) < _FEWEST_LINKS:
        return False
    lengths = list(map(len, element.stripped_strings))
    if max(lengths, default=0) > _LONGEST_TEXT or element.select_one(_OF_THE_TEXT):
        return False
    if element.tag not in _SURE_TAGS and (
        element.closest("article") or _WITH_TEXT.search(f"{element.attr('class')} {element.attr('id')}")
    ):
        return False
    return sum(lengths) <= _UNLINKED_TEXT + 2 * sum([len(link.text.strip()) for link in links])
