"""Recognising navigation menus by tag or class. They hold a fifth of a page's elements, so main text skips them."""

from turbohtml import Element

TAGS = frozenset({"nav", "footer", "select", "ul"})
DEEPEST = 40
"""Deeper elements are not tested: each test reads the whole element, so deep nesting would take quadratic time."""
_FEWEST_LINKS = 3
_LONGEST_TEXT = 100
_TEXT_PER_LINK = 50


def is_menu(element: Element, tag: str) -> bool:
    """Whether an element of `TAGS` is named as a menu and holds little but links.

    A `<nav>` that was never closed, and so holds the article, is none. Nor is a restaurant's `<ul class=menu>`.
    """
    if tag == "select":
        return True
    if tag == "ul" and "menu" not in (name := (element.attr("class") or "").lower()) and "nav" not in name:
        return False
    links, lengths = len(element.find_all("a")), list(map(len, element.stripped_strings))
    return (
        links >= _FEWEST_LINKS
        and max(lengths, default=0) <= _LONGEST_TEXT
        and sum(lengths) <= _TEXT_PER_LINK * links
        and element.select_one("h1, main, article, [id^=fn], [id*=footnote], [role^=doc-]") is None
    )
