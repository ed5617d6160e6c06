"""What an element is there for: to be clicked, to unfold a panel, to define a term."""

import re
from itertools import islice

from webfoot.extraction.surroundings import lineage
from webfoot.page import Node

_BUTTON = re.compile(r"btn|button")


def is_control(node: Node | None) -> bool:
    """Whether an element is on a button, on a link that looks like one or leads to no page, or in a pop-up menu."""
    for above in islice(lineage(node), 3):
        if above.tag == "button" and above.kind == "heading":  # The title of a panel that unfolds.
            return False
        if above.tag in ("button", "select", "label") or _is_popup_menu(above):
            return True
        if above.tag == "a":
            return bool(_BUTTON.search(above.attr("class"))) or above.attr("href").partition(":")[0] in (
                "#",
                "javascript",
            )
    return False


def _is_popup_menu(node: Node) -> bool:
    return node.attr("role") == "menu" or "dropdown-menu" in node.attr("class")


def is_definition(node: Node | None) -> bool:
    """Whether an element lies in a `<dd>`."""
    return any(above.tag == "dd" for above in islice(lineage(node), 5))


def is_toggle(node: Node) -> bool:
    """Whether a click on an element unfolds a panel."""
    return any(
        above.tag == "summary"
        or above.attr("aria-expanded")
        or "collapse" in above.attr("data-bs-toggle") + above.attr("data-toggle")
        for above in islice(lineage(node), 3)
    )


def holds_link(node: Node) -> bool:
    return node.linked or node.element.select_one("a[href]") is not None
